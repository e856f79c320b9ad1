//! Queries for published sets and their levels.

use estiba_formats::Entry;
use estiba_rules::boxes::Draft;
use rusqlite::{Connection, Row, named_params};
use serde::Deserialize;

use super::pagination::{PAGE_AND_ONE, Paged};
use super::{DbResult, Statements};
use crate::error::{HttpError, HttpResult};

/// The search index knows only words of at least this length.
const SHORTEST_INDEXED: usize = 3;

/// One revision of a set, as lists show it.
#[derive(Clone)]
pub struct SetSummary {
    pub number: i64,
    pub id: String,
    pub revision: i64,
    pub title: Option<String>,
    pub author: Option<String>,
    pub is_world: bool,
    pub levels: i64,
    /// As `2026-12-31`.
    pub date: String,
}

pub(super) const SUMMARY_COLUMNS: &str =
    "set_number, id, revision, title, author, is_world, levels, date(created, 'unixepoch')";

impl SetSummary {
    pub(super) fn of_row(row: &Row) -> rusqlite::Result<Self> {
        let (number, id, revision, title, author, is_world, levels, date) = row.try_into()?;
        Ok(Self { number, id, revision, title, author, is_world, levels, date })
    }

    pub fn name(&self) -> &str {
        self.title.as_deref().unwrap_or(&self.id)
    }

    pub fn description(&self) -> estiba_rules::Message {
        estiba_publish::description(self.name(), self.author.as_deref(), self.levels as usize)
    }
}

pub struct SetDetails {
    pub url: Option<String>,
    pub contact: Option<String>,
    pub notes: String,
}

pub struct LevelSummary {
    pub number: i64,
    pub id: String,
    pub title: Option<String>,
}

/// The stored text of a level. It is parsed later, so as not to hold a connection meanwhile.
pub enum StoredLevel {
    Board(String),
    InWorld { text: String, number: i64 },
}

impl StoredLevel {
    pub fn entry(&self) -> Option<Entry> {
        match self {
            Self::Board(rows) => Some(Entry::new(1, Draft::from_symbols(rows)?)),
            Self::InWorld { text, number } => {
                let mut entries = estiba_formats::parse(text).ok()?.entries.into_iter();
                entries.find(|entry| entry.number as i64 == *number)
            }
        }
    }
}

/// The query string of a search of the published sets.
#[derive(Clone, Default, PartialEq, Eq, Hash, Deserialize)]
#[serde(default)]
pub struct Search {
    pub q: String,
    pub kind: SetKind,
    pub after: Option<i64>,
}

#[derive(Clone, Copy, Default, PartialEq, Eq, Hash, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum SetKind {
    #[default]
    All,
    Boxes,
    World,
}

/// The newest first. Every word must be somewhere in the title or the author's name.
pub fn search(db: &Connection, Search { q, kind, after }: &Search) -> DbResult<Paged<SetSummary>> {
    let is_world = (*kind != SetKind::All).then_some(*kind == SetKind::World);
    let words = q.split(|character: char| character.is_whitespace() || character.is_control());
    let (long, short): (Vec<&str>, Vec<&str>) = words
        .filter(|word| !word.is_empty())
        .partition(|word| word.chars().count() >= SHORTEST_INDEXED);
    let phrases: Vec<String> =
        long.iter().map(|word| format!("\"{}\"", word.replace('"', "\"\""))).collect();
    let (phrases, short_list) = (phrases.join(" "), serde_json::json!(short).to_string());
    let before = after.unwrap_or(i64::MAX);
    let mut values = named_params! { ":before": before, ":most": PAGE_AND_ONE }.to_vec();

    let (tables, order) = match long.is_empty() {
        true => ("catalogue WHERE", "set_number"),
        false => {
            values.push((":phrases", &phrases));
            let joined = "search CROSS JOIN catalogue ON set_number = search.rowid
                WHERE search MATCH :phrases AND";
            (joined, "search.rowid")
        }
    };
    let mut sql = format!("SELECT {SUMMARY_COLUMNS} FROM {tables} {order} < :before");
    if is_world.is_some() {
        values.push((":is_world", &is_world));
        sql += " AND is_world = :is_world";
    }
    if !short.is_empty() {
        values.push((":short", &short_list));
        sql += " AND NOT EXISTS (SELECT 1 FROM json_each(:short) AS word
            WHERE instr(lower(concat_ws(' ', title, author)), lower(word.value)) = 0)";
    }
    sql += &format!(" ORDER BY {order} DESC LIMIT :most");
    Ok(Paged::of(db.all(&sql, &values[..], SetSummary::of_row)?, |set| set.number))
}

pub fn published(db: &Connection, id: &str) -> HttpResult<SetSummary> {
    let sql = format!("SELECT {SUMMARY_COLUMNS} FROM catalogue WHERE id = ?1");
    db.one(&sql, [id], SetSummary::of_row)?.ok_or_else(HttpError::not_found)
}

