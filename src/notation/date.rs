//! The day on which a game was played, as far as its record tells.

use std::fmt;
use std::str::FromStr;

use jiff::fmt::strtime;
use jiff::tz::Offset;
use jiff::{Span, Timestamp, civil};

use super::{ParseError, token};

/// A year, with its month and day where they are known. An unknown part is 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Date {
    pub year: u16,
    pub month: u8,
    pub day: u8,
}

/// Which comes first in a date such as `01/02/2024`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum DateOrder {
    DayFirst,
    MonthFirst,
}

/// The dates that a text can stand for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum DateReading {
    Certain(Date),
    /// Only one order gives a date, as in `15/01/2024`.
    Ordered(DateOrder, Date),
    Ambiguous {
        day_first: Date,
        month_first: Date,
    },
}

/// A number or a word in a date.
#[derive(Clone, Copy)]
enum Part {
    /// One or two digits, or 0 for `??`.
    Short(u8),
    Year(u16),
    Month(u8),
    Other,
}

impl DateReading {
    /// Reads a date as people, programs and spreadsheets write it. Failing that, it takes the year.
    pub fn of(text: &str) -> Option<Self> {
        use Part::{Month, Short, Year};
        let text = token::half_width(text);
        let first = runs(&text).next()?;
        if let Some(reading) = Self::of_number(first) {
            return Some(reading);
        }
        let parts: Vec<_> = runs(&text).filter_map(Part::of).collect();
        let certain = |year, month, day| Date::new(year, month, day).map(Self::Certain);
        let may_have_short_year = has_three_parts(&text, &parts);
        let whole = match parts[..] {
            [Year(year), Short(month) | Month(month), Short(day), ..]
            | [Year(year), Short(day), Month(month), ..]
            | [Short(day), Month(month), Year(year), ..]
            | [Month(month), Short(day), Year(year), ..]
            | [Month(month), Short(day), Part::Other, Year(year)] => certain(year, month, day),
            [Short(day), Month(month), Short(year), ..]
            | [Month(month), Short(day), Short(year), ..]
                if may_have_short_year =>
            {
                certain(century(year), month, day)
            }
            [Short(first), Short(second), Year(year), ..] => Self::of_pair(first, second, year),
            [Short(first), Short(second), Short(last), ..]
                if may_have_short_year && first > 0 && second > 0 =>
            {
                Self::of_pair(first, second, century(last))
                    .or_else(|| certain(century(first), second, last))
            }
            [Year(year), Short(month) | Month(month), ..]
            | [Short(month) | Month(month), Year(year), ..] => certain(year, month, 0),
            _ => None,
        };
        let year = |part: &Part| if let Year(year) = *part { certain(year, 0, 0) } else { None };
        whole.or_else(|| parts.iter().find_map(year))
    }

    /// Reads a run of digits: a compact date such as `20240115`, a spreadsheet's day number, or a
    /// Unix timestamp.
    fn of_number(digits: &str) -> Option<Self> {
        let number: i64 = digits.parse().ok()?;
        let pair = |at: usize| digits[at..at + 2].parse::<u8>().ok().filter(|&it| it > 0);
        let year =
            |at: usize| digits[at..at + 4].parse().ok().filter(|it| (1900..2100).contains(it));
        let compact = || Date::new(year(0)?, pair(4)?, pair(6)?);
        let utc = |time: Timestamp| Date::of(Offset::UTC.to_datetime(time).date());
        let date = match digits.len() {
            // A spreadsheet's count of days.
            5 => Date::of(civil::date(1899, 12, 30).checked_add(Span::new().days(number)).ok()?),
            6 => Date::new(year(0)?, pair(4)?, 0),
            8 if compact().is_none() => return Self::of_pair(pair(0)?, pair(2)?, year(4)?),
            8 | 14 => compact(),
            9 => utc(Timestamp::from_second(number).ok()?),
            // `YYYYMMDDhh`. As seconds since 1970, these would be after 2032.
            10 if digits.starts_with("20") && compact().is_some() => compact(),
            10 => utc(Timestamp::from_second(number).ok()?),
            12 => compact().or(utc(Timestamp::from_millisecond(number).ok()?)),
            13 => utc(Timestamp::from_millisecond(number).ok()?),
            _ => None,
        };
        date.map(Self::Certain)
    }

