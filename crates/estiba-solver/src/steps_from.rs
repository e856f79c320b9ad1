//! Distances over a floor, as if there were no boxes.

use estiba_rules::boxes::Floor;
use estiba_rules::{Cell, CellMap};

/// The steps to each square from the nearest of `starts`, through any boxes.
pub(crate) fn steps_from(floor: &Floor, starts: &[Cell]) -> CellMap<usize> {
    let (mut steps, mut queue, mut done) =
        (CellMap::new(floor.grid(), usize::MAX), starts.to_vec(), 0);
    starts.iter().for_each(|&cell| steps[cell] = 0);
    while let Some(&cell) = queue.get(done) {
        for next in floor.grid().neighbours(cell) {
            if floor.contains(next) && steps[next] == usize::MAX {
                steps[next] = steps[cell] + 1;
                queue.push(next);
            }
        }
        done += 1;
    }
    steps
}
