//! Erasing a withdrawn set: from the tables, and then from the bytes of the files.

use std::thread;
use std::time::{Duration, Instant};

use rusqlite::Connection;

use super::{DbResult, Statements, other_error};

/// How long to wait for readers that still see the data from before the erasure.
const READER_TIMEOUT: Duration = Duration::from_secs(10);

/// Deletes all of a set but its id, status and private links, and the moves of scores on levels
/// that no other set has.
pub fn erase_rows(db: &Connection, number: i64) -> DbResult<()> {
    const STEPS: [&str; 5] = [
        // A win on two leaderboards is recognized by equal moves, so equal moves become equal
        // numbers.
        "UPDATE scores SET solution = twins.first FROM (
            SELECT player, level, solution, min(number) AS first FROM scores WHERE level IN (
                SELECT id FROM levels JOIN revisions ON revisions.number = revision
                WHERE set_number = ?1 AND NOT EXISTS (
                    SELECT 1 FROM levels AS other JOIN revisions AS of ON of.number = other.revision
                    WHERE other.id = levels.id AND of.set_number <> ?1))
            GROUP BY player, level, solution) AS twins
        WHERE (scores.player, scores.level, scores.solution) = (twins.player, twins.level, twins.solution)",
        "DELETE FROM revisions WHERE set_number = ?1",
        "INSERT INTO revisions (set_number, digest, is_world, levels) VALUES (?1, zeroblob(32), 0, 0)",
        "INSERT INTO public_copies SELECT number, NULL, NULL, '', '' FROM revisions WHERE set_number = ?1",
        "UPDATE sets SET status = 'withdrawn', proposed = NULL, reason = NULL, email = NULL,
            retry_key = NULL, replacement_rejected = 0,
            current = (SELECT number FROM revisions WHERE set_number = ?1) WHERE number = ?1",
    ];
    STEPS.iter().try_for_each(|sql| db.run(sql, [number]).map(drop))?;
    db.run("INSERT OR IGNORE INTO settings VALUES ('erasure', x'')", []).map(drop)
}

/// Earlier releases kept the levels of a withdrawn set.
pub(super) fn erase_leftovers(db: &Connection) -> DbResult<()> {
    let sql = "SELECT sets.number FROM sets JOIN revisions ON revisions.number = current
        WHERE status = 'withdrawn' AND levels > 0";
    db.all(sql, [], |row| row.get(0))?.into_iter().try_for_each(|number| erase_rows(db, number))
}

pub fn is_due(db: &Connection) -> DbResult<bool> {
    Ok(db.one("SELECT 1 FROM settings WHERE name = 'erasure'", [], |_| Ok(()))?.is_some())
}

/// Rewrites the database, and empties its write-ahead log. Overwriting what is deleted would not
/// do: SQLite leaves copies of a row behind when it moves it to another page.
pub(super) fn finish_if_due(db: &Connection) -> DbResult<()> {
    if !is_due(db)? {
        return Ok(());
    }
    db.execute_batch("VACUUM")?;
    let started = Instant::now();
    while db.query_row("PRAGMA wal_checkpoint(TRUNCATE)", [], |row| row.get::<_, bool>(0))? {
        if started.elapsed() > READER_TIMEOUT {
            return Err(other_error("a reader keeps the log from being emptied"));
        }
        thread::sleep(Duration::from_millis(10));
    }
    db.run("DELETE FROM settings WHERE name = 'erasure'", []).map(drop)
}