    /// A day and a month, in either order.
    fn of_pair(first: u8, second: u8, year: u16) -> Option<Self> {
        match (Date::new(year, second, first), Date::new(year, first, second)) {
            (Some(date), Some(other)) if date == other => Some(Self::Certain(date)),
            (Some(day_first), Some(month_first)) => {
                Some(Self::Ambiguous { day_first, month_first })
            }
            (Some(date), None) => Some(Self::Ordered(DateOrder::DayFirst, date)),
            (None, date) => Some(Self::Ordered(DateOrder::MonthFirst, date?)),
        }
    }

    /// The reading in a file whose order may be known.
    pub fn in_order(self, order: Option<DateOrder>) -> Self {
        match (self, order) {
            (Self::Ambiguous { day_first: date, .. }, Some(order @ DateOrder::DayFirst))
            | (Self::Ambiguous { month_first: date, .. }, Some(order @ DateOrder::MonthFirst)) => {
                Self::Ordered(order, date)
            }
            _ => self,
        }
    }

    /// The two dates that it can be, which are the same unless it is ambiguous.
    pub fn candidates(self) -> [Date; 2] {
        match self {
            Self::Certain(date) | Self::Ordered(_, date) => [date; 2],
            Self::Ambiguous { day_first, month_first } => [day_first, month_first],
        }
    }

    /// What is certain: of an ambiguous date, only the year.
    pub fn date(self) -> Date {
        let [date, other] = self.candidates();
        if date == other { date } else { Date { month: 0, day: 0, ..date } }
    }
}

/// Whether a text is three parts of a date, and at most a time. In a range of days, such as
/// `May 11-12` or `11-12.05.2024`, the third part is no year.
fn has_three_parts(text: &str, parts: &[Part]) -> bool {
    let text = text.replace(" - ", "-").replace(" – ", "-");
    let words = || text.split(|c: char| c.is_whitespace() || "_,".contains(c));
    let mut counts = words().scan(0, |count, word| {
        *count += runs(word).filter_map(Part::of).count();
        Some(*count)
    });
    let is_range = |word: &str| {
        let (first, last) = word.split_once(['-', '–']).unwrap_or_default();
        [first, last].iter().all(|day| day.parse::<u8>().is_ok())
    };
    match counts.position(|count| count == 3) {
        Some(0) => true,
        Some(_) => {
            !words().any(is_range)
                && !parts.iter().skip(3).any(|part| matches!(part, Part::Year(_) | Part::Month(_)))
        }
        None => false,
    }
}

/// The runs of digits, of letters and of `?` in a text, without a time of day.
fn runs(text: &str) -> impl Iterator<Item = &str> {
    let kinds: [fn(char) -> bool; 3] =
        [|c| c.is_ascii_digit() || c == ':', char::is_alphabetic, |c| c == '?'];
    let mut rest = text;
    let all = std::iter::from_fn(move || {
        rest = rest.trim_start_matches(|c| !kinds.iter().any(|is_kind| is_kind(c)));
        let is_kind = kinds.iter().find(|is_kind| rest.starts_with(**is_kind))?;
        let run;
        (run, rest) = rest.split_at(rest.find(|c| !is_kind(c)).unwrap_or(rest.len()));
        Some(run)
    });
    all.filter(|run| !run.contains(':'))
}

impl Part {
    /// `None` for a word that adds nothing, such as a weekday.
    fn of(run: &str) -> Option<Self> {
        const FILLERS: [&str; 14] =
            ["st", "nd", "rd", "th", "the", "of", "t", "z", "年", "月", "日", "년", "월", "일"];
        if let Ok(number) = run.parse::<u16>() {
            return Some(match run.len() {
                1 | 2 => Self::Short(number as u8),
                4 if (1800..2200).contains(&number) => Self::Year(number),
                _ => Self::Other,
            });
        }
        let word = if run.eq_ignore_ascii_case("sept") { "sep".into() } else { run.to_lowercase() };
        match ["%B", "%b", "%A", "%a"].iter().find_map(|format| strtime::parse(format, &word).ok())
        {
            Some(named) => Some(Self::Month(named.month()? as u8)),
            None if word == "??" => Some(Self::Short(0)),
            None => (!FILLERS.contains(&word.as_str())).then_some(Self::Other),
        }
    }
}

/// A year of two digits, as POSIX reads it.
fn century(year: u8) -> u16 {
    u16::from(year) + if year < 69 { 2000 } else { 1900 }
}

