//! `outflank._core`. Users meet `Position` and `Game` as they are here. All else is wrapped by the
//! modules in `python/outflank`, which check arguments and name the results.

mod background;
mod batch;
mod engine;
mod episodes;
mod errors;
mod explorer;
mod game;
mod moves;
mod position;
mod random;
mod records;

#[cfg(panic = "abort")]
compile_error!("a panic would kill the interpreter: build with `panic = \"unwind\"`");

#[pyo3::pymodule]
mod _core {
    #[pymodule_export]
    use crate::{
        background::panic_in_background,
        batch::Boards,
        engine::{EnginePool, check_level},
        episodes::Episodes,
        explorer::GameIndex,
        game::Game,
        moves::{move_name, move_number, transform_move},
        position::Position,
        random::{random_games, replay},
        records::{Reader, StoredRecord, annotations, format_header, format_record, parse_result},
    };

    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");
}
