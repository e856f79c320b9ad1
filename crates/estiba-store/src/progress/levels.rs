//! The progress of each level: solutions, snapshots, the best run and unfinished games.

use std::collections::HashMap;

use estiba_formats::progress::{
    Change, ImportCounts, KeptGame, KeptRun, KeptSolution, LevelInfo, LevelProgress, Origin,
};
use estiba_rules::boxes::Metric;
use rusqlite::types::Type;
use rusqlite::{Connection, Row, params};

use super::{Durability, Statements, Store, StoreResult};

/// How a level has been won.
#[derive(Clone, Copy)]
pub struct BestWin {
    /// The origin of the win that is most the player's own.
    pub origin: Origin,
    /// The fewest moves and the fewest pushes, which need not be of one solution. Where the player has
    /// wins of their own, no others count.
    pub moves: u32,
    pub pushes: u32,
}

impl BestWin {
    /// `None` unless the change is a win.
    pub fn of(change: &Change) -> Option<Self> {
        let (origin, moves, pushes) = match change {
            Change::Win(win) => (win.origin, win.moves, win.pushes),
            Change::Run(run) => (run.origin, run.moves, 0),
            _ => return None,
        };
        Some(Self { origin, moves: moves as u32, pushes: pushes as u32 })
    }

    pub fn join(self, other: Self) -> Self {
        let origin = self.origin.min(other.origin);
        match (self.origin.is_own(), other.origin.is_own()) {
            (true, false) => self,
            (false, true) => other,
            _ => Self {
                origin,
                moves: self.moves.min(other.moves),
                pushes: self.pushes.min(other.pushes),
            },
        }
    }
}

impl Store {
    pub fn progress(&self, id: &str) -> StoreResult<LevelProgress> {
        self.read(|connection| load(connection, id))
    }

    /// Every level with any progress, by set and number.
    pub fn all_progress(&self) -> StoreResult<Vec<LevelProgress>> {
        self.read(load_all)
    }

    /// The best win of each level that has been won, by its id.
    pub fn best_wins(&self) -> StoreResult<HashMap<String, BestWin>> {
        let sql = "SELECT level, origin, moves, pushes FROM solutions
                   UNION ALL SELECT level, origin, moves, 0 FROM runs";
        let of_row = |row: &Row| {
            let (origin, moves, pushes) = (origin_in(row, 1)?, row.get(2)?, row.get(3)?);
            Ok((row.get(0)?, BestWin { origin, moves, pushes }))
        };
        let mut all = HashMap::<String, BestWin>::new();
        for (id, win) in self.read(|connection| connection.all(sql, [], of_row))? {
            all.entry(id).and_modify(|known| *known = known.join(win)).or_insert(win);
        }
        Ok(all)
    }

    /// Adds all of them or none. Returns the counts of each.
    pub fn import(&self, levels: Vec<LevelProgress>) -> StoreResult<Vec<ImportCounts>> {
        self.write(Durability::PowerCut, |connection| {
            let add =
                |it: LevelProgress| apply(connection, &it.level.clone(), Change::Import(it.into()));
            levels.into_iter().map(add).collect()
        })
    }
}

pub(super) fn apply(
    connection: &Connection,
    level: &LevelInfo,
    change: Change,
) -> rusqlite::Result<ImportCounts> {
    let mut progress = load_level(connection, &level.id)?;
    // This comes after every move, so it leaves the rest of the level's progress alone.
    if let Change::Games(games) = &change
        && games.replaces_only(progress.resume.as_ref())
    {
        progress.record_level(level);
        save_level(connection, &progress.level, games.current.as_ref())?;
        return Ok(ImportCounts::default());
    }
    let mut progress = load(connection, &level.id)?;
    progress.record_level(level);
    let imported = progress.apply(change);
    save(connection, &progress).map(|()| imported)
}

pub(super) fn conceal(connection: &Connection, id: &str) -> rusqlite::Result<()> {
    let progress = load_level(connection, id)?;
    if progress.has_credits_to_conceal() {
        apply(connection, &progress.level, Change::Conceal)?;
    }
    Ok(())
}

pub(super) fn load_all(connection: &Connection) -> rusqlite::Result<Vec<LevelProgress>> {
    let sql = "SELECT id FROM levels ORDER BY file, number, id";
    let ids: Vec<String> = connection.all(sql, [], |row| row.get(0))?;
    ids.iter().map(|id| load(connection, id)).collect()
}

fn origin_in(row: &Row, column: usize) -> rusqlite::Result<Origin> {
    let name: String = row.get(column)?;
    Origin::named(&name).ok_or(rusqlite::Error::InvalidColumnType(column, name, Type::Text))
}

