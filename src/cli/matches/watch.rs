//! `match --watch`: the state of a match, for its page in the browser.

use std::collections::VecDeque;
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use anyhow::Context;
use serde::Serialize;
use serde_json::{Value, json};

use super::args::MatchArgs;
use super::json as rows;
use crate::arena::{FinishedGame, LiveGames, Pairing, Snapshot, Sprt, Standings};
use crate::cli::browser;
use crate::cli::stderr::tell;
use crate::engine::Engine;
use crate::game::Position;
use crate::notation::Record;
use crate::server::{Server, Visitors};
use crate::session::Session;
use crate::system::Stop;
use crate::system::threads::{self, lock};

const LISTED_GAMES: usize = 100;
/// After the match, serving ends once no page has been open for this long. A reload takes less.
const ABSENCE: Duration = Duration::from_secs(2);

/// What changes only when a game ends.
#[derive(Serialize)]
struct Progress {
    /// As the last line of `--json`.
    result: Value,
    total: Option<u64>,
    /// The latest first.
    finished: VecDeque<Value>,
    over: bool,
}

pub(super) struct Watch {
    progress: Arc<Mutex<Progress>>,
    sprt: Option<Sprt>,
    visitors: Visitors,
}

impl Watch {
    /// Starts serving. `left` is how many games are still to be played.
    pub fn open(
        args: &MatchArgs,
        live: &Arc<LiveGames>,
        standings: &Standings,
        left: Option<usize>,
    ) -> anyhow::Result<Self> {
        let (sprt, port) = (args.sprt(), args.port.unwrap_or(0));
        let progress = Arc::new(Mutex::new(Progress {
            result: rows::result(standings, sprt),
            total: left.map(|left| standings.games() + left as u64),
            finished: VecDeque::new(),
            over: false,
        }));
        let (shown, live) = (Arc::clone(&progress), Arc::clone(live));
        let feed = move || {
            let games = live.games();
            let games = games.iter().map(|(pairing, snapshot)| in_progress(*pairing, snapshot));
            json!({"live": games.collect::<Value>(), "progress": *lock(&shown)})
        };
        let server = Server::bind(port).with_context(|| format!("cannot listen on port {port}"))?;
        let (address, visitors) = (server.address() + "watch", server.visitors());
        threads::spawn(move || server.with_feed(feed).run(reviewer))?;
        tell(format_args!("watch at {address}"));
        if !args.no_open {
            browser::open(&address);
        }
        Ok(Self { progress, sprt, visitors })
    }

    pub fn add(&self, record: &Record, finished: &FinishedGame, standings: &Standings) {
        let (mut row, game) = (rows::game(finished), &record.game);
        row["start"] = json!((game.start() != Position::START).then_some(game.start()));
        row["moves"] = json!(Vec::from_iter(game.moves()));
        row["xot"] = record.is_xot().into();
        let result = rows::result(standings, self.sprt);
        let mut progress = lock(&self.progress);
        progress.result = result;
        progress.finished.push_front(row);
        progress.finished.truncate(LISTED_GAMES);
    }

    /// Serves on while a page is open, so that the last games can be reviewed too.
    pub fn linger(&self, interrupt: &Stop) {
        lock(&self.progress).over = true;
        if self.visitors.are_present() && !interrupt.is_raised() {
            tell("the match is over; close its pages, or press Ctrl-C");
        }
        let mut seen = Instant::now();
        while !interrupt.is_raised() && seen.elapsed() < ABSENCE {
            threads::sleep(Duration::from_millis(50));
            if self.visitors.are_present() {
                seen = Instant::now();
            }
        }
    }
}

/// A board's engine has one thread, which gives way to the engines of the match.
fn reviewer() -> Session {
    threads::lower_priority();
    Session::new(Engine::default(), Arc::default())
}

fn in_progress(pairing: Pairing, Snapshot { record, clocks, taken }: &Snapshot) -> Value {
    let game = &record.game;
    let scores = game.turns().iter().enumerate().filter_map(|(turn, (before, _))| {
        let color = before.side_to_move();
        let discs = 64 - before.empties();
        Some(json!({"color": color, "discs": discs, "score": record.note(turn).eval?}))
    });
    let mover = game.position().side_to_move().index();
    let seconds = [0, 1].map(|side| {
        let running = if side == mover { taken.elapsed() } else { Duration::ZERO };
        clocks[side].map(|left| left.saturating_sub(running).as_secs_f64())
    });
    json!({
        "round": pairing.round + 1,
        "names": [record.black, record.white],
        "seconds": seconds,
        "position": game.position(),
        "move": game.moves().rev().find_map(|played| played.square()),
        "scores": scores.collect::<Value>(),
    })
}
