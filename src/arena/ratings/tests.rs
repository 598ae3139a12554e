use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;

use super::*;
use crate::arena::Schedule;
use crate::notation::ggf;

fn matchup(players: [usize; 2], results: [u64; 3]) -> Matchup {
    Matchup { players, results, ..Matchup::default() }
}

fn by_player(mut list: Vec<Rated>) -> Vec<Rated> {
    list.sort_by_key(|rated| rated.player);
    list
}

#[test]
fn a_gauntlet_places_engines_that_never_met() {
    let games = [matchup([0, 1], [25, 0, 75]), matchup([0, 2], [80, 20, 0])];
    let list = fit(3, &games, &[(0, 1500.0)]);
    let elos: Vec<_> = list.iter().map(|it| (it.player, it.elo.value.round())).collect();
    // 400 log10(9) is 382, and 400 log10(3) is 191.
    assert_eq!(elos, [(2, 1882.0), (0, 1500.0), (1, 1309.0)]);
    assert_eq!((list[1].elo.low, list[1].elo.high, list[2].superiority), (1500.0, 1500.0, None));
}

#[test]
fn single_games_have_the_binomial_error() {
    // The error is 1 / sqrt(400 * 0.55 * 0.45) = 0.1005, or 17.46 Elo. The lead is 2 errors.
    let list = fit(2, &[matchup([0, 1], [180, 0, 220])], &[(1, 0.0)]);
    assert!((list[0].elo.high - list[0].elo.value - 34.22).abs() < 0.01, "{list:?}");
    assert!((list[0].superiority.unwrap() - 0.977).abs() < 0.001);
}

#[test]
fn a_clean_sweep_is_finite_and_open_on_one_side() {
    let games = [
        matchup([0, 1], [5, 0, 5]),
        matchup([0, 2], [10, 0, 0]),
        matchup([0, 3], [9, 1, 0]),
        matchup([1, 4], [0, 0, 10]),
    ];
    let list = by_player(fit(5, &games, &[]));
    let [even, _, sweeper, nearly, swept] = [0, 1, 2, 3, 4].map(|player| list[player].elo);
    assert!((sweeper.value - even.value - 400.0 * 41f64.log10()).abs() < 0.01);
    assert!(sweeper.value > nearly.value && nearly.high.is_finite());
    assert!(sweeper.low.is_finite() && sweeper.high == f64::INFINITY);
    assert!(swept.high.is_finite() && swept.low == f64::NEG_INFINITY);
}

#[test]
fn nothing_but_sweeps_still_gives_the_order() {
    let games = Schedule::RoundRobin.matchups(12).into_iter();
    let games: Vec<_> = games.map(|(a, b)| matchup([a, b], [0, 0, 1000])).collect();
    let list = fit(12, &games, &[]);
    assert!(list.iter().map(|it| it.player).eq(0..12));
    assert!(list.iter().all(|it| it.elo.value.is_finite()));
    assert!(list[0].elo.high == f64::INFINITY && list[11].elo.low == f64::NEG_INFINITY);
}

#[test]
fn groups_that_never_met_are_rated_apart() {
    let games = [[0, 4], [1, 2], [2, 3]].map(|players| matchup(players, [1, 0, 3]));
    let list = fit(5, &games, &[(4, 100.0)]);
    let rows: Vec<_> = list.iter().map(|it| (it.group, it.player, it.elo.value.round())).collect();
    assert_eq!(rows, [(0, 1, 191.0), (0, 2, 0.0), (0, 3, -191.0), (1, 0, 291.0), (1, 4, 100.0)]);
}

#[test]
fn shared_solves_give_nearly_the_exact_errors() {
    // In an even round robin of n players and g games each, a lead's variance is 8 / (n g).
    let games = Schedule::RoundRobin.matchups(100).into_iter();
    let games: Vec<_> = games.map(|(a, b)| matchup([a, b], [5, 0, 5])).collect();
    let exact = SIGMAS_AT_95_PERCENT * ELO_PER_UNIT * (8.0f64 / 1000.0).sqrt();
    let list = by_player(fit(100, &games, &[(0, 0.0)]));
    let squares = list[1..].iter().map(|rated| (rated.elo.high / exact - 1.0).powi(2));
    let error = (squares.sum::<f64>() / 99.0).sqrt();
    // The bound is 4%, and all the gaps share the anchor's part of it.
    assert!(error < 0.06, "{error}");
}

