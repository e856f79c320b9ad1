//! Queries for the levels of a set that other sets have too.

use rusqlite::{Connection, Row};

use super::catalogue::{SUMMARY_COLUMNS, SetSummary, StoredLevel};
use super::review::SetState;
use super::{DbResult, Statements};
use crate::shape_hash;

/// A level that an earlier published set has too, perhaps turned, mirrored or decorated.
pub struct CopiedLevel {
    pub level: i64,
    pub of_set: SetSummary,
    pub of_level: i64,
    /// Below 1 for a near copy.
    pub similarity: f64,
}

impl CopiedLevel {
    pub fn is_near(&self) -> bool {
        self.similarity < 1.0
    }
}

#[derive(Clone)]
pub struct PublishedBoard {
    pub row: i64,
    pub set: i64,
    pub number: i64,
    pub rows: String,
}

/// The Sokoban levels of a revision, with their numbers.
pub fn boards_of(db: &Connection, revision: i64) -> DbResult<Vec<(i64, String)>> {
    let sql = "SELECT number, board FROM levels WHERE revision = ?1 AND board IS NOT NULL";
    db.all(sql, [revision], |row| row.try_into())
}

/// The next few of all published Sokoban levels.
pub fn published_boards(db: &Connection, after: i64) -> DbResult<Vec<PublishedBoard>> {
    let sql = "SELECT levels.rowid, set_number, number, board FROM levels CROSS JOIN catalogue USING (revision)
        WHERE levels.rowid > ?1 AND board IS NOT NULL ORDER BY levels.rowid LIMIT 1000";
    let read = |row: &Row| {
        let (row, set, number, rows) = row.try_into()?;
        Ok(PublishedBoard { row, set, number, rows })
    };
    db.all(sql, [after], read)
}

pub fn summary_of(db: &Connection, number: i64) -> DbResult<Option<SetSummary>> {
    let sql = format!("SELECT {SUMMARY_COLUMNS} FROM catalogue WHERE set_number = ?1");
    db.one(&sql, [number], SetSummary::of_row)
}

pub fn in_set(db: &Connection, set: &SetState) -> DbResult<Vec<CopiedLevel>> {
    let before = set.first_later_number();
    let first_holder = format!(
        "SELECT {SUMMARY_COLUMNS}, place FROM
        (SELECT revision, number AS place FROM levels WHERE shape = ?1)
        CROSS JOIN catalogue USING (revision)
        WHERE set_number <> ?2 AND set_number < ?3 ORDER BY revision LIMIT 1"
    );
    let read_holder = |row: &Row| Ok((SetSummary::of_row(row)?, row.get(8)?));
    let sql = "SELECT number, shape FROM levels WHERE revision = ?1 ORDER BY number";
    let shapes: Vec<(i64, String)> = db.all(sql, [set.newest.revision], |row| row.try_into())?;
    let mut copies = Vec::new();
    for (level, shape) in shapes {
        let holder = db.one(&first_holder, (shape, set.newest.number, before), read_holder)?;
        let copy = |(of_set, of_level)| CopiedLevel { level, of_set, of_level, similarity: 1.0 };
        copies.extend(holder.map(copy));
    }
    Ok(copies)
}

/// Hashes the shape of every stored level again, unless this build's method has done so.
pub fn rehash_shapes(db: &Connection) -> DbResult<()> {
    let version = shape_hash::version().into_bytes();
    let sql = "SELECT 1 FROM settings WHERE name = 'shapes' AND value = ?1";
    if db.one(sql, [&version], |_| Ok(()))?.is_some() {
        return Ok(());
    }
    let next = "SELECT rowid, id, board FROM levels WHERE rowid > ?1 ORDER BY rowid LIMIT 1";
    let read = |row: &Row| <(i64, String, Option<String>)>::try_from(row);
    let mut last = 0;
    while let Some((row, id, board)) = db.one(next, [last], read)? {
        let entry = board.and_then(|board| StoredLevel::Board(board).entry());
        let hash = entry.map_or(id, |entry| shape_hash::of_entry(&entry));
        db.run("UPDATE levels SET shape = ?2 WHERE rowid = ?1", (row, hash))?;
        last = row;
    }
    db.run("INSERT OR REPLACE INTO settings VALUES ('shapes', ?1)", [&version]).map(drop)
}
