//! A world in hand.

use estiba_formats::Problem;
use estiba_formats::progress::HighScore;
use estiba_game::Camera;
use estiba_game::worlds::WorldGame;

use super::Viewport;
use crate::library::Address;
use crate::watcher::Watcher;

pub struct Roaming {
    pub set: usize,
    pub game: WorldGame,
    pub camera: Camera,
    pub viewport: Option<Viewport>,
    pub high_scores: Vec<HighScore>,
    /// The first mistake in the file as it was last saved.
    pub mistake: Option<Problem>,
    /// The index of the level on screen, and of the one that the store has as the place to go on.
    pub shown: usize,
    pub bookmark: usize,
    pub _watcher: Option<Watcher>,
}

impl Roaming {
    pub fn at(&self) -> Address {
        Address { set: self.set, level: self.game.level() }
    }
}
