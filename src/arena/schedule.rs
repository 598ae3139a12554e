//! Who plays whom, and in what order.

/// One game of a match. Engines are numbered from 0, in the order given.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Fixture {
    /// From 0. In a round, each pairing plays the round's opening with both colours.
    pub round: u64,
    pub black: usize,
    pub white: usize,
}

impl Fixture {
    /// The other game of this pair.
    pub fn reversed(self) -> Self {
        Self { black: self.white, white: self.black, ..self }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Schedule {
    /// Every engine meets every other.
    RoundRobin,
    /// The first engine meets every other.
    Gauntlet,
}

impl Schedule {
    pub fn pairings(self, engines: usize) -> Vec<(usize, usize)> {
        let hosts = if self == Self::Gauntlet { 1 } else { engines };
        (0..hosts).flat_map(|host| (host + 1..engines).map(move |guest| (host, guest))).collect()
    }

    /// `games` games of each pairing, round by round, each with the number of its pair.
    /// More games never renumber a pair, so a match that is extended keeps its shards.
    pub fn fixtures(self, engines: usize, games: u64) -> impl Iterator<Item = (u64, Fixture)> {
        let pairings = self.pairings(engines);
        let pairs = (0..games.div_ceil(2)).flat_map(move |round| {
            pairings.clone().into_iter().map(move |(black, white)| Fixture { round, black, white })
        });
        (0..).zip(pairs).flat_map(move |(pair, first)| {
            let second = (first.round < games / 2).then_some((pair, first.reversed()));
            std::iter::once((pair, first)).chain(second)
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_gauntlet_leaves_out_the_games_between_the_guests() {
        assert_eq!(Schedule::RoundRobin.pairings(3), [(0, 1), (0, 2), (1, 2)]);
        assert_eq!(Schedule::Gauntlet.pairings(3), [(0, 1), (0, 2)]);
    }

    #[test]
    fn colours_are_swapped_and_an_odd_game_stands_alone() {
        let games: Vec<_> = Schedule::RoundRobin
            .fixtures(2, 3)
            .map(|(pair, game)| (pair, game.round, game.black, game.white))
            .collect();
        assert_eq!(games, [(0, 0, 0, 1), (0, 0, 1, 0), (1, 1, 0, 1)]);
    }

    #[test]
    fn a_longer_match_holds_the_shorter_one() {
        let longer: Vec<_> = Schedule::RoundRobin.fixtures(4, 8).collect();
        assert_eq!(longer.len(), 6 * 8);
        assert!(Schedule::RoundRobin.fixtures(4, 5).all(|game| longer.contains(&game)));
    }
}
