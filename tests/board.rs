//! The server of `outflank board`, and the page of `review --html`. `web/test` drives both in a
//! browser.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpStream;
use std::process::{Child, Command, Stdio};

use serde_json::{Value, json};
use tungstenite::{Message, WebSocket};

use crate::support::{Desk, PATIENCE, WIPEOUT, assert_says, binary};

/// A running server, which ends with the test.
struct Board {
    process: Child,
    /// As in `127.0.0.1:6464`.
    host: String,
}

impl Board {
    fn start(desk: &Desk, arguments: &str) -> Self {
        let mut command = Command::new(binary());
        command.args("board --no-open --port 0 --threads 1 --hash 1".split(' '));
        command.args(arguments.split_whitespace()).current_dir(desk.path());
        let mut process = command.stdout(Stdio::piped()).spawn().unwrap();
        let address = BufReader::new(process.stdout.take().unwrap()).lines().next();
        let address = address.unwrap().unwrap();
        let host = address.strip_prefix("http://").unwrap().trim_end_matches('/').to_owned();
        Self { process, host }
    }

    fn connect(&self) -> TcpStream {
        let stream = TcpStream::connect(&self.host).unwrap();
        stream.set_read_timeout(Some(PATIENCE)).unwrap();
        stream
    }

    fn get(&self, path: &str, headers: &str) -> String {
        let (mut stream, mut response) = (self.connect(), String::new());
        stream.write_all(format!("GET {path} HTTP/1.1\r\n{headers}\r\n\r\n").as_bytes()).unwrap();
        stream.read_to_string(&mut response).unwrap();
        response
    }

    fn tab(&self) -> Tab {
        Tab(tungstenite::client(format!("ws://{}/engine", self.host), self.connect()).unwrap().0)
    }
}

impl Drop for Board {
    fn drop(&mut self) {
        let _ = self.process.kill().and_then(|()| self.process.wait());
    }
}

struct Tab(WebSocket<TcpStream>);

impl Tab {
    fn send(&mut self, request: Value) {
        self.0.send(Message::text(request.to_string())).unwrap();
    }

    /// Skips replies until one has this field.
    fn receive(&mut self, field: &str) -> Value {
        loop {
            let reply: Value = serde_json::from_slice(&self.0.read().unwrap().into_data()).unwrap();
            if reply.get(field).is_some() {
                return reply;
            }
        }
    }

    /// Begins a search that does not end by itself.
    fn solve_the_start(&mut self, id: u64) {
        self.send(
            json!({"id": id, "job": {"type": "solve", "position": outflank::Position::START}}),
        );
        self.receive("progress");
    }
}

#[test]
fn the_server_gives_only_its_page_and_only_to_its_own_origin() {
    let desk = Desk::new();
    desk.write("games.txt", "f5d6\n");
    let board = Board::start(&desk, "games.txt");
    let (own, port) = (format!("Host: {}", board.host), board.host.split(':').nth(1).unwrap());
    assert!(board.host.starts_with("127.0.0.1:"));
    assert_says(&board.get("/", &own), &["200 OK", "frame-ancestors 'none'", "</html>"]);
    let socket = format!("{own}\r\nSec-WebSocket-Key: a2V5");
    for (path, headers, status) in [
        ("/?from=mail", format!("Host: localhost:{port}"), "200"),
        ("/", "Host: localhost:1\r\nOrigin: http://localhost:1".to_owned(), "200"),
        ("/games.txt", own.clone(), "404"),
        ("/../games.txt", own.clone(), "404"),
        ("/", format!("Host: example.com:{port}"), "403"),
        ("/", "Accept: */*".to_owned(), "403"),
        ("/engine", format!("{socket}\r\nOrigin: http://example.com"), "403"),
        ("/engine", format!("{socket}\r\nOrigin: http://127.0.0.1:1"), "403"),
        ("/engine", format!("{socket}\r\nOrigin: null"), "403"),
        ("/", "not a header".to_owned(), "400"),
    ] {
        let response = board.get(path, &headers);
        assert!(response.starts_with(&format!("HTTP/1.1 {status}")), "{path} {headers}");
    }
}

