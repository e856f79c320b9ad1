//! Stores the nodes of a tree, for all the threads that grow it.
//!
//! A thread learns of another's node only through a lock, which makes what was stored before visible.

use std::sync::atomic::{AtomicU16, AtomicU32, AtomicU64, Ordering::Relaxed};
use std::sync::{Arc, OnceLock};

use super::chunks::{CHUNK, Chunks};
use super::node_sets::{NodeSets, stored};
use crate::board::{Bit, BitPosition, Bitboard, is_wide};
use crate::deadlock::Usable;
use crate::hashing::BoxHash;

#[derive(Clone, Copy)]
pub(crate) struct Node {
    pub(super) hash: BoxHash,
    /// [`NO_PARENT`] for a root.
    pub(super) parent: u32,
    /// The index of its usable squares.
    pub(super) usable: u32,
    pub(super) player: Bit,
    /// See [`OpenNode::moved`](super::OpenNode::moved).
    pub(super) moved: Bit,
    /// The boxes off target.
    pub(super) misplaced: u16,
    /// The number of patterns that it has passed, or [`DEAD`].
    pub(super) patterns_passed: u16,
}

pub(super) const NO_PARENT: u32 = u32::MAX;
pub(super) const DEAD: u16 = u16::MAX;

/// The fields of a [`Node`], in their order.
#[derive(Default)]
struct StoredNode(AtomicU64, [AtomicU32; 2], [AtomicU16; 4]);

pub(super) struct Nodes<const N: usize> {
    nodes: Chunks<StoredNode>,
    pub boxes: NodeSets<N>,
    /// Only on a wide board, where a child's reach is found from its parent's.
    pub reaches: NodeSets<N>,
    /// What frozen boxes leave of the board. Most nodes share their parent's.
    usables: Chunks<OnceLock<Arc<Usable<N>>>>,
    usable_count: AtomicU32,
    /// The node numbers that have been given out.
    reserved: AtomicU32,
}

impl<const N: usize> Nodes<N> {
    pub fn new() -> Self {
        Self {
            nodes: Chunks::new(),
            boxes: NodeSets::new(),
            reaches: NodeSets::new(),
            usables: Chunks::new(),
            usable_count: 0.into(),
            reserved: 0.into(),
        }
    }

    pub fn bytes(&self) -> usize {
        self.nodes.bytes()
            + self.boxes.bytes()
            + self.reaches.bytes()
            + self.usable_count.load(Relaxed) as usize * (size_of::<Usable<N>>() + 48)
    }

    pub fn reserved(&self) -> usize {
        self.reserved.load(Relaxed) as usize
    }

    /// `next` is a thread's next number, and 0 at first. Each thread fills whole chunks, so that they
    /// do not write to one cache line.
    #[inline(always)]
    pub fn add(&self, next: &mut u32, node: Node, [boxes, reach]: [&Bitboard<N>; 2]) -> u32 {
        if next.is_multiple_of(CHUNK as u32) {
            *next = self.reserved.fetch_add(CHUNK as u32, Relaxed);
        }
        let (id, parent) = (*next, Some(node.parent).filter(|&parent| parent != NO_PARENT));
        *next += 1;
        self.boxes.write(id, parent, boxes);
        if is_wide(N) {
            self.reaches.write(id, parent, reach);
        }
        let StoredNode(hash, long, short) = self.nodes.at(id);
        hash.store(node.hash.0, Relaxed);
        long.iter().zip([node.parent, node.usable]).for_each(|(it, to)| it.store(to, Relaxed));
        let values = [node.player, node.moved, node.misplaced, node.patterns_passed];
        short.iter().zip(values).for_each(|(it, to)| it.store(to, Relaxed));
        id
    }

    #[inline(always)]
    pub fn get(&self, id: u32) -> Node {
        let StoredNode(hash, long, short) = self.nodes.at(id);
        let (hash, [parent, usable]) =
            (BoxHash(hash.load(Relaxed)), long.each_ref().map(|it| it.load(Relaxed)));
        let [player, moved, misplaced, patterns_passed] =
            short.each_ref().map(|it| it.load(Relaxed));
        Node { hash, parent, usable, player, moved, misplaced, patterns_passed }
    }

    /// Threads number their patterns differently, which at worst makes one of them skip a test.
    #[inline(always)]
    pub fn set_patterns_passed(&self, id: u32, count: u16) {
        self.nodes.at(id).2[3].store(count, Relaxed);
    }

    /// False if there is no such node.
    #[inline(always)]
    pub fn holds(&self, id: u32, boxes: &Bitboard<N>, player: Bit) -> bool {
        self.boxes.is(id, boxes) && self.get(id).player == player
    }

    pub fn state(&self, id: u32) -> BitPosition<N> {
        let mut state = BitPosition { boxes: Bitboard::EMPTY, player: self.get(id).player };
        self.boxes.read(id, &mut state.boxes);
        state
    }

    pub fn add_usable(&self, usable: Arc<Usable<N>>) -> u32 {
        let index = self.usable_count.fetch_add(1, Relaxed);
        self.usables.at(index).get_or_init(|| usable);
        index
    }

    #[inline(always)]
    pub fn usable(&self, index: u32) -> &Arc<Usable<N>> {
        stored(&self.usables, index)
    }
}
