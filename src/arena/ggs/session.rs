//! What to do about each message, each engine's reply and the passing of time.

use std::collections::{BTreeMap, VecDeque};
use std::fmt::Display;
use std::time::{Duration, Instant};

use super::board::{MatchBoard, Reply, State, Turn};
use super::message::{DIRECTOR, Id, Join, Message, Mode, Offer, SERVICE, Score};
use super::offers::{Abilities, Preferences, RatedGames};
use crate::arena::error::excerpt;
use crate::game::{Game, Move};
use crate::notation::{MoveNote, Record};

/// How often the settings are sent again. That also tests the connection, and offers to resume
/// adjourned matches.
pub(super) const HEARTBEAT: Duration = Duration::from_secs(30);
/// The wait before an `ask`, after a match or a login.
const ASK_SOON: Duration = Duration::from_secs(1);
/// The wait after an `ask` that reached nobody.
const ASK_AGAIN: Duration = Duration::from_secs(5);
/// The wait after an `ask` that became an offer.
const ASK_LATER: Duration = Duration::from_secs(60);
/// We ask for one match at a time. This bounds the memory if a server announces more.
const MOST_MATCHES: usize = 4;
/// The most games that wait to be resumed. Beyond it, the oldest is saved unfinished.
const MOST_ADJOURNED: usize = 20;
/// A notice is not repeated while it is among this many latest.
const RECENT_NOTICES: usize = 8;

#[derive(Debug)]
pub(crate) enum Action {
    Send(String),
    Think(Turn),
    /// The game's engine is free.
    Release(Id, Game),
    Save(Box<Record>),
    Tell(String),
    Fail(String),
}

#[derive(Clone, Copy)]
struct Match {
    mode: Mode,
    /// It began, or went on, while we were away.
    was_missed: bool,
    has_fatal_timeout: bool,
}

pub(crate) struct Session {
    login: String,
    preferences: Preferences,
    abilities: Abilities,
    actions: Vec<Action>,
    matches: BTreeMap<u32, Match>,
    boards: BTreeMap<Id, MatchBoard>,
    adjourned: Vec<Record>,
    /// The connection broke in a tournament's match, and the server has not sent that again.
    awaits_match: bool,
    finished: u64,
    tickets: u64,
    /// How much more than our own measure the server charges for a move.
    lag: Duration,
    own_offer: Option<Id>,
    asks: usize,
    /// `None` while there is no connection.
    next_heartbeat: Option<Instant>,
    next_ask: Instant,
    notices: VecDeque<String>,
    now: Instant,
}

impl Session {
    pub fn new(login: &str, preferences: Preferences, abilities: Abilities) -> Self {
        Self {
            login: login.to_owned(),
            preferences,
            abilities,
            actions: Vec::new(),
            matches: BTreeMap::new(),
            boards: BTreeMap::new(),
            adjourned: Vec::new(),
            awaits_match: false,
            finished: 0,
            tickets: 0,
            lag: Duration::ZERO,
            own_offer: None,
            asks: 0,
            next_heartbeat: None,
            next_ask: Instant::now(),
            notices: VecDeque::new(),
            now: Instant::now(),
        }
    }

    pub fn take_actions(&mut self) -> Vec<Action> {
        std::mem::take(&mut self.actions)
    }

    pub fn is_done(&self) -> bool {
        self.preferences.matches.is_some_and(|wanted| self.finished >= wanted)
    }

    /// A tournament's match cannot be adjourned, so its clock runs on if we leave.
    pub fn is_in_tournament_match(&self) -> bool {
        self.awaits_match || self.matches.values().any(|it| it.mode == Mode::Tournament)
    }

    /// Sets the current time, and sends any heartbeat or `ask` that is due.
    pub fn tick(&mut self, now: Instant) {
        self.now = now;
        let Some(heartbeat) = self.next_heartbeat else { return };
        if now >= heartbeat {
            self.awaits_match = false;
            self.configure();
        }
        if now >= self.next_ask
            && self.matches.is_empty()
            && let Some(terms) = self.preferences.ask(self.asks)
        {
            if let Some(unanswered) = self.own_offer.take() {
                self.command(format_args!("cancel {unanswered}"));
            }
            self.command(format_args!("ask {terms}"));
            (self.asks, self.next_ask) = (self.asks + 1, now + ASK_AGAIN);
        }
    }

    pub fn logged_in(&mut self) {
        let hub = ["vt100 -", "verbose -news -faq -help -ack", "bell -t -n", "notify + /os"];
        self.actions.extend(hub.map(|command| Action::Send(command.to_owned())));
        if let Some(tournament) = self.preferences.tournament {
            self.actions.push(Action::Send(format!("tell {DIRECTOR} join {tournament}")));
        }
        self.next_ask = self.now + ASK_SOON;
        self.configure();
    }

