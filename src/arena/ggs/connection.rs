//! The TCP connection: logging in, listening, and coming back when it breaks.

use std::io::{self, BufRead, BufReader, ErrorKind, Write};
use std::net::{TcpStream, ToSocketAddrs};
use std::time::{Duration, Instant};

use super::message::{Message, Messages};
use super::session::HEARTBEAT;
use crate::arena::error::excerpt;
use crate::lines::InputLines;
use crate::system::threads;

/// For connecting, for each write, and for logging in.
const TIMEOUT: Duration = Duration::from_secs(20);
/// The shortest and longest wait before connecting again. It doubles with each failure, and starts
/// over after a connection that has lasted [`LASTING`].
const BACK_OFF: [Duration; 2] = [Duration::from_secs(1), Duration::from_secs(60)];
const LASTING: Duration = Duration::from_secs(10);

/// It has no `Debug`, so that the password cannot reach a log.
pub(crate) struct Account {
    /// `HOST:PORT`.
    pub server: String,
    pub login: String,
    pub password: String,
}

pub(super) enum Link {
    /// We are logged in, and may write to the stream.
    Up(TcpStream),
    Heard(Message, Instant),
    /// The next attempt follows the wait.
    Down(io::Error, Duration),
    /// There will be no other attempt.
    Failed(io::Error),
}

/// Keeps a connection up for as long as `deliver` returns true. It gives up if the login is
/// refused, or if the first attempt fails, as it does for a misspelt server.
pub(super) fn maintain(account: &Account, deliver: impl Fn(Link) -> bool) {
    let (mut wait, mut was_up) = (BACK_OFF[0], false);
    loop {
        let error = match log_in(account) {
            Err(error) if !was_up || error.kind() == ErrorKind::InvalidInput => {
                deliver(Link::Failed(error));
                return;
            }
            Err(error) => error,
            Ok((stream, lines)) => {
                let began = Instant::now();
                was_up = deliver(Link::Up(stream));
                let error = listen(lines, &deliver);
                if began.elapsed() > LASTING {
                    wait = BACK_OFF[0];
                }
                error
            }
        };
        if !deliver(Link::Down(error, wait)) {
            return;
        }
        threads::sleep(wait);
        wait = (wait * 2).min(BACK_OFF[1]);
    }
}

type Input = InputLines<BufReader<TcpStream>>;

fn log_in(account: &Account) -> io::Result<(TcpStream, Input)> {
    let mut stream = connect(&account.server)?;
    let mut lines = InputLines::new(BufReader::new(stream.try_clone()?));
    answer_prompts(account, &mut lines, &mut stream)?;
    stream.set_read_timeout(Some(3 * HEARTBEAT))?;
    Ok((stream, lines))
}

/// Nothing is logged here, since a server might echo the password.
pub(crate) fn answer_prompts(
    Account { login, password, .. }: &Account,
    lines: &mut InputLines<impl BufRead>,
    stream: &mut impl Write,
) -> io::Result<()> {
    let (began, mut sent) = (Instant::now(), 0);
    let refusal = |why: String| io::Error::new(ErrorKind::InvalidInput, why);
    while began.elapsed() < TIMEOUT {
        let line = next_line(lines)?;
        let answer = match sent {
            0 if line.starts_with(": Enter login") => login,
            1 if line.starts_with(": Enter your password") => password,
            1 if line.starts_with(": ERR") => return Err(refusal(excerpt(&line[2..]))),
            2 if line.starts_with(": ERR") => return Err(refusal("the password is wrong".into())),
            2 if line == "READY" || line == "ALERT" => return Ok(()),
            _ => continue,
        };
        stream.write_all(format!("{answer}\n").as_bytes())?;
        sent += 1;
    }
    Err(io::Error::other("it does not answer as a Generic Game Server"))
}

fn connect(server: &str) -> io::Result<TcpStream> {
    let mut stream = Err(io::Error::other("it has no address"));
    for address in server.to_socket_addrs()? {
        stream = stream.or_else(|_| TcpStream::connect_timeout(&address, TIMEOUT));
    }
    let stream = stream?;
    stream.set_nodelay(true)?;
    stream.set_read_timeout(Some(TIMEOUT))?;
    stream.set_write_timeout(Some(TIMEOUT))?;
    Ok(stream)
}

fn listen(mut lines: Input, deliver: impl Fn(Link) -> bool) -> io::Error {
    let mut messages = Messages::default();
    loop {
        let line = match next_line(&mut lines) {
            Ok(line) => line,
            Err(error) => return error,
        };
        if !["", "READY"].contains(&line.as_str()) {
            log::debug!("server > {line}");
        }
        if messages.push(&line).is_some_and(|it| !deliver(Link::Heard(it, Instant::now()))) {
            return ErrorKind::Interrupted.into();
        }
    }
}

fn next_line(lines: &mut InputLines<impl BufRead>) -> io::Result<String> {
    match lines.next() {
        Some(Ok(line)) if line.truncated => Ok(String::new()),
        // A last line with no end is only part of one.
        Some(Ok(line)) if line.has_break => Ok(line.text),
        Some(Err(error)) if matches!(error.kind(), ErrorKind::WouldBlock | ErrorKind::TimedOut) => {
            Err(io::Error::other("the server is silent"))
        }
        Some(Err(error)) => Err(error),
        _ => Err(io::Error::other("the server closed the connection")),
    }
}
