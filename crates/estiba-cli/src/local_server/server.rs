//! Listens on this computer, and serves routes to those who may use them.

use std::io;
use std::net::{Ipv4Addr, TcpListener};
use std::sync::Arc;

use axum::Router;
use axum::extract::DefaultBodyLimit;
use axum::middleware;
use estiba_rules::limits;
use estiba_store::drafts::{Drafts, EditorAddress};

use super::access_check;

/// A draft holds its levels, and its file and companion in Base64.
const MAX_BODY_BYTES: usize = 4 * limits::FILE_BYTES;

pub struct LocalServer {
    listener: TcpListener,
    address: EditorAddress,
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
        Ok(Self { listener, address })
    }

    /// The address of the page, with its token.
    pub fn address(&self) -> String {
        format!("http://127.0.0.1:{}/?token={}", self.address.port, self.address.token)
    }

    /// Serves until the program is interrupted.
    pub fn serve(self, routes: Router) -> io::Result<()> {
        let routes = routes
            .layer(DefaultBodyLimit::max(MAX_BODY_BYTES))
            .layer(middleware::from_fn_with_state(Arc::new(self.address), access_check::check));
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
