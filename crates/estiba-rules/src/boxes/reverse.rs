//! Reverse play: the boxes begin on the goals and are pulled back to where the level has them.

use super::{
    Floor, Ground, Level, Position, Replay, Solution, Step, StepKind, Verdict, shortest_walk,
};
use crate::{Cell, CellMap, Direction};

/// A level turned around. The player begins on the level's start square, and may jump anywhere
/// until the first pull, because a forward game can end anywhere.
#[derive(Clone, Debug)]
pub struct ReverseLevel {
    floor: Floor,
    start: Position,
    /// Where the player can walk before the first push of a forward game.
    start_area: CellMap<bool>,
}

impl ReverseLevel {
    pub fn new(level: &Level) -> Self {
        let mut floor = level.floor().clone();
        for cell in level.floor().cells() {
            floor.set(cell, if level.start().has_box(cell) { Ground::Goal } else { Ground::Plain });
        }
        let start = Position::new(&floor, level.floor().goals(), level.start().player());
        let mut start_area = CellMap::new(floor.grid(), false);
        for cell in floor.grid().flood(start.player(), |c| level.start().is_free(&floor, c)) {
            start_area[cell] = true;
        }
        Self { floor, start, start_area }
    }

    /// The level's floor, with a goal under each box of its start position.
    pub fn floor(&self) -> &Floor {
        &self.floor
    }

    /// The player may stand on a box here, and must then begin with a jump.
    pub fn start(&self) -> &Position {
        &self.start
    }

    /// Whether `step` is legal. `pulled` says whether any box has moved yet.
    pub fn allows(&self, position: &Position, step: Step, pulled: bool) -> bool {
        let (floor, player) = (&self.floor, position.player());
        let can_walk = || {
            position.is_free(floor, player)
                && position.is_free(floor, floor.next(player, step.direction))
        };
        match step.kind {
            StepKind::Push => false,
            StepKind::Walk => can_walk(),
            StepKind::Pull => {
                can_walk() && position.has_box(floor.next(player, step.direction.opposite()))
            }
            StepKind::Jump if pulled => can_walk(),
            StepKind::Jump => {
                let grid = floor.grid();
                let (square, (dx, dy)) = (grid.square(player), step.direction.offset());
                square.column.checked_add_signed(dx as isize).is_some_and(|x| x < grid.width())
                    && square.row.checked_add_signed(dy as isize).is_some_and(|y| y < grid.height())
            }
        }
    }

    /// Whether `last` put every box on a start square and left the player in the start area.
    pub fn is_won_by(&self, position: &Position, last: Step) -> bool {
        position.is_won_by(last) && self.start_area[position.player()]
    }

    /// The jump steps from one cell to another.
    pub fn jump(&self, from: Cell, to: Cell) -> Vec<Step> {
        let (from, to) = (self.floor.grid().square(from), self.floor.grid().square(to));
        let run = |count, direction| vec![Step::new(direction, StepKind::Jump); count];
        [
            run(from.column.saturating_sub(to.column), Direction::Left),
            run(to.column.saturating_sub(from.column), Direction::Right),
            run(from.row.saturating_sub(to.row), Direction::Up),
            run(to.row.saturating_sub(from.row), Direction::Down),
        ]
        .concat()
    }

    /// A number for each separate free area of the start, from 1, and 0 for every other cell.
    pub fn areas(&self) -> CellMap<u32> {
        let grid = self.floor.grid();
        let mut areas = CellMap::new(grid, 0);
        for (area, number) in grid.areas(|cell| self.start.is_free(&self.floor, cell)).zip(1..) {
            area.into_iter().for_each(|cell| areas[cell] = number);
        }
        areas
    }

    /// Replays reverse steps. The verdict and steps are those of the reverse game.
    pub fn replay(&self, steps: &[Step]) -> Replay {
        let mut pulled = false;
        let legal_step = |position: &Position, &step: &Step| {
            let is_legal = self.allows(position, step, pulled);
            pulled |= step.moves_box();
            is_legal.then_some(step)
        };
        let is_won_by = |position: &Position, last| self.is_won_by(position, last);
        Replay::play(&self.floor, &self.start, steps, legal_step, is_won_by)
    }

    /// The forward solution that a won reverse game stands for.
    pub fn forward_solution(&self, level: &Level, steps: &[Step]) -> Option<Solution> {
        let game = self.replay(steps);
        if game.verdict() != Verdict::Solved {
            return None;
        }
        let end = self.floor.grid().cell(game.player());
        let approach = shortest_walk(level.floor(), level.start(), end)?;
        let backward = game.steps().iter().rev().map(|step| step.direction.opposite());
        level.replay(approach.into_iter().chain(backward)).into_solution()
    }
}
