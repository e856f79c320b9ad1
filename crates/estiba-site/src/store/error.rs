//! Why the database failed.

use std::{fmt, io};

use axum::http::StatusCode;
use estiba_rules::msg;
use rusqlite::ErrorCode;

use crate::refusal::Refusal;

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
