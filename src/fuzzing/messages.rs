//! What the browser board and the JavaScript package ask of the engine.

use serde_json::{Value, json};

use super::check::Verdict;
use crate::engine::{Engine, Stop};
use crate::session::{GameIndex, Session, answer};

/// Each line up to the first zero byte is a request. What follows is a file that is opened first,
/// since a fuzzer cannot guess Base64.
pub(super) fn messages(input: &[u8]) -> Verdict {
    let mut parts = input.splitn(2, |&byte| byte == 0);
    let (requests, file) = (parts.next().unwrap_or_default(), parts.next().unwrap_or_default());
    let mut engine = Engine::default();
    engine.set_hash_mb(1).expect("a small table");
    let mut session = Session::from(engine);

    let files = json!([{"name": "", "data": data_encoding::BASE64.encode(file)}]);
    let open = json!({"type": "open", "files": files});
    if let Some(listing) = run_briefly(&mut session, open) {
        let games = listing["games"].as_array().expect("a listing has games");
        games.iter().for_each(|listed| assert_is_taken_back(&listed["record"]));
    }
    let (mut index, mut is_accepted) = (GameIndex::default(), false);
    for line in requests.split(|&byte| byte == b'\n') {
        let Ok(request) = serde_json::from_slice::<Value>(line) else { continue };
        is_accepted |= answer(request.clone()).is_ok();
        is_accepted |= index.answer(request.clone()).is_ok();
        is_accepted |= run_briefly(&mut session, request).is_some();
    }
    Verdict::of(is_accepted)
}

/// A job that takes limits gets small ones, and any other is stopped at once.
fn run_briefly(session: &mut Session, mut job: Value) -> Option<Value> {
    let stop = Stop::default();
    let takes_limits = matches!(
        job["type"].as_str(),
        Some("analyze" | "choose" | "review" | "examine" | "gamePuzzles")
    );
    if takes_limits && job["limits"].is_object() {
        (job["limits"]["nodes"], job["exact"]) = (100.into(), 6.into());
    } else {
        stop.raise();
    }
    session.run(job, &stop, &mut |_| {}).ok()
}

/// The page sends a listed game back, to show it and to write it.
fn assert_is_taken_back(record: &Value) {
    let (mut line, mut summary) = (record.clone(), record.clone());
    (line["type"], summary["type"]) = ("line".into(), "summary".into());
    for query in [line, summary, json!({"type": "write", "record": record, "format": "sgf"})] {
        answer(query).unwrap_or_else(|refusal| panic!("{refusal}: {record}"));
    }
}
