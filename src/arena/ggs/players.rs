//! The engines, each on a thread of its own, so that two boards can think at once.

use std::collections::BTreeMap;
use std::mem::{Discriminant, discriminant};
use std::sync::Arc;
use std::sync::mpsc::{self, Receiver, Sender};
use std::thread::JoinHandle;
use std::time::Duration;

use anyhow::{Context, anyhow};

use super::board::{Reply, Turn, leads_to};
use super::message::Id;
use super::offers::Abilities;
use crate::arena::client::{self, Answer, Client};
use crate::arena::clock::{RefereeClock, TimeControl};
use crate::arena::error::EngineError;
use crate::arena::settings::EngineSettings;
use crate::game::Game;
use crate::system::{Stop, threads};

/// How often an engine is started afresh for one move before the run is given up.
const RESTARTS: usize = 2;

/// An engine's reply to a turn, with the faults of any failed attempts.
pub(super) struct Thought {
    pub ticket: u64,
    pub faults: Vec<EngineError>,
    /// `None` if every attempt failed.
    pub reply: Option<Reply>,
}

struct Setup {
    /// Its clock is that of the server, unless it has none or a time per move.
    settings: EngineSettings,
    timeout: Duration,
    deliver: Box<dyn Fn(Thought) + Send + Sync>,
}

pub(super) struct Players {
    setup: Arc<Setup>,
    /// How many are kept running, so that no start is on the clock.
    ready: usize,
    idle: Vec<Player>,
    seated: BTreeMap<Id, Player>,
}

impl Players {
    pub fn start(
        settings: EngineSettings,
        timeout: Duration,
        ready: usize,
        deliver: impl Fn(Thought) + Send + Sync + 'static,
    ) -> anyhow::Result<(Self, Abilities)> {
        let setup = Arc::new(Setup { settings, timeout, deliver: Box::new(deliver) });
        let (mut idle, mut abilities) = (Vec::new(), None);
        for _ in 0..ready {
            let (player, started) = Player::spawn(&setup)?;
            let name = &setup.settings.name;
            let refusal = |fault| anyhow!("the engine {name} cannot start: it {fault}");
            abilities = Some(started.recv()?.map_err(refusal)?);
            idle.push(player);
        }
        Ok((Self { setup, ready, idle, seated: BTreeMap::new() }, abilities.context("no engine")?))
    }

    pub fn think(&mut self, turn: Turn) -> anyhow::Result<()> {
        let id = turn.id;
        let mut player = match self.seated.remove(&id).or_else(|| self.idle.pop()) {
            Some(player) => player,
            None => Player::spawn(&self.setup)?.0,
        };
        player.ticket = Some(turn.ticket);
        player.send(Job::Think(turn));
        self.seated.insert(id, player);
        Ok(())
    }

    pub fn has_answered(&mut self, ticket: u64) {
        self.seated.values_mut().for_each(|player| _ = player.ticket.take_if(|it| *it == ticket));
    }

    /// Neither protocol can call off a search, so an engine that is thinking is replaced.
    pub fn release(&mut self, id: Id, game: Game) -> anyhow::Result<()> {
        if let Some(player) = self.seated.remove(&id).filter(|player| player.ticket.is_none()) {
            player.send(Job::Finish(game));
            self.idle.push(player);
        }
        if self.idle.len() + self.seated.len() < self.ready {
            self.idle.insert(0, Player::spawn(&self.setup)?.0);
        }
        self.idle.truncate(self.ready);
        Ok(())
    }
}

enum Job {
    Think(Turn),
    Finish(Game),
    Quit,
}

struct Player {
    jobs: Sender<Job>,
    /// The ticket of the turn that it is thinking about.
    ticket: Option<u64>,
    stop: Stop,
    thread: Option<JoinHandle<()>>,
}

