//! One tab's WebSocket. Its thread answers queries at once, while another does the jobs in order.

use std::collections::HashMap;
use std::io::{self, Read, Write};
use std::net::TcpStream;
use std::sync::Mutex;
use std::sync::mpsc::{Receiver, sync_channel};

use serde::{Deserialize, Serialize};
use serde_json::Value;
use tungstenite::protocol::frame::coding::CloseCode;
use tungstenite::protocol::{CloseFrame, Role, WebSocketConfig};
use tungstenite::{Error, Message, WebSocket};

use crate::engine::Stop;
use crate::session::{self, Refusal, Session};
use crate::system::threads;
use crate::system::threads::lock;

/// Holds the largest file that the page sends, 24 MB, as Base64.
const LONGEST_MESSAGE: usize = 33 << 20;
const MOST_WAITING_JOBS: usize = 16;

#[derive(Deserialize)]
struct Request {
    id: u64,
    #[serde(flatten)]
    kind: RequestKind,
}

#[derive(Deserialize)]
#[serde(rename_all = "lowercase")]
enum RequestKind {
    Query(Value),
    Job(Value),
    /// Stops the job with this request's id.
    Stop(serde::de::IgnoredAny),
}

#[derive(Serialize)]
struct Reply {
    /// None, if the request was too malformed to have one.
    id: Option<u64>,
    #[serde(flatten)]
    kind: ReplyKind,
}

#[derive(Serialize)]
#[serde(rename_all = "lowercase")]
enum ReplyKind {
    Progress(Value),
    Value(Value),
    Error(String),
}

impl From<Result<Value, Refusal>> for ReplyKind {
    fn from(outcome: Result<Value, Refusal>) -> Self {
        outcome.map_or_else(|refusal| Self::Error(refusal.to_string()), Self::Value)
    }
}

struct Connection {
    stream: TcpStream,
    writing: Mutex<()>,
    /// The flag of each job that waits or runs.
    stops: Mutex<HashMap<u64, Stop>>,
}

/// Serves a tab until it closes, which stops its search.
pub(super) fn serve(stream: TcpStream, session: Session) -> io::Result<()> {
    stream.set_nodelay(true)?;
    let connection = &Connection { stream, writing: Mutex::default(), stops: Mutex::default() };
    threads::scope(|scope| {
        let (jobs, waiting) = sync_channel(MOST_WAITING_JOBS);
        threads::spawn_in(scope, || connection.work(session, waiting))?;
        connection.listen(|id, job| jobs.try_send((id, job)).is_ok());
        lock(&connection.stops).drain().for_each(|(_, stop)| stop.raise());
        Ok(())
    })
}

impl Connection {
    fn socket(&self) -> WebSocket<&Self> {
        let most = Some(LONGEST_MESSAGE);
        let config = WebSocketConfig::default().max_message_size(most).max_frame_size(most);
        WebSocket::from_raw_socket(self, Role::Server, Some(config))
    }

    fn listen(&self, enqueue: impl Fn(u64, Value) -> bool) {
        let mut socket = self.socket();
        loop {
            let request = match socket.read() {
                Ok(Message::Text(text)) => serde_json::from_str(&text),
                Ok(_) => continue,
                Err(Error::Capacity(why)) => {
                    let frame =
                        CloseFrame { code: CloseCode::Size, reason: why.to_string().into() };
                    let _ = socket.close(Some(frame));
                    return;
                }
                Err(_) => return,
            };
            match request {
                Err(error) => send(&mut socket, None, ReplyKind::Error(error.to_string())),
                Ok(Request { id, kind: RequestKind::Query(query) }) => {
                    send(&mut socket, Some(id), session::answer(query).into());
                }
                Ok(Request { id, kind: RequestKind::Job(job) }) => {
                    let mut stops = lock(&self.stops);
                    if !stops.contains_key(&id) && enqueue(id, job) {
                        stops.insert(id, Stop::default());
                    } else {
                        let why = "too many jobs are waiting, or one has the same id".to_owned();
                        send(&mut socket, Some(id), ReplyKind::Error(why));
                    }
                }
                Ok(Request { id, kind: RequestKind::Stop(_) }) => {
                    lock(&self.stops).get(&id).into_iter().for_each(Stop::raise);
                }
            }
        }
    }

    fn work(&self, mut session: Session, waiting: Receiver<(u64, Value)>) {
        let mut socket = self.socket();
        for (id, job) in waiting {
            // The flags are gone once the tab has closed.
            let Some(stop) = lock(&self.stops).get(&id).cloned() else { return };
            let outcome = session.run(job, &stop, &mut |progress| {
                send(&mut socket, Some(id), ReplyKind::Progress(progress));
            });
            lock(&self.stops).remove(&id);
            send(&mut socket, Some(id), outcome.into());
        }
    }
}

/// Ignores errors: the reading thread will find the connection closed.
fn send(socket: &mut WebSocket<&Connection>, id: Option<u64>, kind: ReplyKind) {
    let text = serde_json::to_string(&Reply { id, kind }).expect("a reply is JSON");
    let _ = socket.send(Message::text(text));
}

impl Read for &Connection {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        (&self.stream).read(buffer)
    }
}

/// Both threads write. Each call has whole frames, so writing all of it under the lock keeps their
/// frames from interleaving.
impl Write for &Connection {
    fn write(&mut self, frames: &[u8]) -> io::Result<usize> {
        let _writing = lock(&self.writing);
        (&self.stream).write_all(frames).map(|()| frames.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
