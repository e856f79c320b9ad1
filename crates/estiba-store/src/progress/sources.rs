//! The files that the player has opened, and the level last played in each.

use estiba_formats::ReadOptions;
use estiba_formats::progress::RememberedPath;
use rusqlite::{Connection, params};

use super::{Statements, Store, StoreResult};

impl Store {
    /// Paths, each with how the player asked for it to be read, oldest first.
    pub fn sources(&self) -> StoreResult<Vec<(String, ReadOptions)>> {
        let with_options = |RememberedPath { path, encoding, symbols }| {
            (path, ReadOptions { encoding, symbols: symbols.parse().unwrap_or_default() })
        };
        Ok(self.read(load_all)?.into_iter().map(with_options).collect())
    }

    /// The level last opened in each set, the last set played first.
    pub fn bookmarks(&self) -> StoreResult<Vec<(String, usize)>> {
        self.read(load_bookmarks)
    }
}

pub(super) fn load_all(connection: &Connection) -> rusqlite::Result<Vec<RememberedPath>> {
    connection.all("SELECT path, encoding, symbols FROM sources ORDER BY rowid", [], |row| {
        let (path, encoding, symbols) = row.try_into()?;
        Ok(RememberedPath { path, encoding, symbols })
    })
}

pub(super) fn save(connection: &Connection, source: &RememberedPath) -> rusqlite::Result<()> {
    let sql = "INSERT INTO sources VALUES (?1, ?2, ?3)
               ON CONFLICT DO UPDATE SET encoding = ?2, symbols = ?3";
    connection.execute(sql, params![source.path, source.encoding, source.symbols]).map(drop)
}

pub(super) fn load_bookmarks(connection: &Connection) -> rusqlite::Result<Vec<(String, usize)>> {
    let sql = "SELECT file, number FROM bookmarks ORDER BY turn DESC";
    connection.all(sql, [], |row| Ok((row.get(0)?, row.get::<_, i64>(1)? as usize)))
}

pub(super) fn set_bookmark(
    connection: &Connection,
    file: &str,
    number: usize,
) -> rusqlite::Result<()> {
    let sql = "REPLACE INTO bookmarks SELECT ?, ?, coalesce(max(turn), 0) + 1 FROM bookmarks";
    connection.execute(sql, params![file, number as i64]).map(drop)
}
