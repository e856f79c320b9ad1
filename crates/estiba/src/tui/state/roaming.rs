//! A world in hand.

use estiba_formats::Problem;
use estiba_game::Camera;
use estiba_game::worlds::{HighScore, WorldGame};

use super::Viewport;
use crate::store::LevelInfo;
use crate::tui::library::Address;
use crate::tui::watcher::Watcher;

pub struct Roaming {
    pub set: usize,
    pub game: WorldGame,
    pub camera: Camera,
    pub viewport: Option<Viewport>,
    pub high_scores: Vec<HighScore>,
    /// The first mistake in the file as it was last saved.
    pub mistake: Option<Problem>,
    /// The level that the store last heard of.
    pub info: LevelInfo,
    pub _watcher: Option<Watcher>,
}

impl Roaming {
    pub fn at(&self) -> Address {
        Address { set: self.set, level: self.game.level() }
    }
}
