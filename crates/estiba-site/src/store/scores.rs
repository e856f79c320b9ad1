//! The boards of best scores. No query here reads a solution back.

use estiba_rules::{Message, msg};
use rusqlite::{Connection, Row};

use super::page::{PAGE_AND_ONE, Page};
use super::players::Player;
use super::{Queries, Stored};
use crate::judging::Win;
use crate::refusal::{Answer, Refusal};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Board {
    Moves,
    Pushes,
    Points,
}

impl Board {
    pub fn of_kind(is_world: bool) -> [Self; 2] {
        if is_world { [Self::Points, Self::Moves] } else { [Self::Moves, Self::Pushes] }
    }

    pub fn name(self) -> &'static str {
        ["moves", "pushes", "points"][self as usize]
    }

    pub fn heading(self) -> Message {
        match self {
            Self::Moves => msg!("site.board-moves"),
            Self::Pushes => msg!("site.board-pushes"),
            Self::Points => msg!("site.board-points"),
        }
    }

    /// Lowest first.
    fn order(self, win: &Win) -> [i64; 2] {
        let (moves, pushes, points) = (win.moves as i64, win.pushes as i64, points_of(win));
        match (self, points) {
            (Self::Moves, Some(points)) => [moves, -points],
            (Self::Moves, None) => [moves, pushes],
            (Self::Pushes, _) => [pushes, moves],
            (Self::Points, _) => [-points.unwrap_or(0), moves],
        }
    }
}

fn points_of(win: &Win) -> Option<i64> {
    win.points.map(|points| points.try_into().unwrap_or(i64::MAX))
}

pub struct Score {
    pub number: i64,
    pub level: String,
    pub nickname: String,
    pub moves: i64,
    pub pushes: i64,
    pub points: Option<i64>,
    pub date: String,
}

pub struct Ranked {
    pub rank: i64,
    pub score: Score,
}

const SCORES: &str = "SELECT scores.number, level, nickname, moves, pushes, points,
    date(created, 'unixepoch') FROM scores CROSS JOIN players ON players.number = player";

impl Score {
    fn of_row(row: &Row) -> rusqlite::Result<Self> {
        let (number, level, nickname, moves, pushes, points, date) = row.try_into()?;
        Ok(Self { number, level, nickname, moves, pushes, points, date })
    }

    pub fn summary(&self) -> Message {
        match self.points {
            Some(points) => msg!("site.score-of-run", points = points, moves = self.moves),
            None => msg!("site.score", moves = self.moves, pushes = self.pushes),
        }
    }
}

/// Keeps a win on each board where it is the player's best, and says whether it is on any.
pub fn offer(db: &Connection, level: &str, player: &Player, win: &Win) -> Stored<bool> {
    let sql = "INSERT OR REPLACE INTO scores
        (level, board, player, first, second, moves, pushes, points, solution)
        SELECT ?1, ?2, ?3, ?4, ?5, ?6, ?7, ?8, ?9 WHERE NOT EXISTS (SELECT 1 FROM scores
            WHERE player = ?3 AND level = ?1 AND board = ?2 AND (first, second) <= (?4, ?5))";
    let (moves, pushes, points, mut kept) =
        (win.moves as i64, win.pushes as i64, points_of(win), 0);
    for board in Board::of_kind(points.is_some()) {
        let ([first, second], board) = (board.order(win), board.name());
        let row =
            (level, board, player.number, first, second, moves, pushes, points, &win.solution);
        kept += db.run(sql, row)?;
    }
    Ok(kept > 0)
}

/// Those who rank below `after`.
pub fn board(
    db: &Connection,
    level: &str,
    board: Board,
    after: Option<i64>,
) -> Stored<Page<Ranked>> {
    let after = after.unwrap_or(0).clamp(0, i32::MAX.into());
    let sql = format!(
        "{SCORES} WHERE level = ?1 AND board = ?2 ORDER BY first, second, scores.number
            LIMIT ?3 OFFSET ?4"
    );
    let scores = db.all(&sql, (level, board.name(), PAGE_AND_ONE, after), Score::of_row)?;
    let ranked = scores.into_iter().zip(after + 1..).map(|(score, rank)| Ranked { rank, score });
    Ok(Page::of(ranked.collect(), |ranked| ranked.rank))
}

pub fn place_of(
    db: &Connection,
    level: &str,
    board: Board,
    player: &Player,
) -> Stored<Option<Ranked>> {
    let sql = format!("{SCORES} WHERE player = ?1 AND level = ?2 AND board = ?3");
    let Some(score) = db.one(&sql, (player.number, level, board.name()), Score::of_row)? else {
        return Ok(None);
    };
    let sql = "SELECT count(*) FROM scores AS own CROSS JOIN scores AS other USING (level, board)
        WHERE own.number = ?1
        AND (other.first, other.second, other.number) <= (own.first, own.second, own.number)";
    Ok(db.one(sql, [score.number], |row| row.get(0))?.map(|rank| Ranked { rank, score }))
}

/// The newest first, of one nickname or of all. A win that is on both boards is listed once.
pub fn recent(db: &Connection, nickname: &str, after: Option<i64>) -> Stored<Page<Score>> {
    let of_whom = if nickname.is_empty() { "?1 = ''" } else { "lowercase = ?1" };
    let sql = format!(
        "{SCORES} WHERE {of_whom} AND scores.number < ?2
        AND NOT EXISTS (SELECT 1 FROM scores AS twin
            WHERE twin.player = scores.player AND twin.level = scores.level
            AND twin.number > scores.number AND twin.solution = scores.solution)
        ORDER BY scores.number DESC LIMIT ?3"
    );
    let values = (super::players::key_of(nickname), after.unwrap_or(i64::MAX), PAGE_AND_ONE);
    Ok(Page::of(db.all(&sql, values, Score::of_row)?, |score| score.number))
}

/// Takes a win off both boards, or else removes its player with the nickname and every score.
pub fn remove(db: &Connection, number: i64, with_player: bool) -> Answer<()> {
    let sql = match with_player {
        true => "DELETE FROM players WHERE number = (SELECT player FROM scores WHERE number = ?1)",
        false => {
            "DELETE FROM scores WHERE (player, level, solution) =
            (SELECT player, level, solution FROM scores WHERE number = ?1)"
        }
    };
    match db.run(sql, [number])? {
        0 => Err(Refusal {
            message: msg!("not-found.score", number = number),
            ..Refusal::not_found()
        }),
        _ => Ok(()),
    }
}
