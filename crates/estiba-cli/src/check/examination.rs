//! All that `check` finds out about one level by itself.

use estiba_formats::{Entry, Problem};
use estiba_rules::{Message, msg};
use estiba_solver::Optimizer;
use estiba_system::searching::{Conclusion, Win};

use super::advice::Appraisal;
use crate::args::Common;
use crate::solving::Batch;

/// Why a level is known to be solvable, or not to be.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Proof {
    Solution,
    Solver,
    Unsolvable,
    Unknown,
}

impl Proof {
    pub fn names(self) -> (&'static str, Message) {
        match self {
            Self::Solution => ("solution", msg!("proof.solution")),
            Self::Solver => ("solver", msg!("proof.solver")),
            Self::Unsolvable => ("unsolvable", msg!("verdict.unsolvable")),
            Self::Unknown => ("unknown", msg!("verdict.unknown")),
        }
    }

    pub fn is_positive(self) -> bool {
        matches!(self, Self::Solution | Self::Solver)
    }
}

pub struct Examination {
    pub problems: Vec<Problem>,
    pub proof: Proof,
    pub appraisal: Appraisal,
}

impl Examination {
    /// Only with a `solver` is there a search or an appraisal.
    pub fn of(entry: &Entry, common: &Common, solver: Option<&Batch>) -> Self {
        let checked = entry.check(common.read_counts);
        let mut solutions: Vec<_> =
            checked.solutions.iter().map(|stored| stored.solution.clone()).collect();
        let search = || Some(solver?.search(entry, common.seed())?.conclusion);
        let proof = match (!checked.is_proved(common.seed)).then(search) {
            None => Proof::Solution,
            Some(Some(Conclusion::Solved { solution, .. })) => {
                if let (Win::Boxes(found), Some(level)) = (solution, &checked.level) {
                    solutions.push(Optimizer::tidy(level, found));
                }
                Proof::Solver
            }
            Some(Some(Conclusion::Unsolvable)) => Proof::Unsolvable,
            Some(_) => Proof::Unknown,
        };
        let appraisal =
            solver.and(checked.level.as_ref()).map(|level| Appraisal::of(entry, level, &solutions));
        Self { problems: checked.problems, proof, appraisal: appraisal.unwrap_or_default() }
    }
}
