//! What the caller's own thread answers at once.

use outflank::session;
use wasm_bindgen::prelude::*;

/// Answers a query.
#[wasm_bindgen]
pub fn answer(query: &str) -> Result<String, JsError> {
    Ok(session::answer(serde_json::from_str(query)?)?.to_string())
}

/// Games, searched by position.
#[wasm_bindgen]
#[derive(Default)]
pub struct GameIndex(session::GameIndex);

#[wasm_bindgen]
impl GameIndex {
    #[wasm_bindgen(constructor)]
    pub fn new() -> Self {
        Self::default()
    }

    /// Answers a request about these games.
    pub fn answer(&mut self, request: &str) -> Result<String, JsError> {
        Ok(self.0.answer(serde_json::from_str(request)?)?.to_string())
    }
}
