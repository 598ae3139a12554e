//! Which games count.

use super::games::{Games, TextId};
use crate::game::Color;
#[cfg(feature = "cli")]
use crate::notation::Record;
use crate::notation::{Date, DateReading, ParseError, PlayerName};

/// Narrows an [`Explorer`](super::Explorer) to some of its games. By default all count.
///
/// ```
/// use outflank::{Color, GameFilter};
/// let recent = GameFilter::default().player("Ada").color(Color::White).since("2020-06")?;
/// # Ok::<(), outflank::notation::ParseError>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct GameFilter {
    pub(crate) player: Option<PlayerName>,
    pub(crate) color: Option<Color>,
    pub(crate) since: Option<Date>,
    pub(crate) until: Option<Date>,
}

/// Whether a game's date is within those of a filter.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum DateFit {
    Inside,
    /// Only its year or month is known, and some of that is inside.
    Overlapping,
    Outside,
    /// It depends on which number is the day, and which the month.
    Ambiguous,
    Unknown,
}

impl DateFit {
    pub fn counts(self) -> bool {
        matches!(self, Self::Inside | Self::Overlapping)
    }
}

impl GameFilter {
    /// Only this player's games. Letter case, accents and the order of the name's words do not
    /// matter.
    pub fn player(self, name: &str) -> Self {
        Self { player: Some(PlayerName::new(name)), ..self }
    }

    /// Only the games in which that player had this colour. Without a player it has no effect.
    pub fn color(self, color: Color) -> Self {
        Self { color: Some(color), ..self }
    }

    /// Only games from this date on: `2024`, `2024-05` or `2024-05-31`. A game with no date is left
    /// out, and one with only a year counts for any day of it. See also
    /// [`Exploration::ambiguous_dates`](super::Exploration::ambiguous_dates).
    pub fn since(self, date: &str) -> Result<Self, ParseError> {
        Ok(Self { since: Some(date.parse()?), ..self })
    }

    /// Only games up to the end of this date, as in [`Self::since`].
    pub fn until(self, date: &str) -> Result<Self, ParseError> {
        Ok(Self { until: Some(date.parse()?), ..self })
    }

    /// The sides of a game that count: the player's, or without one, both or that of the colour.
    #[cfg(feature = "cli")]
    pub(crate) fn sides(&self, record: &Record) -> Vec<Color> {
        let is_in_time = self.date_fit(record.date_reading()).counts();
        self.player_sides(record).filter(|_| is_in_time).collect()
    }

    /// The same at any date.
    #[cfg(feature = "cli")]
    pub(crate) fn player_sides(&self, record: &Record) -> impl Iterator<Item = Color> {
        [Color::Black, Color::White].into_iter().filter(|&color| {
            let has_name =
                |player: &PlayerName| record.player(color).is_some_and(|it| player.matches(it));
            self.color != Some(!color) && self.player.as_ref().is_none_or(has_name)
        })
    }

    pub(crate) fn has_dates(&self) -> bool {
        self.since.or(self.until).is_some()
    }

    pub(crate) fn date_fit(&self, reading: Option<DateReading>) -> DateFit {
        if !self.has_dates() {
            return DateFit::Inside;
        }
        let is_late = |day| self.until.is_some_and(|until| day > until.last_day());
        let is_early = |day| self.since.is_some_and(|since| day < since.first_day());
        let fit = |date: Date| match (date.first_day(), date.last_day()) {
            (first, last) if is_late(first) || is_early(last) => DateFit::Outside,
            (first, last) if is_early(first) || is_late(last) => DateFit::Overlapping,
            _ => DateFit::Inside,
        };
        match reading.map(|reading| reading.candidates().map(fit)) {
            Some([fit, other]) if fit == other => fit,
            Some(_) => DateFit::Ambiguous,
            None => DateFit::Unknown,
        }
    }

    /// Whether the player is in the game with an id.
    pub(super) fn player_test(&self, games: &Games) -> impl Fn(usize) -> bool {
        let names = |player: &PlayerName| games.names.iter().map(|it| it == player).collect();
        let is_player: Option<Vec<bool>> = self.player.as_ref().map(names);
        move |id| {
            let facts = games.facts(id);
            is_player.as_ref().is_none_or(|is_player| {
                let plays = |color: Color, name: Option<TextId>| {
                    self.color != Some(!color) && name.is_some_and(|id| is_player[id as usize])
                };
                plays(Color::Black, facts.black) || plays(Color::White, facts.white)
            })
        }
    }
}
