//! Two bitboards in hexadecimal, with no header. Their colours are unknown, so they are refused.

use super::syntax::{Syntax, content};
use crate::notation::ParseError;

pub(super) const SYNTAX: Syntax = Syntax {
    name: "hex",
    begins: |line| is_pair(&content(line)),
    read: |_, _, _| {
        Some(Err(ParseError::new(
            "these look like bitboards, with no header to say whose; write them as CSV under \
             mover,opponent or black,white,side, each with 0x before it",
        )))
    },
};

/// Whether a line begins with two numbers of some 16 digits, apart or not, that share no bit.
fn is_pair(line: &str) -> bool {
    const DIGITS: usize = 16;
    let words = line.split(|c: char| !c.is_ascii_alphanumeric()).filter(|word| !word.is_empty());
    let mut words = words.map(|word| word.strip_prefix("0x").unwrap_or(word));
    let first = words.next().unwrap_or_default();
    let pair = match first.len() {
        // Some programs leave out leading zeros.
        29..=32 => first.split_at(first.len() - DIGITS),
        DIGITS => (first, words.next().filter(|it| it.len() == DIGITS).unwrap_or_default()),
        _ => return false,
    };
    let bits = |digits| u64::from_str_radix(digits, 16).ok().filter(|&bits| bits != 0);
    bits(pair.0).zip(bits(pair.1)).is_some_and(|(first, second)| first & second == 0)
}