/// The published set with the next number above `after`.
pub fn next_published(db: &Connection, after: i64) -> DbResult<Option<SetSummary>> {
    let sql =
        format!("SELECT {SUMMARY_COLUMNS} FROM catalogue WHERE set_number > ?1 ORDER BY 1 LIMIT 1");
    db.one(&sql, [after], SetSummary::of_row)
}

/// The sets that were published last, each with the time of that.
pub fn latest(db: &Connection) -> DbResult<Vec<(SetSummary, String)>> {
    let sql = format!(
        "SELECT {SUMMARY_COLUMNS}, strftime('%Y-%m-%dT%H:%M:%SZ', published, 'unixepoch')
        FROM (SELECT number, published FROM sets) CROSS JOIN catalogue ON set_number = number
        ORDER BY published DESC, number DESC LIMIT ?1"
    );
    db.all(&sql, [crate::limits::PAGE_ITEMS as i64], |row| {
        Ok((SetSummary::of_row(row)?, row.get(8)?))
    })
}

pub fn details(db: &Connection, set: &SetSummary) -> HttpResult<SetDetails> {
    let read =
        |row: &Row| Ok(SetDetails { url: row.get(0)?, contact: row.get(1)?, notes: row.get(2)? });
    let sql = "SELECT url, contact, notes FROM public_copies WHERE revision = ?1";
    db.one(sql, [set.revision], read)?.ok_or_else(HttpError::not_found)
}

pub fn text(db: &Connection, revision: i64) -> HttpResult<String> {
    let sql = "SELECT text FROM public_copies WHERE revision = ?1";
    db.one(sql, [revision], |row| row.get(0))?.ok_or_else(HttpError::not_found)
}

pub fn levels(
    db: &Connection,
    set: &SetSummary,
    after: Option<i64>,
) -> DbResult<Paged<LevelSummary>> {
    let read =
        |row: &Row| Ok(LevelSummary { number: row.get(0)?, id: row.get(1)?, title: row.get(2)? });
    let sql = "SELECT number, id, title FROM levels WHERE revision = ?1 AND number > ?2
        ORDER BY number LIMIT ?3";
    let levels = db.all(sql, (set.revision, after.unwrap_or(0), PAGE_AND_ONE), read)?;
    Ok(Paged::of(levels, |level| level.number))
}

pub fn level(db: &Connection, set: &SetSummary, number: i64) -> HttpResult<LevelSummary> {
    let following = levels(db, set, Some(number.saturating_sub(1)))?.items;
    following.into_iter().find(|level| level.number == number).ok_or_else(HttpError::not_found)
}

pub fn stored_level(db: &Connection, revision: i64, number: i64) -> HttpResult<StoredLevel> {
    let sql = "SELECT board FROM levels WHERE revision = ?1 AND number = ?2";
    match db.one(sql, [revision, number], |row| row.get(0))?.ok_or_else(HttpError::not_found)? {
        Some(board) => Ok(StoredLevel::Board(board)),
        None => Ok(StoredLevel::InWorld { text: text(db, revision)?, number }),
    }
}

/// The first published set that has a level, and the level's number there.
pub fn locate_level(db: &Connection, level: &str) -> DbResult<Option<(SetSummary, i64)>> {
    let sql = format!(
        "SELECT {SUMMARY_COLUMNS}, place FROM
            (SELECT revision, number AS place FROM levels WHERE id = ?1)
            CROSS JOIN catalogue USING (revision) ORDER BY revision LIMIT 1"
    );
    db.one(&sql, [level], |row| Ok((SetSummary::of_row(row)?, row.get(8)?)))
}

/// Updates the catalogue and the search index from a set's row, and deletes the set's unused
/// revisions.
pub(super) fn refresh(db: &Connection, number: i64) -> DbResult<()> {
    const STEPS: [&str; 6] = [
        "UPDATE sets SET published = coalesce(published, unixepoch()) WHERE number = ?1 AND status = 'published'",
        "DELETE FROM catalogue WHERE set_number = ?1",
        "DELETE FROM search WHERE rowid = ?1",
        "INSERT INTO catalogue
            SELECT set_number, id, current, title, author, is_world, levels, sets.created
            FROM sets JOIN revisions ON revisions.number = current
            WHERE sets.number = ?1 AND status = 'published'",
        "INSERT INTO search (rowid, words)
            SELECT set_number, concat_ws(' ', title, author) FROM catalogue WHERE set_number = ?1",
        "DELETE FROM revisions WHERE set_number = ?1 AND NOT EXISTS (SELECT 1 FROM sets
            WHERE sets.number = ?1 AND revisions.number IN (current, coalesce(proposed, 0)))",
    ];
    STEPS.iter().try_for_each(|sql| db.run(sql, [number]).map(drop))
}