fn load_level(connection: &Connection, id: &str) -> rusqlite::Result<LevelProgress> {
    let sql =
        "SELECT board, title, author, collection, file, number, resume FROM levels WHERE id = ?";
    let of_row = |row: &Row| {
        let (board, title, author, collection, file) = row.try_into()?;
        let (id, number) = (id.to_owned(), row.get::<_, i64>(5)? as usize);
        let resume: Option<String> = row.get(6)?;
        let level = LevelInfo { id, board, title, author, collection, file, number };
        Ok(LevelProgress { level, resume: resume.map(KeptGame::from), ..LevelProgress::default() })
    };
    Ok(connection.one(sql, [id], of_row)?.unwrap_or_default())
}

fn load(connection: &Connection, id: &str) -> rusqlite::Result<LevelProgress> {
    let sql = "SELECT name, notes, lurd, moves, pushes, date, origin FROM solutions WHERE level = ?
               ORDER BY moves, pushes, box_lines, box_changes, pushing_sessions, player_lines, rowid";
    let count = |row: &Row, column: usize| row.get::<_, u32>(column).map(|count| count as usize);
    let solutions = connection.all(sql, [id], |row| {
        let (name, notes, lurd, date) = (row.get(0)?, row.get(1)?, row.get(2)?, row.get(5)?);
        let (moves, pushes, origin) = (count(row, 3)?, count(row, 4)?, origin_in(row, 6)?);
        Ok(KeptSolution { name, notes, lurd, moves, pushes, origin, date })
    })?;
    let game = |row: &Row| row.get::<_, String>(0).map(KeptGame::from);
    let sql = "SELECT moves, name FROM snapshots WHERE level = ? ORDER BY rowid";
    let snapshots = connection.all(sql, [id], |row| Ok((row.get(1)?, game(row)?)))?;
    let sql = "SELECT game FROM earlier_games WHERE level = ? ORDER BY rowid";
    let earlier = connection.all(sql, [id], game)?;
    let sql = "SELECT run, points, moves, origin, date FROM runs WHERE level = ?";
    let run = connection.one(sql, [id], |row| {
        let (run, points, date) = (row.get(0)?, row.get::<_, i64>(1)? as u64, row.get(4)?);
        Ok(KeptRun { run, points, moves: count(row, 2)?, origin: origin_in(row, 3)?, date })
    })?;
    Ok(LevelProgress { solutions, snapshots, earlier, run, ..load_level(connection, id)? })
}

fn save_level(
    connection: &Connection,
    level: &LevelInfo,
    resume: Option<&KeptGame>,
) -> rusqlite::Result<()> {
    let resume = resume.map(KeptGame::to_string);
    let LevelInfo { id, board, title, author, collection, file, number } = level;
    let sql = "INSERT INTO levels VALUES (?1, ?2, ?3, ?4, ?5, ?6, ?7, ?8) ON CONFLICT DO UPDATE
               SET board = ?2, title = ?3, author = ?4, collection = ?5, resume = ?8";
    let values = params![id, board, title, author, collection, file, *number as i64, resume];
    connection.run(sql, values).map(drop)
}

pub(super) fn save(connection: &Connection, progress: &LevelProgress) -> rusqlite::Result<()> {
    let id = &progress.level.id;
    save_level(connection, &progress.level, progress.resume.as_ref())?;
    for table in ["solutions", "snapshots", "earlier_games", "runs"] {
        connection.run(&format!("DELETE FROM {table} WHERE level = ?"), [id])?;
    }
    for kept in &progress.solutions {
        let [moves, pushes, lines, changes, sessions, player] =
            kept.scores().rank(Metric::Moves).map(|score| score as i64);
        let (KeptSolution { name, notes, lurd, date, .. }, origin) = (kept, kept.origin.name());
        let values = params![
            id, name, notes, lurd, moves, pushes, lines, changes, sessions, player, origin, date
        ];
        let sql = "INSERT INTO solutions VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)";
        connection.run(sql, values)?;
    }
    for (name, game) in &progress.snapshots {
        connection.run("INSERT INTO snapshots VALUES (?, ?, ?)", [id, name, &game.to_string()])?;
    }
    for game in &progress.earlier {
        connection.run("INSERT INTO earlier_games VALUES (?, ?)", [id, &game.to_string()])?;
    }
    if let Some(KeptRun { run, points, moves, origin, date }) = &progress.run {
        let values = params![id, run, *points as i64, *moves as i64, origin.name(), date];
        connection.run("INSERT INTO runs VALUES (?, ?, ?, ?, ?, ?)", values)?;
    }
    Ok(())
}
