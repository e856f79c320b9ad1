//! Runs searches in turn, for an equal amount of work each.

use crate::search::Splittable;
use crate::{Limit, Outcome, Search};

/// The work that one search does before the next has its turn.
const TURN: u64 = 50_000;

pub(crate) struct RoundRobin {
    searches: Vec<Box<dyn Splittable>>,
    /// The search whose turn it is, and the work left of that turn.
    turn: (usize, u64),
    /// The nodes of searches that have been dropped or given away.
    dropped_nodes: u64,
    /// The nodes that the giver of these searches still counts.
    nodes_before: u64,
    outcome: Outcome,
}

impl RoundRobin {
    pub fn new(searches: Vec<Box<dyn Splittable>>) -> Self {
        Self {
            searches,
            turn: (0, TURN),
            dropped_nodes: 0,
            nodes_before: 0,
            outcome: Outcome::Paused,
        }
    }

    pub fn with_first_turn(self, work: u64) -> Self {
        Self { turn: (0, work), ..self }
    }

    fn drop_search(&mut self, index: usize, limit: Limit) {
        self.dropped_nodes += self.searches.remove(index).nodes();
        self.turn = (if index < self.searches.len() { index } else { 0 }, TURN);
        if self.searches.is_empty() {
            self.outcome = Outcome::Stopped(limit);
        }
    }
}

impl Search for RoundRobin {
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
                Outcome::Stopped(limit) => self.drop_search(index, limit),
                outcome => self.outcome = outcome,
            }
        }
        self.outcome.clone()
    }

    fn nodes(&self) -> u64 {
        self.dropped_nodes + self.searches.iter().map(|search| search.nodes()).sum::<u64>()
            - self.nodes_before
    }
}

impl Splittable for RoundRobin {
    fn split_off(&mut self, parts: usize) -> Option<Box<dyn Splittable>> {
        if self.outcome != Outcome::Paused {
            return None;
        } else if let [only] = &mut self.searches[..] {
            return only.split_off(parts);
        }
        let searches =
            self.searches.split_off(self.searches.len() - (self.searches.len() / parts).max(1));
        let nodes_before = searches.iter().map(|search| search.nodes()).sum();
        (self.turn, self.dropped_nodes) = ((0, TURN), self.dropped_nodes + nodes_before);
        Some(Box::new(Self { nodes_before, ..Self::new(searches) }))
    }
}
