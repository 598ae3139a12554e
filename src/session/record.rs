//! A game and its details, as plain text that a page can store.

use serde::{Deserialize, Serialize};

use super::Refusal;
use super::variations::{Study, squares};
use crate::game::{Color, Game, Position};
use crate::notation::{Format, GameResult, ParseError, Property, Reader, Record, ggf, transcript};

#[derive(Clone, Debug, Default, PartialEq, Deserialize, Serialize)]
#[serde(default)]
pub(crate) struct GameRecord {
    /// A board line, unless the game has the usual start.
    pub start: Option<String>,
    /// A transcript, with no passes.
    pub moves: String,
    pub black: Option<String>,
    pub white: Option<String>,
    pub date: Option<String>,
    pub event: Option<String>,
    pub site: Option<String>,
    /// As [`GameResult`] prints.
    pub result: Option<String>,
    /// Each a whole transcript, from the start.
    pub variations: Vec<String>,
    /// The moves that a comment follows, and its text.
    pub comments: Vec<(String, String)>,
    /// The same for signs such as `!?`.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub signs: Vec<(String, String)>,
    /// Clocks, evaluations and other tags, as a line of GGF. If there are marks, an SGF record of those
    /// follows. The page only hands it back.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub extras: Option<String>,
    /// Whether the first eight moves were given, if the user has said.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub xot: Option<bool>,
}

impl GameRecord {
    pub fn start_of(game: &Game) -> Option<String> {
        (game.start() != Position::START).then(|| game.start().to_string())
    }

    pub fn game(&self) -> Result<Game, ParseError> {
        let start = self.start.as_deref().map_or(Ok(Position::START), str::parse)?;
        let mut game = Game::new(start);
        transcript::extend(&mut game, &self.moves)?;
        Ok(game)
    }

    pub fn without_study(&self) -> Self {
        Self { variations: Vec::new(), comments: Vec::new(), signs: Vec::new(), ..self.clone() }
    }

    pub fn into_record(self) -> Result<Record, Refusal> {
        let (mut record, marks) =
            self.extras.as_deref().map(read_extras).transpose()?.unwrap_or_default();
        let game = self.game()?;
        if squares(game.moves()) != squares(record.game.moves()) {
            record.forget_result();
        }
        record.set_game(game);
        let read = |text: String| {
            GameResult::parse(&text).ok_or(Refusal::Other(format!("{text:?} is not a result")))
        };
        let result = self.result.map(read).transpose()?;
        let Self { black, white, date, event, site, variations, comments, signs, .. } = self;
        let commentary = Study { variations, comments, signs, marks }.nest(&record.game)?;
        record = Record { black, white, date, event, site, result, commentary, ..record };
        if self.xot == Some(true) {
            record.mark_as_xot();
        }
        Ok(Record { result: record.outcome(), ..record })
    }

    /// The record to write to a file. No format can hold variations with no main line. So for a bare
    /// position the first becomes the main line, and for a game with no moves all become comments.
    pub fn into_written(mut self) -> Result<Record, Refusal> {
        if self.moves.is_empty() && !self.variations.is_empty() {
            if [&self.black, &self.white, &self.result].iter().all(|it| it.is_none()) {
                self.moves = self.variations.remove(0);
                return self.into_record();
            }
            let lines = self.variations.drain(..).map(|line| format!("Variation: {line}"));
            let notes = self.comments.drain(..).chain(self.signs.drain(..));
            let notes = notes.map(|(moves, text)| match moves.is_empty() {
                true => text,
                false => format!("After {moves}: {text}"),
            });
            self.comments = notes.chain(lines).map(|text| (String::new(), text)).collect();
        }
        self.into_record()
    }
}

impl From<Record> for GameRecord {
    fn from(mut record: Record) -> Self {
        let commentary = std::mem::take(&mut record.commentary);
        let Study { variations, comments, signs, marks } =
            Study::flatten(&record.game, &commentary);
        let name = |color| record.player(color).map(str::to_owned);
        Self {
            start: Self::start_of(&record.game),
            moves: squares(record.game.moves()),
            result: record.outcome().map(|result| result.to_string()),
            black: name(Color::Black),
            white: name(Color::White),
            date: record.shown_date(),
            extras: write_extras(&record, marks),
            event: record.event.clone().or(record.is_xot().then(|| "XOT".to_owned())),
            site: record.site,
            variations,
            comments,
            signs,
            xot: None,
        }
    }
}

fn write_extras(record: &Record, marks: Vec<(String, Property)>) -> Option<String> {
    if marks.is_empty() {
        let has_clock = record.black_clock.or(record.white_clock).is_some();
        let has_extras = has_clock || !record.notes.is_empty() || !record.tags.is_empty();
        return has_extras.then(|| ggf::write_whole(record));
    }
    let variations = marks.iter().map(|(moves, _)| moves.clone()).collect();
    let commentary = Study { variations, marks, ..Study::default() }.nest(&record.game).ok()?;
    let marked = Record { commentary, ..record.game.clone().into() };
    Some(ggf::write_whole(record) + "\n" + &Format::Sgf.write(&marked))
}

fn read_extras(extras: &str) -> Result<(Record, Vec<(String, Property)>), ParseError> {
    let (ggf, sgf) = extras.split_once('\n').unwrap_or((extras, ""));
    let marked = Reader::new(sgf.as_bytes()).flatten().next().unwrap_or_default();
    Ok((ggf::parse(ggf)?, Study::flatten(&marked.game, &marked.commentary).marks))
}
