//! A Sokoban level in hand.

use crossterm::event::MouseEvent;
use estiba_formats::progress::LevelInfo;
use estiba_game::boxes::BoxGame;
use estiba_game::{Camera, Orientation};
use estiba_rules::Square;

use super::Viewport;
use crate::keeper::Keeper;
use crate::library::{Address, LevelSet};

pub struct Playing {
    pub at: Address,
    pub info: LevelInfo,
    pub game: BoxGame,
    pub orientation: Orientation,
    pub camera: Camera,
    /// Where the board was last drawn.
    pub viewport: Option<Viewport>,
}

impl Playing {
    /// The level with the player's records, as it was left.
    pub fn new(set: &LevelSet, at: Address, keeper: &mut Keeper) -> Option<Self> {
        let entry = &set.collection.entries[at.level];
        let (level, info) = (entry.level()?, set.info(at.level));
        let game = BoxGame::resumed(level, &keeper.read(|store| store.progress(&info.id)));
        Some(Self {
            at,
            info,
            game,
            orientation: Orientation::default(),
            camera: Camera::default(),
            viewport: None,
        })
    }

    pub fn square_under(&self, event: MouseEvent) -> Option<Square> {
        let seen = self.viewport?.square_at(event.column, event.row)?;
        let grid = self.game.level().floor().grid();
        self.orientation.view(grid).contains(seen).then(|| self.orientation.to_board(grid, seen))
    }
}
