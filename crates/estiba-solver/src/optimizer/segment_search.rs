//! Solves a segment of a solution again, as a small level in which the boxes that rest are walls.

use std::ops::Range;

use estiba_rules::boxes::{Floor, Level, Metric, Position, Tile};
use estiba_rules::{Cell, Grid};

use super::box_lines::{BoxLine, lines_of};
use crate::fewest_moves::fewest_moves;
use crate::widths::a_star;
use crate::{Bug, Limits, Outcome, Search};

pub(super) struct SegmentSearch {
    lines: Vec<BoxLine>,
    replaced: Range<usize>,
    grid: Grid,
    player: Cell,
    solver: Box<dyn Search>,
    /// How much more the solver may do.
    work: u64,
}

impl SegmentSearch {
    /// The longest segment from line `first` on in which no more than `most_boxes` move.
    pub fn new(
        floor: &Floor,
        from: &Position,
        lines: Vec<BoxLine>,
        (first, most_boxes): (usize, usize),
        metric: Metric,
        (work, memory): (u64, usize),
    ) -> Option<Self> {
        let grid = *floor.grid();
        let (mut rests, mut player) = (from.box_map().clone(), from.player());
        for &line in &lines[..first] {
            (rests[line.from], rests[line.end(&grid)]) = (false, true);
            player = grid.next(line.end(&grid), line.direction.opposite());
        }
        let (mut starts, mut ends, mut replaced) = (Vec::new(), Vec::new(), first..first);
        for &line in &lines[first..] {
            match ends.iter().position(|&end| end == line.from) {
                Some(index) => ends[index] = line.end(&grid),
                None if starts.len() == most_boxes => break,
                None => {
                    starts.push(line.from);
                    ends.push(line.end(&grid));
                    rests[line.from] = false;
                }
            }
            replaced.end += 1;
        }
        let tile = |cell| {
            let tile = Tile::compose(ends.contains(&cell), starts.contains(&cell), cell == player);
            if floor.contains(cell) && !rests[cell] { tile } else { Tile::Wall }
        };
        let part = Level::from_tiles(grid.cells().map(tile), grid.width())?;
        let limits = Limits::default().with_memory(memory);
        let solver = match metric {
            // The whole search for the fewest pushes would call the optimizer in turn.
            Metric::Pushes => a_star(&part, part.start(), (metric, u32::MAX), limits),
            _ => fewest_moves(&part, part.start(), limits),
        };
        (replaced.len() > starts.len()).then_some(Self {
            lines,
            replaced,
            grid,
            player,
            solver,
            work,
        })
    }

    /// Returns whether there is more to do, and the lines of the whole solution once it has them.
    pub fn run(&mut self, work: u64) -> Result<(bool, Option<Vec<BoxLine>>), Bug> {
        let outcome = self.solver.run(work.min(self.work));
        self.work = self.work.saturating_sub(work);
        let solution = match outcome {
            Outcome::Solved { solution, .. } => solution,
            Outcome::Bug => return Err(Bug),
            _ => return Ok((outcome == Outcome::Paused && self.work > 0, None)),
        };
        let new_lines =
            lines_of(&self.grid, self.player, &solution).into_iter().map(|(line, _)| line);
        self.lines.splice(self.replaced.clone(), new_lines);
        Ok((false, Some(std::mem::take(&mut self.lines))))
    }
}
