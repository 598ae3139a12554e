//! The requests that the server takes, and who may make them.

use std::io::{self, BufRead, BufReader, Read, Write};
use std::net::TcpStream;
use std::time::Duration;

use serde_json::Value;
use tungstenite::handshake::derive_accept_key;

use crate::system::threads;

/// Browsers send every cookie of the host, whatever program set it.
const LONGEST_HEAD: u64 = 64 << 10;
const MOST_HEADERS: usize = 64;
const HEAD_TIMEOUT: Duration = Duration::from_secs(10);

pub(super) enum Route {
    Page,
    WatchPage,
    Feed,
    Socket {
        key: Vec<u8>,
    },
    /// A status, and a sentence for the user.
    Refused(&'static str, &'static str),
}

impl Route {
    pub const NOT_FOUND: Self = Self::Refused("404 Not Found", "The board is at /.");
}

/// Reads a request's head. A client sends nothing after it until it has the response.
pub(super) fn route(stream: &mut TcpStream) -> io::Result<Route> {
    stream.set_read_timeout(Some(HEAD_TIMEOUT))?;
    let (mut reader, mut head) = (BufReader::new((&*stream).take(LONGEST_HEAD)), Vec::new());
    while reader.read_until(b'\n', &mut head)? > "\r\n".len() {}
    stream.set_read_timeout(None)?;

    let mut headers = [httparse::EMPTY_HEADER; MOST_HEADERS];
    let mut request = httparse::Request::new(&mut headers);
    if !request.parse(&head).is_ok_and(|status| status.is_complete()) {
        return Ok(Route::Refused("400 Bad Request", "The request is malformed or too long."));
    }
    let header = |name: &str| {
        request.headers.iter().find(|it| it.name.eq_ignore_ascii_case(name)).map(|it| it.value)
    };
    // Accept only our own host names, against DNS rebinding. A tunnel may change the port.
    let host = header("host").unwrap_or_default();
    let name = host.split(|&byte| byte == b':').next();
    if !matches!(name, Some(b"127.0.0.1" | b"localhost"))
        || header("origin").is_some_and(|origin| origin.strip_prefix(b"http://") != Some(host))
    {
        return Ok(Route::Refused("403 Forbidden", "The board answers only its own page."));
    }
    let path = request.path.and_then(|target| target.split('?').next());
    Ok(match (request.method, path, header("sec-websocket-key")) {
        (Some("GET"), Some("/"), _) => Route::Page,
        (Some("GET"), Some("/watch"), _) => Route::WatchPage,
        (Some("GET"), Some("/feed"), _) => Route::Feed,
        (Some("GET"), Some("/engine"), Some(key)) => Route::Socket { key: key.to_vec() },
        _ => Route::NOT_FOUND,
    })
}

pub(super) fn respond(
    stream: &mut TcpStream,
    status: &str,
    kind: &str,
    body: &str,
) -> io::Result<()> {
    let response = format!(
        "HTTP/1.1 {status}\r\n\
         Content-Type: {kind}; charset=utf-8\r\n\
         Content-Length: {}\r\n\
         Content-Security-Policy: frame-ancestors 'none'\r\n\
         X-Content-Type-Options: nosniff\r\n\
         Cache-Control: no-cache\r\n\
         Connection: close\r\n\r\n{body}",
        body.len()
    );
    stream.write_all(response.as_bytes())
}

/// Sends each `next` value as server-sent events, until the page closes.
pub(super) fn stream_events(stream: &mut TcpStream, next: impl Fn() -> Value) -> io::Result<()> {
    // Each redraw in the browser slows the engines on the same machine.
    const INTERVAL: Duration = Duration::from_secs(1);
    stream.write_all(
        b"HTTP/1.1 200 OK\r\nContent-Type: text/event-stream\r\nCache-Control: no-cache\r\n\r\n",
    )?;
    loop {
        stream.write_all(format!("data: {}\n\n", next()).as_bytes())?;
        threads::sleep(INTERVAL);
    }
}

pub(super) fn upgrade(stream: &mut TcpStream, key: &[u8]) -> io::Result<()> {
    let response = format!(
        "HTTP/1.1 101 Switching Protocols\r\n\
         Connection: Upgrade\r\n\
         Upgrade: websocket\r\n\
         Sec-WebSocket-Accept: {}\r\n\r\n",
        derive_accept_key(key)
    );
    stream.write_all(response.as_bytes())
}
