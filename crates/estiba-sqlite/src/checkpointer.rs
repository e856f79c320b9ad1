//! Checkpoints, which move SQLite's write-ahead log into its database, run off the thread that
//! writes.

use std::thread::{self, JoinHandle};

use rusqlite::{Connection, OpenFlags};

/// The length of the log, about 8 MB, at which a checkpoint is due.
const DUE_PAGES: i64 = 2_000;

/// With automatic checkpoints, an occasional commit waits until megabytes are on disk. Here another
/// thread copies most of the log, and the writer copies only what it has added meanwhile.
///
/// Drop it before the writer's connection, which removes the log only if it closes last.
#[derive(Default)]
pub struct Checkpointer {
    copying: Option<JoinHandle<()>>,
}

impl Checkpointer {
    /// Turns SQLite's own checkpoints off, so [`after_commit`](Self::after_commit) must be called.
    pub fn disable_automatic(writer: &Connection) -> rusqlite::Result<()> {
        writer.pragma_update(None, "wal_autocheckpoint", 0)
    }

    /// A checkpoint that fails loses nothing, and is tried again after a later commit.
    pub fn after_commit(&mut self, writer: &Connection) {
        if self.copying.as_ref().is_some_and(|thread| !thread.is_finished()) {
            return;
        }
        let is_bulk_copied = self.copying.take().is_some();
        if checkpoint(writer, "NOOP") < DUE_PAGES {
            return;
        }
        if !is_bulk_copied {
            self.copying = writer.path().and_then(|path| start_copying(path.to_owned()));
        }
        // The log starts again only once all of it is copied, which a busy writer never allows.
        if self.copying.is_none() {
            checkpoint(writer, "PASSIVE");
        }
    }
}

impl Drop for Checkpointer {
    fn drop(&mut self) {
        drop(self.copying.take().map(JoinHandle::join));
    }
}

fn start_copying(path: String) -> Option<JoinHandle<()>> {
    let copy = move || {
        if let Ok(own) = Connection::open_with_flags(path, OpenFlags::SQLITE_OPEN_READ_WRITE)
            && crate::enable_full_fsync(&own).is_ok()
        {
            checkpoint(&own, "PASSIVE");
            // The second pass copies what was written during the first.
            checkpoint(&own, "PASSIVE");
        }
    };
    thread::Builder::new().spawn(copy).ok()
}

/// Returns the pages in the log. `NOOP` only counts them, and `PASSIVE` waits for nobody.
fn checkpoint(connection: &Connection, mode: &str) -> i64 {
    let sql = format!("PRAGMA wal_checkpoint({mode})");
    connection.query_row(&sql, [], |row| row.get(1)).unwrap_or(0)
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Commits a row of a little over `pages` pages, and returns the pages of the database file.
    fn add(writer: &Connection, pages: i64) -> i64 {
        writer.execute("INSERT INTO rows VALUES (zeroblob(?1 * 4096))", [pages]).unwrap();
        std::fs::metadata(writer.path().unwrap()).unwrap().len() as i64 / 4096
    }

    fn wait_for(checkpointer: &Checkpointer) {
        while !checkpointer.copying.as_ref().unwrap().is_finished() {
            thread::yield_now();
        }
    }

    #[test]
    fn a_thread_copies_a_long_log_and_the_writer_what_that_had_to_leave() {
        let folder = tempfile::tempdir().unwrap();
        let open = || Connection::open(folder.path().join("database")).unwrap();
        let (writer, reader, mut checkpointer) = (open(), open(), Checkpointer::default());
        writer.execute_batch("PRAGMA journal_mode = WAL; CREATE TABLE rows (bytes)").unwrap();
        Checkpointer::disable_automatic(&writer).unwrap();

        add(&writer, DUE_PAGES / 2);
        checkpointer.after_commit(&writer);
        assert!(checkpointer.copying.is_none());
        assert_eq!(add(&writer, DUE_PAGES / 2), 1);
        checkpointer.after_commit(&writer);
        wait_for(&checkpointer);
        assert!(add(&writer, 0) > DUE_PAGES);
        assert!(checkpoint(&writer, "NOOP") < 10);
        checkpointer.after_commit(&writer);

        // Nothing that is newer than a reader's view can be copied.
        reader.execute_batch("BEGIN; SELECT count(*) FROM rows").unwrap();
        add(&writer, DUE_PAGES);
        checkpointer.after_commit(&writer);
        wait_for(&checkpointer);
        reader.execute_batch("COMMIT").unwrap();
        assert!(add(&writer, 0) < 2 * DUE_PAGES);
        checkpointer.after_commit(&writer);
        assert!(add(&writer, 0) > 2 * DUE_PAGES);
        assert!(checkpoint(&writer, "NOOP") < 10);
    }
}
