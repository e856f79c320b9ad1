//! The browser player on this computer, with the terminal's progress and a file to edit.

pub mod editing;
mod guard;
mod progress;

use std::io;
use std::net::{Ipv4Addr, TcpListener};
use std::sync::{Arc, Mutex};

use axum::extract::DefaultBodyLimit;
use axum::http::StatusCode;
use axum::middleware;
use axum::response::Html;
use axum::routing::get;
use axum::{Json, Router};
use estiba_rules::{Message, limits};
use serde_json::{Value, json};

use crate::store::Store;
use guard::Guard;

/// A failure is a message, for the page to put into words.
type Reply = Result<Json<Value>, (StatusCode, Json<Value>)>;

fn refusal(status: StatusCode, message: Message) -> (StatusCode, Json<Value>) {
    (status, Json(json!([message.key, message.arguments])))
}

pub struct LocalServer {
    listener: TcpListener,
    guard: Arc<Guard>,
}

impl LocalServer {
    /// Listens on the loopback address alone. Port 0 takes a free one.
    pub fn bind(port: u16) -> io::Result<Self> {
        let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, port))?;
        listener.set_nonblocking(true)?;
        Ok(Self { guard: Arc::new(Guard::new(listener.local_addr()?.port())?), listener })
    }

    /// The address of the page, with this run's token.
    pub fn address(&self) -> String {
        self.guard.address()
    }

    /// Serves until the program is interrupted.
    pub fn serve(self, page: String, store: Store, more: Router) -> io::Result<()> {
        let routes = Router::new()
            .route("/", get(move || async move { Html(page) }))
            .route("/progress", get(progress::read).post(progress::write))
            .with_state(Arc::new(Mutex::new(store)))
            .merge(more)
            .layer(DefaultBodyLimit::max(limits::FILE_BYTES))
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
