//! Converts a solution to box lines, and back.

use estiba_rules::boxes::{Level, Position, Solution};
use estiba_rules::{Cell, Direction, Grid};

/// A straight run of pushes of the box on `from`.
#[derive(Clone, Copy)]
pub(super) struct BoxLine {
    pub from: Cell,
    pub direction: Direction,
    pub length: u8,
}

impl BoxLine {
    /// The squares of its box, from the first to the last.
    fn cells(self, grid: &Grid) -> impl Iterator<Item = Cell> {
        std::iter::successors(Some(self.from), move |&cell| Some(grid.next(cell, self.direction)))
            .take(usize::from(self.length) + 1)
    }

    pub fn end(self, grid: &Grid) -> Cell {
        self.cells(grid).last().unwrap_or(self.from)
    }
}

/// The box lines of a solution that begins on `player`, each with the moves made by its end.
pub(super) fn lines_of(grid: &Grid, mut player: Cell, solution: &Solution) -> Vec<(BoxLine, u32)> {
    let (mut lines, mut previous) = (Vec::<(BoxLine, u32)>::new(), None);
    for (&step, moves) in solution.steps().iter().zip(1..) {
        player = grid.next(player, step.direction);
        match lines.last_mut() {
            _ if !step.moves_box() => {}
            Some((line, made)) if previous == Some(step) && line.length < u8::MAX => {
                (line.length, *made) = (line.length + 1, moves)
            }
            _ => {
                lines.push((BoxLine { from: player, direction: step.direction, length: 1 }, moves))
            }
        }
        previous = Some(step);
    }
    lines
}

/// Joins the lines by shortest walks, and replays them.
pub(super) fn solution_of(level: &Level, from: &Position, lines: &[BoxLine]) -> Option<Solution> {
    let pushes = lines.iter().flat_map(|line| {
        line.cells(level.floor().grid()).take(line.length.into()).map(|cell| (cell, line.direction))
    });
    level.replay_pushes(from, &Vec::from_iter(pushes))
}
