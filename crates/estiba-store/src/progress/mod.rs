//! The progress store: an SQLite database of the player's progress, keyed by level id.

mod backup;
mod files;
mod high_scores;
mod levels;
mod migrations;
mod open;
mod sources;
mod updates;

use std::cell::RefCell;
use std::path::PathBuf;

use estiba_rules::{Message, msg};
use estiba_sqlite::Checkpointer;
use rusqlite::{Connection, ErrorCode, Transaction, TransactionBehavior};

pub use levels::BestWin;

pub struct Store {
    // First, so that the connection closes last.
    checkpointer: RefCell<Checkpointer>,
    connection: Connection,
    path: PathBuf,
}

#[derive(Debug)]
pub enum StoreError {
    NoHome,
    /// A later release wrote it.
    Newer {
        path: PathBuf,
        version: i64,
    },
    Damaged {
        path: PathBuf,
        cause: String,
    },
    Unwritable {
        path: PathBuf,
        cause: String,
    },
}

pub type StoreResult<T> = Result<T, StoreError>;

/// What a write must survive.
#[derive(Clone, Copy)]
enum Durability {
    /// Such a write does not wait for the disk.
    ProcessCrash,
    PowerCut,
}

impl From<StoreError> for Message {
    fn from(error: StoreError) -> Self {
        error.message()
    }
}

impl StoreError {
    pub fn message(&self) -> Message {
        match self {
            Self::NoHome => msg!("no-home"),
            Self::Newer { path, version } => {
                msg!("store.newer", path = path.display(), version = version)
            }
            Self::Damaged { path, cause } => {
                msg!("store.damaged", path = path.display(), cause = cause)
            }
            Self::Unwritable { path, cause } => {
                msg!("store.unwritable", path = path.display(), cause = cause)
            }
        }
    }

    fn of(path: &std::path::Path, error: &rusqlite::Error) -> Self {
        use ErrorCode::*;
        let (path, cause) = (path.to_owned(), error.to_string());
        match error.sqlite_error_code() {
            Some(
                CannotOpen | ReadOnly | PermissionDenied | DiskFull | DatabaseBusy | DatabaseLocked
                | SystemIoFailure,
            ) => Self::Unwritable { path, cause },
            _ => Self::Damaged { path, cause },
        }
    }
}

impl Store {
    fn read<T>(&self, query: impl FnOnce(&Connection) -> rusqlite::Result<T>) -> StoreResult<T> {
        query(&self.connection).map_err(|error| StoreError::of(&self.path, &error))
    }

    /// Makes changes all together or not at all. The lock is taken first, so that what they read
    /// cannot be changed by another player before they write.
    fn write<T>(
        &self,
        durability: Durability,
        change: impl FnOnce(&Connection) -> rusqlite::Result<T>,
    ) -> StoreResult<T> {
        self.read(|connection| {
            connection.execute_batch(match durability {
                Durability::ProcessCrash => "PRAGMA synchronous = NORMAL",
                Durability::PowerCut => "PRAGMA synchronous = FULL",
            })?;
            let transaction =
                Transaction::new_unchecked(connection, TransactionBehavior::Immediate)?;
            let result = change(&transaction)?;
            transaction.commit()?;
            self.checkpointer.borrow_mut().after_commit(connection);
            Ok(result)
        })
    }
}

fn all_rows<T>(
    connection: &Connection,
    sql: &str,
    parameters: impl rusqlite::Params,
    of_row: impl FnMut(&rusqlite::Row) -> rusqlite::Result<T>,
) -> rusqlite::Result<Vec<T>> {
    connection.prepare_cached(sql)?.query_map(parameters, of_row)?.collect()
}