    pub fn disconnected(&mut self) {
        self.next_heartbeat = None;
        self.awaits_match = self.is_in_tournament_match();
        self.abandon_matches();
    }

    /// Ends the session, with every game saved.
    pub fn leave(&mut self) {
        self.disconnected();
        self.save_adjourned(0);
    }

    fn configure(&mut self) {
        let rated = if self.preferences.rated == RatedGames::No { "rated -" } else { "rated +" };
        // A tournament's matches begin whether or not we are open.
        let open = if self.preferences.tournament.is_some() { "open 0" } else { "open 1" };
        ["client +", "trust +", rated, open, "continue"].iter().for_each(|it| self.command(it));
        self.next_heartbeat = Some(self.now + HEARTBEAT);
    }

    pub fn hear(&mut self, message: Message) {
        match message {
            Message::ServiceCame => {
                self.next_ask = self.now + ASK_SOON;
                self.configure();
            }
            Message::ServiceLeft => {
                self.tell("the server's Othello service is away; waiting for it".to_owned());
                self.next_ask = self.now + ASK_LATER;
                self.abandon_matches();
            }
            Message::Offer(offer) => self.answer(&offer),
            Message::OfferGone(id) => _ = self.own_offer.take_if(|own| *own == id),
            Message::MatchBegan { id, players, mode } if players.contains(&self.login) => {
                self.close(id.number, false);
                // The server uses its ids again, so a new match may repeat a notice word for word.
                self.notices.clear();
                self.open(id.number, Match { mode, was_missed: false, has_fatal_timeout: false });
            }
            Message::MatchBegan { .. } => {}
            Message::Join(id, join) => self.join(id, *join),
            Message::Update(id, played, note) => self.update(id, played, note),
            Message::GameEnded(id, score) => {
                self.boards.get_mut(&id).into_iter().for_each(|board| board.enter(&score));
            }
            Message::MatchEnded { id, score, is_aborted } => self.end(id, score, is_aborted),
            Message::FatalTimeout(id, text) => {
                self.matches.entry(id.number).and_modify(|it| it.has_fatal_timeout = true);
                self.tell(format!("the server says: {text}"));
            }
            Message::Trouble(id, why) => self.ask_again(id, &why),
            Message::NotRegistered if self.preferences.rated == RatedGames::Yes => {
                let why = "rated games need a login that is registered";
                self.actions.push(Action::Fail(why.to_owned()));
            }
            Message::NotRegistered => {}
            Message::CannotJoin(why) if self.matches.is_empty() => {
                self.actions.push(Action::Fail(format!("cannot join the tournament: {why}")));
            }
            Message::CannotJoin(text) | Message::Notice(text) => {
                self.tell(format!("the server says: {text}"))
            }
        }
    }

    fn answer(&mut self, offer: &Offer) {
        if offer.asker == self.login && offer.mode != Mode::Stored {
            (self.own_offer, self.next_ask) = (Some(offer.id), self.now + ASK_LATER);
        } else if offer.invited == self.login {
            let is_free = self.matches.is_empty().then_some(()).ok_or("a match is in play");
            match is_free.and(self.preferences.judge(offer, self.abilities)) {
                Ok(()) => self.command(format_args!("accept {}", offer.id)),
                Err(why) => {
                    self.command(format_args!("decline {}", offer.id));
                    self.tell(format!("declined an offer of {}: {why}", excerpt(&offer.asker)));
                }
            }
        }
    }

    fn open(&mut self, number: u32, new: Match) -> Option<Match> {
        self.awaits_match = false;
        let has_room = self.matches.len() < MOST_MATCHES || self.matches.contains_key(&number);
        has_room.then(|| *self.matches.entry(number).or_insert(new))
    }

    /// A game is sent whole at its start, and again after bids, a take-back or our request.
    fn join(&mut self, id: Id, join: Join) {
        let Some(mut board) = MatchBoard::new(join, &self.login) else { return };
        // Only a tournament's match outlives a connection.
        let unannounced =
            Match { mode: Mode::Tournament, was_missed: true, has_fatal_timeout: false };
        let Some(Match { was_missed, .. }) = self.open(id.number, unannounced) else { return };
        self.adjourned.retain(|earlier| !board.resumes(earlier));
        match self.boards.remove(&id) {
            None => board.is_late = was_missed && board.is_our_turn(),
            Some(old) => {
                board.asked_again_at = old.asked_again_at;
                let is_same = old.record.game == board.record.game && board.is_our_turn();
                if is_same && matches!(old.state, State::Thinking { .. }) {
                    (board.state, board.is_late) = (old.state, old.is_late);
                } else if matches!(old.state, State::Thinking { .. }) {
                    self.actions.push(Action::Release(id, old.record.game));
                }
            }
        }
        self.boards.insert(id, board);
        self.move_if_due(id);
    }

