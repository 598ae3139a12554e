//! Bytes to text.

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{Encoding, UTF_8};
use memchr::memmem;

/// Decodes the lines of one file. They may differ, since files get joined.
pub(super) struct Decoder {
    /// Whether the lines have been turned into UTF-8, from an encoding that was known.
    is_transcoded: bool,
    /// What the `CA` of the present SGF game declares.
    declared: Option<&'static Encoding>,
    detector: Box<EncodingDetector>,
}

impl Decoder {
    pub fn new(is_transcoded: bool) -> Self {
        let detector = Box::new(EncodingDetector::new(Iso2022JpDetection::Deny));
        Self { is_transcoded, declared: None, detector }
    }

    pub fn decode(&mut self, line: &[u8]) -> String {
        self.encoding(line).decode_without_bom_handling(line).0.into_owned()
    }

    fn encoding(&mut self, line: &[u8]) -> &'static Encoding {
        // `CA` must be found in the bytes: in Shift-JIS, the wrong encoding can hide a bracket.
        if let Some(at) = memmem::find(line, b"CA[") {
            let label = line[at + 3..].split(|&byte| byte == b']').next().unwrap_or_default();
            self.declared = Encoding::for_label(label).map(Encoding::output_encoding);
        } else if line.starts_with(b"(;GM[") || line.starts_with(b"(;FF[") {
            self.declared = None;
        }
        match self.declared.filter(|&declared| declared != UTF_8 && !self.is_transcoded) {
            Some(declared) => declared,
            None if str::from_utf8(line).is_ok() => UTF_8,
            None => {
                self.detector.feed(&[line, b"\n"].concat(), false);
                // A name is little evidence. A French domain makes Windows-1252 win the close calls.
                self.detector.guess(Some(b"fr"), Utf8Detection::Deny)
            }
        }
    }
}
