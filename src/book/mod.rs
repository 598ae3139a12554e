//! Opening knowledge: the traditional names, and the book of scored positions.

mod names;

pub(crate) use names::{opening_name, position_name};
