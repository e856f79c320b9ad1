//! A consistent copy of the database, taken while the site runs.

use std::path::Path;

use estiba_rules::{Message, msg};
use rusqlite::Connection;

use super::{DbResult, Statements, cause_of, database_path, open, other_error};

/// Fills the empty file `output`, and returns how many sets it holds.
pub fn backup(folder: &Path, output: &Path) -> Result<i64, Message> {
    if !database_path(folder).is_file() {
        return Err(msg!("site.store-missing", path = folder.display()));
    }
    copy(&open::for_reading(folder)?, output)
}

pub(super) fn copy(database: &Connection, output: &Path) -> Result<i64, Message> {
    let copy = || -> DbResult<i64> {
        let name = output.to_str().ok_or_else(|| other_error("not UTF-8"))?;
        database.run("VACUUM INTO ?1", [name])?;
        Connection::open(name)?.query_row("SELECT count(*) FROM sets", [], |row| row.get(0))
    };
    copy().map_err(|error| msg!("unwritable", path = output.display(), cause = cause_of(&error)))
}
