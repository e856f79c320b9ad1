//! The progress of each level: solutions, snapshots, the best run and the position to resume.

use std::collections::HashMap;

use estiba_formats::Collection;
use estiba_formats::progress::{self, Change, Imported, KeptRun, KeptSolution, LevelProgress};
use estiba_rules::boxes::Metric;
use rusqlite::{Connection, OptionalExtension, Row, params};

use super::{LevelInfo, Store, StoreError, StoreResult, all_rows};

/// The fewest moves and the fewest pushes, which need not be of one solution.
#[derive(Clone, Copy)]
pub struct Bests {
    pub moves: u32,
    pub pushes: u32,
}

impl Store {
    pub fn progress(&self, id: &str) -> StoreResult<LevelProgress> {
        self.read(|connection| load(connection, id))
    }

    /// Every level with any progress, by set and number.
    pub fn all_progress(&self) -> StoreResult<Vec<LevelProgress>> {
        self.read(|connection| {
            let sql = "SELECT id FROM levels ORDER BY file, number";
            let ids: Vec<String> = all_rows(connection, sql, [], |row| row.get(0))?;
            ids.iter().map(|id| load(connection, id)).collect()
        })
    }

    /// The solved levels, by id.
    pub fn bests(&self) -> StoreResult<HashMap<String, Bests>> {
        let sql = "SELECT level, min(moves), min(pushes) FROM solutions GROUP BY level
                   UNION ALL SELECT level, moves, 0 FROM runs";
        let best = |row: &Row| Ok((row.get(0)?, Bests { moves: row.get(1)?, pushes: row.get(2)? }));
        Ok(self.read(|connection| all_rows(connection, sql, [], best))?.into_iter().collect())
    }

    pub fn apply(&self, level: &LevelInfo, change: Change) -> StoreResult<Imported> {
        self.write(|connection| {
            let mut progress = load(connection, &level.id)?;
            progress.meet(level);
            let imported = progress.apply(change);
            save(connection, &progress).map(|()| imported)
        })
    }

    /// This comes after every move, so it leaves the rest of the level's progress alone.
    pub fn set_resume(&self, level: &LevelInfo, moves: Option<&str>) -> StoreResult<()> {
        self.write(|connection| {
            let mut progress = load_level(connection, &level.id)?;
            progress.meet(level);
            save_level(connection, &progress.level, moves)
        })
    }

    /// Also counts the solved levels that SOK cannot hold.
    pub fn export(&self) -> StoreResult<(Collection, usize)> {
        progress::export(self.all_progress()?)
            .map_err(|id| StoreError::Damaged { path: self.path.clone(), cause: id })
    }
}

fn load_level(connection: &Connection, id: &str) -> rusqlite::Result<LevelProgress> {
    let sql =
        "SELECT board, title, author, collection, file, number, resume FROM levels WHERE id = ?";
    let of_row = |row: &Row| {
        let (board, title, author, collection, file, number, resume): (_, _, _, _, _, i64, _) =
            row.try_into()?;
        let (id, number) = (id.to_owned(), number as usize);
        let level = LevelInfo { id, board, title, author, collection, file, number };
        Ok(LevelProgress { level, resume, ..LevelProgress::default() })
    };
    Ok(connection.prepare_cached(sql)?.query_row([id], of_row).optional()?.unwrap_or_default())
}

fn load(connection: &Connection, id: &str) -> rusqlite::Result<LevelProgress> {
    let sql = "SELECT name, notes, lurd, moves, pushes FROM solutions WHERE level = ?
               ORDER BY moves, pushes, box_lines, box_changes, pushing_sessions, player_lines, rowid";
    let solutions = all_rows(connection, sql, [id], |row| {
        let (name, notes, lurd, moves, pushes): (_, _, _, u32, u32) = row.try_into()?;
        Ok(KeptSolution { name, notes, lurd, moves: moves as usize, pushes: pushes as usize })
    })?;
    let sql = "SELECT name, moves FROM snapshots WHERE level = ? ORDER BY rowid";
    let snapshots = all_rows(connection, sql, [id], |row| row.try_into())?;
    let sql = "SELECT run, points, moves FROM runs WHERE level = ?";
    let mut runs = all_rows(connection, sql, [id], |row| {
        let (run, points, moves): (_, i64, u32) = row.try_into()?;
        Ok(KeptRun { run, points: points as u64, moves: moves as usize })
    })?;
    Ok(LevelProgress { solutions, snapshots, run: runs.pop(), ..load_level(connection, id)? })
}

fn save_level(
    connection: &Connection,
    level: &LevelInfo,
    resume: Option<&str>,
) -> rusqlite::Result<()> {
    let LevelInfo { id, board, title, author, collection, file, number } = level;
    let sql = "INSERT INTO levels VALUES (?1, ?2, ?3, ?4, ?5, ?6, ?7, ?8) ON CONFLICT DO UPDATE
               SET board = ?2, title = ?3, author = ?4, collection = ?5, resume = ?8";
    let values = params![id, board, title, author, collection, file, *number as i64, resume];
    connection.prepare_cached(sql)?.execute(values).map(drop)
}

fn save(connection: &Connection, progress: &LevelProgress) -> rusqlite::Result<()> {
    let id = &progress.level.id;
    save_level(connection, &progress.level, progress.resume.as_deref())?;
    for table in ["solutions", "snapshots", "runs"] {
        connection
            .prepare_cached(&format!("DELETE FROM {table} WHERE level = ?"))?
            .execute([id])?;
    }
    for kept in &progress.solutions {
        let [moves, pushes, lines, changes, sessions, player] =
            kept.scores().rank(Metric::Moves).map(|score| score as i64);
        let KeptSolution { name, notes, lurd, .. } = kept;
        connection
            .prepare_cached("INSERT INTO solutions VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?)")?
            .execute(params![id, name, notes, lurd, moves, pushes, lines, changes, sessions, player])?;
    }
    for (name, moves) in &progress.snapshots {
        connection.execute("INSERT INTO snapshots VALUES (?, ?, ?)", [id, name, moves])?;
    }
    if let Some(KeptRun { run, points, moves }) = &progress.run {
        let values = params![id, run, *points as i64, *moves as i64];
        connection.execute("INSERT INTO runs VALUES (?, ?, ?, ?)", values)?;
    }
    Ok(())
}
