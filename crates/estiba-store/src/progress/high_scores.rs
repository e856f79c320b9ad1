//! The high scores of whole games of worlds.

use estiba_formats::progress::{GameScores, HighScore};
use rusqlite::{Connection, Row, params};

use super::{Statements, Store, StoreResult};

impl Store {
    /// The best first.
    pub fn high_scores(&self, game: &str) -> StoreResult<Vec<HighScore>> {
        self.read(|connection| Ok(load(connection, game)?.scores))
    }

    pub fn all_high_scores(&self) -> StoreResult<Vec<GameScores>> {
        self.read(load_all)
    }
}

pub(super) fn load_all(connection: &Connection) -> rusqlite::Result<Vec<GameScores>> {
    let sql = "SELECT game FROM high_scores GROUP BY game ORDER BY max(title), game";
    let games: Vec<String> = connection.all(sql, [], |row| row.get(0))?;
    games.iter().map(|game| load(connection, game)).collect()
}

fn load(connection: &Connection, game: &str) -> rusqlite::Result<GameScores> {
    let sql = "SELECT title, score, level, won FROM high_scores WHERE game = ?";
    let of_row = |row: &Row| {
        let (title, score, level, won): (String, i64, i64, bool) = row.try_into()?;
        Ok((title, HighScore { score: score as u64, level: level as usize, won }))
    };
    let (titles, scores): (Vec<_>, _) = connection.all(sql, [game], of_row)?.into_iter().unzip();
    let title = titles.into_iter().max().unwrap_or_default();
    Ok(GameScores { game: game.to_owned(), title, scores: HighScore::ranked(scores) })
}

pub(super) fn add(connection: &Connection, offered: GameScores) -> rusqlite::Result<()> {
    let mut all = load(connection, &offered.game)?;
    all.merge(offered);
    connection.execute("DELETE FROM high_scores WHERE game = ?", [&all.game])?;
    for HighScore { score, level, won } in all.scores {
        let values = params![all.game, all.title, score as i64, level as i64, won];
        connection.execute("INSERT INTO high_scores VALUES (?, ?, ?, ?, ?)", values)?;
    }
    Ok(())
}