impl Date {
    /// `None` if the calendar has no such day.
    fn new(year: u16, month: u8, day: u8) -> Option<Self> {
        let part = |known: u8| i8::try_from(known.max(1)).ok();
        civil::Date::new(year.try_into().ok()?, part(month)?, part(day)?).ok()?;
        (year > 0).then_some(Self { year, month, day: if month == 0 { 0 } else { day } })
    }

    fn of(date: civil::Date) -> Option<Self> {
        Self::new(date.year().try_into().ok()?, date.month() as u8, date.day() as u8)
    }

    pub fn first_day(self) -> Self {
        Self { month: self.month.max(1), day: self.day.max(1), ..self }
    }

    pub fn last_day(self) -> Self {
        let month = if self.month == 0 { 12 } else { self.month };
        let days = civil::date(self.year as i16, month as i8, 1).days_in_month() as u8;
        Self { month, day: if self.day == 0 { days } else { self.day }, ..self }
    }
}

/// Strictly parses a date that a user typed: `2024`, `2024-05` or `2024-05-31`.
impl FromStr for Date {
    type Err = ParseError;
    fn from_str(text: &str) -> Result<Self, ParseError> {
        let parts: Vec<_> = text.trim().split(['-', '.', '/']).collect();
        let part =
            |at| parts.get(at).map_or(Some(0), |it: &&str| it.parse().ok().filter(|&n| n > 0));
        let date = || Self::new(parts[0].parse().ok()?, part(1)?, part(2)?);
        date()
            .filter(|_| parts[0].len() == 4 && parts.len() <= 3)
            .ok_or_else(|| ParseError::expected("a date such as 2024, 2024-05 or 2024-05-31", text))
    }
}

impl fmt::Display for Date {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:04}", self.year)?;
        let mut known = [self.month, self.day].into_iter().filter(|&part| part > 0);
        known.try_for_each(|part| write!(f, "-{part:02}"))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn find(text: &str) -> Option<Date> {
        DateReading::of(text).map(DateReading::date)
    }

    #[test]
    fn one_day_is_found_in_every_spelling() {
        let spellings = "2024.01.15_12:33:18.MST|2024-01-15T13:47:34.535+01:00|2024/1/15|20240115|\
            2024011512|202401151230|20240115123059|20240115T1230|15012024|1705321800|1705321800000|\
            45306|45306.52|15/01/2024|15.1.24|1/15/24 0:30|01-15-2024|15-Jan-24|15 January 2024|\
            Jan 15, 2024|Monday, the 15th of January 2024|Mon Jan 15 12:30:00 CET 2024|\
            2024年1月15日|２０２４／１／１５|12:30 15/01/2024|15/01/24 14.30|15-Jan-24 7pm|\
            15 Jan 24 12:30:00 +0100|15-Jan-24T12:30Z|15/01/24 1930|15-01-24_12-30-00|1/15/24,12:30PM";
        for text in spellings.split('|') {
            assert_eq!(find(text), "2024-01-15".parse().ok(), "{text}");
        }
    }

    #[test]
    fn what_a_date_does_not_tell_stays_unknown() {
        for (text, date) in [
            ("2025.??.09", "2025"),
            ("??.??.2025", "2025"),
            ("01/02/2024", "2024"),
            ("9 mars 2025", "2025"),
            ("2023-02-29", "2023"),
            ("May 11-12, 2024", "2024"),
            ("4 May - 5 May 2024", "2024"),
            ("11-12.05.2024", "2024"),
            ("Sept 2025", "2025-09"),
            ("202503", "2025-03"),
            ("947375357000", "2000-01-08"),
        ] {
            assert_eq!(find(text).unwrap().to_string(), date, "{text}");
        }
        for text in [
            "0.0.0",
            "0000.00.00",
            "spring",
            "",
            "2.02401E+11",
            "Jan-24",
            "May 11 - 12",
            "11-12.05.24",
            "May 11-12",
        ] {
            assert_eq!(find(text), None, "{text}");
        }
    }

    #[test]
    fn a_typed_date_is_whole_or_refused() {
        assert_eq!("2024/5".parse::<Date>().unwrap().to_string(), "2024-05");
        for bad in ["24", "2024-13", "2024-02-30", "31.05.2024", "2024-05-31-1", "May", ""] {
            assert!(bad.parse::<Date>().is_err(), "{bad}");
        }
    }
}
