//! The feed of `match --watch`. Its page is tested in `web/test`.

use std::io::{BufRead, BufReader, Write};
use std::net::TcpStream;

use serde_json::Value;

use super::{MatchDir, mock, outflank, words};
use crate::support::{PATIENCE, wait_for};

#[test]
fn a_game_is_shown_with_its_clock_running_and_the_result_stays_while_a_page_is_open() {
    let dir = MatchDir::new();
    let options = words("--games 2 --watch --no-open");
    let engines = [mock("stall"), words("tc=3"), outflank("B", 1), words("tc=600")].concat();
    let mut child = dir.command(&[engines, options].concat()).spawn().unwrap();
    let mut said = BufReader::new(child.stderr.take().unwrap()).lines().map(Result::unwrap);
    let address = said.next().unwrap();
    let host = address.split('/').nth(2).unwrap();
    let mut page = TcpStream::connect(host).unwrap();
    page.set_read_timeout(Some(PATIENCE)).unwrap();
    write!(page, "GET /feed HTTP/1.1\r\nHost: {host}\r\n\r\n").unwrap();
    let mut frames = BufReader::new(page).lines().filter_map(|line| {
        serde_json::from_str::<Value>(line.unwrap().strip_prefix("data: ")?).ok()
    });

    let stalled =
        frames.find(|frame| frame["live"][0]["seconds"][0].as_f64().is_some_and(|it| it < 2.0));
    let game = &stalled.unwrap()["live"][0];
    assert_eq!(game["names"], serde_json::json!(["Mock", "B"]));
    assert!(game["scores"].as_array().unwrap().iter().any(|it| it["color"] == "white"), "{game}");
    let last = frames.find(|frame| frame["progress"]["over"] == true).unwrap();
    assert_eq!(last["progress"]["finished"][1]["reason"], "Mock ran out of time");
    assert_eq!(frames.by_ref().take(12).count(), 12);
    drop(frames);
    assert!(wait_for("the end", || child.try_wait().unwrap()).success());
}
