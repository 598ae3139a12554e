//! Telling whether two spellings name one player.

use unicode_normalization::UnicodeNormalization;

/// A normalised name. It ignores letter case, accents, commas, hyphens and word order, in which
/// files differ: WTHOR's `Lovelace Ada` is a site's `Ada Lovelace`.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct PlayerName(Vec<String>);

impl PlayerName {
    pub fn new(name: &str) -> Self {
        let mut plain = String::new();
        for c in name.nfkd() {
            match in_ascii(c) {
                Some(ascii) => plain.push_str(ascii),
                None => plain.push(c),
            }
        }
        let has_digits = plain.contains(|c: char| c.is_ascii_digit());
        // A hyphen splits no name with digits, or the engines `net-1-2` and `net-2-1` would be one.
        let is_gap =
            |c: char| c.is_whitespace() || c.is_control() || c == ',' || c == '-' && !has_digits;
        let mut words: Vec<_> =
            plain.split(is_gap).filter(|it| !it.is_empty()).map(str::to_lowercase).collect();
        words.sort();
        Self(words)
    }

    /// Whether each word of `part` is in a word of this name.
    pub fn contains(&self, part: &Self) -> bool {
        part.0.iter().all(|typed| self.0.iter().any(|word| word.contains(typed)))
    }

    pub fn matches(&self, name: &str) -> bool {
        *self == Self::new(name)
    }
}

/// ASCII for the Latin letters and signs that decomposition leaves. A library for all of Unicode
/// would make up a fifth of the npm package's rules module.
fn in_ascii(c: char) -> Option<&'static str> {
    Some(match c.to_lowercase().next()? {
        // Only Latin accents go: in Japanese the marks make other syllables.
        '\u{300}'..'\u{370}' | '\u{ad}' => "",
        'æ' => "ae",
        'ð' | 'đ' => "d",
        'ə' => "e",
        'ħ' => "h",
        'ı' => "i",
        'ł' => "l",
        'ŋ' => "ng",
        'ø' => "o",
        'œ' => "oe",
        'ß' => "ss",
        'ŧ' => "t",
        'þ' => "th",
        '\u{2010}'..='\u{2015}' => "-",
        '\u{2018}'..='\u{201b}' | 'ʻ' | 'ʼ' => "'",
        '\u{201c}'..='\u{201f}' => "\"",
        _ => return None,
    })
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
        assert!(!PlayerName::new("net-1-2").matches("net-2-1"));
    }

    #[test]
    fn latin_letters_and_punctuation_match_their_ascii() {
        for (name, ascii) in [
            ("Søren Łukasz", "Soren Lukasz"),
            ("Đorđe Strauß", "Dorde Strauss"),
            ("Yıldız Sæther", "YILDIZ SAETHER"),
            ("Jean‐Luc O’Neil", "O'Neil, Jean Luc"),
        ] {
            assert!(PlayerName::new(name).matches(ascii), "{name}");
        }
    }
}
