//! The one thread that writes to the database. Jobs that arrive together share a commit, and so
//! wait for the disk only once.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

use estiba_sqlite::Checkpointer;
use rusqlite::Connection;
use tokio::sync::{mpsc, oneshot};

use super::{Statements, cause_of, erasure};
use crate::error::{HttpError, HttpResult};
use crate::limits;

const JOBS_IN_A_COMMIT: usize = 64;
const RETRY_ERASURE_AFTER: Duration = Duration::from_secs(10);

type Work = Box<dyn FnOnce(&Connection) -> HttpResult<()> + Send>;
type Notify = Box<dyn FnOnce(HttpResult<()>) + Send>;
type Job = (Work, Notify);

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
                    && let Err(error) = erasure::finish_if_due(&connection)
                {
                    tracing::error!(
                        cause = cause_of(&error),
                        "a withdrawn set is not yet erased from the files"
                    );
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
        job: impl FnOnce(&Connection) -> HttpResult<T> + Send + 'static,
        afterwards: impl FnOnce() + Send + 'static,
    ) -> HttpResult<T> {
        let ((made, value), (outcome, committed)) = (oneshot::channel(), oneshot::channel());
        let work =
            Box::new(|connection: &Connection| job(connection).map(|it| drop(made.send(it))));
        let notify = Box::new(|answer| {
            afterwards();
            drop(outcome.send(answer));
        });
        let queued = self.jobs.as_ref().and_then(|jobs| jobs.try_send((work, notify)).ok());
        queued.ok_or_else(HttpError::busy)?;
        committed.await.map_err(|_| HttpError::internal())??;
        value.await.map_err(|_| HttpError::internal())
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
    let notify_all = |waiting: &mut Vec<Notify>, outcome: HttpResult<()>| {
        waiting.drain(..).for_each(|notify| notify(outcome.clone()));
    };
    for (work, notify) in batch {
        match run_in_savepoint(connection, work) {
            Ok(()) => uncommitted.push(notify),
            Err(error) => {
                // On a full disk SQLite may give up the whole transaction by itself.
                if connection.is_autocommit() {
                    notify_all(&mut uncommitted, Err(error.clone()));
                }
                notify(Err(error));
            }
        }
    }
    if !connection.is_autocommit() {
        let committed = connection.run("COMMIT", []).inspect_err(|_| roll_back(connection));
        after_commit();
        notify_all(&mut uncommitted, committed.map(drop).map_err(HttpError::from));
    }
}

fn run_in_savepoint(connection: &Connection, work: Work) -> HttpResult<()> {
    if connection.is_autocommit() {
        connection.run("BEGIN IMMEDIATE", [])?;
    }
    connection.run("SAVEPOINT job", [])?;
    let outcome = catch_unwind(AssertUnwindSafe(|| work(connection)));
    let outcome = outcome.unwrap_or_else(|_| Err(HttpError::internal()));
    let closed = match outcome {
        Ok(()) => connection.run("RELEASE job", []).map(drop),
        Err(_) => connection.execute_batch("ROLLBACK TO job; RELEASE job"),
    };
    outcome.and(closed.inspect_err(|_| roll_back(connection)).map_err(HttpError::from))
}

fn roll_back(connection: &Connection) {
    if !connection.is_autocommit()
        && let Err(error) = connection.run("ROLLBACK", [])
    {
        tracing::error!(cause = cause_of(&error), "a transaction cannot be rolled back");
    }
}
