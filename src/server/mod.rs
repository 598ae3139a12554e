//! Serves the browser board on loopback: the page, and a WebSocket to a session for each tab.
//! For a match it also serves a page to watch it on, and a feed of its state.

mod connection;
mod http;
mod peer;

use std::io;
use std::net::{Ipv4Addr, TcpListener, TcpStream};
use std::sync::{Arc, Weak};

use serde_json::Value;

use crate::page;
use crate::session::Session;
use crate::system::threads;
use http::Route;

/// Each open tab has a connection, and with it a transposition table.
const MOST_CONNECTIONS: usize = 32;

type Feed = Box<dyn Fn() -> Value + Send + Sync>;

/// Tells whether any page is open. The server holds one reference, and each open page another.
pub(crate) struct Visitors(Weak<()>);

impl Visitors {
    pub fn are_present(&self) -> bool {
        self.0.strong_count() > 1
    }
}

pub(crate) struct Server {
    listener: TcpListener,
    port: u16,
    feed: Option<Feed>,
    visitors: Arc<()>,
}

/// What the connections share.
struct Site {
    page: String,
    feed: Option<Feed>,
    visitors: Arc<()>,
    new_session: Box<dyn Fn() -> Session + Send + Sync>,
}

impl Server {
    /// Port 0 is any free one.
    pub fn bind(port: u16) -> io::Result<Self> {
        let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, port))?;
        Ok(Self {
            port: listener.local_addr()?.port(),
            listener,
            feed: None,
            visitors: Arc::default(),
        })
    }

    pub fn address(&self) -> String {
        format!("http://{}:{}/", Ipv4Addr::LOCALHOST, self.port)
    }

    pub fn visitors(&self) -> Visitors {
        Visitors(Arc::downgrade(&self.visitors))
    }

    /// Also serves `/watch`, whose page shows what `feed` gives.
    pub fn with_feed(self, feed: impl Fn() -> Value + Send + Sync + 'static) -> Self {
        Self { feed: Some(Box::new(feed)), ..self }
    }

    /// Serves until the process ends.
    pub fn run(self, new_session: impl Fn() -> Session + Send + Sync + 'static) {
        let (page, new_session) = (page::served("served.js"), Box::new(new_session));
        let Self { listener, feed, visitors, .. } = self;
        let site = Arc::new(Site { page, feed, visitors, new_session });
        for stream in listener.incoming() {
            let site = Arc::clone(&site);
            let serve = |stream| threads::spawn(move || site.serve(stream).map_err(log_failure));
            let _ = stream.and_then(serve).map_err(log_failure);
        }
    }
}

impl Site {
    fn serve(self: Arc<Self>, mut stream: TcpStream) -> io::Result<()> {
        // Each connection holds one reference, and the listener another.
        let route = match http::route(&mut stream)? {
            _ if peer::is_another_user(&stream) => {
                Route::Refused("403 Forbidden", "This board is another user's.")
            }
            _ if Arc::strong_count(&self) > MOST_CONNECTIONS + 1 => {
                Route::Refused("503 Service Unavailable", "Too many boards are open.")
            }
            Route::WatchPage | Route::Feed if self.feed.is_none() => Route::NOT_FOUND,
            route => route,
        };
        match route {
            Route::Page => http::respond(&mut stream, "200 OK", "text/html", &self.page),
            Route::WatchPage => {
                http::respond(&mut stream, "200 OK", "text/html", &page::served("watch.js"))
            }
            Route::Feed => {
                let _visit = Arc::clone(&self.visitors);
                self.feed.iter().try_for_each(|feed| http::stream_events(&mut stream, feed))
            }
            Route::Refused(status, why) => http::respond(&mut stream, status, "text/plain", why),
            Route::Socket { key } => {
                let _visit = Arc::clone(&self.visitors);
                http::upgrade(&mut stream, &key)?;
                connection::serve(stream, (self.new_session)())
            }
        }
    }
}

fn log_failure(error: io::Error) {
    log::info!("a connection failed: {error}");
}
