//! The server: it accepts connections, writes the log, and stops without dropping a request.

use std::io::{self, Write};
use std::net::SocketAddr;
use std::pin::{Pin, pin};
use std::sync::Arc;
use std::time::Duration;

use axum::Router;
use axum::extract::ConnectInfo;
use estiba_rules::{Message, msg};
use hyper::server::conn::http1;
use hyper::service::{Service, service_fn};
use hyper_util::rt::{TokioIo, TokioTimer};
use hyper_util::service::TowerToHyperService;
use tokio::net::{TcpListener, TcpStream};
use tokio::runtime::Runtime;
use tokio::sync::watch;
use tokio::time::{sleep, timeout};
use tracing_appender::non_blocking::{NonBlockingBuilder, WorkerGuard};

use crate::state::{Options, Site};
use crate::{http, limits};

/// After this a connection takes no new request, and after as long again it is cut. That is what
/// ends one whose client never reads its answer.
const CONNECTION_AGE: Duration = Duration::from_secs(300);
const HEADER_BYTES: usize = 32 << 10;
/// Beyond this a request waits for the log, so that no line is dropped and memory stays bounded.
const QUEUED_LOG_LINES: usize = 10_000;
const TOO_MANY_CONNECTIONS: &[u8] = b"HTTP/1.1 503 Service Unavailable\r\nRetry-After: 5\r\n\
    Connection: close\r\n\r\nToo many connections.\n";

type StopSignal = Pin<Box<dyn Future<Output = ()>>>;

pub struct Server {
    /// The admin token, if this start has made one. Only its hash is kept.
    pub new_token: Option<String>,
    pub address: SocketAddr,
    listener: TcpListener,
    stop: StopSignal,
    site: Arc<Site>,
    runtime: Runtime,
}

impl Server {
    /// Binds first, so that a token is never made by a start that then fails.
    pub fn start(options: Options) -> Result<Self, Message> {
        let wanted = options.listen;
        let failed = |cause: io::Error| msg!("site.cannot-listen", address = wanted, cause = cause);
        let runtime = Runtime::new().map_err(failed)?;
        let listener = runtime.block_on(TcpListener::bind(options.listen)).map_err(failed)?;
        let address = listener.local_addr().map_err(failed)?;
        let stop = runtime.block_on(async { stop_signal() }).map_err(failed)?;
        let (site, new_token) = Site::open(Options { listen: address, ..options })?;
        Ok(Self { new_token, address, listener, stop, site: Arc::new(site), runtime })
    }

    /// Serves until it is told to stop.
    pub fn run(self) {
        let _log = start_log();
        tracing::info!(address = %self.address, open = self.site.options.is_open, "started");
        self.runtime.block_on(serve(self.listener, self.site, self.stop));
        // This waits for the database to finish the writes that are queued.
        drop(self.runtime);
        tracing::info!("stopped");
    }
}

/// Logs a line of JSON for each event to standard error, until the guard is dropped. A thread of its
/// own writes the lines, since a write that waits on an async thread holds up every request there.
fn start_log() -> WorkerGuard {
    let queue = NonBlockingBuilder::default().lossy(false).buffered_lines_limit(QUEUED_LOG_LINES);
    let (writer, guard) = queue.finish(io::stderr());
    let format = tracing_subscriber::fmt().json().flatten_event(true).with_target(false);
    drop(format.with_writer(writer).log_internal_errors(false).try_init());
    guard
}

#[cfg(unix)]
fn stop_signal() -> io::Result<StopSignal> {
    use tokio::signal::unix::{SignalKind, signal};
    let (mut interrupt, mut end) =
        (signal(SignalKind::interrupt())?, signal(SignalKind::terminate())?);
    Ok(Box::pin(async move {
        tokio::select! { _ = interrupt.recv() => {}, _ = end.recv() => {} }
    }))
}

#[cfg(not(unix))]
fn stop_signal() -> io::Result<StopSignal> {
    Ok(Box::pin(async { drop(tokio::signal::ctrl_c().await) }))
}

async fn serve(listener: TcpListener, site: Arc<Site>, mut stop: StopSignal) {
    let (request_timeout, routes) = (site.options.request_timeout, http::router(site));
    // Each connection holds a receiver, so the channel also counts them.
    let stopping = watch::Sender::new(());
    loop {
        let accepted = tokio::select! {
            accepted = listener.accept() => accepted,
            () = &mut stop => break,
        };
        match accepted {
            Ok((stream, _)) if stopping.receiver_count() >= limits::CONNECTIONS => {
                drop(stream.into_std().and_then(|mut stream| stream.write(TOO_MANY_CONNECTIONS)));
            }
            Ok((stream, peer)) => {
                let (routes, stopping) = (routes.clone(), stopping.subscribe());
                tokio::spawn(serve_connection(stream, peer, routes, request_timeout, stopping));
            }
            Err(cause) => {
                tracing::warn!(%cause, "a connection cannot be accepted");
                sleep(Duration::from_millis(100)).await;
            }
        }
    }
    drop(listener);
    tracing::info!(connections = stopping.receiver_count(), "stopping");
    stopping.send_replace(());
    drop(timeout(request_timeout, stopping.closed()).await);
}

async fn serve_connection(
    stream: TcpStream,
    peer: SocketAddr,
    routes: Router,
    request_timeout: Duration,
    mut stopping: watch::Receiver<()>,
) {
    drop(stream.set_nodelay(true));
    let routes = TowerToHyperService::new(routes);
    let service = service_fn(move |mut request: hyper::Request<hyper::body::Incoming>| {
        request.extensions_mut().insert(ConnectInfo(peer));
        routes.call(request)
    });
    let mut builder = http1::Builder::new();
    builder
        .timer(TokioTimer::new())
        .header_read_timeout(request_timeout)
        .max_buf_size(HEADER_BYTES);
    let mut connection = pin!(builder.serve_connection(TokioIo::new(stream), service));
    tokio::select! {
        _ = connection.as_mut() => return,
        _ = stopping.changed() => {}
        () = sleep(CONNECTION_AGE) => {}
    }
    connection.as_mut().graceful_shutdown();
    drop(timeout(CONNECTION_AGE, connection).await);
}
