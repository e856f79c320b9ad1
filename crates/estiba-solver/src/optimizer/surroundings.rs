//! The floor around a solution. The optimizer keeps to that, so the rest of a large level costs it nothing.

use estiba_rules::boxes::{Floor, Ground, Position, Solution};

use crate::steps_from::steps_from;

/// A floor with no more squares is kept whole.
const MOST_SQUARES: usize = 1024;

/// The steps from the player's way. The boxes further off are on their goals, and become walls.
const MARGIN: usize = 8;

pub(super) fn surroundings(whole: &Floor, from: &Position, solution: &Solution) -> Floor {
    let mut floor = whole.clone();
    if whole.cells().count() > MOST_SQUARES {
        let mut way = vec![from.player()];
        for step in solution.steps() {
            way.push(whole.grid().next(way[way.len() - 1], step.direction));
        }
        let steps = steps_from(whole, &way);
        whole
            .cells()
            .filter(|&cell| steps[cell] > MARGIN)
            .for_each(|it| floor.set(it, Ground::Blocked));
    }
    floor
}
