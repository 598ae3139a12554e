//! Cassio's ENGINE-PROTOCOL. The controller keeps the game, and sends a position with each search.
//! A search has a thread of its own, since the controller polls its status while it runs.

mod command;

use std::io::{self, Write};
use std::sync::Mutex;
use std::time::Duration;

use super::level::{Level, MIDGAME_PERCENT, solve_limits};
use super::table::cased;
use crate::engine::{Analysis, Limits};
use crate::game::Color;
use crate::notation::printable;
use crate::protocol::Player;
use crate::protocol::output::send;
use crate::protocol::queue::{Queued, StopFlags};
use crate::system::threads::lock;
use crate::system::{Instant, threads};
use command::Search;
pub(super) use command::{Command, read};

const READY: &str = "ready.\n";
/// A depth that stops at most this many squares short of the end is searched to it, as by Edax.
const EXTENSION_TO_END: u32 = 9;

pub(super) fn serve(
    player: Player,
    queue: impl Iterator<Item = Queued<Command>>,
    output: &mut (dyn Write + Send),
) -> io::Result<()> {
    let (status, searcher) = (Status { output, running: None }, Searcher { player, last: None });
    let (status, searcher) = (&Mutex::new(status), &Mutex::new(searcher));
    threads::scope(|scope| {
        let mut searching = None;
        let finish = |thread: Option<std::thread::ScopedJoinHandle<io::Result<()>>>| {
            thread.map_or(Ok(()), |thread| thread.join().expect("a search does not panic"))
        };
        for queued in queue {
            let (command, stops) = queued?;
            if !matches!(command, Command::Ping | Command::SearchInfos) {
                finish(searching.take())?;
            }
            match command {
                Command::Search(search) => {
                    lock(status).running = Some((Instant::now(), 0));
                    let answer = move || lock(searcher).answer(search, &stops, status);
                    searching = Some(threads::spawn_in(scope, answer)?);
                }
                Command::EmptyHash => lock(searcher).forget(),
                command => lock(status).reply(command)?,
            }
        }
        finish(searching)
    })
}

/// The output and the search's state share one lock, so that no `ok.` follows a search's result.
struct Status<'a> {
    output: &'a mut (dyn Write + Send),
    /// When the search began, and the nodes of its finished iterations.
    running: Option<(Instant, u64)>,
}

impl Status<'_> {
    fn reply(&mut self, command: Command) -> io::Result<()> {
        let reply = match (command, self.running) {
            (Command::Ping, Some(_)) => "ok.\n".to_owned(),
            (Command::SearchInfos, Some((started, nodes))) => work(nodes, started.elapsed()) + "\n",
            (Command::Version, _) => {
                format!("version: outflank {}\n{READY}", env!("CARGO_PKG_VERSION"))
            }
            (Command::Refused(why), _) => format!("ERROR: {}\n{READY}", printable(&why)),
            (Command::Quit, _) => "bye bye.\n".to_owned(),
            (Command::FeedHash, _) => String::new(),
            _ => READY.to_owned(),
        };
        send(self.output, &reply)
    }
}

struct Searcher {
    player: Player,
    /// The last midgame search. A controller asks for its move again with a depth of 0.
    last: Option<(Search, Analysis)>,
}

impl Searcher {
    fn forget(&mut self) {
        self.player.engine.forget();
        self.last = None;
    }

    /// A search that was stopped has no result: `stop` has its own reply.
    fn answer(
        &mut self,
        search: Search,
        stops: &StopFlags,
        status: &Mutex<Status>,
    ) -> io::Result<()> {
        let position = search.position;
        let is_known =
            |(last, _): &&(Search, _)| last.position == position && search.depth == Some(0);
        let reply = if let Some((last, analysis)) = self.last.as_ref().filter(is_known) {
            result(last, analysis)
        } else {
            let limits = limits(&search);
            let analysis = self.player.analyze(&position, &limits, stops, &mut |so_far| {
                lock(status).running.iter_mut().for_each(|(_, nodes)| *nodes = so_far.nodes);
            });
            let is_stopped = self.player.stop_for(&position, &limits, stops).is_raised();
            let reply = if is_stopped { String::new() } else { result(&search, &analysis) };
            self.last = (search.depth.is_some() && !is_stopped).then_some((search, analysis));
            reply
        };
        let mut status = lock(status);
        status.running = None;
        send(status.output, &reply)
    }
}

fn limits(search: &Search) -> Limits {
    let empties = search.position.empties();
    match search.depth {
        Some(depth) if depth + EXTENSION_TO_END < empties => Level(depth).midgame_limits(empties),
        Some(depth) if depth < empties => solve_limits(MIDGAME_PERCENT),
        _ if is_outcome_only(search) => solve_limits(search.precision).outcome_only(),
        _ => solve_limits(search.precision),
    }
}

/// Whether the window lies within -1 to 1 in a search to the end, so that a win/loss/draw solve
/// answers it. Any other window gets the exact score.
fn is_outcome_only(search: &Search) -> bool {
    let (alpha, beta) = search.window;
    search.depth.is_none_or(|depth| depth >= search.position.empties())
        && -1.0 <= alpha
        && beta <= 1.0
}

fn result(search: &Search, analysis: &Analysis) -> String {
    let (position, score) = (search.position, analysis.score + 0.0);
    let (depth, percent) =
        match Level(search.depth.unwrap_or(0)).shown(&position, analysis, analysis.exact) {
            (depth, _) if analysis.confidence.is_none() && !analysis.exact => {
                (depth, MIDGAME_PERCENT)
            }
            shown => shown,
        };
    let (lower, upper) = match score {
        _ if analysis.exact || !is_outcome_only(search) || score == 0.0 => (score, score),
        0.0.. => (score, 64.0),
        _ => (-64.0, score),
    };
    let is_black = position.side_to_move() == Color::Black;
    let side = if is_black { 'B' } else { 'W' };
    let pv =
        Vec::from_iter(analysis.lines.iter().flat_map(|line| cased(&line.moves, is_black, "pa")));
    format!(
        "{}, move {}, depth {depth}, @{percent}%, {side}{lower:+.2} <= v <= {side}{upper:+.2}, {}, {}\n{READY}",
        position.to_string().replace(' ', ""),
        pv.first().map_or("--", String::as_str),
        pv.concat(),
        work(analysis.nodes, analysis.elapsed),
    )
}

fn work(nodes: u64, time: Duration) -> String {
    format!("node {nodes}, time {:.3}", time.as_secs_f64())
}
