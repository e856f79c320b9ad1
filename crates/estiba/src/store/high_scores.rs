//! The high scores of whole games of worlds.

use estiba_game::worlds::HighScore;
use rusqlite::params;

use super::{Store, StoreResult, all_rows};

const SCORES_KEPT: usize = HighScore::KEPT;
const BY_SCORE: &str = "ORDER BY score DESC, won DESC, level DESC, rowid";

/// A world as a whole.
#[derive(Clone)]
pub struct GameInfo {
    pub id: String,
    pub title: String,
}

impl Store {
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
