use std::time::Duration;

use super::allocation::solve_nodes;
use super::{Clock, LagMargin, Measurements, ReportedTime, TimeControl};
use crate::board::testing::{played_board, seeded};
use crate::engine::TimeBudget;
use crate::game::{Color, Position};

fn secs(seconds: f64) -> Duration {
    Duration::from_secs_f64(seconds)
}

fn solve_seconds(empties: u32) -> f64 {
    solve_nodes(empties) / Measurements::default().nodes_per_second()
}

fn black_to_move(empties: u32) -> Position {
    Position::from_board(played_board(&mut seeded(1), empties), Color::Black)
}

fn overtime(main: f64, period: f64, moves: u32) -> TimeControl {
    TimeControl::Overtime { main: secs(main), period: secs(period), moves }
}

/// Plays Black's 30 moves, checks that none oversteps, and returns the seconds that they took.
fn play(
    control: TimeControl,
    margin: LagMargin,
    cost: impl Fn(TimeBudget, u32) -> Duration,
) -> f64 {
    let mut clock = Clock::new(control);
    let turns = (1..=30).rev().map(|turn| {
        let spent = cost(clock.budget(2 * turn, margin, &Measurements::default()), 2 * turn);
        let allowed = match control {
            TimeControl::Overtime { period, .. } if clock.period_moves == 0 => clock.left + period,
            _ => clock.left,
        };
        assert!(spent < allowed, "{spent:?} spent of {clock:?}, {turn} moves from the end");
        clock.charge(spent);
        spent.as_secs_f64()
    });
    turns.sum()
}

fn typical(budget: TimeBudget, empties: u32) -> Duration {
    secs(budget.target.as_secs_f64().min(solve_seconds(empties)))
}

#[test]
fn sudden_death_uses_most_of_the_clock() {
    for main in [0.3, 1.0, 10.0, 300.0, 3600.0] {
        let used = play(TimeControl::sudden_death(secs(main)), LagMargin::Auto, typical) / main;
        assert!((0.8..0.99).contains(&used), "{used} of {main} s");
    }
}

#[test]
fn no_control_is_overstepped_by_a_search_that_always_takes_its_maximum() {
    let controls = [
        TimeControl::sudden_death(secs(0.3)),
        TimeControl::sudden_death(secs(300.0)),
        TimeControl::Game { main: secs(0.5), increment: secs(2.0) },
        TimeControl::per_move(secs(0.1)),
        overtime(2.0, 30.0, 5),
        overtime(60.0, 1.0, 1),
        overtime(0.0, 1.0, 25),
    ];
    for control in controls {
        play(control, LagMargin::Auto, |budget, _| budget.maximum + secs(0.0005));
    }
}

#[test]
fn a_fixed_margin_covers_that_lag_on_every_move() {
    for control in [TimeControl::sudden_death(secs(20.0)), overtime(0.0, 5.0, 5)] {
        play(control, LagMargin::Fixed(secs(0.2)), |budget, _| budget.target + secs(0.199));
    }
}

#[test]
fn a_fixed_margin_needs_no_time_left_from_the_controller() {
    let margin = LagMargin::Fixed(secs(0.2));
    let mut clock = Clock::new(TimeControl::sudden_death(secs(20.0)));
    let turns = (1..=30).rev().map(|turn| {
        let thought = clock.budget(2 * turn, margin, &Measurements::default()).target;
        clock.charge_with_lag(thought, margin, &Measurements::default());
        thought + secs(0.199)
    });
    assert!(turns.sum::<Duration>() < secs(20.0));
}

#[test]
fn increments_are_spent_before_they_arrive() {
    let control = TimeControl::Game { main: secs(10.0), increment: secs(1.0) };
    assert!(play(control, LagMargin::Auto, typical) > 22.0);
}

