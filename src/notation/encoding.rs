//! Bytes to text.

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{Encoding, UTF_8};
use memchr::memmem;

/// Decodes the lines of one file. Their encodings may differ, since files get concatenated.
pub(super) struct Decoder {
    /// Whether the lines have been turned into UTF-8, from an encoding that was known.
    is_transcoded: bool,
    /// Whether a game tree has begun. Other formats may have `CA[` in a comment.
    is_in_tree: bool,
    /// What the `CA` of the present SGF game declares.
    declared: Option<&'static Encoding>,
    detector: Box<EncodingDetector>,
}

impl Decoder {
    pub fn new(is_transcoded: bool) -> Self {
        let detector = Box::new(EncodingDetector::new(Iso2022JpDetection::Deny));
        Self { is_transcoded, is_in_tree: false, declared: None, detector }
    }

    pub fn decode(&mut self, line: &[u8]) -> String {
        self.encoding(line).decode_without_bom_handling(line).0.into_owned()
    }

    /// `CA` must be found in the bytes: in Shift-JIS, the wrong encoding can hide a closing bracket.
    fn find_declaration(&mut self, line: &[u8]) {
        let begins = |start: &str| line.starts_with(start.as_bytes());
        if ["(;GM[", "(;FF[", "[Event "].into_iter().any(begins) {
            (self.is_in_tree, self.declared) = (false, None);
        }
        self.is_in_tree |= begins("(;") || line == b"(";
        if self.is_in_tree
            && let Some(at) = memmem::find(line, b"CA[")
        {
            let label = line[at + 3..].split(|&byte| byte == b']').next().unwrap_or_default();
            self.declared = Encoding::for_label(label).map(Encoding::output_encoding);
        }
    }

    fn encoding(&mut self, line: &[u8]) -> &'static Encoding {
        self.find_declaration(line.trim_ascii());
        match self.declared.filter(|&declared| declared != UTF_8 && !self.is_transcoded) {
            Some(declared) => declared,
            None if str::from_utf8(line).is_ok() => UTF_8,
            None => {
                self.detector.feed(&[line, b"\n"].concat(), false);
                // A player's name gives the detector little evidence. The hint `fr` makes
                // Windows-1252 win the close calls.
                self.detector.guess(Some(b"fr"), Utf8Detection::Deny)
            }
        }
    }
}
