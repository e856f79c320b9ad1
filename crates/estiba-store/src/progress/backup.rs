//! Reading all of the store as a backup, and merging a backup into it.

use estiba_formats::progress::{Backup, ImportCounts, SiteIdentity};
use rusqlite::{Connection, Row};

use super::{Durability, Statements, Store, StoreResult, files, high_scores, levels, sources};

impl Store {
    /// One consistent state, even while another process is writing.
    pub fn contents(&self) -> StoreResult<Backup> {
        self.read(|connection| load(&*connection.unchecked_transaction()?))
    }

    /// Adds all of the backup or none of it, except its drafts, which are files of their own.
    pub fn merge(&self, backup: Backup) -> StoreResult<ImportCounts> {
        self.write(Durability::PowerCut, |connection| {
            let before = load(connection)?;
            let mut after = before.clone();
            let imported = after.merge(Backup { drafts: Vec::new(), ..backup });
            changed(&before.levels, &after.levels)
                .try_for_each(|it| levels::save(connection, it))?;
            changed(&before.high_scores, &after.high_scores)
                .try_for_each(|it| high_scores::add(connection, it.clone()))?;
            changed(&before.files, &after.files).try_for_each(|it| files::save(connection, it))?;
            changed(&before.sources, &after.sources)
                .try_for_each(|it| sources::save(connection, it))?;
            for SiteIdentity { site, token } in changed(&before.identities, &after.identities) {
                connection.run("INSERT INTO identities VALUES (?, ?)", [token, site])?;
            }
            for (file, number) in after.bookmarks.iter().rev() {
                sources::set_bookmark(connection, file, *number)?;
            }
            Ok(imported)
        })
    }
}

/// Merging changes items in their places, and adds new ones at the end.
fn changed<'a, T: PartialEq>(before: &'a [T], after: &'a [T]) -> impl Iterator<Item = &'a T> {
    after.iter().enumerate().filter(|it| before.get(it.0) != Some(it.1)).map(|it| it.1)
}

fn load(connection: &Connection) -> rusqlite::Result<Backup> {
    let sql = "SELECT site, token FROM identities ORDER BY rowid";
    let identity = |row: &Row| Ok(SiteIdentity { site: row.get(0)?, token: row.get(1)? });
    Ok(Backup {
        levels: levels::load_all(connection)?,
        high_scores: high_scores::load_all(connection)?,
        bookmarks: sources::load_bookmarks(connection)?,
        sources: sources::load_all(connection)?,
        files: files::load_all(connection)?,
        drafts: Vec::new(),
        identities: connection.all(sql, [], identity)?,
    })
}
