//! Where games leave known play.

use std::collections::BTreeMap;

use serde::Serialize;

use crate::board::Square;
use crate::book::{Book, Repertoire};
use crate::coach::repertoire::Check;
use crate::explorer::{Explorer, GameFilter};
use crate::game::{Color, Move, Position};
use crate::notation::Discs;
use crate::review::{Review, ReviewedMove};

/// A position is known once this many games have had it, since one of them may be the game itself.
const LEAST_GAMES: usize = 2;

#[derive(Clone, Copy)]
#[cfg_attr(not(feature = "cli"), expect(dead_code))]
pub(crate) enum KnownPlay<'a> {
    Book(&'a Book),
    Games(&'a Explorer),
    Repertoire(&'a Repertoire),
}

/// The first move of a game that is not known.
pub(super) struct Departure {
    is_players: bool,
    step: Step,
    position_after: Position,
}

/// A move with which the player leaves known play, in one game or in several.
#[derive(Clone, Debug, Serialize)]
pub(crate) struct Step {
    /// The moves before it, in the first of its games.
    pub after: String,
    pub move_number: usize,
    #[serde(rename = "move")]
    pub played: Square,
    /// The book's best move there, the most played, or the repertoire's first.
    pub known: Option<Move>,
    /// The mean of the discs that it lost.
    pub loss: Discs,
    /// The `id` of each game.
    pub games: Vec<usize>,
}

#[derive(Clone, Debug, Serialize)]
pub(crate) struct Departures {
    /// The number of the first move that is not known, in the median game.
    pub median_move: Option<usize>,
    /// In how many games that move was the player's.
    pub by_player: usize,
    pub by_opponent: usize,
    /// The player's departures, by total discs lost, the costliest first.
    pub departures: Vec<Step>,
}

impl KnownPlay<'_> {
    /// A game that does not begin from known play, as XOT does not, cannot leave it.
    pub(super) fn departure(self, id: usize, review: &Review, player: Color) -> Option<Departure> {
        if review.is_xot() || review.moves.first()?.position != Position::START {
            return None;
        }
        let index = self.first_unknown(&review.moves, player)?;
        let reviewed = &review.moves[index];
        let step = Step {
            after: review.moves[..index].iter().map(|it| it.played.to_string()).collect(),
            move_number: index + 1,
            played: reviewed.played,
            known: self.usual_move(&reviewed.position),
            loss: Discs(reviewed.loss()),
            games: vec![id],
        };
        let is_players = reviewed.color() == player;
        Some(Departure { is_players, step, position_after: after(reviewed) })
    }

    fn first_unknown(self, moves: &[ReviewedMove], player: Color) -> Option<usize> {
        match self {
            Self::Book(book) => moves.iter().position(|reviewed| {
                book.moves(reviewed.position.board()).iter().all(|it| it.square != reviewed.played)
            }),
            Self::Games(games) => moves.iter().position(|it| games.count(&after(it)) < LEAST_GAMES),
            Self::Repertoire(repertoire) if repertoire.color() == Some(!player) => None,
            Self::Repertoire(repertoire) => {
                let placements = moves.iter().map(|it| (it.position, it.played));
                Some(Check::new(repertoire, player, placements).left_at? - 1)
            }
        }
    }

    fn usual_move(self, position: &Position) -> Option<Move> {
        match self {
            Self::Book(book) => Some(book.moves(position.board()).first()?.square.into()),
            Self::Games(games) => {
                let moves = games.explore(position, &GameFilter::default()).moves;
                moves.first().filter(|it| it.games >= LEAST_GAMES).map(|it| it.played)
            }
            Self::Repertoire(repertoire) => Some((*repertoire.moves(position).first()?).into()),
        }
    }
}

fn after(reviewed: &ReviewedMove) -> Position {
    reviewed.position.play(reviewed.played.into()).expect("the move was played")
}

impl Departures {
    pub(super) fn new(all: Vec<Departure>) -> Self {
        let mut numbers: Vec<_> = all.iter().map(|it| it.step.move_number).collect();
        numbers.sort_unstable();
        let by_player = all.iter().filter(|it| it.is_players).count();
        let mut steps = BTreeMap::<_, Step>::new();
        for Departure { step, position_after, .. } in all.into_iter().filter(|it| it.is_players) {
            let merge = |known: &mut Step| {
                known.loss.0 += step.loss.0;
                known.games.extend(&step.games);
            };
            let board = position_after.board().canonical().0;
            steps.entry(board).and_modify(merge).or_insert(step);
        }
        let mut departures: Vec<_> = steps.into_values().collect();
        departures.sort_by(|a, b| b.loss.0.total_cmp(&a.loss.0));
        departures.iter_mut().for_each(|step| step.loss.0 /= step.games.len() as f64);
        let median_move = numbers.get(numbers.len() / 2).copied();
        Self { median_move, by_player, by_opponent: numbers.len() - by_player, departures }
    }
}
