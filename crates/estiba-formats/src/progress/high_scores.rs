//! The high scores of whole games of worlds.

use std::cmp::Reverse;

use estiba_rules::{Message, msg};
use serde::{Deserialize, Serialize};

const KEPT: usize = 10;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
pub struct HighScore {
    pub score: u64,
    /// The level on which the game ended, from 1.
    pub level: usize,
    pub won: bool,
}

impl HighScore {
    /// The scores that are kept, the best first.
    pub fn ranked(mut scores: Vec<Self>) -> Vec<Self> {
        scores.sort_by_key(|high| Reverse((high.score, high.won, high.level)));
        scores.dedup();
        scores.truncate(KEPT);
        scores
    }

    /// How far the game got.
    pub fn how_far(self) -> Message {
        if self.won { msg!("panel.won") } else { msg!("panel.reached", level = self.level) }
    }
}

/// The high scores of one world.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
pub struct GameScores {
    pub game: String,
    /// Empty where it is secret, or not known.
    pub title: String,
    pub scores: Vec<HighScore>,
}

impl GameScores {
    pub fn merge(&mut self, other: Self) {
        if self.title.is_empty() {
            self.title = other.title;
        }
        self.scores = HighScore::ranked([&self.scores[..], &other.scores].concat());
    }
}
