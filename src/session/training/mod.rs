//! The jobs of the Train tab. The page stores the repertoires and the journal, and hands them over.

mod edit;
mod scouted;
#[cfg(test)]
mod tests;

use rand::SeedableRng;
use rand_chacha::ChaCha8Rng;
use serde::Deserialize;
use serde_json::{Value, json};

use super::json::Bytes;
use super::library::Library;
use super::record::GameRecord;
use super::step::Step;
use super::variations::squares;
use super::{Refusal, reply};
use crate::board::Square;
use crate::book::{Repertoire, opening_name};
use crate::coach::practice::{Deck, EndgameRequest, Entry, Exercise, Focus, Journal, Question};
use crate::coach::repertoire::{self, Check, Judge, RepertoireFile};
use crate::engine::{Engine, Limits, Stop};
use crate::game::{Color, Position};
use crate::notation::{Format, PlayerName, Reader};
use crate::system::entropy;
use edit::GivenEdit;
use scouted::Scouted;

/// SGF keeps everything that the other formats can hold.
const STORED_FORMAT: Format = Format::Sgf;

#[derive(Debug)]
pub(super) struct Training {
    /// Black's, and White's.
    repertoires: [RepertoireFile; 2],
    journal: Journal,
}

#[derive(Deserialize)]
pub(super) struct Request {
    seed: Option<u64>,
    #[serde(flatten)]
    task: Task,
}

