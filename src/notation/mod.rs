//! Games and positions as text and as files.
//!
//! [`Square`](crate::Square), [`Move`](crate::Move), [`Color`](crate::Color),
//! [`Position`](crate::Position) and [`Game`](crate::Game) parse from text and print as text. A
//! [`Reader`] streams the [`Record`]s of a file in any supported format, and a [`Format`] writes them.
//!
//! ```
//! use outflank::notation::{Format, Reader};
//! let pgn = "[Black \"Ada\"]\n[White \"Bo\"]\n\n1. f5 d6 *\n";
//! for record in Reader::new(pgn.as_bytes()) {
//!     let ggf = Format::Ggf.write(&record?);
//!     assert!(ggf.contains("PB[Ada]PW[Bo]") && ggf.ends_with("B[F5]W[D6];)\n"));
//! }
//! # Ok::<(), outflank::notation::ReadError>(())
//! ```

mod archive;
mod board_line;
mod collector;
mod commentary;
mod date;
mod date_order;
mod encoding;
mod error;
mod file;
mod formats;
mod limits;
mod lines;
mod player;
mod quote;
mod reader;
mod record;
mod repeats;
mod replay;
mod result;
mod result_text;
mod serial;
mod snapshot;
mod text;
pub(crate) mod token;
pub(crate) mod transcript;

pub(crate) use commentary::{Annotation, Commentary, Property, SIGNS, SideLine};
pub(crate) use date::{Date, DateOrder, DateReading};
pub use error::{ParseError, ReadError};
pub use formats::Format;
pub use formats::diagram::diagram;
#[cfg(all(feature = "cli", any(test, fuzzing)))]
pub(crate) use formats::first_format;
pub(crate) use formats::ggf;
pub(crate) use formats::wthor::is_name_list;
#[cfg(feature = "cli")]
pub(crate) use formats::{csv, json};
pub(crate) use player::PlayerName;
pub(crate) use quote::{excerpt, printable};
pub use reader::Reader;
pub use record::Record;
pub(crate) use record::{EdaxBookRow, MoveNote, StartingClock};
pub(crate) use repeats::{FileNumber, Repeats};
pub(crate) use result::Ending;
pub use result::GameResult;
pub(crate) use serial::{Discs, Rounded};
