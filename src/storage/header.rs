//! The header that each of our binary formats begins with.
//!
//! | Bytes | Holds, little-endian |
//! |---|---|
//! | 0..8 | the format's magic |
//! | 8..12 | its version, from 1 |
//! | 12..16 | the CRC-32 of all that follows |
//! | 16..24 | the length of the payload |
//! | 24..64 | zeros, which keep the payload as aligned as the file, up to 64 bytes |

use std::io::Read;

use super::{Fault, read_up_to};

const VERSION_AT: usize = 8;
const CHECKSUM_AT: usize = 12;
const LENGTH_AT: usize = 16;

/// What the header of one format must hold.
#[derive(Clone, Copy, Debug)]
pub(crate) struct FileHeader {
    pub magic: [u8; 8],
    /// The version that is written, and the newest that can be read.
    pub version: u32,
}

impl FileHeader {
    pub const HEADER_LEN: usize = 64;

    /// The whole file for a payload.
    pub fn encode(&self, payload: &[u8]) -> Vec<u8> {
        [&self.header_of(payload), payload].concat()
    }

    /// As [`Self::encode`], without a copy of the payload.
    #[cfg(feature = "cli")]
    pub fn stream<'a>(&self, payload: &'a [u8]) -> impl Read + use<'a> {
        std::io::Cursor::new(self.header_of(payload)).chain(payload)
    }

    /// The bytes that go before a payload.
    pub fn header_of(&self, payload: &[u8]) -> Vec<u8> {
        let length = (payload.len() as u64).to_le_bytes();
        let mut file = [&self.magic[..], &self.version.to_le_bytes(), &[0; 4], &length].concat();
        file.resize(Self::HEADER_LEN, 0);
        let checksum = checksum(&file, payload);
        file[CHECKSUM_AT..LENGTH_AT].copy_from_slice(&checksum.to_le_bytes());
        file
    }

    /// The payload of a file that is of this format, whole and undamaged. It reads at most one
    /// byte more than the header promises.
    pub fn decode(&self, file: impl Read) -> Result<Vec<u8>, Fault> {
        self.decode_versioned(file).map(|(_, payload)| payload)
    }

    /// [`Self::decode`], with the file's version.
    pub fn decode_versioned(&self, mut file: impl Read) -> Result<(u32, Vec<u8>), Fault> {
        let header = read_up_to(&mut file, Self::HEADER_LEN)?;
        if !header.starts_with(&self.magic) {
            return Err(Fault::Foreign);
        } else if header.len() < Self::HEADER_LEN {
            return Err(Fault::Truncated);
        }
        let version = Self::stored_version(&header);
        if version > self.version {
            return Err(Fault::Newer { found: version, known: self.version });
        }
        let length = u64::from_le_bytes(field(&header, LENGTH_AT)).try_into().unwrap_or(usize::MAX);
        let payload = read_up_to(&mut file, length.saturating_add(1))?;
        if payload.len() < length {
            Err(Fault::Truncated)
        } else if version == 0 || checksum(&header, &payload) != Self::stored_checksum(&header) {
            Err(Fault::Damaged)
        } else {
            Ok((version, payload))
        }
    }

    /// The payload of an embedded file. A test validates those files, so start-up need not.
    pub fn payload_of_built_in(file: &[u8]) -> &[u8] {
        &file[Self::HEADER_LEN..]
    }

    /// The version in a header, which must be whole.
    pub fn stored_version(file: &[u8]) -> u32 {
        u32::from_le_bytes(field(file, VERSION_AT))
    }

    /// The checksum in a header, which must be whole.
    pub fn stored_checksum(file: &[u8]) -> u32 {
        u32::from_le_bytes(field(file, CHECKSUM_AT))
    }
}

fn checksum(header: &[u8], payload: &[u8]) -> u32 {
    let mut hasher = crc32fast::Hasher::new();
    hasher.update(&header[LENGTH_AT..]);
    hasher.update(payload);
    hasher.finalize()
}

/// The bytes of a number at a fixed place in a header or record.
#[inline]
pub(crate) fn field<const N: usize>(bytes: &[u8], start: usize) -> [u8; N] {
    bytes[start..start + N].try_into().expect("the slice has N bytes")
}

#[cfg(test)]
mod tests {
    use super::*;

    const FORMAT: FileHeader = FileHeader { magic: *b"OUTFTEST", version: 2 };

    #[test]
    fn this_version_and_older_ones_open() {
        for version in [1, 2] {
            let file = FileHeader { version, ..FORMAT }.encode(b"discs");
            assert_eq!(FORMAT.decode(&file[..]).unwrap(), b"discs");
            assert_eq!(FileHeader::payload_of_built_in(&file), b"discs");
        }
    }

    #[test]
    fn each_kind_of_bad_file_is_told_apart() {
        let (file, fault) =
            (FORMAT.encode(b"discs"), |file: &[u8]| FORMAT.decode(file).unwrap_err());
        let of_version = |version| fault(&FileHeader { version, ..FORMAT }.encode(b""));
        assert!(matches!([fault(b""), fault(&file[1..])], [Fault::Foreign, Fault::Foreign]));
        assert!(matches!(of_version(3), Fault::Newer { found: 3, known: 2 }));
        assert!(matches!(of_version(0), Fault::Damaged));
        assert!((8..file.len()).all(|length| matches!(fault(&file[..length]), Fault::Truncated)));
        for changed in (CHECKSUM_AT..LENGTH_AT).chain(24..file.len()) {
            let mut file = file.clone();
            file[changed] ^= 1;
            assert!(matches!(fault(&file), Fault::Damaged));
        }
    }

    #[test]
    fn an_endless_file_is_refused() {
        assert!(matches!(FORMAT.decode(std::io::repeat(0)), Err(Fault::Foreign)));
        let file = FORMAT.encode(b"discs");
        assert!(matches!(FORMAT.decode(file.chain(std::io::repeat(0))), Err(Fault::Damaged)));
    }
}
