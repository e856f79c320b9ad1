//! The files that the player has opened, and the place in each.

use rusqlite::params;

use super::{Store, StoreResult, all_rows};

impl Store {
    /// Paths, each with the encoding that the player named for it, oldest first.
    pub fn sources(&self) -> StoreResult<Vec<(String, Option<String>)>> {
        self.read(|c| {
            all_rows(c, "SELECT path, encoding FROM sources ORDER BY rowid", [], |row| {
                row.try_into()
            })
        })
    }

    pub fn remember(&self, path: &str, encoding: Option<&str>) -> StoreResult<()> {
        let sql = "INSERT INTO sources VALUES (?, ?) ON CONFLICT DO UPDATE SET encoding = excluded.encoding";
        self.write(|connection| connection.execute(sql, params![path, encoding]).map(drop))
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
