//! A game with all that a file says about it.

use std::time::Duration;

use super::{Annotation, Commentary, Date, DateOrder, DateReading, GameResult};
use crate::board::Square;
use crate::game::{Color, Game, Move, Position};

/// A game or a lone position, with what its file says about it.
///
/// ```
/// use outflank::{Game, notation::Record};
/// let mut record = Record::from("f5d6".parse::<Game>()?);
/// record.black = Some("Ada".to_owned());
/// assert_eq!(record.position().empties(), 58);
/// # Ok::<(), outflank::notation::ParseError>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Record {
    /// The start and the moves. A lone position is a game with no moves.
    pub game: Game,
    /// Who played Black.
    pub black: Option<String>,
    /// Who played White.
    pub white: Option<String>,
    /// The result as recorded, which a resignation or a komi can set apart from the board.
    pub result: Option<GameResult>,
    /// When it was played, as the file words it.
    pub date: Option<String>,
    /// The tournament or match.
    pub event: Option<String>,
    /// The place or server.
    pub site: Option<String>,
    /// What a CSV or JSON file calls the record.
    pub id: Option<String>,
    /// One for each of the game's turns, passes included. It may stop short.
    pub(crate) notes: Vec<MoveNote>,
    pub(crate) commentary: Commentary,
    pub(crate) black_clock: Option<StartingClock>,
    pub(crate) white_clock: Option<StartingClock>,
    /// The tags that have no field here, named as in GGF or as `formats/tags.rs` says.
    pub(crate) tags: Vec<(String, String)>,
    /// How to read a `date` such as `01/02/2024`, if its file or the user has shown that.
    pub(crate) date_order: Option<DateOrder>,
    /// Black's and White's numbers in a WTHOR file whose list of names is missing.
    pub(crate) player_numbers: Option<[u16; 2]>,
    /// The exact scores that an OBF line lists, for the side to move, in the line's order.
    pub(crate) scores: Vec<(Move, i32)>,
    /// If set, `solve` only finds whether the score is above, at or below this even number.
    pub(crate) threshold: Option<i32>,
    pub(crate) book_line: Option<EdaxBookRow>,
}

/// What follows the board on a line of Edax's text export of a book.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct EdaxBookRow {
    /// The depth of the search.
    pub level: u8,
    /// The best move that leaves the book, if one does.
    pub leaf: Option<Square>,
    /// That move's score in discs, for the mover.
    pub score: i32,
}

/// What GGF says about one move.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct MoveNote {
    /// In discs, for the mover.
    pub eval: Option<f64>,
    pub time: Option<Duration>,
}

#[cfg(feature = "cli")]
impl MoveNote {
    /// An engine's score as an `eval`, which has two decimals.
    pub fn rounded(score: f64) -> f64 {
        // Adding 0 turns -0 into 0.
        (score * 100.0).round() / 100.0 + 0.0
    }
}

/// A player's clock at the start of the game.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct StartingClock {
    pub main: Duration,
    pub increment: Duration,
    /// The extension that a player gets, once, on running out.
    pub grace: Duration,
}

impl From<Game> for Record {
    fn from(game: Game) -> Self {
        Self { game, ..Self::default() }
    }
}

impl Record {
    /// The tag that holds PGN's `Variant`.
    pub(super) const VARIANT: &str = "VARIANT";
    /// The tag that says whose repertoire the record is: `black` or `white`.
    pub(crate) const REPERTOIRE: &str = "REPERTOIRE";

    /// The position that the record stands for: a game's last, after any forced pass.
    /// A lone position keeps its side to move, even a blocked one.
    pub fn position(&self) -> Position {
        let last = self.game.position();
        if self.game.turns().is_empty() { last } else { last.after_forced_pass() }
    }

