//! Opening the database, and bringing it up to this release's version.

use std::path::{Path, PathBuf};
use std::{fs, io};

use estiba_rules::{Message, msg};
use estiba_sqlite::Checkpointer;
use rusqlite::config::DbConfig;
use rusqlite::{Connection, OpenFlags, TransactionBehavior};

use super::migrations::SCHEMA;
use super::{DbResult, cause_of, erasure, other_error};

const CACHED_STATEMENTS: usize = 64;

pub fn database_path(folder: &Path) -> PathBuf {
    folder.join("site.sqlite")
}

fn unusable(database: &Path, error: rusqlite::Error) -> Message {
    msg!("site.store-unusable", path = database.display(), cause = cause_of(&error))
}

pub fn for_writing<T>(
    folder: &Path,
    max_database_bytes: Option<u64>,
    prepare: impl FnOnce(&Connection) -> DbResult<T>,
) -> Result<(Connection, T), Message> {
    let path = &database_path(folder);
    create_privately(folder).map_err(|error| unusable(path, other_error(error)))?;
    let mut connection = connect(path, OpenFlags::default())?;
    let prepared = migrate(&mut connection, max_database_bytes, prepare);
    Ok((connection, prepared.map_err(|error| unusable(path, error))?))
}

/// The database holds addresses and solutions. SQLite gives its other files the same permissions.
fn create_privately(folder: &Path) -> io::Result<()> {
    fs::create_dir_all(folder)?;
    let mut options = fs::OpenOptions::new();
    #[cfg(unix)]
    std::os::unix::fs::OpenOptionsExt::mode(&mut options, 0o600);
    options.append(true).create(true).open(database_path(folder)).map(drop)
}

pub fn for_reading(folder: &Path) -> Result<Connection, Message> {
    let flags = OpenFlags::SQLITE_OPEN_READ_ONLY | OpenFlags::SQLITE_OPEN_NO_MUTEX;
    connect(&database_path(folder), flags)
}

/// Refuses a file that is empty or damaged, too.
pub fn backup_to_read(file: &Path) -> Result<Connection, Message> {
    let connection = connect(file, OpenFlags::SQLITE_OPEN_READ_ONLY)?;
    let health = connection.query_row("PRAGMA quick_check(1)", [], |row| row.get::<_, String>(0));
    match health.map_err(|error| unusable(file, error))? {
        _ if pragma(&connection, "user_version") == Ok(0) => {
            Err(msg!("site.store-foreign", path = file.display()))
        }
        health if health == "ok" => Ok(connection),
        damage => Err(unusable(file, other_error(damage))),
    }
}

/// Refuses, before anything is written, a file that is another program's or a later release's.
fn connect(path: &Path, flags: OpenFlags) -> Result<Connection, Message> {
    let failed = |error| unusable(path, error);
    let connection = Connection::open_with_flags(path, flags).map_err(failed)?;
    connection.set_prepared_statement_cache_capacity(CACHED_STATEMENTS);
    // Otherwise SQLite compiles a cached statement again whenever its limit or its range is bound.
    connection.set_db_config(DbConfig::SQLITE_DBCONFIG_ENABLE_QPSG, true).map_err(failed)?;
    let pragma = |name| pragma(&connection, name).map_err(failed);
    if pragma("schema_version")? > 0 && pragma("application_id")? != SCHEMA.application_id {
        return Err(msg!("site.store-foreign", path = path.display()));
    }
    let version = pragma("user_version")?;
    if version > SCHEMA.latest_version() {
        return Err(msg!("site.store-newer", path = path.display(), version = version));
    }
    Ok(connection)
}

fn pragma(connection: &Connection, name: &str) -> rusqlite::Result<i64> {
    connection.pragma_query_value(None, name, |row| row.get(0))
}

fn migrate<T>(
    connection: &mut Connection,
    max_database_bytes: Option<u64>,
    prepare: impl FnOnce(&Connection) -> DbResult<T>,
) -> DbResult<T> {
    estiba_sqlite::enable_full_fsync(connection)?;
    // FULL waits for the disk at each commit, which is what an acknowledgement promises.
    connection.execute_batch(
        "PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; PRAGMA foreign_keys = ON;
         PRAGMA journal_size_limit = 16777216; PRAGMA secure_delete = ON;",
    )?;
    let transaction = connection.transaction_with_behavior(TransactionBehavior::Immediate)?;
    SCHEMA.migrate(&transaction)?;
    erasure::erase_leftovers(&transaction)?;
    let prepared = prepare(&transaction)?;
    transaction.commit()?;
    erasure::finish_if_due(connection)?;
    Checkpointer::disable_automatic(connection)?;
    if let Some(bytes) = max_database_bytes {
        let pages = i64::try_from(bytes).unwrap_or(i64::MAX) / pragma(connection, "page_size")?;
        connection.pragma_update(None, "max_page_count", pages)?;
    }
    Ok(prepared)
}
