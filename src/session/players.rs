//! The players of the open files. Spellings of one name are one player.

use std::cmp::Reverse;
use std::collections::HashMap;

use super::Refusal;
use super::kept_game::Shared;
use crate::notation::PlayerName;

/// How many players one reply lists.
const MOST_LISTED: usize = 20;

#[derive(Debug)]
pub(super) struct Players {
    /// Those with most games first.
    all: Vec<Player>,
    /// Each spelling's place in `all`.
    places: HashMap<String, usize>,
}

#[derive(Debug)]
struct Player {
    name: PlayerName,
    /// The most used first.
    spellings: Vec<String>,
    games: usize,
}

impl Players {
    /// `names` has each name once for each of its games.
    pub fn new<'a>(names: impl Iterator<Item = &'a str>) -> Self {
        let mut counts = HashMap::<_, usize>::new();
        names.for_each(|name| *counts.entry(name).or_default() += 1);
        let mut counts = Vec::from_iter(counts);
        counts.sort_by_key(|&(spelling, games)| (Reverse(games), spelling));
        let mut players = HashMap::new();
        for (spelling, games) in counts {
            let name = PlayerName::new(spelling);
            let new = Player { name: name.clone(), spellings: Vec::new(), games: 0 };
            let player = players.entry(name).or_insert(new);
            player.spellings.push(spelling.to_owned());
            player.games += games;
        }
        let mut all: Vec<_> = players.into_values().collect();
        all.sort_by(|a, b| (b.games, &a.spellings).cmp(&(a.games, &b.spellings)));
        let places = all.iter().enumerate().flat_map(|(place, player)| {
            player.spellings.iter().map(move |spelling| (spelling.clone(), place))
        });
        Self { places: places.collect(), all }
    }

    /// The players whose name contains each typed word, with their numbers of games.
    pub fn like(&self, typed: &str) -> Vec<(&str, usize)> {
        let part = PlayerName::new(typed);
        let alike = self.all.iter().filter(|player| player.name.contains(&part));
        alike.take(MOST_LISTED).map(|player| (&player.spellings[0][..], player.games)).collect()
    }

    /// Turns a test of players into a fast test of the names in games. It runs `test` once for each
    /// player, not for each game.
    pub fn selection<F: Fn(&PlayerName) -> bool>(
        &self,
        test: F,
    ) -> impl Fn(&Shared) -> bool + use<'_, F> {
        let passes: Vec<_> = self.all.iter().map(|player| test(&player.name)).collect();
        move |name| name.as_deref().and_then(|it| self.places.get(it)).is_some_and(|&at| passes[at])
    }

    /// Refuses a name that is no player's.
    pub fn require(&self, name: &PlayerName) -> Result<(), Refusal> {
        let is_known = self.all.iter().any(|player| player.name == *name);
        is_known.then_some(()).ok_or_else(|| Refusal::other("No player has just that name."))
    }
}