    /// Replaces the game, and keeps what is written about the moves that the two share. If the new
    /// game goes another way, the old moves become a variation, with all that is written about them.
    /// Moves that are only taken back go, with their comments.
    ///
    /// ```
    /// use outflank::notation::Reader;
    /// let pgn = "[Black \"Ada\"]\n1. f5 {Usual} d6! {Best} *";
    /// let mut record = Reader::new(pgn.as_bytes()).next().unwrap().unwrap();
    /// record.set_game("f5f6e6".parse()?);
    /// assert_eq!(record.comments(1), ["Usual"]);
    /// let old = &record.variations(2)[0];
    /// assert_eq!((old.sign(1), old.comments(1)), (Some("!"), vec!["Best"]));
    /// # Ok::<(), outflank::notation::ParseError>(())
    /// ```
    pub fn set_game(&mut self, game: Game) {
        let shared = self.game.turns().iter().zip(game.turns()).take_while(|(old, new)| old == new);
        self.notes.truncate(shared.count());
        self.commentary.move_to(&self.game, &game);
        if game != self.game {
            // They are about the last position.
            (self.scores, self.threshold, self.book_line) = Default::default();
        }
        self.game = game;
    }

    /// The lines of comment after a move. Moves count from 1, without passes, and 0 is before the first.
    pub fn comments(&self, number: usize) -> Vec<&str> {
        self.commentary.get(number).into_iter().flat_map(Annotation::texts).collect()
    }

