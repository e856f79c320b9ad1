//! The positions around one box line of the known solution: those waiting, and those seen.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::collections::hash_map::Entry;

use rustc_hash::FxHashMap;

use super::deviation::{Deviation, MOST_STRAYS};
use super::terrain::Line;
use crate::floor_graph::Spot;

#[derive(Clone, Copy)]
pub(super) struct Node {
    pub deviation: Deviation,
    pub player: Spot,
    /// Of the boxes. A collision can only lose an improvement, since every result is replayed.
    pub hash: u64,
    pub pushes: u32,
    pub moves: u32,
    /// The sum over the boxes, less that at the start.
    pub potential: i32,
    /// The pushes that lead here: an index into the trail, and one more line.
    pub trail: u32,
    pub line: Option<Line>,
}

/// The positions with the same number of strays. They compete only with each other.
#[derive(Default)]
struct Class {
    waiting: BinaryHeap<Reverse<(i32, u32)>>,
    quota: usize,
    taken: usize,
    /// The worst priority taken within the quota.
    bar: i32,
}

impl Class {
    /// A full class still takes what beats its members: that is how a detour pays off.
    fn admits(&self, priority: i32) -> bool {
        self.taken < self.quota || (self.taken < 2 * self.quota && priority < self.bar)
    }
}

/// The area of a player, as bits from `words` on, at the cheapest that it was seen.
struct Area {
    cost: u64,
    words: usize,
    other: Option<usize>,
}

#[derive(Default)]
pub(super) struct Stage {
    nodes: Vec<(Node, u64)>,
    classes: [Class; MOST_STRAYS + 1],
    costs: FxHashMap<u64, u64>,
    first_areas: FxHashMap<u64, usize>,
    areas: Vec<Area>,
    words: Vec<u64>,
    /// A quota has turned a position away.
    pub has_dropped: bool,
}

impl Stage {
    pub fn reset(&mut self, quotas: &[usize; MOST_STRAYS + 1]) {
        self.nodes.clear();
        self.costs.clear();
        self.first_areas.clear();
        self.areas.clear();
        self.words.clear();
        for (class, &quota) in self.classes.iter_mut().zip(quotas) {
            class.waiting.clear();
            (class.quota, class.taken, class.bar) = (quota, 0, i32::MIN);
        }
    }

    #[inline]
    pub fn has_room(&mut self, strays: usize, priority: i32) -> bool {
        let has_room = self.classes.get(strays).is_some_and(|class| class.admits(priority));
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
        let class = &mut self.classes[node.deviation.strays()];
        class.waiting.push(Reverse((priority, self.nodes.len() as u32)));
        self.nodes.push((node, cost));
    }

    /// The most promising node that nothing seen makes needless, with its cost.
    pub fn take(&mut self) -> Option<(Node, u64)> {
        loop {
            let classes = self.classes.iter_mut().filter(|class| !class.waiting.is_empty());
            let class = classes.max_by_key(|class| class.waiting.peek().copied())?;
            let Reverse((priority, index)) = class.waiting.pop()?;
            if !class.admits(priority) {
                class.waiting.clear();
                self.has_dropped = true;
                continue;
            }
            let (node, cost) = self.nodes[index as usize];
            if self.costs[&key(&node)] == cost && !self.covers(&node, cost) {
                let class = &mut self.classes[node.deviation.strays()];
                if class.taken < class.quota {
                    class.bar = class.bar.max(priority);
                }
                class.taken += 1;
                return Some((node, cost));
            }
        }
    }

    /// Notes that the node stands for its boxes with the player on any square of `area`.
    pub fn cover(&mut self, node: &Node, cost: u64, area: &[Spot], spots: usize) {
        let words = self.words.len();
        self.words.resize(words + spots.div_ceil(64), 0);
        for &spot in area {
            self.words[words + usize::from(spot / 64)] |= 1 << (spot % 64);
        }
        let other = self.first_areas.insert(boxes_key(node), self.areas.len());
        self.areas.push(Area { cost, words, other });
    }

    fn covers(&self, node: &Node, cost: u64) -> bool {
        let mut next = self.first_areas.get(&boxes_key(node)).copied();
        while let Some(area) = next.map(|index| &self.areas[index]) {
            let word = self.words[area.words + usize::from(node.player / 64)];
            if area.cost <= cost && word >> (node.player % 64) & 1 == 1 {
                return true;
            }
            next = area.other;
        }
        false
    }
}

/// A level that begins solved is not won before a push, so its start differs from its end.
fn boxes_key(node: &Node) -> u64 {
    node.hash ^ u64::from(node.pushes == 0)
}

fn key(node: &Node) -> u64 {
    boxes_key(node) ^ u64::from(node.player) << 1
}
