//! A consistent copy of the database, taken while the site runs.

use std::path::Path;

use estiba_rules::{Message, msg};

use super::{Queries, StoreError, Stored, database_in, open};

/// Writes `output` whole or not at all, and returns how many sets it holds.
pub fn backup(folder: &Path, output: &Path) -> Result<i64, Message> {
    if !database_in(folder).is_file() {
        return Err(msg!("site.store-missing", path = folder.display()));
    }
    let database = open::for_reading(folder)?;
    let copy = || -> Stored<i64> {
        let beside = output.parent().filter(|parent| !parent.as_os_str().is_empty());
        let mut builder = tempfile::Builder::new();
        let draft = builder.prefix(".estiba-").tempfile_in(beside.unwrap_or(Path::new(".")))?;
        let name = draft.path().to_str().ok_or(StoreError::Other("not UTF-8".to_owned()))?;
        database.run("VACUUM INTO ?1", [name])?;
        let count = "SELECT count(*) FROM sets";
        let sets = rusqlite::Connection::open(name)?.one(count, [], |row| row.get(0))?;
        draft.as_file().sync_all()?;
        draft.persist(output).map_err(|failure| failure.error)?;
        Ok(sets.unwrap_or(0))
    };
    copy().map_err(|cause| msg!("unwritable", path = output.display(), cause = cause))
}
