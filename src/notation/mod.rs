//! Games and positions as text and as files.

mod board_line;
mod diagram;
mod error;
mod escape;
pub(crate) mod ggf;
mod reader;
mod record;
mod replay;
mod result;
pub(crate) mod token;
pub(crate) mod transcript;

pub(crate) use diagram::diagram;
pub use error::{ParseError, ReadError};
pub use reader::Reader;
pub use record::Record;
pub(crate) use record::{Clock, MoveNote};
pub(crate) use result::Ending;
pub use result::GameResult;
