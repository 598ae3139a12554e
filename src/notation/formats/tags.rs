//! The tags for which a record has no field.
//!
//! They are kept under GGF's names. One that only PGN or SGF has gets a prefix, as in `PGN:Time`,
//! and so comes back when that format is written, also by way of GGF.

use crate::notation::{GameResult, ParseError, Record, result_text};

#[derive(Clone, Copy)]
pub(super) enum TagFormat {
    Pgn,
    Sgf,
}

/// The tags that all three formats have: the name that is kept, then those in PGN and SGF.
const SHARED: [(&str, [&str; 2]); 5] = [
    ("RO", ["Round", "RO"]),
    ("RB", ["BlackElo", "BR"]),
    ("RW", ["WhiteElo", "WR"]),
    (Record::VARIANT, ["Variant", "VARIANT"]),
    (Record::REPERTOIRE, ["Repertoire", "REPERTOIRE"]),
];

impl TagFormat {
    fn prefix(self) -> &'static str {
        ["PGN:", "SGF:"][self as usize]
    }

    fn kept_name(self, name: &str) -> String {
        let shared =
            SHARED.iter().find(|(_, names)| names[self as usize].eq_ignore_ascii_case(name));
        shared.map_or_else(|| format!("{}{name}", self.prefix()), |&(kept, _)| kept.to_owned())
    }

    /// Keeps a tag that was read in this format.
    pub fn keep(self, record: &mut Record, name: &str, value: String) -> Result<(), ParseError> {
        push(record, self.kept_name(name), value)
    }

    /// The tags that this format can hold, under its own names.
    pub fn tags(self, record: &Record) -> impl Iterator<Item = (&str, &str)> {
        record.tags.iter().filter_map(move |(kept, value)| {
            let shared = SHARED.iter().find(|(name, _)| name == kept);
            let name = shared.map(|(_, names)| names[self as usize]);
            Some((name.or(kept.strip_prefix(self.prefix()))?, value.as_str()))
        })
    }

    /// The result as its file worded it, unless the record's result has changed since.
    pub fn worded_result<'a>(self, record: &'a Record, name: &str) -> Option<&'a str> {
        let says = |text: &&str| result_text::read(text, record) == Ok(record.result);
        record.tag(&self.kept_name(name)).filter(says)
    }

    /// Reads a result. Also keeps its original text as a tag, unless `standard` would write the
    /// same text.
    pub fn read_result(
        self,
        record: &mut Record,
        (name, text): (&str, String),
        standard: fn(Option<GameResult>) -> String,
    ) -> Result<(), ParseError> {
        record.result = result_text::read(&text, record)?;
        if text == standard(record.result) { Ok(()) } else { self.keep(record, name, text) }
    }
}

/// Keeps a tag under its name in GGF.
pub(super) fn push(record: &mut Record, name: String, value: String) -> Result<(), ParseError> {
    if name == Record::VARIANT && value.to_lowercase().contains("anti") {
        return Err(ParseError::new("the variant is anti-reversi"));
    }
    record.tags.push((name, value));
    Ok(())
}

/// Whether a name is one under which a tag can be kept.
pub(super) fn is_name(name: &str) -> bool {
    let is_made_of =
        |name: &str, fits: fn(char) -> bool| !name.is_empty() && name.chars().all(fits);
    match name.split_once(':') {
        Some(("PGN" | "SGF", name)) => is_made_of(name, |c| c.is_ascii_alphanumeric() || c == '_'),
        _ => is_made_of(name, |c| c.is_ascii_uppercase() || c.is_ascii_digit()),
    }
}
