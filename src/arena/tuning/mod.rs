//! Tuning an engine's parameters by a match between two copies of it.

mod folder;
mod parameter_file;
mod run;
mod spsa;

pub(crate) use folder::{Settings, lines};
pub(crate) use parameter_file::read_parameters;
pub(crate) use run::Tuning;
pub(crate) use spsa::Spsa;