    /// The annotator's sign on a move, such as `!` or `?!`. Moves count as in [`Self::comments`].
    pub fn sign(&self, number: usize) -> Option<&'static str> {
        self.commentary.get(number).map(|it| it.sign).filter(|sign| !sign.is_empty())
    }

    /// What might have been played in place of a move, counted as in [`Self::comments`]. Each is a
    /// record that starts in the position before that move, with comments and variations of its own.
    pub fn variations(&self, number: usize) -> Vec<Self> {
        let lines = self.commentary.get(number).into_iter().flat_map(|it| it.variations.clone());
        lines.map(|line| Self { commentary: line.commentary, ..line.game.into() }).collect()
    }

    /// For each disc placed in a wanted position, the game so far and that move. Each record has
    /// this one's names, result and other facts of the whole game.
    #[cfg(feature = "cli")]
    pub(crate) fn before_each_disc(
        &self,
        is_wanted: impl Fn(Position) -> bool,
    ) -> Vec<(Self, Move)> {
        let (mut so_far, mut parts) = (Game::new(self.game.start()), Vec::new());
        for &(position, played) in self.game.turns() {
            if played != Move::Pass && is_wanted(position) {
                let [id, black, white, date, event, site] =
                    [&self.id, &self.black, &self.white, &self.date, &self.event, &self.site]
                        .map(Clone::clone);
                let (result, game) = (self.result, so_far.clone());
                parts.push((
                    Self { id, black, white, result, date, event, site, ..game.into() },
                    played,
                ));
            }
            so_far.play(played).expect("a game's moves are legal");
        }
        parts
    }

    /// The result as recorded, or else as the final board shows it.
    pub(crate) fn outcome(&self) -> Option<GameResult> {
        self.result.or_else(|| self.game.position().final_score().map(GameResult::from_margin))
    }

    pub(super) fn has_winner_on_board(&self) -> bool {
        self.game.position().final_score().is_some_and(|score| score != 0)
    }

    /// The result as CSV and JSON have it. A draw against the board, as by komi, is written as a
    /// word, since a `0` would be ambiguous there.
    pub(crate) fn result_field(&self) -> Option<String> {
        let text = self.result?.to_string();
        Some(if text == "0" && self.has_winner_on_board() { "draw".to_owned() } else { text })
    }

    /// Takes out the result, and what PGN says of how it came about.
    pub fn forget_result(&mut self) {
        self.result = None;
        self.tags.retain(|(name, _)| !name.eq_ignore_ascii_case("PGN:Termination"));
    }

    pub(crate) fn date_reading(&self) -> Option<DateReading> {
        Some(DateReading::of(self.date.as_deref()?)?.in_order(self.date_order))
    }

    /// What is certain of the date.
    pub(crate) fn day(&self) -> Option<Date> {
        self.date_reading().map(DateReading::date)
    }

    /// The date for people: as `2024-05-31` where the file has a bare number, or leaves the order of
    /// day and month to its other dates.
    pub(crate) fn shown_date(&self) -> Option<String> {
        let text = self.date.as_ref()?;
        let is_unclear = self.date_order.is_some() || text.len() > 4 && text.parse::<f64>().is_ok();
        let day = is_unclear.then(|| self.day()).flatten().filter(|day| day.month > 0);
        Some(day.map_or_else(|| text.clone(), |day| day.to_string()))
    }

    /// A player's name, unless it is only `???`, which files made from WTHOR have for an unknown one.
    pub(crate) fn player(&self, color: Color) -> Option<&str> {
        let name = match color {
            Color::Black => self.black.as_deref(),
            Color::White => self.white.as_deref(),
        };
        name.filter(|name| !is_placeholder(name))
    }

    /// Whether the record says that the first eight moves were drawn by lot.
    pub(crate) fn is_xot(&self) -> bool {
        const NEGATIONS: [&str; 7] = ["no", "non", "not", "without", "sans", "ohne", "geen"];
        [self.event.as_deref(), self.tag(Self::VARIANT)].into_iter().flatten().any(|text| {
            let text = text.to_lowercase();
            let words = text.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty());
            let words: Vec<_> = [""].into_iter().chain(words).chain([""]).collect();
            words.windows(3).any(|near| {
                near[1].trim_matches(|c: char| c.is_ascii_digit()) == "xot"
                    && !NEGATIONS.contains(&near[0])
                    && near[2] != "free"
            })
        })
    }

    pub(crate) fn mark_as_xot(&mut self) {
        if !self.is_xot() {
            self.tags.insert(0, (Self::VARIANT.to_owned(), "xot".to_owned()));
        }
    }

    /// The names, date, event and site that are known, under their tags in GGF and SGF.
    pub(super) fn texts(&self) -> impl Iterator<Item = (&'static str, &str)> {
        let Self { site, date, event, black, white, .. } = self;
        let texts = [("PC", site), ("DT", date), ("EV", event), ("PB", black), ("PW", white)];
        texts.into_iter().filter_map(|(tag, text)| Some((tag, text.as_deref()?)))
    }

    /// Completes a result that names only the winner, where the final board agrees with it.
    pub(super) fn with_margin_from_board(mut self) -> Self {
        if let Some(result) = &mut self.result
            && result.margin().is_none()
            && let Some(counted) = self.game.position().final_score().map(GameResult::from_margin)
            && (counted.winner(), counted.ending) == (result.winner(), result.ending)
        {
            *result = counted;
        }
        self
    }

    /// About how much memory the tags, texts, scores and commentary take. Unlike the moves, they
    /// have no size bound.
    pub(crate) fn annotation_bytes(&self) -> usize {
        const TAG_OVERHEAD: usize = 128;
        let tags = self.tags.iter().map(|(name, value)| TAG_OVERHEAD + name.len() + value.len());
        let texts = self.texts().map(|(_, text)| text).chain(self.id.as_deref()).map(str::len);
        tags.chain(texts).sum::<usize>() + size_of_val(&self.scores[..]) + self.commentary.bytes()
    }

    #[cfg(feature = "cli")]
    pub(crate) fn clock(&self, color: Color) -> Option<StartingClock> {
        match color {
            Color::Black => self.black_clock,
            Color::White => self.white_clock,
        }
    }

    /// The note on a turn, counted from 0 with the passes.
    pub(crate) fn note(&self, turn: usize) -> MoveNote {
        self.notes.get(turn).copied().unwrap_or_default()
    }

    /// Sets the note on the last turn played.
    pub(crate) fn annotate(&mut self, note: MoveNote) {
        if let Some(last) = self.game.turns().len().checked_sub(1)
            && note != MoveNote::default()
        {
            self.notes.resize(last, MoveNote::default());
            self.notes.push(note);
        }
    }

    /// The value of one of the other tags.
    pub(crate) fn tag(&self, name: &str) -> Option<&str> {
        self.tags.iter().find(|(known, _)| known == name).map(|(_, value)| value.as_str())
    }
}

/// Whether a name stands for an unknown one.
pub(super) fn is_placeholder(name: &str) -> bool {
    name.trim().chars().all(|c| c == '?')
}
