//! outflank's session as two WebAssembly modules, a feature each, so that the rules come without the
//! engine's code. Requests and replies are JSON text.

#![cfg(target_family = "wasm")]

#[cfg(feature = "engine")]
pub mod engine;
#[cfg(feature = "rules")]
pub mod rules;
