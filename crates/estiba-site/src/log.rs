//! The site's log: a line of JSON on standard error for each event.

use std::io::{self, Write};
use std::sync::Arc;
use std::sync::mpsc::{self, SyncSender};
use std::thread::{self, JoinHandle};

/// Beyond this a request waits for the log, so that no line is dropped and memory stays bounded.
const WAITING_LINES: usize = 10_000;

/// A thread of its own writes the lines. A write can wait for the disk or for a pipe's reader, and
/// on an async thread it would hold up every request there.
pub struct Log {
    queue: Arc<Queue>,
    thread: JoinHandle<()>,
}

/// `None` ends the log.
struct Queue(SyncSender<Option<Vec<u8>>>);

impl Log {
    pub fn start() -> Self {
        let (sender, lines) = mpsc::sync_channel::<Option<Vec<u8>>>(WAITING_LINES);
        let thread = thread::spawn(move || {
            while let Ok(Some(line)) = lines.recv() {
                drop(io::stderr().write_all(&line));
            }
        });
        let queue = Arc::new(Queue(sender));
        let format = tracing_subscriber::fmt().json().flatten_event(true).with_target(false);
        drop(format.with_writer(Arc::clone(&queue)).log_internal_errors(false).try_init());
        Self { queue, thread }
    }

    /// Returns once every line is written.
    pub fn finish(self) {
        drop(self.queue.0.send(None));
        drop(self.thread.join());
    }
}

impl Write for &Queue {
    fn write(&mut self, line: &[u8]) -> io::Result<usize> {
        self.0.send(Some(line.to_vec())).map_err(io::Error::other)?;
        Ok(line.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
