//! The searches of the editor and the optimizer, which a worker runs a slice at a time.

use estiba_editor::Finding;
use estiba_formats::{Reading, spell_run};
use estiba_rules::boxes::{Level, Solution};
use estiba_solver::{BothScores, Limits, Optimizer, Outcome, Search, Solver, WorldSolver};
use serde_json::json;
use wasm_bindgen::prelude::*;

use super::MEMORY;
use crate::json::to_json;

enum Searcher {
    Boxes(Level, Solver),
    World(Box<WorldSolver>),
}

/// Finds out whether a level can be solved.
#[wasm_bindgen]
pub struct Trial {
    searcher: Searcher,
    finding: Finding,
}

#[wasm_bindgen]
impl Trial {
    /// Of the first level of a file.
    #[wasm_bindgen(js_name = of)]
    pub fn new(text: &str, seed: &str) -> Option<Trial> {
        let entry = estiba_formats::parse(text).ok()?.entries.into_iter().next()?;
        let (limits, seed) = (Limits::default().with_memory(MEMORY), seed.parse().ok()?);
        let searcher = match entry.world() {
            Some(world) => {
                Searcher::World(WorldSolver::new(&world, world.terms(seed), None, limits).into())
            }
            None => {
                let level = entry.level()?;
                let solver = Solver::new(&level, None, limits);
                Searcher::Boxes(level, solver)
            }
        };
        Some(Self { searcher, finding: Finding::Unknown })
    }

    /// Returns whether there is more to do.
    pub fn run(&mut self, work: u32) -> bool {
        let finding = match &mut self.searcher {
            Searcher::Boxes(level, solver) => finding_of(solver.run(work.into()), |solution| {
                Optimizer::tidy(level, solution).lurd()
            }),
            Searcher::World(solver) => {
                finding_of(solver.run(work.into()), |win| spell_run(win.run(), None))
            }
        };
        finding.map(|finding| self.finding = finding).is_none()
    }

    pub fn nodes(&self) -> f64 {
        match &self.searcher {
            Searcher::Boxes(_, solver) => solver.nodes() as f64,
            Searcher::World(solver) => solver.nodes() as f64,
        }
    }

    pub fn verdict(&self) -> String {
        to_json(&self.finding)
    }
}

fn finding_of<Found>(
    outcome: Outcome<Found>,
    spell: impl FnOnce(Found) -> String,
) -> Option<Finding> {
    match outcome {
        Outcome::Paused => None,
        Outcome::Solved { solution, .. } => Some(Finding::Solved { moves: spell(solution) }),
        Outcome::Exhausted => Some(Finding::Unsolvable),
        _ => Some(Finding::Unknown),
    }
}

/// Shortens a solution by moves and by pushes at once.
#[wasm_bindgen]
pub struct Shortening(BothScores);

#[wasm_bindgen]
impl Shortening {
    #[wasm_bindgen(js_name = of)]
    pub fn new(board: &str, moves: &str) -> Option<Shortening> {
        let level = Level::from_symbols(board)?;
        let solution: Solution = Reading::new(&level, moves, None).ok()?.solution(&level)?;
        Some(Self(BothScores::new(&level, &solution)))
    }

    pub fn run(&mut self, work: u32) -> bool {
        self.0.run(work.into())
    }

    pub fn nodes(&self) -> f64 {
        self.0.nodes() as f64
    }

    /// The best so far by each score.
    pub fn verdict(&self) -> String {
        to_json(&json!(self.0.best().map(Solution::lurd)))
    }
}
