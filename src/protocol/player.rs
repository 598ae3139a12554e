//! The engine with its settings, as every protocol uses it.

use std::path::PathBuf;
use std::time::{Duration, Instant};

use super::queue::StopFlags;
use crate::clock::{Clock, LagMargin, Measurements};
use crate::engine::{Analysis, Choice, Engine, Level, Limits, Stop};
use crate::game::Position;

/// Enough to touch each of the table's huge pages.
const WARM_UP_NODES_PER_MB: u64 = 256;

/// The engine and its settings. Command-line flags set them, and so does `settings` by name.
#[derive(Debug, Default)]
pub(crate) struct Player {
    pub engine: Engine,
    pub movetime: Option<Duration>,
    pub depth: Option<u32>,
    pub nodes: Option<u64>,
    pub ponder: bool,
    pub lag_margin: LagMargin,
    pub learn_file: Option<PathBuf>,
    pub measured: Measurements,
    pub depth_scale: DepthScale,
}

/// What a player's `depth` means. By default it is the discs to look ahead.
#[derive(Clone, Copy, Debug)]
pub(crate) struct DepthScale {
    /// The limits for a `depth` and a number of empty squares.
    pub limits: fn(u32, u32) -> Limits,
    /// A search this deep with no other limit may run for hours, so the end of input stops it.
    /// A shallower one is finished, which lets a script pipe its commands in.
    pub open_ended: u32,
}

impl Default for DepthScale {
    fn default() -> Self {
        Self { limits: |depth, _| Limits { depth: Some(depth), ..Limits::NONE }, open_ended: 27 }
    }
}

impl Player {
    /// The limits for a search of this position. Every limit that is set holds, and so does the clock.
    pub(super) fn limits(&self, position: &Position, clock: Option<&Clock>) -> Limits {
        let allotted =
            clock.map(|clock| clock.budget(position.empties(), self.lag_margin, &self.measured));
        let unlimited = allotted.is_none() && self.depth.is_none() && self.nodes.is_none();
        let movetime = self.movetime.or(unlimited.then_some(Limits::DEFAULT_MOVETIME));
        let limits = Limits { nodes: self.nodes, ..self.depth_limits(position, self.depth) };
        let limits = movetime.map_or(limits, |time| limits.movetime(time));
        allotted.map_or(limits, |budget| limits.within(budget))
    }

    fn depth_limits(&self, position: &Position, depth: Option<u32>) -> Limits {
        depth.map_or(Limits::NONE, |depth| (self.depth_scale.limits)(depth, position.empties()))
    }

    /// Touches the transposition table before a clock runs. Its page faults would otherwise cost
    /// the first move some milliseconds that no deadline can cut short.
    pub(super) fn warm_up(&mut self, stops: &StopFlags) {
        let limits = Limits::NONE.nodes(WARM_UP_NODES_PER_MB * self.engine.hash_mb() as u64);
        self.engine.search(&Position::START, &limits, &stops.on_interrupt_or_end, &mut |_| {});
        self.engine.forget();
    }

    /// Has `choose` find a move within the limits of the settings and the clock, and measures the
    /// speed and the lag for later moves.
    pub(super) fn choose_on_clock(
        &mut self,
        position: &Position,
        clock: Option<Clock>,
        choose: impl FnOnce(&mut Self, Limits) -> Choice,
    ) -> Choice {
        let started = Instant::now();
        if let Some(clock) = &clock {
            self.measured.read_clock(position, clock);
        }
        let limits = self.limits(position, clock.as_ref());
        let choice = choose(self, limits);
        self.measured.count_search(position, choice.nodes, started.elapsed());
        if let Some((clock, budget)) = clock.zip(limits.time) {
            // Time past the deadline is lag too.
            self.measured.count_move(*position, clock, started.elapsed().min(budget.maximum));
        }
        choice
    }