#[test]
fn the_midgame_gets_more_than_the_opening() {
    let mut clock = Clock::new(TimeControl::sudden_death(secs(60.0)));
    let opening = clock.budget(58, LagMargin::Auto, &Measurements::default()).target;
    clock.charge(secs(20.0));
    assert!(clock.budget(40, LagMargin::Auto, &Measurements::default()).target > opening * 2);
}

#[test]
fn a_clock_that_is_down_to_its_margin_still_solves_the_last_moves() {
    let mut clock = Clock::new(TimeControl::sudden_death(secs(1.0)));
    clock.charge(secs(0.95));
    assert!(
        clock.budget(14, LagMargin::Auto, &Measurements::default()).target
            > secs(solve_seconds(14))
    );
}

#[test]
fn overtime_is_used_and_not_answered_at_once() {
    let mut clock = Clock::new(overtime(2.0, 30.0, 5));
    clock.correct(ReportedTime::Rounded(Duration::ZERO), 0);
    assert!(clock.budget(50, LagMargin::Auto, &Measurements::default()).target > secs(5.0));
    clock.correct(ReportedTime::Rounded(secs(28.0)), 4);
    assert!(clock.budget(48, LagMargin::Auto, &Measurements::default()).target > secs(6.0));
}

#[test]
fn time_per_move_is_all_spent_but_for_the_margin() {
    let mut clock = Clock::new(TimeControl::per_move(secs(1.0)));
    for reported in [1.0, 0.0] {
        clock.correct(ReportedTime::Rounded(secs(reported)), 0);
        let budget = clock.budget(40, LagMargin::Fixed(secs(0.25)), &Measurements::default());
        assert_eq!(budget, TimeBudget { target: secs(0.75), maximum: secs(0.75) });
        clock.charge(budget.target);
    }
}

#[test]
fn a_move_runs_from_main_time_into_a_period_and_periods_renew() {
    let mut clock = Clock::new(overtime(2.0, 30.0, 2));
    let states = [1.0, 3.0, 5.0].map(|spent| {
        clock.charge(secs(spent));
        (clock.left.as_secs(), clock.period_moves)
    });
    assert_eq!(states, [(1, 0), (28, 1), (30, 2)]);
}

#[test]
fn a_rounded_time_is_refined_by_our_own_count_or_taken_at_its_least() {
    let rounded = |time, counted| ReportedTime::Rounded(secs(time)).reconcile(secs(counted));
    assert_eq!(rounded(0.0, 0.75), secs(0.75));
    assert_eq!(rounded(0.0, 300.0), Duration::ZERO);
    assert_eq!(rounded(10.0, 3.0), secs(9.5));
    assert_eq!(ReportedTime::Exact(secs(10.0)).reconcile(secs(9.75)), secs(10.0));
}

#[test]
fn extreme_clocks_give_ordered_budgets() {
    for time in [Duration::ZERO, Duration::from_nanos(1), Duration::MAX] {
        let game = TimeControl::Game { main: time, increment: time };
        for control in [game, TimeControl::Overtime { main: time, period: time, moves: u32::MAX }] {
            for empties in [0, 1, 60, 64] {
                let mut clock = Clock::new(control);
                clock.charge(time);
                let budget = clock.budget(empties, LagMargin::Auto, &Measurements::default());
                assert!(budget.target <= budget.maximum, "{budget:?}");
            }
        }
    }
}

#[test]
fn the_automatic_margin_learns_a_lag_in_the_first_game() {
    for (main, lag) in [(2.0, 0.02), (2.0, 0.04), (60.0, 0.8)] {
        let mut clock = Clock::new(TimeControl::sudden_death(secs(main)));
        let mut measured = Measurements::default();
        // The opponent passes through the last eight squares.
        for empties in (1..=60).rev().filter(|empties| empties % 2 == 0 || *empties < 8) {
            let position = black_to_move(empties);
            measured.read_clock(&position, &clock);
            let thought = typical(clock.budget(empties, LagMargin::Auto, &measured), empties);
            measured.count_move(position, clock, thought);
            assert!(thought + secs(lag) < clock.left, "{lag} s of lag, {empties} empty squares");
            clock.charge(thought + secs(lag));
        }
        assert!((measured.lag().unwrap() - lag).abs() < 1e-6);
    }
}

