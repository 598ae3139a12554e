//! What a worker does.

use outflank::{Engine, Stop, session};
use wasm_bindgen::prelude::*;

#[wasm_bindgen]
extern "C" {
    /// The caller of a job.
    #[wasm_bindgen(typescript_type = "{ progress(json: string): void; isStopped(): boolean }")]
    pub type Caller;

    #[wasm_bindgen(method)]
    fn progress(this: &Caller, json: &str);

    #[wasm_bindgen(method, js_name = isStopped)]
    fn is_stopped(this: &Caller) -> bool;
}

/// Gives this instance the file of its `weights` or its `book`.
#[wasm_bindgen]
pub fn supply(name: &str, file: Vec<u8>) {
    session::supply_asset(name, file);
}

/// An engine, and the games that it has open.
#[wasm_bindgen]
pub struct Session(session::Session);

#[wasm_bindgen]
impl Session {
    /// `hash` is the size of the transposition table, in megabytes.
    #[wasm_bindgen(constructor)]
    pub fn new(hash: usize) -> Result<Self, JsError> {
        let mut engine = Engine::default();
        engine.set_hash_mb(hash)?;
        Ok(Self(engine.into()))
    }

    /// Does a job. No other thread can raise its stop flag, so its searches ask the caller.
    pub fn run(&mut self, job: &str, caller: &Caller) -> Result<String, JsError> {
        let stop = Stop::default();
        let (flag, asked) = (stop.clone(), JsValue::clone(caller).unchecked_into::<Caller>());
        session::set_stop_poll(move || {
            if asked.is_stopped() {
                flag.raise();
            }
        });
        let progress = &mut |value: serde_json::Value| caller.progress(&value.to_string());
        Ok(self.0.run(serde_json::from_str(job)?, &stop, progress)?.to_string())
    }
}
