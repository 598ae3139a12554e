//! One game on the server, as far as it has told us.

use std::time::{Duration, Instant};

use super::clock::{ClockRules, ServerClock};
use super::game_type::GameType;
use super::message::{Id, Join, Score};
use crate::arena::clock::TimeControl;
use crate::game::{Color, Game, Move};
use crate::notation::{Ending, GameResult, Record, ggf};

/// The least time that is sent to an engine, since many read 0 as no limit.
const LEAST_TIME: Duration = Duration::from_millis(10);

/// A request to an engine for a move.
#[derive(Clone, Debug)]
pub(crate) struct Turn {
    pub id: Id,
    /// A serial number, to recognise and discard a stale reply.
    pub ticket: u64,
    pub game: Game,
    /// When our clock began to run.
    pub since: Instant,
    /// The clock at that time, less what is kept back.
    pub time: TimeControl,
    /// After this the game is lost on time anyway.
    pub patience: Duration,
}

impl Turn {
    /// The time control from now on.
    pub(super) fn time_now(&self) -> TimeControl {
        let less = |time: Duration| time.saturating_sub(self.since.elapsed()).max(LEAST_TIME);
        match self.time {
            TimeControl::Unclocked => self.time,
            TimeControl::PerMove(time) => TimeControl::PerMove(less(time)),
            TimeControl::PerGame { base, increment, period } => {
                TimeControl::PerGame { base: less(base), increment, period }
            }
        }
    }
}

/// An engine's legal move with its score, or `None` if it resigns.
pub(crate) type Reply = Option<(Move, Option<f64>)>;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum State {
    Idle,
    Thinking {
        ticket: u64,
        since: Instant,
    },
    /// The server has not yet confirmed our move, for which we reported this time.
    Sent(Duration),
}

pub(super) struct MatchBoard {
    pub record: Record,
    pub state: State,
    /// Our clock has been running for a time that we do not know.
    pub is_late: bool,
    /// The number of moves when we last asked the server to send this game again.
    pub asked_again_at: Option<usize>,
    kind: GameType,
    side: Color,
    rules: ClockRules,
}

impl MatchBoard {
    /// `None` if others play the game.
    pub fn new(Join { record, kind, clocks }: Join, login: &str) -> Option<Self> {
        let side = [Color::Black, Color::White]
            .into_iter()
            .find(|&it| record.player(it) == Some(login))?;
        let (rules, state) = (clocks[side.index()], State::Idle);
        Some(Self { record, state, is_late: false, asked_again_at: None, kind, side, rules })
    }

    /// Until both have bid for komi, the colours are not settled and both are to move.
    pub fn is_bidding(&self) -> bool {
        self.kind.komi && self.record.tag("KM").is_none()
    }

    /// Whether this game continues an adjourned one. Its last move may be missing, since the server
    /// takes back a synchro move that the opponent had not seen.
    pub fn resumes(&self, earlier: &Record) -> bool {
        let mut seen = earlier.game.clone();
        seen.undo();
        (&earlier.black, &earlier.white) == (&self.record.black, &self.record.white)
            && leads_to(&seen, &self.record.game)
    }

    fn bid(&self) -> Option<&str> {
        self.record.tag(if self.side == Color::Black { "KB" } else { "KW" })
    }

    pub fn is_our_turn(&self) -> bool {
        let position = self.record.game.position();
        match self.is_bidding() {
            _ if position.is_over() || self.record.result.is_some() => false,
            true => self.bid().is_none(),
            false => position.side_to_move() == self.side,
        }
    }

    /// Our clock, after the times that the server has charged.
    fn clock(&self) -> ServerClock {
        let mut clock = ServerClock::new(self.rules);
        // A bid is charged whether or not it became the first move.
        let bid = self.bid().and_then(|bid| ggf::parse_sent_move(bid).ok()).map(|(_, note)| note);
        let turns = self.record.game.turns().iter().enumerate().skip(bid.iter().len());
        let own = turns.filter(|(_, (before, _))| before.side_to_move() == self.side);
        for note in bid.into_iter().chain(own.map(|(turn, _)| self.record.note(turn))) {
            clock.charge(note.time.unwrap_or_default());
        }
        clock
    }

    /// The request for a move. Its clock reserves `margin`, and `lag` for each move to come.
    pub fn turn(
        &self,
        id: Id,
        ticket: u64,
        since: Instant,
        margin: Duration,
        lag: Duration,
    ) -> Turn {
        /// A pass, a resent move or a slow start may need a little more than the clock says.
        const GRACE: Duration = Duration::from_secs(5);
        let (clock, game) = (self.clock(), self.record.game.clone());
        let moves = game.position().empties().div_ceil(2).max(1);
        let period = clock.period(moves).filter(|&period| period > 0);
        let kept = margin + lag * period.unwrap_or(moves);
        let base = clock.left().saturating_sub(kept).max(clock.left() / 4);
        let time = match period {
            _ if self.is_late => TimeControl::PerMove((base / moves).min(Duration::from_secs(1))),
            Some(period) => TimeControl::PerMove(base / period),
            None => TimeControl::PerGame { base, increment: clock.increment(), period: None },
        };
        Turn { id, ticket, game, since, time, patience: clock.left_at_most() + GRACE }
    }

    pub fn enter(&mut self, score: &Score) {
        let is_black = self.record.black.as_ref() == Some(&score.player);
        let margin = if is_black { score.discs } else { -score.discs };
        self.record.result = Some(GameResult::from_fraction(margin));
    }

    /// Names the cause of a result that the final board does not give, since the server does not.
    /// Resigning loses by 64 discs. Running into the extension loses by less, once the game is over.
    pub fn infer_ending(&mut self, has_fatal_timeout: bool) {
        let komi = self.record.tag("KM").and_then(|it| it.parse().ok()).unwrap_or(0.0);
        let counted = self.record.game.position().final_score();
        let Some(result) = &mut self.record.result else { return };
        // The server rounds to hundredths.
        let is =
            |discs| result.margin().is_some_and(|it| (it + komi - f64::from(discs)).abs() < 0.05);
        result.ending = match counted {
            Some(discs) if is(discs) => Ending::Played,
            _ if has_fatal_timeout => Ending::Timeout,
            Some(_) if !is(64) && !is(-64) => Ending::Timeout,
            _ => Ending::Resigned,
        };
    }
}

pub(super) fn leads_to(earlier: &Game, later: &Game) -> bool {
    earlier.start() == later.start() && later.turns().starts_with(earlier.turns())
}
