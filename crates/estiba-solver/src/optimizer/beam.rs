//! The beam of a vicinity search: the positions around one box line of the known solution.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::collections::hash_map::Entry;

use rustc_hash::FxHashMap;

use super::deviation::{Deviation, MOST_DISPLACED};
use crate::board::{Bit, Bitboard};
use crate::hashing::{BoxHash, PositionHash};

/// A box line on the bitboard.
#[derive(Clone, Copy)]
pub(super) struct BitLine {
    pub from: Bit,
    pub direction: u8,
    pub length: u8,
}

#[derive(Clone, Copy)]
pub(super) struct Node {
    pub deviation: Deviation,
    pub player: Bit,
    /// A hash of the boxes. A collision can only lose an improvement.
    pub hash: BoxHash,
    pub pushes: u32,
    pub moves: u32,
    /// The sum of the potentials of the boxes, less that at the start.
    pub potential: i32,
    /// The pushes that lead here: an index into the history, and one more line.
    pub history: u32,
    pub line: Option<BitLine>,
}

/// The positions with the same number of displaced boxes. They compete only with each other.
#[derive(Default)]
struct BeamGroup {
    waiting: BinaryHeap<Reverse<(i32, u32)>>,
    quota: usize,
    taken: usize,
    /// The worst priority taken within the quota.
    worst_taken: i32,
}

impl BeamGroup {
    /// A full group still takes a position that beats its worst, so that a detour can pay off.
    fn admits(&self, priority: i32) -> bool {
        self.taken < self.quota || (self.taken < 2 * self.quota && priority < self.worst_taken)
    }
}

/// An area of the player, and the lowest cost at which it was seen.
struct CoveredArea<const N: usize> {
    cost: u64,
    reach: Bitboard<N>,
    other: Option<usize>,
}

#[derive(Default)]
pub(super) struct Beam<const N: usize> {
    nodes: Vec<(Node, u64)>,
    groups: [BeamGroup; MOST_DISPLACED + 1],
    costs: FxHashMap<PositionHash, u64>,
    first_areas: FxHashMap<PositionHash, usize>,
    areas: Vec<CoveredArea<N>>,
    /// A quota has turned a position away.
    pub has_dropped: bool,
}

impl<const N: usize> Beam<N> {
    pub fn reset(&mut self, quotas: &[usize; MOST_DISPLACED + 1]) {
        self.nodes.clear();
        self.costs.clear();
        self.first_areas.clear();
        self.areas.clear();
        for (group, &quota) in self.groups.iter_mut().zip(quotas) {
            group.waiting.clear();
            (group.quota, group.taken, group.worst_taken) = (quota, 0, i32::MIN);
        }
    }

    #[inline]
    pub fn has_room(&mut self, displaced: usize, priority: i32) -> bool {
        let has_room = self.groups.get(displaced).is_some_and(|group| group.admits(priority));
        self.has_dropped |= !has_room;
        has_room
    }

    /// Adds a node for which there is room, unless it is known at no higher cost.
    pub fn add(&mut self, node: Node, cost: u64, priority: i32) {
        match self.costs.entry(key(&node)) {
            Entry::Occupied(known) if *known.get() <= cost => return,
            Entry::Occupied(mut known) => _ = known.insert(cost),
            Entry::Vacant(place) => _ = place.insert(cost),
        }
        let group = &mut self.groups[node.deviation.displaced()];
        group.waiting.push(Reverse((priority, self.nodes.len() as u32)));
        self.nodes.push((node, cost));
    }

    /// The most promising node that no cheaper one dominates, with its cost.
    pub fn take(&mut self) -> Option<(Node, u64)> {
        loop {
            let groups = self.groups.iter_mut().filter(|group| !group.waiting.is_empty());
            let group = groups.max_by_key(|group| group.waiting.peek().copied())?;
            let Reverse((priority, index)) = group.waiting.pop()?;
            if !group.admits(priority) {
                group.waiting.clear();
                self.has_dropped = true;
                continue;
            }
            let (node, cost) = self.nodes[index as usize];
            if self.costs[&key(&node)] == cost && !self.covers(&node, cost) {
                let group = &mut self.groups[node.deviation.displaced()];
                if group.taken < group.quota {
                    group.worst_taken = group.worst_taken.max(priority);
                }
                group.taken += 1;
                return Some((node, cost));
            }
        }
    }

    /// Notes that the node stands for its boxes with the player on any square of `reach`.
    pub fn cover(&mut self, node: &Node, cost: u64, reach: Bitboard<N>) {
        let other = self.first_areas.insert(boxes_key(node), self.areas.len());
        self.areas.push(CoveredArea { cost, reach, other });
    }

    fn covers(&self, node: &Node, cost: u64) -> bool {
        let mut next = self.first_areas.get(&boxes_key(node)).copied();
        while let Some(area) = next.map(|index| &self.areas[index]) {
            if area.cost <= cost && area.reach.contains(node.player) {
                return true;
            }
            next = area.other;
        }
        false
    }
}

fn boxes_key(node: &Node) -> PositionHash {
    key(&Node { player: 0, ..*node })
}

/// A level that begins solved is not won before a push, so its start differs from its end.
fn key(node: &Node) -> PositionHash {
    node.hash.with_player(u32::from(node.player) << 1 | u32::from(node.pushes == 0))
}
