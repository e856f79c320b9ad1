//! Solves a stretch of a solution anew, as a small level in which the boxes that rest are walls.

use std::ops::Range;

use estiba_rules::boxes::{Level, Metric, Tile};

use super::terrain::{Line, Terrain};
use crate::floor_graph::{Spot, WALL};
use crate::{Bug, Limits, Outcome, Search, Solver};

pub(super) struct Stretch {
    lines: Vec<Line>,
    replaced: Range<usize>,
    player: Spot,
    solver: Solver,
    /// How much more the solver may do.
    work: u64,
}

impl Stretch {
    /// The longest stretch from line `first` on in which no more than `most_boxes` move.
    pub fn new(
        level: &Level,
        terrain: &Terrain,
        lines: Vec<Line>,
        (first, most_boxes): (usize, usize),
        metric: Metric,
        (work, memory): (u64, usize),
    ) -> Option<Self> {
        let graph = &terrain.graph;
        let (mut is_wall, mut player) = (vec![false; graph.len()], terrain.player);
        is_wall[usize::from(WALL)] = true;
        terrain.boxes.iter().for_each(|&spot| is_wall[usize::from(spot)] = true);
        for &line in &lines[..first] {
            is_wall.swap(line.from.into(), terrain.end_of(line).into());
            player = graph.next(terrain.end_of(line), line.direction.opposite());
        }
        let (mut starts, mut ends, mut replaced) = (Vec::new(), Vec::new(), first..first);
        for &line in &lines[first..] {
            match ends.iter().position(|&end| end == line.from) {
                Some(index) => ends[index] = terrain.end_of(line),
                None if starts.len() == most_boxes => break,
                None => {
                    starts.push(line.from);
                    ends.push(terrain.end_of(line));
                    is_wall[usize::from(line.from)] = false;
                }
            }
            replaced.end += 1;
        }
        let tile = |cell| match graph.spots[cell] {
            spot if is_wall[usize::from(spot)] => Tile::Wall,
            spot => Tile::compose(ends.contains(&spot), starts.contains(&spot), spot == player),
        };
        let grid = level.floor().grid();
        let part = Level::from_tiles(grid.cells().map(tile), grid.width())?;
        let solver = Solver::new(&part, Some(metric), Limits::default().with_memory(memory));
        (replaced.len() > starts.len()).then_some(Self { lines, replaced, player, solver, work })
    }

    /// Returns whether there is more to do, and the lines of the whole solution once it has them.
    /// They may leave the player cut off from the rest, so only a replay can tell what they are worth.
    pub fn run(&mut self, terrain: &Terrain, work: u64) -> Result<(bool, Option<Vec<Line>>), Bug> {
        let outcome = self.solver.run(work.min(self.work));
        self.work = self.work.saturating_sub(work);
        let solution = match outcome {
            Outcome::Solved { solution, .. } => solution,
            Outcome::Bug => return Err(Bug),
            _ => return Ok((outcome == Outcome::Paused && self.work > 0, None)),
        };
        let anew = terrain.lines_of(self.player, &solution).into_iter().map(|(line, _)| line);
        self.lines.splice(self.replaced.clone(), anew);
        Ok((false, Some(std::mem::take(&mut self.lines))))
    }
}
