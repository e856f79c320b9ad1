//! Turns a room and a start position into a level without unused floor, and with a short solution.

use estiba_rules::Random;
use estiba_rules::boxes::{Floor, Ground, Level, Metric, MoveMode, Position, Solution, Step, Tile};

use super::pull_search::StartPosition;
use super::room::{Room, pick};
use crate::analysis::Usage;
use crate::{Bug, Optimizer};

/// The work that the optimizer gets for each box.
const WORK: u64 = 3_000_000;

/// `None` if the shortened solution never moves one of the boxes.
pub(super) fn finish(
    room: &Room,
    start: &StartPosition,
    random: &mut Random,
) -> Result<Option<(Level, Solution)>, Bug> {
    let plain: Vec<_> =
        start.area.iter().copied().filter(|&cell| !room.floor.is_goal(cell)).collect();
    let player = pick(if plain.is_empty() { &start.area } else { &plain }, random);
    let position = Position::new(&room.floor, start.boxes.iter().copied(), player);
    let steps = MoveMode::Push.steps_for(&room.floor, &position, &start.pushes).ok_or(Bug)?;
    let (level, solution) = replayed(&room.floor, &position, &steps).ok_or(Bug)?;
    let solution = Optimizer::new(&level, solution, Metric::Pushes)
        .best_after(WORK * start.boxes.len() as u64)?;

    let usage = Usage::of(&level, [&solution]);
    if !usage.unmoved_boxes().is_empty() {
        return Ok(None);
    }
    let (mut floor, grid) = (level.floor().clone(), level.floor().grid());
    for square in usage.unused_patches() {
        floor.set(grid.cell(square), Ground::Blocked);
    }
    let unused = usage.unused_floor();
    let dead_end = |floor: &Floor| {
        let ways = |&cell: &_| {
            grid.neighbours(cell).into_iter().filter(|&next| floor.contains(next)).count()
        };
        let mut cells = unused.iter().map(|&square| grid.cell(square));
        cells.find(|cell| floor.contains(*cell) && ways(cell) < 2)
    };
    while let Some(cell) = dead_end(&floor) {
        floor.set(cell, Ground::Blocked);
    }
    replayed(&floor, level.start(), solution.steps()).ok_or(Bug).map(Some)
}

/// Draws the level, with only the walls that touch its floor, and replays the steps on it.
fn replayed(floor: &Floor, position: &Position, steps: &[Step]) -> Option<(Level, Solution)> {
    let grid = floor.grid();
    let tile = |square| match grid.cell(square) {
        cell if floor.contains(cell) => {
            Tile::compose(floor.is_goal(cell), position.has_box(cell), position.player() == cell)
        }
        _ if grid.around(square).any(|near| floor.contains(grid.cell(near))) => Tile::Wall,
        _ => Tile::Floor,
    };
    let level = Level::from_tiles(grid.squares().map(tile), grid.width())?;
    let solution = level.replay(steps.iter().map(|step| step.direction)).into_solution()?;
    Some((level, solution))
}

#[test]
fn pushes_that_do_not_solve_the_level_are_reported_as_a_bug() {
    let mut random = Random::new(1);
    let room = Room::random(estiba_rules::Grid::new(9, 9), 1, &mut random);
    let mut start = super::pull_search::best_start(&room, 0, false).0.unwrap();
    assert!(finish(&room, &start, &mut random).is_ok());
    start.pushes.pop();
    assert_eq!(finish(&room, &start, &mut random), Err(Bug));
}
