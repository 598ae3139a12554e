//! A strong, fast Othello engine, with its evaluation inside.
//!
//! | To | Use |
//! |---|---|
//! | follow the rules | [`Position`], [`Game`], [`Move`], [`Square`], [`Color`] |
//! | search and solve | [`Engine`], within [`Limits`], for an [`Analysis`] |
//! | play a game | [`Engine::choose_move`], at a [`Level`] |
//! | look up an opening | [`Engine::book_lines`], [`Engine::read_book`], [`opening_name`] |
//! | evaluate without a search | [`Engine::static_eval`], [`Engine::read_weights`] |
//! | find a game's mistakes | [`Review`] |
//! | suggest a move, and say why | [`Hint`] |
//! | see what people played | [`Explorer`] |
//! | start with a handicap, or from XOT | [`Position::handicap`], [`xot_opening`] |
//! | read and write files | [`notation`] |
//!
//! ```
//! use outflank::{Engine, Game, Limits};
//! let mut game: Game = "f5d6c3".parse()?;
//! let analysis = Engine::default().analyze(&game.position(), &Limits::NONE.depth(8));
//! if let Some(best) = analysis.best_move() {
//!     println!("{best} scores {:+.1} discs", analysis.score);
//!     game.play(best)?;
//! }
//! assert_eq!(game.moves().len(), 4);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! All that is documented here keeps working in later releases. The default feature `cli` builds
//! the `outflank` program; a library user can turn it off. Without it, the library also builds for
//! `wasm32-unknown-unknown`, where `-C target-feature=+simd128` selects its vector code.

#![warn(missing_docs)]

mod board;
mod book;
mod clock;
mod coach;
mod engine;
mod eval;
mod explorer;
mod game;
pub mod notation;
mod parameters;
mod review;
mod search;
#[doc(hidden)]
pub mod session;
mod storage;
mod system;

#[cfg(feature = "cli")]
mod arena;
#[cfg(feature = "cli")]
#[doc(hidden)]
pub mod cli;
#[cfg(all(feature = "cli", any(test, fuzzing)))]
pub mod fuzzing;
#[cfg(feature = "cli")]
mod lines;
#[cfg(feature = "cli")]
mod page;
#[cfg(feature = "cli")]
mod protocol;
#[cfg(feature = "cli")]
mod server;
#[cfg(feature = "cli")]
mod train;

pub use board::Square;
pub use book::{opening_name, xot_opening};
pub use engine::{Analysis, Choice, Engine, Level, Limits, Line, SettingError, Stop};
pub use explorer::{ExampleGame, Exploration, ExploredMove, Explorer, GameFilter, VariationMove};
pub use game::{Color, Game, IllegalMove, Move, Position};
pub use review::{Grade, Hint, Reason, Review, ReviewOptions, ReviewedMove};

/// Makes doctests of the manual's Rust examples.
#[cfg(doctest)]
#[doc = concat!(include_str!("../docs/analysis.md"), include_str!("../docs/formats.md"))]
struct Manual;
