//! Chooses the searches for a request, and takes turns among them.

use estiba_rules::boxes::{Level, Metric, Position};

use crate::best_first::{self, Strategy};
use crate::{Limit, Limits, Outcome, Search};

/// The work that one search does before the next has its turn.
const TURN: u64 = 50_000;

/// Several searches of one position, interleaved by counted work.
pub struct Solver {
    searches: Vec<Box<dyn Search>>,
    /// The search whose turn it is, and the work left of that turn.
    turn: (usize, u64),
    /// The nodes of searches that have stopped and been dropped.
    spent_nodes: u64,
    outcome: Outcome,
}

impl Solver {
    /// Looks for any solution, or with `optimal` for one that is best by that score.
    pub fn new(level: &Level, optimal: Option<Metric>, limits: Limits) -> Self {
        Self::from_position(level, level.start(), optimal, limits)
    }

    /// As [`new`](Self::new), from a position reached in play.
    pub fn from_position(
        level: &Level,
        position: &Position,
        optimal: Option<Metric>,
        limits: Limits,
    ) -> Self {
        let strategies = match optimal {
            Some(metric) => vec![Strategy::Optimal(metric)],
            None => vec![Strategy::Optimal(Metric::Pushes), Strategy::Greedy],
        };
        let start = |(index, &strategy)| {
            best_first::start(level, position, strategy, limits.share(index, strategies.len()))
        };
        Self::of(strategies.iter().enumerate().map(start).collect())
    }

    /// Deals the searches out to at most `threads` solvers that can run side by side.
    /// A solution or a proof from any of them answers for all.
    pub fn split(self, threads: usize) -> Vec<Self> {
        let count = threads.clamp(1, self.searches.len().max(1));
        let mut hands: Vec<Vec<_>> = (0..count).map(|_| Vec::new()).collect();
        for (index, search) in self.searches.into_iter().enumerate() {
            hands[index % count].push(search);
        }
        let hand = |searches| Self { outcome: self.outcome.clone(), ..Self::of(searches) };
        let mut solvers: Vec<Self> = hands.into_iter().map(hand).collect();
        solvers[0].spent_nodes = self.spent_nodes;
        solvers
    }

    fn of(searches: Vec<Box<dyn Search>>) -> Self {
        Self { searches, turn: (0, TURN), spent_nodes: 0, outcome: Outcome::Paused }
    }

    fn retire(&mut self, index: usize, limit: Limit) {
        self.spent_nodes += self.searches.remove(index).nodes();
        self.turn = (if index < self.searches.len() { index } else { 0 }, TURN);
        if self.searches.is_empty() {
            self.outcome = Outcome::Stopped(limit);
        }
    }
}

impl Search for Solver {
    fn run(&mut self, mut work: u64) -> Outcome {
        while work > 0 && self.outcome == Outcome::Paused {
            let (index, left) = self.turn;
            let slice = work.min(left);
            work -= slice;
            self.turn = if slice < left {
                (index, left - slice)
            } else {
                ((index + 1) % self.searches.len(), TURN)
            };
            match self.searches[index].run(slice) {
                Outcome::Stopped(limit) => self.retire(index, limit),
                outcome => self.outcome = outcome,
            }
        }
        self.outcome.clone()
    }

    fn nodes(&self) -> u64 {
        self.spent_nodes + self.searches.iter().map(|search| search.nodes()).sum::<u64>()
    }
}
