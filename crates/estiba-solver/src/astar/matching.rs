//! The cheapest way to give each box a goal of its own.
//!
//! Its cost is a lower bound on the pushes left, and if there is no such way the position is dead.
//! When a box moves, one shortest augmenting path of the Hungarian method repairs the matching.

use super::distances::{BoxState, Distances, OUT_OF_REACH};

const NONE: u32 = u32::MAX;
const FAR: i64 = i64::MAX;

/// Boxes are known by their slot, from 0.
pub(crate) struct Matching {
    states: Vec<BoxState>,
    goal_of: Vec<u32>,
    slot_of: Vec<u32>,
    /// With these added to the distances, every matched box has one of its nearest goals.
    prices: Vec<i64>,
}

/// Scratch space for one augmenting path.
#[derive(Default)]
pub(crate) struct MatchingScratch {
    costs: Vec<i64>,
    via: Vec<u32>,
    unsettled: Vec<u32>,
    settled: Vec<u32>,
    /// Distances looked up since this was last reset.
    pub work: u64,
}

impl Matching {
    /// No box has a state or a goal yet.
    pub fn new(boxes: usize) -> Self {
        let none = vec![NONE; boxes];
        Self { states: none.clone(), goal_of: none.clone(), slot_of: none, prices: vec![0; boxes] }
    }

    pub fn copy_from(&mut self, other: &Self) {
        self.states.copy_from_slice(&other.states);
        self.goal_of.copy_from_slice(&other.goal_of);
        self.slot_of.copy_from_slice(&other.slot_of);
        self.prices.copy_from_slice(&other.prices);
    }

    /// Gives a box a state. Returns whether that is a change, which leaves it without a goal.
    pub fn place(&mut self, slot: usize, state: BoxState) -> bool {
        let changed = std::mem::replace(&mut self.states[slot], state) != state;
        if changed && self.goal_of[slot] != NONE {
            self.slot_of[self.goal_of[slot] as usize] = NONE;
            self.goal_of[slot] = NONE;
        }
        changed
    }

    /// Finds a goal for a box that has none, moving others on if need be. False if there is no way.
    pub fn assign(
        &mut self,
        slot: usize,
        distances: &Distances,
        scratch: &mut MatchingScratch,
    ) -> bool {
        let Some((free_goal, total)) = self.shortest_path(slot, distances, scratch) else {
            return false;
        };
        for &goal in &scratch.settled {
            self.prices[goal as usize] += total - scratch.costs[goal as usize];
        }
        let mut goal = free_goal;
        while goal != NONE {
            let taker = scratch.via[goal as usize];
            self.slot_of[goal as usize] = taker;
            goal = std::mem::replace(&mut self.goal_of[taker as usize], goal);
        }
        true
    }

    /// Dijkstra's search over goals, from `slot` to the nearest free goal.
    fn shortest_path(
        &self,
        slot: usize,
        distances: &Distances,
        scratch: &mut MatchingScratch,
    ) -> Option<(u32, i64)> {
        let MatchingScratch { costs, via, unsettled, settled, work } = scratch;
        let count = self.prices.len();
        costs.clear();
        costs.resize(count, FAR);
        via.resize(count, NONE);
        unsettled.clear();
        unsettled.extend(0..count as u32);
        settled.clear();
        let (mut slot, mut base) = (slot as u32, 0);
        loop {
            let row = distances.row(self.states[slot as usize]);
            let (mut nearest, mut least) = (0, FAR);
            *work += unsettled.len() as u64;
            for (index, &goal) in unsettled.iter().enumerate() {
                let goal = goal as usize;
                let cost = base + i64::from(row[goal]) + self.prices[goal];
                if row[goal] != OUT_OF_REACH && cost < costs[goal] {
                    (costs[goal], via[goal]) = (cost, slot);
                }
                if costs[goal] < least || costs[goal] == least && self.slot_of[goal] == NONE {
                    (nearest, least) = (index, costs[goal]);
                }
            }
            if least == FAR {
                return None;
            }
            let goal = unsettled.swap_remove(nearest);
            slot = self.slot_of[goal as usize];
            if slot == NONE {
                return Some((goal, least));
            }
            settled.push(goal);
            let own = distances.row(self.states[slot as usize])[goal as usize];
            base = least - i64::from(own) - self.prices[goal as usize];
        }
    }

    /// The pushes that the matching needs. Every box must have a goal.
    pub fn cost(&self, distances: &Distances) -> u32 {
        let pushes = |(&state, &goal)| u32::from(distances.row(state)[goal as usize]) - 1;
        self.states.iter().zip(&self.goal_of).map(pushes).sum()
    }
}