#[test]
fn games_pair_up_by_their_opening_and_names_by_their_spelling() {
    let game = |black: &str, white: &str, result: &str, last: &str| {
        let moves = format!("B[f5]W[d6]B[c3]W[d3]B[c4]W[f4]B[f6]W[{last}]");
        ggf::parse(&format!("(;PB[{black}]PW[{white}]RE[{result}]{moves};)")).unwrap()
    };
    let mut results = Results::default();
    let added = [
        game("Ada L", "Bo", "+2", "f3"),
        game("Bo", "Ada L", "+2", "g5"),
        game("Bo", "l, ada", "0", "f3"),
        game("Bo", "BO", "+2", "f3"),
        game("Bo", "Cy", "?", "f3"),
    ]
    .map(|record| results.add(&record).unwrap().err());
    assert_eq!(added, [None, None, None, Some(Unrated::OnePlayer), Some(Unrated::NoResult)]);
    let [Matchup { results: counts, pairs, .. }] = results.matchups[..] else { panic!() };
    assert_eq!((counts, pairs.counts.0, results.players.len()), ([1, 1, 1], [0, 0, 0, 1, 0], 2));
}

/// A matchup in which the first player leads by `elo`. With probability `decided` an opening moves
/// as many points to one colour as the mean score allows, and games are drawn up to 8% of the time.
fn simulate(
    players: [usize; 2],
    elo: f64,
    pairs: u32,
    decided: f64,
    random: &mut ChaCha8Rng,
) -> Matchup {
    let score = 1.0 / (1.0 + (-elo / ELO_PER_UNIT).exp());
    let mut matchup = Matchup { players, ..Matchup::default() };
    for _ in 0..pairs {
        let bias = if random.random_bool(decided) { score.min(1.0 - score) } else { 0.0 };
        let games = [score + bias, score - bias].map(|score| {
            let (draw, lot) = (0.16 * score.min(1.0 - score), random.random::<f64>());
            usize::from(lot < score + draw / 2.0) + usize::from(lot < score - draw / 2.0)
        });
        games.into_iter().for_each(|half_points| matchup.results[half_points] += 1);
        matchup.pairs.counts.add(games[0] + games[1]);
    }
    matchup
}

#[test]
fn simulated_intervals_cover_the_true_gaps_95_times_in_100() {
    const TOURNAMENTS: usize = 1000;
    let (close, wide) = ([0.0, 20.0, 50.0, -40.0, 110.0], [0.0, 250.0, 500.0, 800.0, 1100.0]);
    let ladder = [(0, 1), (1, 2), (2, 3), (3, 4)].to_vec();
    let settings = [
        ("round robin", close, Schedule::RoundRobin.matchups(5), 50),
        ("short round robin", close, Schedule::RoundRobin.matchups(5), 10),
        ("wide round robin", wide, Schedule::RoundRobin.matchups(5), 50),
        ("gauntlet", close, Schedule::Gauntlet.matchups(5), 50),
        ("ladder", wide, ladder, 100),
    ];
    let mut random = ChaCha8Rng::seed_from_u64(1);
    for (name, truth, schedule, pairs) in settings {
        for decided in [0.0, 0.7] {
            let mut covered = 0;
            for _ in 0..TOURNAMENTS {
                let play = |&(a, b): &(usize, usize)| {
                    simulate([a, b], truth[a] - truth[b], pairs, decided, &mut random)
                };
                let list = fit(5, &schedule.iter().map(play).collect::<Vec<_>>(), &[(0, 0.0)]);
                let covers = |it: &&Rated| (it.elo.low..=it.elo.high).contains(&truth[it.player]);
                covered += list.iter().filter(|it| it.player != 0).filter(covers).count();
            }
            let rate = covered as f64 / (4 * TOURNAMENTS) as f64;
            println!("{name}, {decided} decided: {rate}");
            assert!((0.93..=0.97).contains(&rate), "{rate} in a {name}, {decided} decided");
        }
    }
}
