//! Solutions, snapshots and the position to resume.

use std::collections::HashMap;

use estiba_formats::{Collection, Entry};
use estiba_rules::boxes::{Metric, Solution};
use rusqlite::{Connection, OptionalExtension, params};

use super::{Store, StoreResult, all_rows};

/// A level, and where it was last met.
#[derive(Clone)]
pub struct LevelInfo {
    pub id: String,
    /// Rows joined by `|`. Empty for a world, and for a sealed level, which is never on disk in plain.
    pub board: String,
    pub title: Option<String>,
    pub author: Option<String>,
    pub collection: Option<String>,
    pub file: String,
    pub number: usize,
}

impl LevelInfo {
    pub fn new(file: &str, collection: &Collection, entry: &Entry, is_sealed: bool) -> Self {
        Self {
            id: entry.id().to_string(),
            board: if is_sealed { String::new() } else { entry.draft.rows().join("|") },
            title: entry.title.clone(),
            author: collection.author_of(entry).map(str::to_owned),
            collection: collection.title.clone(),
            file: file.to_owned(),
            number: entry.number,
        }
    }
}

pub struct KeptSolution {
    /// Empty for a record that was played here.
    pub name: String,
    pub notes: String,
    pub lurd: String,
    pub moves: u32,
    pub pushes: u32,
}

/// The fewest moves and the fewest pushes, which need not be of one solution.
#[derive(Clone, Copy)]
pub struct Bests {
    pub moves: u32,
    pub pushes: u32,
}

/// The order of `Scores::rank`, and the older solution on a tie.
fn ranking(metric: Metric) -> String {
    let main = if metric == Metric::Moves { "moves, pushes" } else { "pushes, moves" };
    format!("ORDER BY {main}, box_lines, box_changes, pushing_sessions, player_lines, rowid")
}

impl Store {
    /// Every level with any progress, by set and number.
    pub fn levels(&self) -> StoreResult<Vec<LevelInfo>> {
        let sql = "SELECT id, board, title, author, collection, file, number FROM levels ORDER BY file, number";
        self.read(|connection| {
            all_rows(connection, sql, [], |row| {
                let (id, board, title, author, collection, file, number): (_, _, _, _, _, _, i64) =
                    row.try_into()?;
                Ok(LevelInfo {
                    id,
                    board,
                    title,
                    author,
                    collection,
                    file,
                    number: number as usize,
                })
            })
        })
    }

    /// The solved levels, by id.
    pub fn bests(&self) -> StoreResult<HashMap<String, Bests>> {
        let sql = "SELECT level, min(moves), min(pushes) FROM solutions GROUP BY level
                   UNION ALL SELECT level, moves, 0 FROM runs";
        let best = |row: &rusqlite::Row| {
            Ok((row.get(0)?, Bests { moves: row.get(1)?, pushes: row.get(2)? }))
        };
        Ok(self.read(|connection| all_rows(connection, sql, [], best))?.into_iter().collect())
    }

    /// The best by `metric` comes first.
    pub fn solutions(&self, id: &str, metric: Metric) -> StoreResult<Vec<KeptSolution>> {
        let sql = format!(
            "SELECT name, notes, lurd, moves, pushes FROM solutions WHERE level = ? {}",
            ranking(metric)
        );
        self.read(|connection| {
            all_rows(connection, &sql, [id], |row| {
                let (name, notes, lurd, moves, pushes) = row.try_into()?;
                Ok(KeptSolution { name, notes, lurd, moves, pushes })
            })
        })
    }

    /// Keeps a played solution if it is the best by either metric, whoever set the old record.
    pub fn offer_record(&self, level: &LevelInfo, solution: &Solution) -> StoreResult<()> {
        self.write(|connection| {
            meet(connection, level)?;
            add_solution(connection, &level.id, "", "", solution)?;
            let best = |metric| format!("(SELECT rowid FROM solutions WHERE level = ?1 {} LIMIT 1)", ranking(metric));
            let (moves, pushes) = (best(Metric::Moves), best(Metric::Pushes));
            let sql = format!("DELETE FROM solutions WHERE level = ?1 AND name = '' AND rowid NOT IN ({moves}, {pushes})");
            connection.execute(&sql, [&level.id]).map(drop)
        })
    }

    /// Names and moves, oldest first.
    pub fn snapshots(&self, id: &str) -> StoreResult<Vec<(String, String)>> {
        let sql = "SELECT name, moves FROM snapshots WHERE level = ? ORDER BY rowid";
        self.read(|connection| all_rows(connection, sql, [id], |row| row.try_into()))
    }

    /// Saves a snapshot over any of that name, or with no moves deletes it.
    pub fn set_snapshot(
        &self,
        level: &LevelInfo,
        name: &str,
        moves: Option<&str>,
    ) -> StoreResult<()> {
        self.write(|connection| {
            meet(connection, level)?;
            match moves {
                Some(moves) => connection
                    .execute("REPLACE INTO snapshots VALUES (?, ?, ?)", [&level.id, name, moves]),
                None => connection.execute(
                    "DELETE FROM snapshots WHERE level = ? AND name = ?",
                    [&level.id, name],
                ),
            }
            .map(drop)
        })
    }

    pub fn resume(&self, id: &str) -> StoreResult<Option<String>> {
        let sql = "SELECT resume FROM levels WHERE id = ?";
        Ok(self
            .read(|connection| connection.query_row(sql, [id], |row| row.get(0)).optional())?
            .flatten())
    }

    pub fn set_resume(&self, level: &LevelInfo, moves: Option<&str>) -> StoreResult<()> {
        self.write(|connection| {
            meet(connection, level)?;
            connection
                .execute("UPDATE levels SET resume = ? WHERE id = ?", params![moves, level.id])
                .map(drop)
        })
    }
}

/// Notes a level. What is known of it already stays, since a pasted copy has no credits.
pub(super) fn meet(connection: &Connection, level: &LevelInfo) -> rusqlite::Result<()> {
    let LevelInfo { id, board, title, author, collection, file, number } = level;
    let sql = "INSERT INTO levels VALUES (?, ?, ?, ?, ?, ?, ?, NULL) ON CONFLICT DO UPDATE SET
                   board = iif(board = '', excluded.board, board),
                   title = coalesce(title, excluded.title),
                   author = coalesce(author, excluded.author),
                   collection = coalesce(collection, excluded.collection)";
    connection
        .prepare_cached(sql)?
        .execute(params![id, board, title, author, collection, file, *number as i64])
        .map(drop)
}

pub(super) fn add_solution(
    connection: &Connection,
    id: &str,
    name: &str,
    notes: &str,
    solution: &Solution,
) -> rusqlite::Result<()> {
    let [moves, pushes, box_lines, changes, sessions, player_lines] =
        solution.scores().rank(Metric::Moves).map(|score| score as i64);
    connection
        .prepare_cached("INSERT INTO solutions VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?)")?
        .execute(params![
            id,
            name,
            notes,
            solution.lurd(),
            moves,
            pushes,
            box_lines,
            changes,
            sessions,
            player_lines
        ])
        .map(drop)
}
