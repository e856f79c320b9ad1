//! Queries for the leaderboards. None of them reads a solution back.

use axum::http::StatusCode;
use estiba_publish::site_api::{Leaderboard, RankedScore, Score};
use estiba_rules::msg;
use rusqlite::{Connection, Row};

use super::pagination::{PAGE_AND_ONE, Paged};
use super::players::Player;
use super::{DbResult, Statements};
use crate::error::{HttpError, HttpResult};
use crate::score_replay::VerifiedWin;

/// What a win is ranked by, lowest first.
fn sort_key(board: Leaderboard, win: &VerifiedWin) -> [i64; 2] {
    let (moves, pushes, points) = (win.moves as i64, win.pushes as i64, points_of(win));
    match (board, points) {
        (Leaderboard::Moves, Some(points)) => [moves, -points],
        (Leaderboard::Moves, None) => [moves, pushes],
        (Leaderboard::Pushes, _) => [pushes, moves],
        (Leaderboard::Points, _) => [-points.unwrap_or(0), moves],
    }
}

fn points_of(win: &VerifiedWin) -> Option<i64> {
    win.points.map(|points| points.try_into().unwrap_or(i64::MAX))
}

const SELECT_SCORES: &str = "SELECT scores.number, level, nickname, moves, pushes, points,
    date(created, 'unixepoch') FROM scores CROSS JOIN players ON players.number = player";

fn score_of_row(row: &Row) -> rusqlite::Result<Score> {
    let (number, level, nickname, moves, pushes, points, date) = row.try_into()?;
    Ok(Score { number, level, nickname, moves, pushes, points, date })
}

/// Stores a win on each leaderboard where it is the player's best, and says whether it is on any.
pub fn store_if_best(
    db: &Connection,
    level: &str,
    player: &Player,
    win: &VerifiedWin,
) -> DbResult<bool> {
    let sql = "INSERT OR REPLACE INTO scores
        (level, board, player, first, second, moves, pushes, points, solution)
        SELECT ?1, ?2, ?3, ?4, ?5, ?6, ?7, ?8, ?9 WHERE NOT EXISTS (SELECT 1 FROM scores
            WHERE player = ?3 AND level = ?1 AND board = ?2 AND (first, second) <= (?4, ?5))";
    let (moves, pushes, points, mut kept) =
        (win.moves as i64, win.pushes as i64, points_of(win), 0);
    for board in Leaderboard::of_kind(points.is_some()) {
        let ([first, second], board) = (sort_key(board, win), board.name());
        let row =
            (level, board, player.number, first, second, moves, pushes, points, &win.solution);
        kept += db.run(sql, row)?;
    }
    Ok(kept > 0)
}

/// A page of the scores that rank below `after`.
pub fn leaderboard(
    db: &Connection,
    level: &str,
    board: Leaderboard,
    after: Option<i64>,
) -> DbResult<Paged<RankedScore>> {
    let after = after.unwrap_or(0).clamp(0, i32::MAX.into());
    let sql = format!(
        "{SELECT_SCORES} WHERE level = ?1 AND board = ?2 ORDER BY first, second, scores.number
            LIMIT ?3 OFFSET ?4"
    );
    let scores = db.all(&sql, (level, board.name(), PAGE_AND_ONE, after), score_of_row)?;
    let ranked =
        scores.into_iter().zip(after + 1..).map(|(score, rank)| RankedScore { rank, score });
    Ok(Paged::of(ranked.collect(), |ranked| ranked.rank))
}

pub fn rank_of(
    db: &Connection,
    level: &str,
    board: Leaderboard,
    player: &Player,
) -> DbResult<Option<RankedScore>> {
    let sql = format!("{SELECT_SCORES} WHERE player = ?1 AND level = ?2 AND board = ?3");
    let Some(score) = db.one(&sql, (player.number, level, board.name()), score_of_row)? else {
        return Ok(None);
    };
    let sql = "SELECT count(*) FROM scores AS own CROSS JOIN scores AS other USING (level, board)
        WHERE own.number = ?1
        AND (other.first, other.second, other.number) <= (own.first, own.second, own.number)";
    Ok(db.one(sql, [score.number], |row| row.get(0))?.map(|rank| RankedScore { rank, score }))
}

/// The newest first, of one nickname or of all. A win that is on both leaderboards is listed once.
pub fn recent(db: &Connection, nickname: &str, after: Option<i64>) -> DbResult<Paged<Score>> {
    let of_whom = if nickname.is_empty() { "?1 = ''" } else { "lowercase = ?1" };
    let sql = format!(
        "{SELECT_SCORES} WHERE {of_whom} AND scores.number < ?2
        AND NOT EXISTS (SELECT 1 FROM scores AS twin
            WHERE twin.player = scores.player AND twin.level = scores.level
            AND twin.number > scores.number AND twin.solution = scores.solution)
        ORDER BY scores.number DESC LIMIT ?3"
    );
    let values =
        (super::players::comparison_key(nickname), after.unwrap_or(i64::MAX), PAGE_AND_ONE);
    Ok(Paged::of(db.all(&sql, values, score_of_row)?, |score| score.number))
}

/// Takes a win off both leaderboards, or else removes its player with the nickname and every score.
pub fn remove(db: &Connection, number: i64, with_player: bool) -> HttpResult<()> {
    let sql = match with_player {
        true => "DELETE FROM players WHERE number = (SELECT player FROM scores WHERE number = ?1)",
        false => {
            "DELETE FROM scores WHERE (player, level, solution) =
            (SELECT player, level, solution FROM scores WHERE number = ?1)"
        }
    };
    let missing =
        || HttpError::new(StatusCode::NOT_FOUND, msg!("not-found.score", number = number));
    (db.run(sql, [number])? > 0).then_some(()).ok_or_else(missing)
}
