//! Other people's text, made safe to show.

/// The start of a user's text, quoted, with control characters escaped.
pub(crate) fn excerpt(text: &str) -> String {
    const SHOWN: usize = 24;
    match text.char_indices().nth(SHOWN) {
        _ if text.is_empty() => "nothing".to_owned(),
        Some((end, _)) => format!("{:?}...", &text[..end]),
        None => format!("{text:?}"),
    }
}

/// A text on one line, with spaces for its control characters, and for those that would reverse
/// the text after it.
pub(crate) fn printable(text: &str) -> String {
    let is_layout = |c| matches!(c, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
    text.replace(|c: char| c.is_control() || is_layout(c), " ")
}
