//! The loop that joins the session to the connection and the engines.

use std::io::Write;
use std::net::{Shutdown, TcpStream};
use std::sync::mpsc::{self, Receiver, Sender};
use std::time::{Duration, Instant};

use anyhow::{Context, bail};

use super::connection::{self, Account, Link};
use super::offers::Preferences;
use super::players::{Players, Thought};
use super::session::{Action, Session};
use crate::arena::settings::EngineSettings;
use crate::notation::Record;
use crate::system::threads;

/// The longest that the session goes without being told the time.
const TICK: Duration = Duration::from_millis(250);

pub(crate) enum News<'a> {
    /// A game that has ended, or was cut short for good.
    Game(&'a Record),
    Notice(&'a str),
}

type Listener<'a> = &'a mut dyn FnMut(News) -> anyhow::Result<()>;

enum Event {
    /// Backpressure: the connection waits until this sender is dropped before it reads on, so a
    /// flood cannot fill our memory.
    Link(Link, Sender<()>),
    Thought(Thought),
    Interrupt,
}

pub(crate) struct Bot {
    session: Session,
    players: Players,
    engine: String,
    server: String,
    sender: Sender<Event>,
    events: Receiver<Event>,
    stream: Option<TcpStream>,
    interrupts: u32,
}

impl Bot {
    /// Starts the engines, and then begins to connect. `timeout` is for an engine's start.
    pub fn start(
        account: Account,
        preferences: Preferences,
        settings: EngineSettings,
        timeout: Duration,
    ) -> anyhow::Result<Self> {
        let (sender, events) = mpsc::channel();
        let (thoughts, links, engine) = (sender.clone(), sender.clone(), settings.name.clone());
        let deliver = move |thought| _ = thoughts.send(Event::Thought(thought));
        let (players, abilities) =
            Players::start(settings, timeout, preferences.boards(), deliver)?;
        for &kind in &preferences.types {
            let check = abilities.check(kind).map_err(anyhow::Error::msg);
            check.with_context(|| format!("cannot play --type {kind}"))?;
        }
        let session = Session::new(&account.login, preferences, abilities);
        let server = account.server.clone();
        threads::spawn(move || {
            connection::maintain(&account, |link| {
                let (handled, wait) = mpsc::channel();
                links.send(Event::Link(link, handled)).is_ok() && wait.recv().is_err()
            });
        })?;
        Ok(Self { session, players, engine, server, sender, events, stream: None, interrupts: 0 })
    }

    /// A function that asks [`Self::run`] to end. A tournament match is finished first, unless the
    /// function is called a second time.
    pub fn interrupter(&self) -> impl FnMut() + Send + use<> {
        let sender = self.sender.clone();
        move || _ = sender.send(Event::Interrupt)
    }

    pub fn run(mut self, listener: Listener) -> anyhow::Result<()> {
        let played = self.play(listener);
        self.send("quit");
        self.session.leave();
        let saved = self.session.take_actions().into_iter().try_for_each(|action| match action {
            Action::Save(record) => listener(News::Game(&record)),
            _ => Ok(()),
        });
        played.and(saved)
    }

    fn play(&mut self, listener: Listener) -> anyhow::Result<()> {
        loop {
            let event = self.events.recv_timeout(TICK);
            self.session.tick(match event {
                Ok(Event::Link(Link::Heard(_, arrived), _)) => arrived,
                _ => Instant::now(),
            });
            match event {
                Ok(Event::Link(link, _handled)) => self.follow(link, listener)?,
                Ok(Event::Thought(thought)) => self.pass_on(thought, listener)?,
                Ok(Event::Interrupt) => {
                    self.interrupts += 1;
                    if self.interrupts == 1 && self.session.is_in_tournament_match() {
                        let notice =
                            "leaving after this tournament match; interrupt again to leave now";
                        listener(News::Notice(notice))?;
                    }
                }
                Err(_) => {}
            }
            self.session.take_actions().into_iter().try_for_each(|it| self.act(it, listener))?;
            if self.session.is_done()
                || self.interrupts > self.session.is_in_tournament_match().into()
            {
                return Ok(());
            }
        }
    }

    fn follow(&mut self, link: Link, listener: Listener) -> anyhow::Result<()> {
        let server = &self.server;
        match link {
            Link::Up(stream) => {
                self.stream = Some(stream);
                self.session.logged_in();
                listener(News::Notice(&format!("logged in to {server}")))
            }
            Link::Heard(message, _) => {
                self.session.hear(message);
                Ok(())
            }
            Link::Down(why, wait) => {
                self.stream = None;
                self.session.disconnected();
                let seconds = wait.as_secs();
                listener(News::Notice(&format!("{server}: {why}; trying again in {seconds} s")))
            }
            Link::Failed(why) => Err(why).with_context(|| format!("cannot log in to {server}")),
        }
    }

    fn pass_on(&mut self, thought: Thought, listener: Listener) -> anyhow::Result<()> {
        let Thought { ticket, faults, reply } = thought;
        self.players.has_answered(ticket);
        for fault in faults {
            listener(News::Notice(&format!("{} {fault}", self.engine)))?;
        }
        let reply = reply.with_context(|| format!("{} keeps failing at one move", self.engine))?;
        self.session.reply(ticket, reply);
        Ok(())
    }

    fn act(&mut self, action: Action, listener: Listener) -> anyhow::Result<()> {
        match action {
            Action::Send(line) => self.send(&line),
            Action::Think(turn) => self.players.think(turn)?,
            Action::Release(id, game) => self.players.release(id, game)?,
            Action::Save(record) => listener(News::Game(&record))?,
            Action::Tell(notice) => listener(News::Notice(&notice))?,
            Action::Fail(why) => bail!(why),
        }
        Ok(())
    }

    /// After a failure the connection's thread finds the stream closed, and connects again.
    fn send(&mut self, line: &str) {
        let Some(stream) = &mut self.stream else { return };
        log::debug!("server < {line}");
        if stream.write_all(format!("{line}\n").as_bytes()).is_err() {
            let _ = stream.shutdown(Shutdown::Both);
        }
    }
}