impl Player {
    /// The receiver tells how the engine's first start went.
    fn spawn(
        setup: &Arc<Setup>,
    ) -> anyhow::Result<(Self, Receiver<Result<Abilities, EngineError>>)> {
        let ((jobs, waiting), (report, started)) = (mpsc::channel(), mpsc::channel());
        let (setup, stop) = (Arc::clone(setup), Stop::default());
        let own_stop = stop.clone();
        let thread = threads::spawn(move || {
            let mut seat = Seat { setup: &setup, stop: own_stop, client: None, known: None };
            let _ = report.send(seat.client().map(|client| Abilities {
                sets_up: client.can_set_up(),
                gives_scores: client.gives_scores(),
            }));
            seat.work(&waiting);
        })?;
        Ok((Self { jobs, ticket: None, stop, thread: Some(thread) }, started))
    }

    fn send(&self, job: Job) {
        // The thread ends only after `Quit`.
        let _ = self.jobs.send(job);
    }
}

impl Drop for Player {
    fn drop(&mut self) {
        if self.ticket.is_some() {
            self.stop.raise();
        }
        self.send(Job::Quit);
        let _ = self.thread.take().map(JoinHandle::join);
    }
}

/// An engine, on its thread.
struct Seat<'a> {
    setup: &'a Setup,
    stop: Stop,
    client: Option<Box<dyn Client>>,
    /// The game that the engine is in, and the kind of clock that it began with.
    known: Option<(Game, Discriminant<TimeControl>)>,
}

impl Seat<'_> {
    fn work(&mut self, jobs: &Receiver<Job>) {
        loop {
            match jobs.recv() {
                Ok(Job::Think(turn)) => self.think(&turn),
                Ok(Job::Finish(game)) => _ = self.finish(game).map_err(|_| self.client = None),
                Ok(Job::Quit) | Err(_) => break,
            }
        }
        self.client.iter_mut().for_each(|client| client.process().quit());
    }

    fn client(&mut self) -> Result<&mut Box<dyn Client>, EngineError> {
        let client = match self.client.take() {
            Some(client) => client,
            None => client::start(&self.setup.settings, self.setup.timeout, &self.stop)?,
        };
        Ok(self.client.insert(client))
    }

    fn think(&mut self, turn: &Turn) {
        let mut thought = Thought { ticket: turn.ticket, faults: Vec::new(), reply: None };
        while thought.reply.is_none() && thought.faults.len() <= RESTARTS {
            match self.choose(turn) {
                Ok(reply) => thought.reply = Some(reply),
                Err(fault) => {
                    self.client = None;
                    if self.stop.is_raised() {
                        return;
                    }
                    thought.faults.push(fault);
                }
            }
        }
        (self.setup.deliver)(thought);
    }

    fn choose(&mut self, turn: &Turn) -> Result<Reply, EngineError> {
        let (known, own) = (self.known.take(), self.setup.settings.time);
        let client = self.client()?;
        let time = match (own, turn.time_now()) {
            (TimeControl::Unclocked, _) => own,
            (TimeControl::PerMove(most), TimeControl::PerMove(time)) => {
                TimeControl::PerMove(most.min(time))
            }
            (TimeControl::PerMove(most), TimeControl::PerGame { base, .. }) => {
                TimeControl::PerMove(most.min(base / turn.game.position().empties().div_ceil(2)))
            }
            (_, time) => time,
        };
        client.set_time(time);
        let kind = discriminant(&time);
        if !known.is_some_and(|(game, began)| began == kind && leads_to(&game, &turn.game)) {
            client.begin(&turn.game)?;
        }
        let mut record = turn.game.clone().into();
        let Answer::Move { played, eval } =
            client.choose(&record, &RefereeClock::new(time), turn.patience)?
        else {
            return Ok(None);
        };
        record.game.play(played).map_err(|why| EngineError::IllegalMove(why.to_string()))?;
        let eval = eval.or(client.last_score()?);
        self.known = Some((record.game, kind));
        Ok(Some((played, eval)))
    }

    /// The new game ends any pondering, even if the last one stopped short.
    fn finish(&mut self, game: Game) -> Result<(), EngineError> {
        let (Some(client), Some((known, _))) = (&mut self.client, self.known.take()) else {
            return Ok(());
        };
        if leads_to(&known, &game) {
            client.finish(&game.into())?;
        }
        client.begin(&Game::default())
    }
}
