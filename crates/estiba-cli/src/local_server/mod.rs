//! The browser player on this computer, with the terminal's progress and a file to edit.

pub mod drafts;
pub mod editing;
mod guard;
mod progress;

use std::io;
use std::net::{Ipv4Addr, TcpListener};
use std::sync::Arc;

use axum::extract::DefaultBodyLimit;
use axum::http::StatusCode;
use axum::middleware;
use axum::response::Html;
use axum::routing::get;
use axum::{Json, Router};
use estiba_rules::{Message, limits};
use estiba_store::drafts::{EditorAddress, Drafts};
use estiba_store::progress::Store;
use serde_json::{Value, json};

use guard::Guard;

/// A draft holds its levels, and its file and companion in Base64.
const MOST_BYTES: usize = 4 * limits::FILE_BYTES;

/// A failure is a message, for the page to put into words.
type Reply = Result<Json<Value>, (StatusCode, Json<Value>)>;

fn refusal(status: StatusCode, message: Message) -> (StatusCode, Json<Value>) {
    (status, Json(json!(message)))
}

pub struct Pages {
    pub own: String,
    /// A player with no levels and no progress, which opens links and so needs no token.
    pub for_links: String,
}

pub struct LocalServer {
    listener: TcpListener,
    guard: Arc<Guard>,
}

impl LocalServer {
    /// Listens on the loopback address alone. Unless a port is named, it is the one that `memory` has
    /// from the last run, or else a free one. The token is kept there too.
    pub fn bind(port: Option<u16>, memory: Option<&Drafts>) -> io::Result<Self> {
        let bind = |port| TcpListener::bind((Ipv4Addr::LOCALHOST, port));
        let mut last = memory.and_then(Drafts::address);
        let (listener, is_taken) = match (port, &last) {
            (None, Some(last)) => {
                bind(last.port).map(|it| (it, false)).or_else(|_| bind(0).map(|it| (it, true)))?
            }
            _ => (bind(port.unwrap_or(0))?, false),
        };
        listener.set_nonblocking(true)?;
        // Whatever has the old port now may have been sent the old token.
        last.take_if(|_| is_taken);
        let token = last.map_or_else(guard::new_token, |last| Ok(last.token))?;
        let address = EditorAddress { port: listener.local_addr()?.port(), token };
        // Without a place to keep it, the next run has another address.
        let _ = memory.map(|memory| memory.set_address(&address));
        Ok(Self { guard: Arc::new(Guard { address }), listener })
    }

    /// The address of the page, with its token.
    pub fn address(&self) -> String {
        self.guard.address()
    }

    /// Serves until the program is interrupted.
    pub fn serve(self, pages: Pages, store: Store, more: Router) -> io::Result<()> {
        let routes = Router::new()
            .route("/", get(move || async move { Html(pages.own) }))
            .route(guard::OPEN_PATH, get(move || async move { Html(pages.for_links) }))
            .merge(progress::routes(store))
            .merge(more)
            .layer(DefaultBodyLimit::max(MOST_BYTES))
            .layer(middleware::from_fn_with_state(self.guard, guard::check));
        tokio::runtime::Builder::new_current_thread().enable_all().build()?.block_on(async {
            let listener = tokio::net::TcpListener::from_std(self.listener)?;
            // A change is one transaction with no wait inside it, so none is cut in half.
            tokio::select! {
                result = axum::serve(listener, routes) => result,
                result = tokio::signal::ctrl_c() => result,
            }
        })
    }
}