#[derive(Deserialize)]
#[serde(tag = "task", rename_all = "camelCase")]
enum Task {
    /// Takes a repertoire as it is stored.
    Load { color: Color, text: String },
    /// Changes a repertoire, and gives the text to store.
    Edit { color: Color, edit: GivenEdit },
    /// A repertoire as a file.
    Write { color: Color, format: Format },
    /// Whether a file is a repertoire, and whose its tag says it is.
    Recognize { data: Bytes },
    /// What a repertoire has at the end of a line.
    Look { color: Color, line: GameRecord },
    /// Takes entries of the journal, and counts those that cannot be read.
    Journal { entries: Vec<Value> },
    /// Which of `names` are spellings of `name`.
    Spellings { name: String, names: Vec<String> },
    /// The mistakes that are still asked, grouped by player, for all players other than `name`.
    MistakesOfOthers { name: String },
    /// How much is due, and how the endgames have gone.
    Progress(Day),
    /// The next question, if there is one.
    Drill {
        #[serde(flatten)]
        day: Day,
        after: Option<GameRecord>,
    },
    /// What a move loses against a question's answer.
    Cost { position: Position, r#move: Square },
    /// An opponent's tree from a position.
    Tree { opponent: Scouted, position: Position },
    /// An opponent's moves against the other colour's repertoire.
    Habits { opponent: Scouted },
    /// The opponent's move at the end of a line, or else that of a level.
    Spar { opponent: Scouted, line: GameRecord, level: String },
    /// A position to play out or to count.
    Endgame(EndgameRequest),
}

#[derive(Default, Deserialize)]
struct Day {
    today: u32,
    extra: usize,
    focus: Option<Focus>,
}

impl Default for Training {
    fn default() -> Self {
        let repertoires = [Color::Black, Color::White].map(RepertoireFile::empty);
        Self { repertoires, journal: Journal::default() }
    }
}

impl Training {
    pub fn run(
        &mut self,
        Request { seed, task }: Request,
        engine: &mut Engine,
        library: &Library,
        stop: &Stop,
    ) -> Result<Value, Refusal> {
        let rng = &mut ChaCha8Rng::seed_from_u64(seed.unwrap_or_else(entropy));
        Ok(match task {
            Task::Load { color, text } => {
                self.repertoires[color.index()] = RepertoireFile::read(text.as_bytes(), color)?;
                Value::Null
            }
            Task::Edit { color, edit } => {
                let file = &mut self.repertoires[color.index()];
                let text = repertoire::write(&edit.apply(file, engine, library)?, STORED_FORMAT);
                // Nothing is stored that cannot be read again, such as a record past the limit.
                let edited = RepertoireFile::read(text.as_bytes(), color)?;
                let [was, is] = [&*file, &edited].map(|it| it.to_learn.len() as i64);
                *file = edited;
                json!({ "text": text, "added": is - was })
            }
            Task::Write { color, format } => {
                repertoire::write(&self.repertoires[color.index()].records, format).into()
            }
            Task::Recognize { data } => {
                let first = Reader::new(&data.0[..]).take(Repertoire::SAMPLE).flatten();
                let first = Vec::from_iter(first);
                let color = first.iter().find_map(|it| Repertoire::tagged_color(it).ok()?);
                json!({ "isRepertoire": Repertoire::is_likely(first.iter()), "color": color })
            }
            Task::Look { color, line } => {
                let (file, line) = (&self.repertoires[color.index()], line.game()?);
                reply(json!({
                    "step": Step::along(line.start(), line.moves()).pop(),
                    "opening": opening_name(&line),
                    "positions": file.to_learn.len(),
                    "is_empty": file.records.is_empty(),
                    "has_line": file.has_line(&line),
                    "comment": file.comment(line.position()),
                    "moves": file.moves(line.position()),
                }))
            }
            Task::Journal { entries } => {
                let is_added = |it| Entry::deserialize(it).is_ok_and(|it| self.journal.add(it));
                entries.into_iter().map(is_added).filter(|is_added| !is_added).count().into()
            }
            Task::Spellings { name, mut names } => {
                let name = PlayerName::new(&name);
                names.retain(|it| name.matches(it));
                names.into()
            }
            Task::MistakesOfOthers { name } => {
                let (name, groups) = (PlayerName::new(&name), self.journal.mistakes_by_player());
                reply(Vec::from_iter(groups.into_iter().filter(|it| !name.matches(it.0))))
            }
            Task::Progress(day) => {
                let standing = |exercise: Exercise| {
                    let (solved, tried) = exercise.score(&self.journal);
                    json!({ "empties": exercise.empties(&self.journal), "solved": solved, "tried": tried })
                };
                let (endgame, count) = (standing(Exercise::Endgame), standing(Exercise::Count));
                let drills = self.deck(&day).counts(day.focus);
                reply(json!({ "drills": drills, "endgame": endgame, "count": count }))
            }
            Task::Drill { day, after } => {
                let after = after.map(|it| it.game()).transpose()?;
                self.deck(&day).question(after.as_ref(), day.focus, rng).map(shown).into()
            }
            Task::Cost { position, r#move } => {
                reply(self.deck(&Day::default()).cost(position, r#move, engine))
            }
            Task::Tree { opponent, position } => {
                let opponent = opponent.find(library)?;
                let branches = opponent.tree(position, &mut Judge::new(engine, None, &|| {}));
                reply(json!({ "results": opponent.results, "branches": branches }))
            }
            Task::Habits { opponent } => {
                let file = &self.repertoires[(!opponent.color).index()];
                let judge = &mut Judge::new(engine, None, &|| {});
                let habits = opponent.find(library)?.habits(file, judge, stop);
                reply(habits.ok_or(Refusal::other("it was stopped"))?)
            }
            Task::Spar { opponent, line, level } => {
                let (file, line) = (&self.repertoires[(!opponent.color).index()], line.game()?);
                let position = line.position().after_forced_pass();
                let known = opponent.find(library)?.imitate(&position, rng);
                engine.set_level(level.parse()?);
                engine.set_seed(seed);
                engine.set_use_book(true);
                let limits = Limits::NONE.movetime(Limits::DEFAULT_MOVETIME);
                let played = match &known {
                    Some(known) => known.played.into(),
                    None => engine.choose_move(&position, &limits, stop, &mut |_| {}).played,
                };
                let check = Check::new(&file.lines, file.color, line.placements());
                reply(json!({ "move": played, "known": known, "check": check }))
            }
            Task::Endgame(request) => {
                let games = library.games();
                let game =
                    |id: usize| games[id].record().game().expect("it was made from a record");
                let request = request.check().map_err(Refusal::other)?;
                let found = request.find(&self.journal, (games.len(), game), engine, stop, rng);
                let found = found.ok_or(Refusal::other("it was stopped"))?;
                let source = found.game.map(|id| games[id].record());
                let mut value = reply(found);
                value["game"] = source
                    .map(|it| json!({ "black": it.black, "white": it.white, "date": it.date }))
                    .into();
                value
            }
        })
    }

    fn deck(&self, day: &Day) -> Deck<'_> {
        let Self { repertoires, journal } = self;
        Deck { repertoires, journal, today: day.today, extra: day.extra }
    }
}

fn shown(question: Question) -> Value {
    let line = &question.line;
    let mut value = reply(&question);
    value["line"] = json!({ "start": GameRecord::start_of(line), "moves": squares(line.moves()) });
    value["step"] = reply(Step::along(line.start(), line.moves()).pop());
    value["opening"] = reply(opening_name(line));
    value
}
