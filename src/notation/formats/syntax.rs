//! What a text format gives to the reader, and what it gets from it.

use std::borrow::Cow;

use crate::game::Color;
use crate::notation::lines::{TextLine, TextLines};
use crate::notation::{ParseError, Record, board_line, token};

pub(in crate::notation) type Parsed = Result<Record, ParseError>;

/// How to recognise and read one text format.
pub(in crate::notation) struct Syntax {
    #[cfg_attr(not(all(feature = "cli", any(test, fuzzing))), expect(dead_code))]
    pub name: &'static str,
    /// Whether a line begins a record. A line with a typo should count, so that it gets an error
    /// and is not taken for a title.
    pub begins: fn(&str) -> bool,
    /// Reads the record that begins on that line. A header or a ruler gives `None`.
    pub read: fn(TextLine, &mut TextLines, &mut Context) -> Option<Parsed>,
}

/// What a parser may need besides the lines.
pub(in crate::notation) struct Context {
    /// Whether to read GoGui's records of Othello, which claim to be Go.
    pub gogui: bool,
    /// The side to move that a title named, for a diagram below it.
    pub side: Option<Color>,
    pub block: Option<Box<dyn Block>>,
    /// Whether a game had Othello Sensei's tags below it.
    pub is_sensei: bool,
    /// Whether a line is text in which no format finds a record.
    pub is_prose: fn(&str) -> bool,
    /// Whether a line begins a record of any format.
    pub begins_record: fn(&str) -> bool,
}

/// Records that depend on the lines before them: a table's rows, or a JSON list's items. It is
/// offered each line first.
pub(in crate::notation) trait Block: Send + Sync {
    fn claims(&self, line: &TextLine) -> bool;
    fn read(&mut self, line: TextLine, lines: &mut TextLines) -> Option<Parsed>;

    /// What is wrong, if the block may not end here.
    fn unclosed(&self) -> Option<ParseError> {
        None
    }
}

pub(super) const COMMENT_SIGNS: [char; 2] = ['%', '#'];
/// What sets a label, a remark or a row's fields apart.
pub(super) const DELIMITERS: [char; 6] = ['\t', ',', ';', ':', '=', '|'];

/// Whether a line begins with an object of JSON, and not with a comment of PGN.
pub(super) fn opens_object(line: &str) -> bool {
    let members = line.strip_prefix('{').map(str::trim_start);
    members.is_some_and(|members| members.is_empty() || members.starts_with(['"', '}']))
}

/// Whether a whole line is a comment. Labels and cells also begin with these signs, as in `#1:`,
/// `#N/A` and `%,`.
pub(super) fn is_comment(line: &str) -> bool {
    let rest = line.trim_start_matches(COMMENT_SIGNS);
    if rest.len() == line.len() {
        return line.starts_with("//");
    }
    let word = rest.trim_start_matches(' ');
    let is_cell = word.starts_with([',', ';', '|'])
        || word.strip_prefix('\t').is_some_and(|cells| cells.contains('\t'));
    let number = word.trim_start_matches(|c: char| c.is_ascii_digit());
    let is_numbered = number.len() < word.len() && number.starts_with(':');
    let is_commented_record = rest.starts_with(['(', '[', '{', '+'])
        || token::square(rest).is_ok()
        || rest.chars().take(8).all(|symbol| board_line::cell(symbol).is_some());
    let is_label = line.starts_with('#')
        && (is_numbered || !rest.starts_with(char::is_whitespace) && !is_commented_record);
    !is_cell && !is_label
}

/// A line in ASCII where it has full-width forms, without its comment, and without the quotes or
/// empty fields that a spreadsheet adds.
pub(super) fn content(line: &str) -> Cow<'_, str> {
    fn trimmed(line: &str) -> &str {
        let end = line.find(COMMENT_SIGNS).unwrap_or(line.len());
        line[..end].trim_matches(|c: char| c.is_whitespace() || "\"',`".contains(c))
    }
    match token::half_width(line) {
        Cow::Borrowed(line) => trimmed(line).into(),
        Cow::Owned(line) => trimmed(&line).to_owned().into(),
    }
}
