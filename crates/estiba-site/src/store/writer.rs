//! The one thread that writes. Jobs that come together share a commit, and so a wait for the disk.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

use estiba_sqlite::Checkpointer;
use rusqlite::Connection;
use tokio::sync::{mpsc, oneshot};

use super::{Queries, StoreError, Stored, erasure};
use crate::limits;
use crate::refusal::{Answer, Refusal};

const JOBS_IN_A_COMMIT: usize = 64;
const RETRY_ERASURE_AFTER: Duration = Duration::from_secs(10);

type Work = Box<dyn FnOnce(&Connection) -> Answer<()> + Send>;

type Tell = Box<dyn FnOnce(Answer<()>) + Send>;

struct Job {
    work: Work,
    tell: Tell,
}

pub struct Writer {
    jobs: Option<mpsc::Sender<Job>>,
    thread: Option<JoinHandle<()>>,
}

impl Writer {
    pub fn start(connection: Connection) -> Self {
        let (jobs, mut queue) = mpsc::channel(limits::CONNECTIONS);
        let thread = thread::spawn(move || {
            let (mut batch, mut checkpointer) = (Vec::new(), Checkpointer::default());
            let mut failed_at: Option<Instant> = None;
            let mut erase = || {
                if failed_at.is_none_or(|at| at.elapsed() > RETRY_ERASURE_AFTER)
                    && let Err(cause) = erasure::finish_if_due(&connection)
                {
                    tracing::error!(%cause, "a withdrawn set is not yet erased from the files");
                    failed_at = Some(Instant::now());
                }
            };
            while queue.blocking_recv_many(&mut batch, JOBS_IN_A_COMMIT) > 0 {
                commit_together(&connection, batch.drain(..), &mut erase);
                checkpointer.after_commit(&connection);
            }
        });
        Self { jobs: Some(jobs), thread: Some(thread) }
    }

    /// `afterwards` runs once the outcome is final, and even if nobody waits for it any more.
    pub async fn run<T: Send + 'static>(
        &self,
        job: impl FnOnce(&Connection) -> Answer<T> + Send + 'static,
        afterwards: impl FnOnce() + Send + 'static,
    ) -> Answer<T> {
        let ((made, value), (outcome, committed)) = (oneshot::channel(), oneshot::channel());
        let work =
            Box::new(|connection: &Connection| job(connection).map(|it| drop(made.send(it))));
        let tell = Box::new(|answer| {
            afterwards();
            drop(outcome.send(answer));
        });
        let queued = self.jobs.as_ref().and_then(|jobs| jobs.try_send(Job { work, tell }).ok());
        queued.ok_or_else(Refusal::busy)?;
        committed.await.map_err(|_| Refusal::internal())??;
        value.await.map_err(|_| Refusal::internal())
    }
}

/// Lets the jobs that are queued finish.
impl Drop for Writer {
    fn drop(&mut self) {
        self.jobs = None;
        if self.thread.take().is_some_and(|thread| thread.join().is_err()) {
            tracing::error!("the store's writer failed");
        }
    }
}

/// `after_commit` runs before anyone is told.
fn commit_together(
    connection: &Connection,
    batch: impl Iterator<Item = Job>,
    after_commit: impl FnOnce(),
) {
    let mut uncommitted = Vec::new();
    let tell_all = |waiting: &mut Vec<Tell>, outcome: Answer<()>| {
        waiting.drain(..).for_each(|tell| tell(outcome.clone()));
    };
    for Job { work, tell } in batch {
        match attempt(connection, work) {
            Ok(()) => uncommitted.push(tell),
            Err(refusal) => {
                // On a full disk SQLite may give up the whole transaction by itself.
                if connection.is_autocommit() {
                    tell_all(&mut uncommitted, Err(refusal.clone()));
                }
                tell(Err(refusal));
            }
        }
    }
    if !connection.is_autocommit() {
        let committed = connection.run("COMMIT", []).inspect_err(|_| abandon(connection));
        after_commit();
        tell_all(&mut uncommitted, committed.map(drop).map_err(Refusal::from));
    }
}

fn attempt(connection: &Connection, work: Work) -> Answer<()> {
    if connection.is_autocommit() {
        connection.run("BEGIN IMMEDIATE", [])?;
    }
    connection.run("SAVEPOINT job", [])?;
    let outcome = catch_unwind(AssertUnwindSafe(|| work(connection)));
    let outcome = outcome.unwrap_or_else(|_| Err(Refusal::internal()));
    let closed: Stored<()> = match outcome {
        Ok(()) => connection.run("RELEASE job", []).map(drop),
        Err(_) => {
            connection.execute_batch("ROLLBACK TO job; RELEASE job").map_err(StoreError::from)
        }
    };
    outcome.and(closed.inspect_err(|_| abandon(connection)).map_err(Refusal::from))
}

fn abandon(connection: &Connection) {
    if !connection.is_autocommit()
        && let Err(cause) = connection.run("ROLLBACK", [])
    {
        tracing::error!(%cause, "a transaction cannot be rolled back");
    }
}
