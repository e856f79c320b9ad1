//! SQLite code that the player's progress store and the site's database share.

mod checkpointer;
mod schema;
mod statements;

use std::path::{Path, PathBuf};

pub use checkpointer::Checkpointer;
pub use schema::{Schema, version};
pub use statements::Statements;

/// On macOS, `fsync` returns while the data is still in the drive's cache. Elsewhere this does nothing.
pub fn enable_full_fsync(connection: &rusqlite::Connection) -> rusqlite::Result<()> {
    connection.execute_batch("PRAGMA fullfsync = ON; PRAGMA checkpoint_fullfsync = ON")
}

/// A database, and the files that SQLite keeps beside it while it is open.
pub fn files_of(database: &Path) -> [PathBuf; 3] {
    ["", "-wal", "-shm"].map(|ending| {
        let mut name = database.as_os_str().to_owned();
        name.push(ending);
        name.into()
    })
}
