//! The search behind a hint, which a worker runs a slice at a time.

use estiba_rules::Direction;
use estiba_rules::boxes::{Level, Position, Step};
use estiba_solver::{Limits, Outcome, Search, Solver};
use serde::Serialize;
use wasm_bindgen::prelude::*;

use super::MEMORY;
use crate::json::to_json;

#[derive(Debug, PartialEq, Eq, Serialize)]
#[serde(tag = "verdict", rename_all = "lowercase")]
enum Verdict {
    Solved {
        moves: String,
    },
    /// `undo` is the fewest pushes found whose undoing leads to a position that was solved.
    Lost {
        undo: Option<usize>,
    },
    Unknown,
}

/// First searches the position. If that is lost, searches earlier ones: in growing strides until
/// one is won, and then by halves.
#[wasm_bindgen]
pub struct HintSearch {
    level: Level,
    steps: Vec<Step>,
    /// The index of each push, the last first.
    pushes: Vec<usize>,
    /// The position being searched, as the pushes undone.
    probe: usize,
    solver: Solver,
    /// The most pushes undone that gave no win, and the fewest that gave one.
    lost: Option<usize>,
    won: Option<usize>,
    earlier_nodes: u64,
    verdict: Option<Verdict>,
}

#[wasm_bindgen]
impl HintSearch {
    #[wasm_bindgen(js_name = of)]
    pub fn new(board: &str, moves: &str) -> Option<HintSearch> {
        let level = Level::from_symbols(board)?;
        let steps = level.replay(moves.chars().filter_map(Direction::from_letter)).steps().to_vec();
        Some(Self {
            pushes: (0..steps.len()).rev().filter(|&index| steps[index].moves_box()).collect(),
            solver: solver_after(&level, &steps),
            level,
            steps,
            probe: 0,
            lost: None,
            won: None,
            earlier_nodes: 0,
            verdict: None,
        })
    }

    /// Returns whether there is more to do.
    pub fn run(&mut self, work: u32) -> bool {
        if self.verdict.is_none() {
            match (self.solver.run(work.into()), self.probe) {
                (Outcome::Paused, _) => {}
                (Outcome::Solved { solution, .. }, 0) => {
                    self.verdict = Some(Verdict::Solved { moves: solution.lurd() })
                }
                (Outcome::Solved { .. }, _) => self.conclude_probe(true),
                (Outcome::Exhausted, _) | (_, 1..) => self.conclude_probe(false),
                _ => self.verdict = Some(Verdict::Unknown),
            }
        }
        self.verdict.is_none()
    }

    /// Gives up on an earlier position, so that it does not take all the time.
    #[wasm_bindgen(js_name = skipProbe)]
    pub fn skip_probe(&mut self) {
        if self.probe > 0 && self.probe < self.pushes.len() && self.verdict.is_none() {
            self.conclude_probe(false);
        }
    }

    pub fn probe(&self) -> usize {
        self.probe
    }

    pub fn nodes(&self) -> f64 {
        (self.earlier_nodes + self.solver.nodes()) as f64
    }

    /// What is known so far.
    pub fn verdict(&self) -> String {
        let so_far = self.lost.map_or(Verdict::Unknown, |_| Verdict::Lost { undo: self.won });
        to_json(self.verdict.as_ref().unwrap_or(&so_far))
    }
}

impl HintSearch {
    fn conclude_probe(&mut self, is_won: bool) {
        *(if is_won { &mut self.won } else { &mut self.lost }) = Some(self.probe);
        let lost = self.lost.unwrap_or(0);
        self.probe =
            self.won.map_or((2 * lost + 1).min(self.pushes.len()), |won| lost.midpoint(won));
        if self.probe == lost {
            self.verdict = Some(Verdict::Lost { undo: self.won });
        } else {
            self.earlier_nodes += self.solver.nodes();
            self.solver = solver_after(&self.level, &self.steps[..self.pushes[self.probe - 1]]);
        }
    }
}

fn solver_after(level: &Level, steps: &[Step]) -> Solver {
    let mut position: Position = level.start().clone();
    steps.iter().for_each(|&step| position.apply(level.floor(), step));
    Solver::from_position(level, &position, None, Limits::default().with_memory(MEMORY))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn verdict(board: &str, moves: &str) -> Verdict {
        let mut search = HintSearch::new(board, moves).unwrap();
        while search.run(10_000) {}
        search.verdict.unwrap()
    }

    #[test]
    fn a_lost_position_is_traced_back_to_the_push_that_lost_it() {
        let corridor = "##############|#@$  .       #|##############";
        assert_eq!(verdict(corridor, "rr"), Verdict::Solved { moves: "R".to_owned() });
        let two = "##############|#@$  .       #|# $.##########|#####";
        for pushes in 4..=10 {
            assert_eq!(verdict(two, &"r".repeat(pushes)), Verdict::Lost { undo: Some(pushes - 3) });
        }
    }

    #[test]
    fn a_level_with_no_solution_has_nothing_to_undo_to() {
        assert_eq!(verdict("#######|#.@$  #|#######", "rr"), Verdict::Lost { undo: None });
    }
}