    fn update(&mut self, id: Id, played: Move, note: MoveNote) {
        let Some(board) = self.boards.get_mut(&id) else { return };
        if let Err(why) = board.record.game.play(played) {
            return self.ask_again(id, &why.to_string());
        }
        board.record.annotate(note);
        if let (State::Sent(reported), false) = (board.state, board.is_late) {
            // `lag = max(measured, 0.9 * lag)`: it rises at once, and decays slowly.
            let lag = note.time.unwrap_or_default().saturating_sub(reported);
            self.lag = lag.min(HEARTBEAT).max(self.lag.mul_f64(0.9));
        }
        (board.state, board.is_late) = (State::Idle, false);
        self.move_if_due(id);
    }

    /// Asks the server to resend a game that may be out of sync, at most once for each position.
    fn ask_again(&mut self, id: Id, why: &str) {
        let notice = format!("game {id}: {why}");
        let is_first = match self.boards.get_mut(&id) {
            Some(board) => {
                let length = board.record.game.turns().len();
                board.asked_again_at.replace(length) != Some(length)
            }
            None => !self.notices.contains(&notice),
        };
        if is_first {
            self.command(format_args!("moves {id}"));
        }
        self.tell(notice);
    }

    fn move_if_due(&mut self, id: Id) {
        let Some(board) = self.boards.get_mut(&id) else { return };
        if board.state != State::Idle || !board.is_our_turn() {
            return;
        }
        self.tickets += 1;
        let (ticket, since) = (self.tickets, self.now);
        board.state = State::Thinking { ticket, since };
        if board.record.game.position().legal_squares().count() == 0 {
            return self.reply(ticket, Some((Move::Pass, None)));
        }
        let turn = board.turn(id, ticket, since, self.preferences.margin, self.lag);
        self.actions.push(Action::Think(turn));
    }

    pub fn reply(&mut self, answered: u64, reply: Reply) {
        let awaiting = self.boards.iter_mut().find_map(|(&id, board)| match board.state {
            State::Thinking { ticket, since } if ticket == answered => Some((id, board, since)),
            _ => None,
        });
        let Some((id, board, since)) = awaiting else { return };
        let spent = self.now.saturating_duration_since(since);
        board.state = State::Sent(spent);
        let Some((played, eval)) = reply else { return self.command(format_args!("resign {id}")) };
        // The server refuses a move whose score is out of its range.
        let eval = eval.map_or(String::new(), |eval| format!("{:.2}", eval.clamp(-64.0, 64.0)));
        self.command(format_args!("play {id} {played}/{eval}/{:.2}", spent.as_secs_f64()));
    }

    fn end(&mut self, id: Id, score: Option<Score>, is_aborted: bool) {
        let Some(&Match { has_fatal_timeout, .. }) = self.matches.get(&id.number) else { return };
        for (&game, board) in self.boards.iter_mut().filter(|(game, _)| game.number == id.number) {
            score.iter().filter(|_| game == id).for_each(|score| board.enter(score));
            board.infer_ending(has_fatal_timeout);
        }
        self.finished += u64::from(score.is_some());
        self.close(id.number, score.is_some() || is_aborted);
        self.next_ask = self.now + ASK_SOON;
    }

    fn abandon_matches(&mut self) {
        self.own_offer = None;
        while let Some(&number) = self.matches.keys().next() {
            self.close(number, false);
        }
    }

    /// Saves a match's games, unless the server may let us finish them.
    fn close(&mut self, number: u32, is_over: bool) {
        let Some(Match { mode, .. }) = self.matches.remove(&number) else { return };
        let may_resume = !is_over && mode != Mode::Unrated;
        let boards = std::mem::take(&mut self.boards).into_iter();
        let closed: BTreeMap<_, _>;
        (closed, self.boards) = boards.partition(|(id, _)| id.number == number);
        for (id, MatchBoard { record, .. }) in closed {
            self.actions.push(Action::Release(id, record.game.clone()));
            match may_resume {
                _ if record.result.is_none() && record.game.turns().is_empty() => {}
                true => self.adjourned.push(record),
                false => self.actions.push(Action::Save(Box::new(record))),
            }
        }
        self.save_adjourned(MOST_ADJOURNED);
    }

    /// Saves all but the latest `kept` adjourned games, unfinished.
    fn save_adjourned(&mut self, kept: usize) {
        let oldest = self.adjourned.drain(..self.adjourned.len().saturating_sub(kept));
        self.actions.extend(oldest.map(|record| Action::Save(Box::new(record))));
    }

    fn command(&mut self, command: impl Display) {
        self.actions.push(Action::Send(format!("tell {SERVICE} {command}")));
    }

    fn tell(&mut self, notice: String) {
        if !self.notices.contains(&notice) {
            self.notices.push_front(notice.clone());
            self.notices.truncate(RECENT_NOTICES);
            self.actions.push(Action::Tell(notice));
        }
    }
}
