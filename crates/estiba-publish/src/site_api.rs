//! Those answers of the site's API that the player's page reads.

use std::collections::BTreeMap;

use estiba_rules::{Message, msg};
use serde::Serialize;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[serde(rename_all = "lowercase")]
pub enum Leaderboard {
    Moves,
    Pushes,
    Points,
}

impl Leaderboard {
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
}

#[derive(Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
pub struct Score {
    #[serde(rename = "id")]
    pub number: i64,
    #[serde(skip)]
    pub level: String,
    pub nickname: String,
    pub date: String,
    pub moves: i64,
    pub pushes: i64,
    pub points: Option<i64>,
}

#[derive(Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
pub struct RankedScore {
    #[serde(flatten)]
    pub score: Score,
    pub rank: i64,
}

#[derive(Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
pub struct Ranking {
    pub by: Leaderboard,
    pub scores: Vec<RankedScore>,
    /// The score of the player who asks.
    pub own: Option<RankedScore>,
}

#[derive(Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
pub struct Rankings {
    pub boards: Vec<Ranking>,
    pub nickname: Option<String>,
    /// The path of the next page.
    pub next: Option<String>,
}

/// The answer to a win that was sent.
#[derive(Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
pub struct AcceptedScore {
    pub moves: usize,
    pub pushes: usize,
    pub points: Option<u64>,
    pub improved: bool,
    #[cfg_attr(
        feature = "typescript",
        tsify(type = "Partial<Record<Leaderboard, number | null>>")
    )]
    pub ranks: BTreeMap<Leaderboard, Option<i64>>,
}

impl Score {
    pub fn summary(&self) -> Message {
        match self.points {
            Some(points) => msg!("site.score-of-run", points = points, moves = self.moves),
            None => msg!("site.score", moves = self.moves, pushes = self.pushes),
        }
    }
}

#[derive(Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
pub struct Account {
    pub nickname: String,
    /// Only a new player is told it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub token: Option<String>,
}

/// What the author of a set is told, besides its state.
#[derive(Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
pub struct SubmittedSet {
    pub link: String,
    pub token: String,
    pub problems: Vec<ApiProblem>,
}

#[derive(Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
pub struct ApiError {
    pub code: &'static str,
    pub message: String,
    pub problems: Vec<ApiProblem>,
}

#[derive(Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
pub struct ApiProblem {
    pub level: Option<usize>,
    pub severity: &'static str,
    pub code: &'static str,
    pub message: String,
    pub step: Option<usize>,
    pub file: Option<&'static str>,
    pub line: Option<u32>,
    pub column: Option<u32>,
}
