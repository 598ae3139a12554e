//! Chooses the next position to drill, from the two repertoires and the player's own mistakes.

use rand::Rng;
use rand::seq::IndexedRandom;
use serde::{Deserialize, Serialize};

use super::journal::{Card, Journal, Mistake};
use crate::board::Square;
use crate::book::PositionKey;
use crate::coach::repertoire::{Judge, RepertoireFile};
use crate::engine::{Engine, Limits};
use crate::game::{Color, Game, Position};
use crate::notation::Discs;

const NEW_PER_DAY: usize = 20;
/// A position that was missed comes again after so many other answers.
const ANSWERS_BEFORE_RETRY: usize = 4;
/// While both kinds are left, one new position in this many is a mistake from a reviewed game, so
/// that mistakes do not crowd out the repertoire.
const NEW_PER_MISTAKE: usize = 4;
/// With this many empty squares or fewer, a move's cost is proven.
const EXACT_EMPTIES: u32 = 18;
/// When a mistake is asked, any other move that is estimated to lose less than this is right too.
const TOLERATED_DISCS: f64 = 2.0;

/// All the positions that are drilled, on one day.
#[derive(Clone, Copy)]
pub(crate) struct Deck<'a> {
    /// Black's, and White's.
    pub repertoires: &'a [RepertoireFile; 2],
    pub journal: &'a Journal,
    pub today: u32,
    /// How many new positions the player wants beyond the daily quota.
    pub extra: usize,
}

/// Drills every repertoire position from one position on, due or not, until each is answered
/// correctly.
#[derive(Clone, Copy, Deserialize)]
pub(crate) struct Focus {
    color: Color,
    position: Position,
    /// Only an answer from this time on counts.
    since: u64,
}

#[derive(Debug, Default, PartialEq, Serialize)]
pub(crate) struct Counts {
    pub due: usize,
    /// The positions never asked, up to today's quota.
    pub new: usize,
    pub unseen: usize,
    pub total: usize,
    /// The days until more are due, and how many.
    pub next: Option<(u32, usize)>,
}

#[derive(Debug, Serialize)]
pub(crate) struct Question {
    /// It ends in the position that is asked.
    #[serde(skip)]
    pub line: Game,
    /// Whether the line is the last question's, with its answer and the opponent's reply.
    pub continues: bool,
    pub is_new: bool,
    pub answers: Vec<Square>,
    /// The player's comment on the position.
    pub comment: String,
    /// The player's comments on its moves.
    pub comments: Vec<(Square, String)>,
    /// The move that was played, if the position is from a review.
    pub mistake: Option<Mistake>,
}

/// What a move that is not among the answers loses against the best of them.
#[derive(Debug, Serialize)]
pub(crate) struct Cost {
    pub loss: Discs,
    pub exact: bool,
    pub is_right: bool,
}

/// What is left to ask, each in its order.
#[derive(Default)]
struct Queue {
    due: Vec<PositionKey>,
    new: Vec<PositionKey>,
    /// Missed too recently to be asked again, unless nothing else is left.
    resting: Vec<PositionKey>,
}

