//! The positions that a search has met. Both the store and its index grow in small pieces, so that
//! no step takes long and memory never doubles at once.

use std::ops::{Index, IndexMut};

use estiba_rules::{Cell, Direction};

use super::bitboard::Bitboard;

pub(crate) type NodeId = u32;

pub(crate) const ROOT: NodeId = 0;

/// A position, and the cheapest known way to it.
#[derive(Clone, Copy)]
pub(crate) struct Node<const WORDS: usize> {
    pub boxes: Bitboard<WORDS>,
    /// The push that led here left the player on the square where the box had been.
    pub player: Cell,
    pub direction: Direction,
    pub parent: NodeId,
    pub cost: u32,
    /// The lower bound on the pushes left.
    pub estimate: u32,
    pub expanded: bool,
}

const SHARD_BITS: u32 = 8;

/// A node and enough of its hash to place it again. A free slot has a check of 0.
#[derive(Clone, Copy, Default)]
struct Slot {
    check: u32,
    node: NodeId,
}

#[derive(Clone, Default)]
struct Shard {
    slots: Vec<Slot>,
    used: usize,
}

pub(crate) struct Nodes<const WORDS: usize> {
    chunks: Vec<Vec<Node<WORDS>>>,
    count: usize,
    shards: Vec<Shard>,
    slot_count: usize,
}

impl<const WORDS: usize> Nodes<WORDS> {
    /// Nodes in a chunk of about 128 KiB.
    const CHUNK: usize = ((64 << 10) / size_of::<Node<WORDS>>()).next_power_of_two();

    pub fn new() -> Self {
        Self {
            chunks: Vec::new(),
            count: 0,
            shards: vec![Shard::default(); 1 << SHARD_BITS],
            slot_count: 0,
        }
    }

    pub fn bytes(&self) -> usize {
        self.chunks.len() * Self::CHUNK * size_of::<Node<WORDS>>()
            + self.slot_count * size_of::<Slot>()
    }

    pub fn is_full(&self) -> bool {
        self.count >= NodeId::MAX as usize
    }

    /// Stores a node. Without a hash it can never be found again.
    pub fn add(&mut self, node: Node<WORDS>, hash: Option<u64>) -> NodeId {
        if self.count.is_multiple_of(Self::CHUNK) {
            self.chunks.push(Vec::with_capacity(Self::CHUNK));
        }
        self.chunks[self.count / Self::CHUNK].push(node);
        let id = self.count as NodeId;
        self.count += 1;
        if let Some((shard, check)) = hash.map(locate) {
            let shard = &mut self.shards[shard];
            self.slot_count -= shard.slots.len();
            shard.insert(Slot { check, node: id });
            self.slot_count += shard.slots.len();
        }
        id
    }

    /// The node with this hash that `is_same` accepts. The hash only narrows the candidates.
    #[inline]
    pub fn find(&self, hash: u64, mut is_same: impl FnMut(&Node<WORDS>) -> bool) -> Option<NodeId> {
        let (shard, check) = locate(hash);
        let slots = &self.shards[shard].slots;
        let probes =
            (0..slots.len()).map(|step| slots[home(check).wrapping_add(step) & (slots.len() - 1)]);
        let mut filled = probes.take_while(|slot| slot.check != 0);
        filled.find(|slot| slot.check == check && is_same(&self[slot.node])).map(|slot| slot.node)
    }
}

fn locate(hash: u64) -> (usize, u32) {
    ((hash >> (64 - SHARD_BITS)) as usize, hash as u32 | 1)
}

fn home(check: u32) -> usize {
    check as usize >> 1
}

impl Shard {
    fn insert(&mut self, slot: Slot) {
        if self.used * 3 >= self.slots.len() * 2 {
            let larger = vec![Slot::default(); (self.slots.len() * 2).max(8)];
            let old = std::mem::replace(&mut self.slots, larger);
            old.into_iter().filter(|slot| slot.check != 0).for_each(|slot| self.place(slot));
        }
        self.place(slot);
        self.used += 1;
    }

    fn place(&mut self, slot: Slot) {
        let mask = self.slots.len() - 1;
        let mut index = home(slot.check) & mask;
        while self.slots[index].check != 0 {
            index = (index + 1) & mask;
        }
        self.slots[index] = slot;
    }
}

impl<const WORDS: usize> Index<NodeId> for Nodes<WORDS> {
    type Output = Node<WORDS>;

    #[inline]
    fn index(&self, id: NodeId) -> &Node<WORDS> {
        &self.chunks[id as usize / Self::CHUNK][id as usize % Self::CHUNK]
    }
}

impl<const WORDS: usize> IndexMut<NodeId> for Nodes<WORDS> {
    #[inline]
    fn index_mut(&mut self, id: NodeId) -> &mut Node<WORDS> {
        &mut self.chunks[id as usize / Self::CHUNK][id as usize % Self::CHUNK]
    }
}
