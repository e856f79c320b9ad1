//! The site's SQLite database: one thread that writes, and a few connections that read.

mod backup;
pub mod catalogue;
pub mod copies;
mod open;
pub mod players;
mod recent;
pub mod review;
pub mod scores;
pub mod sets;
mod writer;

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, PoisonError};
use std::{fmt, io};

use axum::http::StatusCode;
use estiba_rules::{Message, msg};
use rusqlite::{Connection, ErrorCode, OptionalExtension, Params, Row};

pub use backup::backup;

use crate::lane::Lane;
use crate::limits;
use crate::refusal::{Answer, Refusal};
use recent::{Found, Recent, Search};
use writer::Writer;

const READERS: usize = 4;

pub fn database_in(folder: &Path) -> PathBuf {
    folder.join("site.sqlite")
}

#[derive(Clone, Debug)]
pub enum StoreError {
    Full,
    Other(String),
}

pub type Stored<T> = Result<T, StoreError>;

impl From<rusqlite::Error> for StoreError {
    fn from(error: rusqlite::Error) -> Self {
        match error.sqlite_error_code() {
            Some(ErrorCode::DiskFull) => Self::Full,
            _ => Self::Other(error.to_string()),
        }
    }
}

impl From<io::Error> for StoreError {
    fn from(error: io::Error) -> Self {
        Self::Other(error.to_string())
    }
}

/// The cause is for the owner's log, and not for the visitor.
impl From<StoreError> for Refusal {
    fn from(error: StoreError) -> Self {
        tracing::error!(cause = %error, "the store failed");
        match error {
            StoreError::Full => Self::new(StatusCode::INSUFFICIENT_STORAGE, msg!("disk-full")),
            StoreError::Other(_) => Self::internal(),
        }
    }
}

impl fmt::Display for StoreError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Full => "the disk is full, or the database has reached its largest size",
            Self::Other(cause) => cause,
        })
    }
}

pub struct Store {
    idle_readers: Arc<Mutex<Vec<Connection>>>,
    reading: Lane,
    recent: Arc<Recent>,
    // Last, so that it closes last, and folds the log into the database.
    writer: Writer,
}

impl Store {
    /// `prepare` runs before any other job, in one transaction with the migrations.
    pub fn open<T>(
        folder: &Path,
        most_bytes: Option<u64>,
        prepare: impl FnOnce(&Connection) -> Stored<T>,
    ) -> Result<(Self, T), Message> {
        let (connection, prepared) = open::for_writing(folder, most_bytes, prepare)?;
        let readers: Result<_, _> = (0..READERS).map(|_| open::for_reading(folder)).collect();
        let store = Self {
            idle_readers: Arc::new(Mutex::new(readers?)),
            reading: Lane::new(READERS, limits::CONNECTIONS),
            recent: Arc::new(Recent::new()),
            writer: Writer::start(connection),
        };
        Ok((store, prepared))
    }

    /// All the queries of a job see the same state.
    pub async fn read<T: Send + 'static>(
        &self,
        job: impl FnOnce(&Connection) -> Answer<T> + Send + 'static,
    ) -> Answer<T> {
        let idle = Arc::clone(&self.idle_readers);
        let work = move || {
            let lock = || idle.lock().unwrap_or_else(PoisonError::into_inner);
            let mut reader = lock().pop().ok_or_else(Refusal::busy)?;
            let snapshot = reader.transaction().map_err(StoreError::from);
            let run = || snapshot.map_err(Into::into).and_then(|snapshot| job(&snapshot));
            // A panic must not take one of the few connections with it.
            let answer = catch_unwind(AssertUnwindSafe(run));
            lock().push(reader);
            answer.unwrap_or_else(|_| Err(Refusal::internal()))
        };
        self.reading.run(work).await
    }

    /// Returns once the change is on disk. A job that is refused or fails changes nothing.
    pub async fn write<T: Send + 'static>(
        &self,
        job: impl FnOnce(&Connection) -> Answer<T> + Send + 'static,
    ) -> Answer<T> {
        self.writer.run(job, || {}).await
    }

    /// As [`write`](Self::write), for a job that may change the catalogue.
    pub async fn write_sets<T: Send + 'static>(
        &self,
        job: impl FnOnce(&Connection) -> Answer<T> + Send + 'static,
    ) -> Answer<T> {
        let recent = Arc::clone(&self.recent);
        self.writer.run(job, move || recent.forget()).await
    }

    pub async fn search(&self, search: Search) -> Answer<Found> {
        let edition = match self.recent.get(&search) {
            Ok(found) => return Ok(found),
            Err(edition) => edition,
        };
        let (words, is_world, after) = search.clone();
        let found = self.read(move |db| Ok(catalogue::search(db, &words, is_world, after)?));
        let found = Arc::new(found.await?);
        self.recent.keep(search, Arc::clone(&found), edition);
        Ok(found)
    }
}

/// Statements that are prepared once for each connection.
pub trait Queries {
    fn run(&self, sql: &str, values: impl Params) -> Stored<usize>;
    fn one<T>(&self, sql: &str, values: impl Params, read: ReadRow<T>) -> Stored<Option<T>>;
    fn all<T>(&self, sql: &str, values: impl Params, read: ReadRow<T>) -> Stored<Vec<T>>;
}

type ReadRow<T> = fn(&Row) -> rusqlite::Result<T>;

impl Queries for Connection {
    fn run(&self, sql: &str, values: impl Params) -> Stored<usize> {
        Ok(self.prepare_cached(sql)?.execute(values)?)
    }

    fn one<T>(&self, sql: &str, values: impl Params, read: ReadRow<T>) -> Stored<Option<T>> {
        Ok(self.prepare_cached(sql)?.query_row(values, read).optional()?)
    }

    fn all<T>(&self, sql: &str, values: impl Params, read: ReadRow<T>) -> Stored<Vec<T>> {
        Ok(self.prepare_cached(sql)?.query_map(values, read)?.collect::<Result<_, _>>()?)
    }
}

/// Part of a list.
pub struct Page<T> {
    pub items: Vec<T>,
    /// What to ask for as `after` to get the next part.
    pub next: Option<i64>,
}

/// A query asks for one row more than a page holds, to learn whether another follows.
const PAGE_AND_ONE: i64 = limits::PAGE as i64 + 1;

impl<T> Page<T> {
    fn of(mut items: Vec<T>, position: impl Fn(&T) -> i64) -> Self {
        let has_more = items.len() > limits::PAGE;
        items.truncate(limits::PAGE);
        Self { next: items.last().filter(|_| has_more).map(position), items }
    }

    /// Pairs each item with something that is looked up for it.
    pub fn with<U>(self, look_up: impl Fn(&T) -> Stored<U>) -> Stored<Page<(T, U)>> {
        let items = self.items.into_iter().map(|item| look_up(&item).map(|found| (item, found)));
        Ok(Page { items: items.collect::<Stored<_>>()?, next: self.next })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[tokio::test]
    async fn reading_goes_on_after_jobs_have_panicked() {
        let folder = tempfile::tempdir().unwrap();
        let (store, ()) = Store::open(folder.path(), None, |_| Ok(())).unwrap();
        for _ in 0..READERS {
            assert_eq!(store.read::<()>(|_| panic!("on purpose")).await.unwrap_err().status, 500);
        }
        let count =
            |db: &Connection| Ok(db.one("SELECT count(*) FROM sets", [], |row| row.get(0))?);
        assert_eq!(store.read(count).await.unwrap(), Some(0_i64));
    }
}
