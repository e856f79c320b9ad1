//! The site's SQLite database: one thread that writes, and a few connections that read.

mod backup;
pub mod catalogue;
pub mod copies;
pub mod erasure;
mod error;
mod open;
mod page;
pub mod players;
mod queries;
mod recent;
mod restore;
pub mod review;
pub mod scores;
pub mod sets;
mod writer;

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::Path;
use std::sync::{Arc, Mutex, PoisonError};

use estiba_rules::Message;
use rusqlite::Connection;

pub use backup::backup;
pub use error::{StoreError, Stored};
pub use open::database_in;
pub use page::Page;
pub use queries::Queries;
pub use restore::{Restored, restore};

use crate::lane::Lane;
use crate::limits;
use crate::refusal::{Answer, Refusal};
use recent::{Found, Recent, Search};
use writer::Writer;

const READERS: usize = 4;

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
