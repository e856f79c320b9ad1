//! What a frame has besides in a world.

use estiba_game::worlds::Phase;
use serde::Serialize;

use crate::json::Said;

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct WorldFrame {
    pub phase: Phase,
    /// In milliseconds, for a game in real time.
    pub tick: Option<u32>,
    pub is_paused: bool,
    pub is_resumed: bool,
    pub has_other_games: bool,
    /// The index of the level to open next time, unless that stays as it was.
    pub bookmark: Option<usize>,
    pub task: Said,
    /// It changes when the figures are put back instead of moving.
    pub deaths: u32,
}
