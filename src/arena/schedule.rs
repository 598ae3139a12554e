//! Who plays whom, and in what order.

/// The round and the colours of one game. Engines are numbered from 0, in the order given.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Pairing {
    /// From 0. In a round, each matchup plays the round's opening with both colours.
    pub round: u64,
    pub black: usize,
    pub white: usize,
}

impl Pairing {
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
    /// The pairs of engines that meet.
    pub fn matchups(self, engines: usize) -> Vec<(usize, usize)> {
        let firsts = if self == Self::Gauntlet { 1 } else { engines };
        (0..firsts).flat_map(|a| (a + 1..engines).map(move |b| (a, b))).collect()
    }

    /// `games` games of each matchup, round by round, each with the number of its pair. The pairs
    /// of the first `founders` engines are numbered together, and those of each later one apart.
    /// So neither more games nor more engines renumber a pair, and a match keeps its shards.
    pub fn pairings(
        self,
        engines: usize,
        founders: usize,
        games: u64,
    ) -> impl Iterator<Item = (u64, Pairing)> {
        let mut series = vec![self.matchups(founders)];
        series.extend((founders..engines).map(|added| {
            self.matchups(added + 1).into_iter().filter(|&(_, white)| white == added).collect()
        }));
        let of_round = move |round: u64| -> Vec<_> {
            let numbered =
                series.iter().flat_map(|matchups| (round * matchups.len() as u64..).zip(matchups));
            numbered
                .map(|(pair, &(black, white))| (pair, Pairing { round, black, white }))
                .collect()
        };
        (0..games.div_ceil(2)).flat_map(of_round).flat_map(move |(pair, first)| {
            let second = (first.round < games / 2).then_some((pair, first.reversed()));
            std::iter::once((pair, first)).chain(second)
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_gauntlet_leaves_out_the_games_between_the_others() {
        assert_eq!(Schedule::RoundRobin.matchups(3), [(0, 1), (0, 2), (1, 2)]);
        assert_eq!(Schedule::Gauntlet.matchups(3), [(0, 1), (0, 2)]);
    }

    #[test]
    fn colours_are_swapped_and_an_odd_game_stands_alone() {
        let games: Vec<_> = Schedule::RoundRobin
            .pairings(2, 2, 3)
            .map(|(pair, game)| (pair, game.round, game.black, game.white))
            .collect();
        assert_eq!(games, [(0, 0, 0, 1), (0, 0, 1, 0), (1, 1, 0, 1)]);
    }

    #[test]
    fn a_longer_match_holds_the_shorter_one() {
        let longer: Vec<_> = Schedule::RoundRobin.pairings(4, 4, 8).collect();
        assert_eq!(longer.len(), 6 * 8);
        assert!(Schedule::RoundRobin.pairings(4, 4, 5).all(|game| longer.contains(&game)));
    }

    #[test]
    fn an_added_engine_renumbers_no_pair() {
        for schedule in [Schedule::RoundRobin, Schedule::Gauntlet] {
            let larger: Vec<_> = schedule.pairings(5, 3, 6).collect();
            assert_eq!(larger.len(), 6 * schedule.matchups(5).len());
            let mut smaller = schedule.pairings(3, 3, 6).chain(schedule.pairings(4, 3, 6));
            assert!(smaller.all(|game| larger.contains(&game)));
        }
    }
}