impl Deck<'_> {
    pub fn counts(self, focus: Option<Focus>) -> Counts {
        let (keys, Queue { due, new, resting }) = (self.keys(), self.queue(focus));
        let cards: Vec<_> = keys.iter().filter_map(|&key| self.card(key)).collect();
        let later = || cards.iter().map(|it| it.due_day).filter(|&day| day > self.today);
        Counts {
            due: due.len() + resting.len(),
            new: if focus.is_some() { new.len() } else { new.len().min(self.room()) },
            unseen: keys.len() - cards.len(),
            total: keys.len(),
            next: (later().min())
                .map(|day| (day - self.today, later().filter(|&it| it == day).count())),
        }
    }

    /// `after` is the last question's line with its answer. The opponent replies to it, if that
    /// leads to a position that is to be asked.
    pub fn question(
        self,
        after: Option<&Game>,
        focus: Option<Focus>,
        rng: &mut impl Rng,
    ) -> Option<Question> {
        let Queue { due, mut new, resting } = self.queue(focus);
        if focus.is_none() && self.room() == 0 {
            new.clear();
        }
        let is_wanted = |key| due.contains(&key) || new.contains(&key);
        if let Some(line) = after.and_then(|line| self.go_on(line.clone(), is_wanted)) {
            return Some(Question { continues: true, ..self.ask(line) });
        }
        let &key = due.first().or(new.first()).or(resting.first())?;
        Some(self.ask(match self.file(key) {
            Some(file) => file.lines_to(key).choose(rng)?.clone(),
            None => Game::new(self.journal.mistake(key)?.0),
        }))
    }

    /// What a move loses against the answers. `None` if the position is not drilled.
    pub fn cost(self, position: Position, played: Square, engine: &mut Engine) -> Option<Cost> {
        let Question { answers, mistake, .. } = self.ask(Game::new(position));
        position.play(played.into()).ok().filter(|_| !answers.is_empty())?;
        let after = |&square: &Square| PositionKey::after(&position, square);
        let wanted: Vec<_> = [played].iter().chain(&answers).map(after).collect();
        let exact = position.empties() <= EXACT_EMPTIES;
        let mut judge = Judge::new(engine, exact.then_some(Limits::NONE), &|| {});
        let losses = judge.losses(PositionKey::of(&position), &wanted);
        let loss = losses[0] - losses[1..].iter().copied().fold(f64::MAX, f64::min);
        let is_good = if exact { loss <= 0.0 } else { loss < TOLERATED_DISCS };
        let is_right = mistake.is_some_and(|it| is_good && after(&it.played) != wanted[0]);
        Some(Cost { loss: Discs(loss), exact, is_right })
    }

    fn card(&self, key: PositionKey) -> Option<&Card> {
        self.journal.cards.get(&key)
    }

    /// The repertoire in which `key` is a position to learn. It takes precedence over a mistake in
    /// the same position.
    fn file(&self, key: PositionKey) -> Option<&RepertoireFile> {
        Some(&self.repertoires[key.mover().index()]).filter(|file| file.is_to_learn(key))
    }

    /// The repertoires' positions, the earliest in a game first, and then the mistakes.
    fn keys(self) -> Vec<PositionKey> {
        let mut keys: Vec<_> =
            self.repertoires.iter().flat_map(|it| &it.to_learn).copied().collect();
        keys.sort_by_key(|key| key.moves_played());
        keys.extend(self.journal.mistakes().into_iter().filter(|&key| self.file(key).is_none()));
        without_start(keys)
    }

    /// The positions that were first asked today.
    fn begun(&self) -> impl Iterator<Item = PositionKey> {
        let cards = self.journal.cards.iter();
        cards.filter(|(_, card)| card.first_day == self.today).map(|(&key, _)| key)
    }

    fn room(self) -> usize {
        NEW_PER_DAY.saturating_add(self.extra).saturating_sub(self.begun().count())
    }

    fn queue(self, focus: Option<Focus>) -> Queue {
        let keys = match focus {
            Some(it) => {
                without_start(self.repertoires[it.color.index()].to_learn_from(it.position))
            }
            None => self.keys(),
        };
        let is_due = |card: &Card| match focus {
            Some(focus) => card.last_time < focus.since,
            None => card.due_day <= self.today,
        };
        let (mut queue, mut missed) = (Queue::default(), Vec::new());
        for key in keys {
            match self.card(key) {
                None => queue.new.push(key),
                Some(card) if !card.was_right => missed.push((card.last_time, key)),
                Some(card) if is_due(card) => queue.due.push(key),
                Some(_) => {}
            }
        }
        missed.sort_unstable();
        let retry_before = self.journal.answer_times.iter().nth_back(ANSWERS_BEFORE_RETRY);
        let rested = missed.partition_point(|(time, _)| Some(time) <= retry_before);
        queue.resting = missed.drain(rested..).map(|(_, key)| key).collect();
        queue.due.splice(..0, missed.into_iter().map(|(_, key)| key));

        let is_mistake = |key: &PositionKey| self.file(*key).is_none();
        if self.begun().filter(is_mistake).count() * NEW_PER_MISTAKE <= self.begun().count() {
            let lines = queue.new.partition_point(|key| !is_mistake(key));
            queue.new.rotate_left(lines);
        }
        queue
    }

    /// The line with the opponent's moves that lead to a wanted position, if any do.
    fn go_on(self, line: Game, is_wanted: impl Fn(PositionKey) -> bool) -> Option<Game> {
        let file = &self.repertoires[line.placements().last()?.0.side_to_move().index()];
        let mut pending = vec![line];
        while let Some(line) = pending.pop() {
            let key = PositionKey::of(&line.position());
            if key.mover() != file.color {
                // After a pass of the player's, the opponent moves again.
                for square in file.lines.moves(&line.position()).into_iter().rev() {
                    let mut longer = line.clone();
                    longer.place(square).ok()?;
                    pending.push(longer);
                }
            } else if is_wanted(key) && file.is_to_learn(key) {
                return Some(line);
            }
        }
        None
    }

    fn ask(self, line: Game) -> Question {
        let position = line.position().after_forced_pass();
        let (key, (answers, comment, comments)) = (PositionKey::of(&position), <_>::default());
        let is_new = self.card(key).is_none();
        let mut question =
            Question { line, continues: false, is_new, answers, comment, comments, mistake: None };
        if let Some(file) = self.file(key) {
            let on_move = |at: Square| Some((at, file.comment(position.play(at.into()).ok()?)));
            question.comments.extend(position.legal_squares().filter_map(on_move));
            question.comments.retain(|(_, text)| !text.is_empty());
            (question.answers, question.comment) = (file.answers(position), file.comment(position));
        } else if let Some((_, mistake)) = self.journal.mistake(key).filter(|it| it.0 == position) {
            (question.answers, question.mistake) = (vec![mistake.best], Some(mistake.clone()));
        }
        question
    }
}

/// The four first moves are mirror images, so the start is never asked.
fn without_start(mut keys: Vec<PositionKey>) -> Vec<PositionKey> {
    let start = PositionKey::of(&Position::START);
    keys.retain(|&key| key != start);
    keys
}
