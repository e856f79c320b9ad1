//! Reading sets and their levels.

use estiba_formats::Entry;
use estiba_rules::boxes::Draft;
use rusqlite::{Connection, Row, named_params};

use super::page::{PAGE_AND_ONE, Page};
use super::{Queries, Stored};
use crate::refusal::{Answer, Refusal};

/// The search index knows only words of at least this length.
const SHORTEST_INDEXED: usize = 3;

/// One revision of a set, as lists show it.
#[derive(Clone)]
pub struct Listing {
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

pub(super) const LISTING: &str =
    "set_number, id, revision, title, author, is_world, levels, date(created, 'unixepoch')";

impl Listing {
    pub(super) fn of_row(row: &Row) -> rusqlite::Result<Self> {
        Ok(Self {
            number: row.get(0)?,
            id: row.get(1)?,
            revision: row.get(2)?,
            title: row.get(3)?,
            author: row.get(4)?,
            is_world: row.get(5)?,
            levels: row.get(6)?,
            date: row.get(7)?,
        })
    }

    pub fn name(&self) -> &str {
        self.title.as_deref().unwrap_or(&self.id)
    }

    pub fn description(&self) -> estiba_rules::Message {
        estiba_publish::description(self.name(), self.author.as_deref(), self.levels as usize)
    }
}

pub struct About {
    pub url: Option<String>,
    pub contact: Option<String>,
    pub notes: String,
}

pub struct LevelListing {
    pub number: i64,
    pub id: String,
    pub title: Option<String>,
}

/// What it takes to make a level again. Doing so is parsing, which is not for the store's threads.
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

/// The newest first. Every word must be somewhere in the title or the author's name.
pub fn search(
    db: &Connection,
    words: &str,
    is_world: Option<bool>,
    after: Option<i64>,
) -> Stored<Page<Listing>> {
    let words = words.split(|character: char| character.is_whitespace() || character.is_control());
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
    let mut sql = format!("SELECT {LISTING} FROM {tables} {order} < :before");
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
    Ok(Page::of(db.all(&sql, &values[..], Listing::of_row)?, |set| set.number))
}

pub fn published(db: &Connection, id: &str) -> Answer<Listing> {
    let sql = format!("SELECT {LISTING} FROM catalogue WHERE id = ?1");
    db.one(&sql, [id], Listing::of_row)?.ok_or_else(Refusal::not_found)
}

/// The published set that follows `after` in the order of their coming.
pub fn next_published(db: &Connection, after: i64) -> Stored<Option<Listing>> {
    let sql = format!("SELECT {LISTING} FROM catalogue WHERE set_number > ?1 ORDER BY 1 LIMIT 1");
    db.one(&sql, [after], Listing::of_row)
}

/// Those that went online last, each with that time.
pub fn latest(db: &Connection) -> Stored<Vec<(Listing, String)>> {
    let sql = format!(
        "SELECT {LISTING}, strftime('%Y-%m-%dT%H:%M:%SZ', published, 'unixepoch')
        FROM (SELECT number, published FROM sets) CROSS JOIN catalogue ON set_number = number
        ORDER BY published DESC, number DESC LIMIT ?1"
    );
    db.all(&sql, [crate::limits::PAGE as i64], |row| Ok((Listing::of_row(row)?, row.get(8)?)))
}

pub fn about(db: &Connection, set: &Listing) -> Answer<About> {
    let read = |row: &Row| Ok(About { url: row.get(0)?, contact: row.get(1)?, notes: row.get(2)? });
    let sql = "SELECT url, contact, notes FROM public_copies WHERE revision = ?1";
    db.one(sql, [set.revision], read)?.ok_or_else(Refusal::not_found)
}

pub fn text(db: &Connection, revision: i64) -> Answer<String> {
    let sql = "SELECT text FROM public_copies WHERE revision = ?1";
    db.one(sql, [revision], |row| row.get(0))?.ok_or_else(Refusal::not_found)
}

pub fn levels(db: &Connection, set: &Listing, after: Option<i64>) -> Stored<Page<LevelListing>> {
    let read =
        |row: &Row| Ok(LevelListing { number: row.get(0)?, id: row.get(1)?, title: row.get(2)? });
    let sql = "SELECT number, id, title FROM levels WHERE revision = ?1 AND number > ?2
        ORDER BY number LIMIT ?3";
    let levels = db.all(sql, (set.revision, after.unwrap_or(0), PAGE_AND_ONE), read)?;
    Ok(Page::of(levels, |level| level.number))
}

pub fn level(db: &Connection, set: &Listing, number: i64) -> Answer<LevelListing> {
    let following = levels(db, set, Some(number.saturating_sub(1)))?.items;
    following.into_iter().find(|level| level.number == number).ok_or_else(Refusal::not_found)
}

pub fn stored_level(db: &Connection, revision: i64, number: i64) -> Answer<StoredLevel> {
    let sql = "SELECT board FROM levels WHERE revision = ?1 AND number = ?2";
    match db.one(sql, [revision, number], |row| row.get(0))?.ok_or_else(Refusal::not_found)? {
        Some(board) => Ok(StoredLevel::Board(board)),
        None => Ok(StoredLevel::InWorld { text: text(db, revision)?, number }),
    }
}

/// The first published set that has a level, and the level's number there.
pub fn home_of(db: &Connection, level: &str) -> Stored<Option<(Listing, i64)>> {
    let sql = format!(
        "SELECT {LISTING}, place FROM
            (SELECT revision, number AS place FROM levels WHERE id = ?1)
            CROSS JOIN catalogue USING (revision) ORDER BY revision LIMIT 1"
    );
    db.one(&sql, [level], |row| Ok((Listing::of_row(row)?, row.get(8)?)))
}

/// Brings the catalogue into line with a set's row, and drops the revisions not named there.
pub(super) fn settle(db: &Connection, number: i64) -> Stored<()> {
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