/// Only root can run a client as somebody else.
#[cfg(target_os = "linux")]
#[test]
fn another_user_of_the_machine_is_refused() {
    use std::os::unix::process::CommandExt;

    const NOBODY: u32 = 65534;
    let desk = Desk::new();
    let board = Board::start(&desk, "");
    let (socket, host) = (board.host.replace(':', "/"), &board.host);
    let request = format!("printf 'GET / HTTP/1.1\\r\\nHost: {host}\\r\\n\\r\\n'");
    let mut client = Command::new("bash");
    client.args(["-c", &format!("exec 3<>/dev/tcp/{socket}; {request} >&3; head -n 1 <&3")]);
    assert_says(&String::from_utf8_lossy(&client.output().unwrap().stdout), &["200 OK"]);
    match client.uid(NOBODY).output() {
        Ok(output) => assert_says(&String::from_utf8_lossy(&output.stdout), &["403 Forbidden"]),
        Err(error) => assert_eq!(error.kind(), std::io::ErrorKind::PermissionDenied),
    }
}

#[test]
fn a_query_is_answered_during_a_search_which_can_be_stopped() {
    let board = Board::start(&Desk::new(), "");
    let mut tab = board.tab();
    tab.solve_the_start(1);
    tab.send(json!({"id": 2, "query": {"type": "line", "moves": "f5"}}));
    assert_eq!(tab.receive("value")["value"][1]["legal"], json!(["f4", "d6", "f6"]));
    tab.send(json!({"id": 1, "stop": true}));
    let stopped = tab.receive("value");
    assert_eq!(json!([stopped["id"], stopped["value"]["exact"]]), json!([1, false]));
}

#[cfg(target_os = "linux")]
#[test]
fn a_closed_tab_ends_its_search() {
    let board = Board::start(&Desk::new(), "");
    let threads =
        || std::fs::read_dir(format!("/proc/{}/task", board.process.id())).unwrap().count();
    let (idle, mut tab) = (threads(), board.tab());
    tab.solve_the_start(1);
    tab.send(json!({"id": 2, "job": {"type": "solve", "position": outflank::Position::START}}));
    assert!(threads() > idle);
    drop(tab);
    crate::support::wait_for("the search to end", || (threads() == idle).then_some(()));
}

#[test]
fn a_malformed_message_is_refused_and_an_endless_one_ends_only_its_tab() {
    let board = Board::start(&Desk::new(), "--position f5d6");
    let mut tab = board.tab();
    tab.send(json!({"query": 1}));
    assert_says(tab.receive("error")["error"].as_str().unwrap(), &["missing field `id`"]);
    // The head of a masked text frame of a gigabyte.
    let head = [&[0x81, 0xff][..], &(1u64 << 30).to_be_bytes(), &[0; 4]].concat();
    tab.0.get_mut().write_all(&head).unwrap();
    assert!(
        matches!(tab.0.read(), Ok(Message::Close(Some(why))) if why.reason.contains("too long"))
    );

    let mut other = board.tab();
    other.send(json!({"id": 1, "job": {"type": "games"}}));
    assert_eq!(other.receive("value")["value"]["games"][0]["record"]["moves"], "f5d6");
}

#[test]
fn a_taken_port_and_a_file_with_no_game_are_refused() {
    let desk = Desk::new();
    let board = Board::start(&desk, "");
    let port = board.host.split(':').nth(1).unwrap();
    assert_says(&desk.refusal(&format!("board --no-open --port {port}")), &["cannot listen", port]);
    desk.write("bad.txt", "f5f5\n");
    assert_says(&desk.refusal("board --no-open bad.txt"), &["f5 is occupied", "no game to open"]);
}

#[test]
fn a_reviews_page_keeps_names_as_text_and_no_path() {
    let desk = Desk::new();
    let name = "</script><!--<img src=x> Zoë";
    desk.write("secret.json", json!({"moves": WIPEOUT, "black": name}).to_string());
    desk.run("review secret.json --depth 1 --html page.html", "");
    let page = String::from_utf8(desk.read("page.html")).unwrap();
    let (_, data) = page.split_once("class=\"game\">").unwrap();
    let game: Value = serde_json::from_str(data.split_once('<').unwrap().0).unwrap();
    assert_eq!(game["record"]["black"], name);
    assert!(!page.contains("secret"));
}
