//! Shortening by moves and by pushes at once, as players ask for it.

use estiba_rules::boxes::{Level, Metric, Solution};

use super::Optimizer;
use crate::Bug;

/// An [`Optimizer`] for each [`Metric`], in the order of [`Metric::ALL`].
pub struct BothScores([Optimizer; 2]);

impl BothScores {
    pub fn new(level: &Level, solution: &Solution) -> Self {
        Self(Metric::ALL.map(|metric| Optimizer::new(level, solution.clone(), metric)))
    }

    /// Gives each about `work` units. Returns whether either has more to do.
    pub fn run(&mut self, work: u64) -> Result<bool, Bug> {
        Ok(self.0[0].run(work)? | self.0[1].run(work)?)
    }

    pub fn nodes(&self) -> u64 {
        self.0.iter().map(Optimizer::nodes).sum()
    }

    pub fn best(&self) -> [&Solution; 2] {
        self.0.each_ref().map(Optimizer::best)
    }
}
