//! A consistent copy of the database, taken while the site runs.

use std::path::Path;

use estiba_rules::{Message, msg};

use super::{DbError, DbResult, Statements, database_path, open};

/// Fills the empty file `output`, and returns how many sets it holds.
pub fn backup(folder: &Path, output: &Path) -> Result<i64, Message> {
    if !database_path(folder).is_file() {
        return Err(msg!("site.store-missing", path = folder.display()));
    }
    copy(&open::for_reading(folder)?, output)
}

pub(super) fn copy(database: &rusqlite::Connection, output: &Path) -> Result<i64, Message> {
    let copy = || -> DbResult<i64> {
        let name = output.to_str().ok_or(DbError::Other("not UTF-8".to_owned()))?;
        database.run("VACUUM INTO ?1", [name])?;
        let count = "SELECT count(*) FROM sets";
        let sets = rusqlite::Connection::open(name)?.one(count, [], |row| row.get(0))?;
        Ok(sets.unwrap_or(0))
    };
    copy().map_err(|cause| msg!("unwritable", path = output.display(), cause = cause))
}
