//! What the searches of a level share, on one thread or many.

use std::sync::atomic::{AtomicU64, AtomicUsize, Ordering::Relaxed};
use std::sync::{Mutex, MutexGuard, PoisonError};

use crate::board::State;
use crate::deadlock::Pattern;
use crate::hashing::{PositionHash, SHARDS, Shard};

/// A search's number, below [`MOST_SEARCHES`]. It is odd if the search goes backward.
pub(super) type SearchId = u32;

const MOST_SEARCHES: u32 = 64;
const NODE_BITS: u32 = 26;
pub(super) const MOST_NODES: usize = 1 << NODE_BITS;

/// Says that a node of one search seems to be the end of `path` in another, which went the other way.
pub(super) struct Letter<const N: usize> {
    pub search: SearchId,
    pub node: u32,
    pub path: Vec<State<N>>,
}

pub(super) enum Sighting {
    /// This search has been here before.
    Own,
    /// A search in the other direction has a node with this hash.
    Opposite(SearchId, u32),
    New,
}

pub(super) struct Commons<const N: usize> {
    /// One table finds both a search's own repetitions and the searches that it meets.
    shards: Vec<Mutex<Shard>>,
    /// A bit for each search that is running.
    running: AtomicU64,
    last_id: AtomicUsize,
    pub letters: Mutex<Vec<Letter<N>>>,
    /// The patterns proved forward and backward, each with the crew that found it.
    pub patterns: [Mutex<Vec<(usize, Pattern<N>)>>; 2],
    bytes: AtomicUsize,
}

/// No lock is held across anything that could leave its data half changed.
pub(super) fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

impl<const N: usize> Commons<N> {
    pub fn new() -> Self {
        Self {
            shards: (0..SHARDS).map(|_| Mutex::default()).collect(),
            running: AtomicU64::new(0),
            last_id: AtomicUsize::new(0),
            letters: Mutex::default(),
            patterns: Default::default(),
            bytes: AtomicUsize::new(0),
        }
    }

    pub fn bytes(&self) -> usize {
        self.bytes.load(Relaxed)
    }

    /// Notes that something which took `before` bytes now takes `after`.
    pub fn account(&self, before: usize, after: usize) {
        self.bytes.fetch_add(after.wrapping_sub(before), Relaxed);
    }

    /// Numbers go round, so that the slots of a finished search are mostly gone before its number
    /// is used again. Any that remain fail the comparison of positions.
    pub fn enrol(&self, is_backward: bool) -> SearchId {
        loop {
            let id = (self.last_id.fetch_add(2, Relaxed) as u32 + u32::from(is_backward))
                % MOST_SEARCHES;
            if self.running.fetch_or(1 << id, Relaxed) >> id & 1 == 0 {
                return id;
            }
        }
    }

    pub fn dismiss(&self, id: SearchId) {
        self.running.fetch_and(!(1 << id), Relaxed);
        lock(&self.letters).retain(|letter| letter.search != id);
    }

    /// Looks a position up by its hash. `is_same` compares it in full with a node of this search.
    #[inline(always)]
    pub fn look_up(
        &self,
        hash: PositionHash,
        id: SearchId,
        is_same: impl Fn(u32) -> bool,
    ) -> Sighting {
        let mut sighting = Sighting::New;
        for place in lock(&self.shards[hash.shard()]).candidates(hash) {
            let (owner, node) = (place >> NODE_BITS, place % MOST_NODES as u32);
            if owner == id && is_same(node) {
                return Sighting::Own;
            } else if (owner ^ id) % 2 == 1 && self.running.load(Relaxed) >> owner & 1 != 0 {
                sighting = Sighting::Opposite(owner, node);
            }
        }
        sighting
    }

    #[inline(always)]
    pub fn insert(&self, hash: PositionHash, id: SearchId, node: u32) {
        let mut shard = lock(&self.shards[hash.shard()]);
        if shard.is_full() {
            let (running, before) = (self.running.load(Relaxed), shard.bytes());
            shard.rebuild(|place| running >> (place >> NODE_BITS) & 1 != 0);
            self.account(before, shard.bytes());
        }
        shard.insert(hash, id << NODE_BITS | node);
    }
}
