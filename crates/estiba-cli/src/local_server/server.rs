//! Listens on this computer, and serves the pages and the routes.

use std::io;
use std::net::{Ipv4Addr, TcpListener};
use std::sync::Arc;

use axum::Router;
use axum::extract::DefaultBodyLimit;
use axum::middleware;
use axum::response::Html;
use axum::routing::get;
use estiba_rules::limits;
use estiba_store::drafts::{Drafts, EditorAddress};
use estiba_store::progress::Store;

use super::access_check::{self, AccessCheck};
use super::progress_routes;

/// A draft holds its levels, and its file and companion in Base64.
const MAX_BODY_BYTES: usize = 4 * limits::FILE_BYTES;

pub struct Pages {
    /// The player with the user's levels and progress.
    pub private: String,
    /// A player with no levels and no progress, which opens links and so needs no token.
    pub for_links: String,
}

pub struct LocalServer {
    listener: TcpListener,
    access_check: Arc<AccessCheck>,
}

impl LocalServer {
    /// Listens on the loopback address alone. Unless a port is named, it is the one of the last
    /// run, or else a free one. The port and the token are stored beside `drafts`.
    pub fn bind(port: Option<u16>, drafts: Option<&Drafts>) -> io::Result<Self> {
        let bind = |port| TcpListener::bind((Ipv4Addr::LOCALHOST, port));
        let mut last = drafts.and_then(Drafts::address);
        let (listener, is_taken) = match (port, &last) {
            (None, Some(last)) => {
                bind(last.port).map(|it| (it, false)).or_else(|_| bind(0).map(|it| (it, true)))?
            }
            _ => (bind(port.unwrap_or(0))?, false),
        };
        listener.set_nonblocking(true)?;
        // Whatever has the old port now may have been sent the old token.
        last.take_if(|_| is_taken);
        let token = last.map_or_else(estiba_site::random_token, |last| last.token);
        let address = EditorAddress { port: listener.local_addr()?.port(), token };
        // Without a place to keep it, the next run has another address.
        let _ = drafts.map(|drafts| drafts.set_address(&address));
        Ok(Self { access_check: Arc::new(AccessCheck { address }), listener })
    }

    /// The address of the page, with its token.
    pub fn address(&self) -> String {
        self.access_check.address()
    }

    /// Serves until the program is interrupted.
    pub fn serve(self, pages: Pages, store: Store, other_routes: Router) -> io::Result<()> {
        let routes = Router::new()
            .route("/", get(move || async move { Html(pages.private) }))
            .route(access_check::PUBLIC_PATH, get(move || async move { Html(pages.for_links) }))
            .merge(progress_routes::routes(store))
            .merge(other_routes)
            .layer(DefaultBodyLimit::max(MAX_BODY_BYTES))
            .layer(middleware::from_fn_with_state(self.access_check, access_check::check));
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