/// Plays one side's moves under a controller that reports whole seconds, and returns its clock.
fn play_in_whole_seconds(control: TimeControl, lag: f64, round: fn(f64) -> f64) -> Clock {
    let mut clock = Clock::new(control);
    let (mut measured, mut truth) = (Measurements::default(), clock);
    for empties in (1..=30).rev().map(|turn| 2 * turn) {
        let (position, report) = (black_to_move(empties), round(truth.left.as_secs_f64()));
        clock.correct(ReportedTime::Rounded(secs(report)), truth.period_moves);
        measured.read_clock(&position, &clock);
        let thought = typical(clock.budget(empties, LagMargin::Auto, &measured), empties);
        measured.count_move(position, clock, thought);
        clock.charge_with_lag(thought, LagMargin::Auto, &measured);
        assert!(thought + secs(lag) < truth.left, "{control:?}, {lag} s, {empties} empty squares");
        truth.charge(thought + secs(lag));
    }
    truth
}

#[test]
fn the_automatic_margin_learns_a_lag_from_whole_seconds() {
    let cases = [(10.0, 0.03), (10.0, 0.1), (60.0, 0.05), (60.0, 0.2), (60.0, 0.8), (300.0, 0.5)];
    for (main, lag) in cases {
        for round in [f64::floor, f64::round] {
            let left =
                play_in_whole_seconds(TimeControl::sudden_death(secs(main)), lag, round).left;
            assert!(left < secs(main / 3.0), "{left:?} are left of {main} s, with {lag} s of lag");
        }
    }
}

#[test]
fn whole_seconds_leave_time_for_the_last_move_of_each_period() {
    for (period, lag) in [(4.0, 0.1), (10.0, 0.2), (30.0, 0.3)] {
        play_in_whole_seconds(overtime(0.0, period, 5), lag, f64::floor);
    }
}

#[test]
fn no_lag_is_read_from_rounding_a_standing_clock_or_another_game() {
    let full = Clock::new(TimeControl::sudden_death(secs(10.0)));
    let lag = |report, empties| {
        let (mut measured, mut clock) = (Measurements::default(), full);
        measured.count_move(black_to_move(50), full, secs(0.5));
        clock.correct(report, 0);
        measured.read_clock(&black_to_move(empties), &clock);
        measured.lag()
    };
    assert_eq!(lag(ReportedTime::Exact(secs(9.0)), 48), Some(0.5));
    assert_eq!(lag(ReportedTime::Rounded(secs(9.0)), 48), None);
    assert_eq!(lag(ReportedTime::Exact(secs(10.0)), 48), None);
    assert_eq!(lag(ReportedTime::Exact(secs(9.0)), 52), None);
}

#[test]
fn a_faster_machine_solves_earlier_and_so_has_more_for_each_move_before() {
    let clock = Clock::new(TimeControl::sudden_death(secs(10.0)));
    let [slow, fast] = [100_000, 100_000_000].map(|nodes| {
        let mut measured = Measurements::default();
        measured.count_search(&black_to_move(40), nodes, secs(1.0));
        clock.budget(32, LagMargin::Auto, &measured).target
    });
    assert!(fast > slow.mul_f64(1.3), "{fast:?} against {slow:?}");
}

#[test]
fn a_period_that_outlasts_the_game_is_shared_as_sudden_death() {
    let budget =
        |control| Clock::new(control).budget(40, LagMargin::Auto, &Measurements::default());
    assert_eq!(budget(overtime(0.0, 60.0, 40)), budget(TimeControl::sudden_death(secs(60.0))));
}
