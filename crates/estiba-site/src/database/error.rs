//! The errors of the database.

use std::{fmt, io};

use axum::http::StatusCode;
use estiba_rules::msg;
use rusqlite::ErrorCode;

use crate::error::HttpError;

#[derive(Clone, Debug)]
pub enum DbError {
    Full,
    Other(String),
}

pub type DbResult<T> = Result<T, DbError>;

impl From<rusqlite::Error> for DbError {
    fn from(error: rusqlite::Error) -> Self {
        match error.sqlite_error_code() {
            Some(ErrorCode::DiskFull) => Self::Full,
            _ => Self::Other(error.to_string()),
        }
    }
}

impl From<io::Error> for DbError {
    fn from(error: io::Error) -> Self {
        Self::Other(error.to_string())
    }
}

/// The cause is for the owner's log, and not for the visitor.
impl From<DbError> for HttpError {
    fn from(error: DbError) -> Self {
        tracing::error!(cause = %error, "the store failed");
        match error {
            DbError::Full => Self::new(StatusCode::INSUFFICIENT_STORAGE, msg!("disk-full")),
            DbError::Other(_) => Self::internal(),
        }
    }
}

impl fmt::Display for DbError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Full => "the disk is full, or the database has reached its largest size",
            Self::Other(cause) => cause,
        })
    }
}
