//! A session with no server and no engine, for the tests and the fuzzer.

use std::time::Duration;

use super::message::Messages;
use super::offers::{Abilities, Preferences, RatedGames};
use super::session::{Action, Session};
use crate::game::Move;

/// The player `ada`, who plays the first legal move at once, with a score of 1.
pub(crate) struct Rehearsal(pub Session);

impl Default for Rehearsal {
    fn default() -> Self {
        Self::with(|_, _| {})
    }
}

impl Rehearsal {
    pub fn with(change: impl FnOnce(&mut Preferences, &mut Abilities)) -> Self {
        let mut preferences = Preferences {
            types: Vec::new(),
            opponents: Vec::new(),
            time: Duration::from_secs(10)..=Duration::from_secs(3600),
            rated: RatedGames::Any,
            asked: Vec::new(),
            clock: "5:00".parse().expect("it is a clock"),
            tournament: None,
            matches: None,
            margin: Duration::from_secs(1),
        };
        let mut abilities = Abilities { sets_up: true, gives_scores: true };
        change(&mut preferences, &mut abilities);
        Self(Session::new("ada", preferences, abilities))
    }

    /// All that is done about the server's lines.
    pub fn hear(&mut self, lines: &str) -> Vec<Action> {
        let (mut messages, mut actions) = (Messages::default(), Vec::new());
        for message in lines.lines().chain(["READY"]).filter_map(|it| messages.push(it.trim())) {
            self.0.hear(message);
            for action in self.0.take_actions() {
                if let Action::Think(turn) = &action {
                    let square = turn.game.position().legal_squares().next();
                    let played = Move::from(square.expect("no engine is asked to pass"));
                    self.0.reply(turn.ticket, Some((played, Some(1.0))));
                }
                actions.push(action);
            }
            actions.extend(self.0.take_actions());
        }
        actions
    }
}
