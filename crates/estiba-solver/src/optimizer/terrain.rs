//! What every pass over the solutions of one level needs.

use estiba_rules::Direction;
use estiba_rules::Random;
use estiba_rules::boxes::{Level, Solution};

use super::potential::potentials;
use crate::floor_graph::{FloorGraph, Spot};

/// A straight run of pushes of the box on `from`.
#[derive(Clone, Copy)]
pub(super) struct Line {
    pub from: Spot,
    pub direction: Direction,
    pub length: u8,
}

pub(super) struct Terrain {
    pub graph: FloorGraph,
    pub boxes: Vec<Spot>,
    pub player: Spot,
    pub potentials: Vec<i32>,
    pub hashes: Vec<u64>,
}

impl Terrain {
    pub fn new(level: &Level) -> Option<Self> {
        let (graph, mut random) = (FloorGraph::new(level.floor())?, Random::new(0));
        let boxes: Vec<Spot> =
            level.start().boxes(level.floor()).map(|cell| graph.spots[cell]).collect();
        Some(Self {
            player: graph.spots[level.start().player()],
            potentials: potentials(&graph, &boxes),
            hashes: (0..graph.len()).map(|_| random.bits()).collect(),
            graph,
            boxes,
        })
    }

    pub fn end_of(&self, line: Line) -> Spot {
        (0..line.length).fold(line.from, |spot, _| self.graph.next(spot, line.direction))
    }

    pub fn is_detour(&self, line: Line) -> bool {
        let [from, to] =
            [line.from, self.end_of(line)].map(|spot| self.potentials[usize::from(spot)]);
        from - to < line.length.into()
    }

    /// Each line of steps that begin on `player`, with the moves made by its end.
    pub fn lines_of(&self, mut player: Spot, solution: &Solution) -> Vec<(Line, u32)> {
        let (mut lines, mut previous) = (Vec::<(Line, u32)>::new(), None);
        for (&step, moves) in solution.steps().iter().zip(1..) {
            player = self.graph.next(player, step.direction);
            match lines.last_mut() {
                _ if !step.moves_box() => {}
                Some((line, made)) if previous == Some(step) && line.length < u8::MAX => {
                    (line.length, *made) = (line.length + 1, moves)
                }
                _ => {
                    lines.push((Line { from: player, direction: step.direction, length: 1 }, moves))
                }
            }
            previous = Some(step);
        }
        lines
    }

    /// Joins the lines by shortest walks, and replays them.
    pub fn solution_of(&self, level: &Level, lines: &[Line]) -> Option<Solution> {
        let mut pushes = Vec::new();
        for &Line { mut from, direction, length } in lines {
            for _ in 0..length {
                pushes.push((self.graph.cells[usize::from(from)], direction));
                from = self.graph.next(from, direction);
            }
        }
        level.replay_pushes(level.start(), &pushes)
    }
}
