//! The connections to the database: one thread that writes, and a few connections that read.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::Path;
use std::sync::Arc;

use estiba_rules::{Message, msg};
use parking_lot::Mutex;
use rusqlite::Connection;

use super::catalogue::{self, Search};
use super::search_cache::{SearchCache, SearchResults};
use super::writer::Writer;
use super::{DbResult, open};
use crate::blocking_pool::BlockingPool;
use crate::error::{HttpError, HttpResult};
use crate::limits;

const READERS: usize = 4;

pub struct Database {
    idle_readers: Arc<Mutex<Vec<Connection>>>,
    read_pool: BlockingPool,
    search_cache: Arc<SearchCache>,
    // This is the last field so that it closes last, which folds the write-ahead log into the
    // database.
    writer: Writer,
}

impl Database {
    /// `prepare` runs before any other job, in one transaction with the migrations.
    pub fn open<T>(
        folder: &Path,
        max_database_bytes: Option<u64>,
        prepare: impl FnOnce(&Connection) -> DbResult<T>,
    ) -> Result<(Self, T), Message> {
        let (connection, prepared) = open::for_writing(folder, max_database_bytes, prepare)?;
        let readers: Result<_, _> = (0..READERS).map(|_| open::for_reading(folder)).collect();
        let db = Self {
            idle_readers: Arc::new(Mutex::new(readers?)),
            read_pool: BlockingPool::new(READERS, limits::CONNECTIONS),
            search_cache: Arc::new(SearchCache::new()),
            writer: Writer::start(connection),
        };
        Ok((db, prepared))
    }

    /// All the queries of a job see the same state.
    pub async fn read<T: Send + 'static>(
        &self,
        job: impl FnOnce(&Connection) -> HttpResult<T> + Send + 'static,
    ) -> HttpResult<T> {
        let idle = Arc::clone(&self.idle_readers);
        let work = move || {
            let mut reader = idle.lock().pop().ok_or_else(HttpError::busy)?;
            let run = || job(&*reader.transaction()?);
            // A panic must not take one of the few connections with it.
            let answer = catch_unwind(AssertUnwindSafe(run));
            idle.lock().push(reader);
            answer.unwrap_or_else(|_| Err(HttpError::internal()))
        };
        self.read_pool.run(work).await
    }

    /// Returns once the change is on disk. A job that is refused or fails changes nothing.
    pub async fn write<T: Send + 'static>(
        &self,
        job: impl FnOnce(&Connection) -> HttpResult<T> + Send + 'static,
    ) -> HttpResult<T> {
        self.writer.run(job, || {}).await
    }

    /// As [`write`](Self::write), for a job that may change the catalogue.
    pub async fn write_sets<T: Send + 'static>(
        &self,
        job: impl FnOnce(&Connection) -> HttpResult<T> + Send + 'static,
    ) -> HttpResult<T> {
        let search_cache = Arc::clone(&self.search_cache);
        self.writer.run(job, move || search_cache.clear()).await
    }

    pub async fn search(&self, search: Search) -> HttpResult<SearchResults> {
        if search.q.chars().count() > limits::LINE_CHARS {
            return Err(HttpError::invalid(msg!("limit.search", limit = limits::LINE_CHARS)));
        }
        let wanted = search.clone();
        let query = self.read(move |db| Ok(catalogue::search(db, &wanted)?));
        self.search_cache.get_or_insert(search, query).await
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::database::Statements;

    #[tokio::test]
    async fn reading_goes_on_after_jobs_have_panicked() {
        let folder = tempfile::tempdir().unwrap();
        let (db, ()) = Database::open(folder.path(), None, |_| Ok(())).unwrap();
        for _ in 0..READERS {
            assert_eq!(db.read::<()>(|_| panic!("on purpose")).await.unwrap_err().status, 500);
        }
        let count =
            |db: &Connection| Ok(db.one("SELECT count(*) FROM sets", [], |row| row.get(0))?);
        assert_eq!(db.read(count).await.unwrap(), Some(0_i64));
    }
}
