//! The errors of the database.

use axum::http::StatusCode;
use estiba_rules::msg;
use rusqlite::{Error, ErrorCode, ffi};

use crate::error::HttpError;

pub type DbResult<T> = Result<T, Error>;

/// A failure that does not come from SQLite itself.
pub fn other_error(cause: impl ToString) -> Error {
    Error::SqliteFailure(ffi::Error::new(ffi::SQLITE_ERROR), Some(cause.to_string()))
}

/// The words for the owner, in the log or on the terminal. A visitor never sees them.
pub fn cause_of(error: &Error) -> String {
    match error.sqlite_error_code() {
        Some(ErrorCode::DiskFull) => {
            "the disk is full, or the database has reached its largest size".to_owned()
        }
        _ => error.to_string(),
    }
}

impl From<Error> for HttpError {
    fn from(error: Error) -> Self {
        tracing::error!(cause = cause_of(&error), "the store failed");
        match error.sqlite_error_code() {
            Some(ErrorCode::DiskFull) => {
                Self::new(StatusCode::INSUFFICIENT_STORAGE, msg!("disk-full"))
            }
            _ => Self::internal(),
        }
    }
}
