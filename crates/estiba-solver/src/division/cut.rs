//! Makes a small level of an area: the boxes far from it become walls, and the floor far from it goes.

use estiba_rules::boxes::{Floor, Ground, Position};
use estiba_rules::{Cell, CellMap};

use crate::reduced_level::ReducedLevel;
use crate::steps_from::steps_from;

pub(super) struct Cut {
    /// A position of the whole level.
    pub from: Position,
    /// The boxes here go to the goals here.
    pub area: Vec<Cell>,
    /// Other boxes may move if they are within `margin` steps of these squares, but must return.
    pub loose: Vec<Cell>,
    pub margin: usize,
    /// See [`ReducedLevel::ends`].
    pub ends: Option<Vec<Cell>>,
}

impl Cut {
    /// `None` if it is plainly dead.
    pub fn level(&self, whole: &Floor) -> Option<ReducedLevel> {
        let (from, near) = (&self.from, steps_from(whole, &self.loose));
        let mut floor = Floor::blocked(*whole.grid());
        for cell in whole.cells() {
            floor.set(
                cell,
                match (from.has_box(cell), near[cell] <= self.margin) {
                    (false, _) => Ground::Plain,
                    (true, true) => Ground::Goal,
                    (true, false) => Ground::Blocked,
                },
            );
        }
        for &cell in &self.area {
            floor.set(cell, if whole.is_goal(cell) { Ground::Goal } else { Ground::Plain });
        }
        let player = self.crop(&mut floor, &near);
        let boxes = floor.cells().filter(|&cell| from.has_box(cell));
        let level = ReducedLevel::new(&floor, &Position::new(&floor, boxes, player))?;
        Some(ReducedLevel { ends: self.ends.clone(), ..level })
    }

    /// Of each stretch of empty floor beyond the margin, keeps a connected band, so that the player
    /// can walk wherever it could before. Returns a square to stand for the player's.
    fn crop(&self, floor: &mut Floor, near: &CellMap<usize>) -> Cell {
        let (grid, mut player) = (*floor.grid(), self.from.player());
        let is_far = |cell| floor.contains(cell) && near[cell] > self.margin;
        let stretches: Vec<_> = grid.areas(is_far).collect();
        let inner: Vec<_> = floor.cells().filter(|&cell| !is_far(cell)).collect();
        let depths = steps_from(floor, &inner);
        for stretch in stretches {
            let Some(&entrance) = stretch.iter().find(|&&cell| depths[cell] == 1) else { continue };
            let mut depth = 1 + self.margin;
            loop {
                let is_kept = |cell| (1..=depth).contains(&depths[cell]);
                let count = stretch.iter().filter(|&&cell| is_kept(cell)).count();
                if grid.flood(entrance, is_kept).len() == count {
                    break;
                }
                depth += 1 + depth / 2;
            }
            for cell in stretch.into_iter().filter(|&cell| depths[cell] > depth) {
                floor.set(cell, Ground::Blocked);
                player = if cell == player { entrance } else { player };
            }
        }
        player
    }
}
