//! Telling whether two spellings name one player.

use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::is_combining_mark;

/// A name without its letter case, accents, commas and order of words, in all of which files
/// differ: WTHOR's `Lovelace Ada` is a site's `Ada Lovelace`.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct PlayerName(Vec<String>);

impl PlayerName {
    pub fn new(name: &str) -> Self {
        // Only Latin accents go: in Japanese the marks make other syllables.
        let is_accent = |c: &char| is_combining_mark(*c) && *c < '\u{370}';
        let plain = name.nfkd().filter(|c| !is_accent(c)).collect::<String>().to_lowercase();
        let words = plain.split(|c: char| c.is_whitespace() || c == ',');
        let mut words: Vec<_> = words.filter(|it| !it.is_empty()).map(str::to_owned).collect();
        words.sort();
        Self(words)
    }

    pub fn matches(&self, name: &str) -> bool {
        *self == Self::new(name)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_name_matches_its_other_spellings_but_not_a_part_of_it() {
        let name = PlayerName::new("Zoé Martin");
        assert!(["MARTIN Zoe", " martin,  zoe\u{301} "].iter().all(|it| name.matches(it)));
        assert!(!["Martin", "Zoé Martine", ""].iter().any(|it| name.matches(it)));
        assert!(!PlayerName::new("かとう").matches("がとう"));
    }
}
