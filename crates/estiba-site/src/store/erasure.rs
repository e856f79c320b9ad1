//! Erasing a withdrawn set: from the tables, and then from the bytes of the files.

use std::thread;
use std::time::{Duration, Instant};

use rusqlite::Connection;

use super::{Queries, StoreError, Stored};

/// How long the readers of an older state are waited for.
const PATIENCE: Duration = Duration::from_secs(10);

/// Leaves of a set its id, its status and its private links, and of its scores their numbers.
pub fn forget(db: &Connection, number: i64) -> Stored<()> {
    const STEPS: [&str; 5] = [
        // A win that stands on two boards is known by having the same moves on both.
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
pub(super) fn forget_leftovers(db: &Connection) -> Stored<()> {
    let sql = "SELECT sets.number FROM sets JOIN revisions ON revisions.number = current
        WHERE status = 'withdrawn' AND levels > 0";
    db.all(sql, [], |row| row.get(0))?.into_iter().try_for_each(|number| forget(db, number))
}

pub fn is_due(db: &Connection) -> Stored<bool> {
    Ok(db.one("SELECT 1 FROM settings WHERE name = 'erasure'", [], |_| Ok(()))?.is_some())
}

/// Writes the database anew, and empties its log. Overwriting what is deleted would not do: SQLite
/// leaves copies of a row behind when it moves it to another page.
pub(super) fn finish_if_due(db: &Connection) -> Stored<()> {
    if !is_due(db)? {
        return Ok(());
    }
    db.execute_batch("VACUUM")?;
    let started = Instant::now();
    while db.query_row("PRAGMA wal_checkpoint(TRUNCATE)", [], |row| row.get::<_, bool>(0))? {
        if started.elapsed() > PATIENCE {
            return Err(StoreError::Other("a reader keeps the log from being emptied".to_owned()));
        }
        thread::sleep(Duration::from_millis(10));
    }
    db.run("DELETE FROM settings WHERE name = 'erasure'", []).map(drop)
}
