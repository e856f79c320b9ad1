//! The positions that a search has met. Both the store and its index grow in small pieces, so that
//! no step takes long and memory never doubles at once.

use std::ops::{Index, IndexMut};

use estiba_rules::{Cell, Direction};

use crate::board::Bitboard;
use crate::hashing::{PositionHash, SHARDS, Shard};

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

pub(crate) struct Nodes<const WORDS: usize> {
    chunks: Vec<Vec<Node<WORDS>>>,
    count: usize,
    shards: Vec<Shard>,
    index_bytes: usize,
}

impl<const WORDS: usize> Nodes<WORDS> {
    /// Nodes in a chunk of about 128 KiB.
    const CHUNK: usize = ((64 << 10) / size_of::<Node<WORDS>>()).next_power_of_two();

    pub fn new() -> Self {
        let shards = vec![Shard::default(); SHARDS];
        Self { chunks: Vec::new(), count: 0, shards, index_bytes: 0 }
    }

    pub fn bytes(&self) -> usize {
        self.chunks.len() * Self::CHUNK * size_of::<Node<WORDS>>() + self.index_bytes
    }

    pub fn is_full(&self) -> bool {
        self.count >= NodeId::MAX as usize
    }

    /// Stores a node. Without a hash it can never be found again.
    pub fn add(&mut self, node: Node<WORDS>, hash: Option<PositionHash>) -> NodeId {
        if self.count.is_multiple_of(Self::CHUNK) {
            self.chunks.push(Vec::with_capacity(Self::CHUNK));
        }
        self.chunks[self.count / Self::CHUNK].push(node);
        let id = self.count as NodeId;
        self.count += 1;
        if let Some(hash) = hash {
            let shard = &mut self.shards[hash.shard()];
            if shard.is_full() {
                self.index_bytes -= shard.bytes();
                shard.rebuild(|_| true);
                self.index_bytes += shard.bytes();
            }
            shard.insert(hash, id);
        }
        id
    }

    /// The node with this hash that `is_same` accepts.
    #[inline]
    pub fn find(
        &self,
        hash: PositionHash,
        mut is_same: impl FnMut(&Node<WORDS>) -> bool,
    ) -> Option<NodeId> {
        self.shards[hash.shard()].candidates(hash).find(|&id| is_same(&self[id]))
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
