//! Putting a backup in the place of a site's database.

use std::path::{Path, PathBuf};
use std::time::Duration;
use std::{fs, io};

use estiba_rules::{Message, msg};
use rusqlite::config::DbConfig;
use rusqlite::{Connection, ErrorCode};

use super::{backup, database_path, open};

pub struct Restored {
    pub sets: i64,
    /// The folder that has the old files, if there were any.
    pub set_aside: Option<PathBuf>,
}

/// Nothing in the folder changes unless the backup is whole and no site is running there.
pub fn restore(file: &Path, folder: &Path) -> Result<Restored, Message> {
    let database = database_path(folder);
    let unwritable = |cause: io::Error| msg!("unwritable", path = folder.display(), cause = cause);
    let source = open::backup_to_read(file)?;
    let _lock = lock(&database)?;
    fs::create_dir_all(folder).map_err(unwritable)?;
    let copy =
        tempfile::Builder::new().prefix(".restoring-").tempfile_in(folder).map_err(unwritable)?;
    let sets = backup::copy(&source, copy.path())?;
    copy.as_file().sync_all().map_err(unwritable)?;
    give_to_owner_of(folder, copy.path()).map_err(unwritable)?;
    // Windows moves no file that is open.
    #[cfg(windows)]
    drop(_lock);
    let set_aside = move_aside(folder).map_err(unwritable)?;
    copy.persist(&database).map_err(|failure| unwritable(failure.error))?;
    let _ = fs::File::open(folder).and_then(|folder| folder.sync_all());
    Ok(Restored { sets, set_aside })
}

/// Fails if a site is running, since every release holds a shared lock on its database. Any other
/// failure means a damaged database, which no site can be using.
fn lock(database: &Path) -> Result<Option<Connection>, Message> {
    let exclusive = || {
        let connection = Connection::open(database)?;
        // The old log may belong to another database, and must not be folded into this one.
        connection.set_db_config(DbConfig::SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, true)?;
        connection.busy_timeout(Duration::ZERO)?;
        connection.execute_batch("PRAGMA locking_mode = EXCLUSIVE; BEGIN EXCLUSIVE; ROLLBACK")?;
        Ok::<_, rusqlite::Error>(connection)
    };
    match database.exists().then(exclusive) {
        Some(Err(error)) if error.sqlite_error_code() == Some(ErrorCode::DatabaseBusy) => {
            Err(msg!("site.running", path = database.display()))
        }
        outcome => Ok(outcome.and_then(Result::ok)),
    }
}

/// The write-ahead log is moved first, so that it is never left beside another database.
fn move_aside(folder: &Path) -> io::Result<Option<PathBuf>> {
    let files = estiba_sqlite::files_of(&database_path(folder));
    let files = Vec::from_iter(files.into_iter().rev().filter(|file| file.exists()));
    let mut names = (1..).map(|number| folder.join(format!("replaced-{number}")));
    let Some(aside) = names.find(|name| !name.exists()).filter(|_| !files.is_empty()) else {
        return Ok(None);
    };
    fs::create_dir(&aside)?;
    give_to_owner_of(folder, &aside)?;
    for file in files {
        fs::rename(&file, aside.join(file.file_name().unwrap_or_default()))?;
    }
    Ok(Some(aside))
}

/// A restore is often run by root, for a site that runs as someone else.
#[cfg(unix)]
fn give_to_owner_of(folder: &Path, file: &Path) -> io::Result<()> {
    use std::os::unix::fs::{MetadataExt, chown};
    let owner = fs::metadata(folder)?;
    if fs::metadata(file)?.uid() == owner.uid() {
        return Ok(());
    }
    chown(file, Some(owner.uid()), Some(owner.gid()))
}

#[cfg(not(unix))]
fn give_to_owner_of(_: &Path, _: &Path) -> io::Result<()> {
    Ok(())
}
