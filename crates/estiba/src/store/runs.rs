//! The best run of each level of a world, and the high scores of whole games.

use estiba_formats::spell_run;
use estiba_game::worlds::HighScore;
use estiba_rules::worlds::WinningRun;
use rusqlite::{OptionalExtension, params};

use super::levels::meet;
use super::{LevelInfo, Store, StoreResult, all_rows};

const SCORES_KEPT: u32 = 10;
const BY_SCORE: &str = "ORDER BY score DESC, won DESC, level DESC, rowid";

pub struct KeptRun {
    pub run: String,
    pub points: i64,
    pub moves: u32,
}

/// A world as a whole.
#[derive(Clone)]
pub struct GameInfo {
    pub id: String,
    pub title: String,
}

impl Store {
    pub fn run(&self, id: &str) -> StoreResult<Option<KeptRun>> {
        let of_row = |row: &rusqlite::Row| {
            Ok(KeptRun { run: row.get(0)?, points: row.get(1)?, moves: row.get(2)? })
        };
        self.read(|connection| {
            connection
                .query_row("SELECT run, points, moves FROM runs WHERE level = ?", [id], of_row)
                .optional()
        })
    }

    /// Keeps a win if it has the most points, or as many in fewer moves. Returns whether it does.
    pub fn offer_run(&self, level: &LevelInfo, win: &WinningRun) -> StoreResult<bool> {
        let sql = "INSERT INTO runs VALUES (?, ?, ?, ?) ON CONFLICT DO UPDATE
                   SET run = excluded.run, points = excluded.points, moves = excluded.moves
                   WHERE (excluded.points, -excluded.moves) > (points, -moves)";
        self.write(|connection| {
            meet(connection, level)?;
            let values = params![
                level.id,
                spell_run(win.run(), None),
                win.points() as i64,
                win.run().inputs.len() as i64
            ];
            Ok(connection.execute(sql, values)? > 0)
        })
    }

    /// The best first.
    pub fn high_scores(&self, game: &str) -> StoreResult<Vec<HighScore>> {
        let sql = format!("SELECT score, level, won FROM high_scores WHERE game = ? {BY_SCORE}");
        let of_row = |row: &rusqlite::Row| {
            let (score, level, won): (i64, u32, bool) = row.try_into()?;
            Ok(HighScore { score: score as u64, level: level as usize, won })
        };
        self.read(|connection| all_rows(connection, &sql, [game], of_row))
    }

    /// The games that have high scores.
    pub fn games(&self) -> StoreResult<Vec<GameInfo>> {
        let sql = "SELECT game, max(title) FROM high_scores GROUP BY game ORDER BY 2";
        self.read(|connection| {
            all_rows(connection, sql, [], |row| {
                Ok(GameInfo { id: row.get(0)?, title: row.get(1)? })
            })
        })
    }

    pub fn offer_high_score(
        &self,
        game: &GameInfo,
        HighScore { score, level, won }: HighScore,
    ) -> StoreResult<()> {
        self.write(|connection| {
            let values = params![game.id, game.title, score as i64, level as i64, won];
            connection
                .execute("INSERT OR IGNORE INTO high_scores VALUES (?, ?, ?, ?, ?)", values)?;
            let best = format!(
                "SELECT rowid FROM high_scores WHERE game = ?1 {BY_SCORE} LIMIT {SCORES_KEPT}"
            );
            connection
                .execute(
                    &format!("DELETE FROM high_scores WHERE game = ?1 AND rowid NOT IN ({best})"),
                    [&game.id],
                )
                .map(drop)
        })
    }
}
