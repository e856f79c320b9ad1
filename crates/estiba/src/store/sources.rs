//! The files that the player has opened, and the place in each.

use estiba_formats::ReadOptions;
use rusqlite::params;

use super::{Store, StoreResult, all_rows};

impl Store {
    /// Paths, each with how the player asked for it to be read, oldest first.
    pub fn sources(&self) -> StoreResult<Vec<(String, ReadOptions)>> {
        self.read(|c| {
            all_rows(c, "SELECT path, encoding, symbols FROM sources ORDER BY rowid", [], |row| {
                let (path, encoding, symbols): (_, _, String) = row.try_into()?;
                Ok((path, ReadOptions { encoding, symbols: symbols.parse().unwrap_or_default() }))
            })
        })
    }

    pub fn remember(&self, path: &str, options: &ReadOptions) -> StoreResult<()> {
        let sql = "INSERT INTO sources VALUES (?1, ?2, ?3) ON CONFLICT DO UPDATE SET encoding = ?2, symbols = ?3";
        let values = params![path, options.encoding, options.symbols.to_string()];
        self.write(|connection| connection.execute(sql, values).map(drop))
    }

    pub fn forget(&self, path: &str) -> StoreResult<()> {
        self.write(|connection| {
            connection.execute("DELETE FROM sources WHERE path = ?", [path]).map(drop)
        })
    }

    /// The level last opened in each set, the last set played first.
    pub fn bookmarks(&self) -> StoreResult<Vec<(String, usize)>> {
        let sql = "SELECT file, number FROM bookmarks ORDER BY turn DESC";
        self.read(|c| all_rows(c, sql, [], |row| Ok((row.get(0)?, row.get::<_, i64>(1)? as usize))))
    }

    pub fn set_bookmark(&self, file: &str, number: usize) -> StoreResult<()> {
        let sql = "REPLACE INTO bookmarks SELECT ?, ?, coalesce(max(turn), 0) + 1 FROM bookmarks";
        self.write(|connection| connection.execute(sql, params![file, number as i64]).map(drop))
    }
}