    /// The move to play in a game.
    pub(super) fn choose(
        &mut self,
        position: &Position,
        limits: &Limits,
        stops: &StopFlags,
        progress: &mut dyn FnMut(&Analysis),
    ) -> Choice {
        let stop = self.stop_for(position, limits, stops);
        let choice = self.engine.choose_move(position, limits, stop, progress);
        log::info!(
            "{} plays {} after {} nodes",
            position.side_to_move(),
            choice.played,
            choice.nodes
        );
        choice
    }

    /// Scores moves at full strength, without the book.
    pub(super) fn analyze(
        &mut self,
        position: &Position,
        limits: &Limits,
        stops: &StopFlags,
        progress: &mut dyn FnMut(&Analysis),
    ) -> Analysis {
        let stop = self.stop_for(position, limits, stops);
        self.engine.search(position, limits, stop, progress)
    }

    /// Searches the opponent's position until the next command, if pondering is on. The
    /// transposition table keeps the work for every reply, and most of it for the best one.
    pub(super) fn ponder(&mut self, position: &Position, stops: &StopFlags) {
        // A lower level clears the table before each move, so pondering would gain nothing.
        let gains = self.engine.style.level == Level::MAX;
        if self.ponder && gains && !stops.on_anything.is_raised() && !position.is_over() {
            log::info!("pondering");
            let depth = self.depth.map(|depth| depth.saturating_add(1));
            let limits = self.depth_limits(position, depth);
            let analysis = self.engine.search(position, &limits, &stops.on_anything, &mut |_| {});
            log::info!("pondered to depth {} in {} nodes", analysis.depth, analysis.nodes);
        }
    }

    /// The flag that ends a search with these limits.
    pub(super) fn stop_for<'a>(
        &self,
        position: &Position,
        limits: &Limits,
        stops: &'a StopFlags,
    ) -> &'a Stop {
        let depth = limits.depth.unwrap_or(u32::MAX).min(position.empties());
        let least = self.depth_scale.open_ended;
        let open_ended = limits.time.is_none() && limits.nodes.is_none() && depth >= least;
        if open_ended { &stops.on_interrupt_or_end } else { &stops.on_interrupt }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::clock::TimeControl;

    #[test]
    fn the_default_time_applies_only_with_no_clock_and_no_other_limit() {
        let limits = |player: Player| player.limits(&Position::START, None);
        assert_eq!(limits(Player::default()), Limits::NONE.movetime(Limits::DEFAULT_MOVETIME));
        assert_eq!(limits(Player { depth: Some(3), ..Player::default() }), Limits::NONE.depth(3));
    }

    #[test]
    fn pondering_saves_the_next_search_much_of_its_work() {
        let nodes = |seed, ponder| {
            let position = crate::book::xot_opening(seed).position();
            let reply = Engine::default().analyze(&position, &Limits::NONE.depth(15)).best_move();
            let next = position.play(reply.unwrap()).unwrap();
            let mut player = Player { ponder, depth: Some(14), ..Player::default() };
            player.ponder(&position, &StopFlags::default());
            player
                .analyze(&next, &player.limits(&next, None), &StopFlags::default(), &mut |_| {})
                .nodes
        };
        let [cold, pondered] =
            [false, true].map(|ponder| (0..12).map(|seed| nodes(seed, ponder)).sum::<u64>());
        assert!(pondered < cold / 2, "{pondered} nodes against {cold}");
    }

    #[test]
    fn the_shorter_of_the_clock_and_the_move_time_holds() {
        let clock = Clock::new(TimeControl::per_move(Duration::from_secs(5)));
        for (movetime, expected) in [(None, 5), (Some(2), 2), (Some(9), 5)] {
            let player = Player {
                movetime: movetime.map(Duration::from_secs),
                lag_margin: LagMargin::Fixed(Duration::ZERO),
                ..Player::default()
            };
            let expected = Limits::NONE.movetime(Duration::from_secs(expected));
            assert_eq!(player.limits(&Position::START, Some(&clock)), expected);
        }
    }
}
