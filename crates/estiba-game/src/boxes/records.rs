//! A player's two best solutions of a level.

use estiba_formats::progress::KeptSolution;
use estiba_rules::boxes::{Level, Metric, Solution};

use super::saved::legal_reading;

#[derive(Clone, Debug, Default)]
pub struct Records {
    best: [Option<Solution>; 2],
}

impl Records {
    /// The best of those solutions that are the player's own and replay.
    pub fn of(level: &Level, solutions: &[KeptSolution]) -> Self {
        let mut records = Self::default();
        let own = solutions.iter().filter(|kept| kept.origin.is_own());
        for solution in own.filter_map(|kept| legal_reading(level, &kept.lurd)?.solution(level)) {
            records.offer(&solution);
        }
        records
    }

    pub fn best(&self, metric: Metric) -> Option<&Solution> {
        self.best[metric as usize].as_ref()
    }

    /// Keeps a solution where it is the best so far, and returns by which metrics it is.
    pub fn offer(&mut self, solution: &Solution) -> Vec<Metric> {
        let beats = |&metric: &Metric| {
            self.best(metric)
                .is_none_or(|best| solution.scores().rank(metric) < best.scores().rank(metric))
        };
        let beaten: Vec<Metric> = Metric::ALL.into_iter().filter(beats).collect();
        for &metric in &beaten {
            self.best[metric as usize] = Some(solution.clone());
        }
        beaten
    }
}
