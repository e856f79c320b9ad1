//! What the searches of a level share, on one thread or many.

use std::sync::atomic::{AtomicU64, AtomicUsize, Ordering::Relaxed};
use std::sync::{Mutex, MutexGuard, PoisonError};

use crate::board::State;
use crate::deadlock::Pattern;

/// A search's number, below [`MOST_SEARCHES`]. It is odd if the search goes backward.
pub(super) type SearchId = u32;

const MOST_SEARCHES: u32 = 64;
const NODE_BITS: u32 = 26;
pub(super) const MOST_NODES: usize = 1 << NODE_BITS;
const SHARD_BITS: u32 = 7;

/// A node of some search, and enough of its hash to place it again. A free slot has a check of 0.
#[derive(Clone, Copy, Default)]
struct Slot {
    check: u32,
    place: u32,
}

#[derive(Default)]
struct Shard {
    slots: Vec<Slot>,
    used: usize,
}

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
            shards: (0..1 << SHARD_BITS).map(|_| Mutex::default()).collect(),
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
    pub fn look_up(&self, hash: u64, id: SearchId, is_same: impl Fn(u32) -> bool) -> Sighting {
        let (shard, check) = self.locate(hash);
        let (mut sighting, mask) = (Sighting::New, shard.slots.len().wrapping_sub(1));
        let mut index = home(check) & mask;
        while let Some(slot) = shard.slots.get(index).filter(|slot| slot.check != 0) {
            if slot.check == check {
                let (owner, node) = (slot.place >> NODE_BITS, slot.place % MOST_NODES as u32);
                if owner == id && is_same(node) {
                    return Sighting::Own;
                } else if (owner ^ id) % 2 == 1 && self.running.load(Relaxed) >> owner & 1 != 0 {
                    sighting = Sighting::Opposite(owner, node);
                }
            }
            index = (index + 1) & mask;
        }
        sighting
    }

    #[inline(always)]
    pub fn insert(&self, hash: u64, id: SearchId, node: u32) {
        let (mut shard, check) = self.locate(hash);
        if shard.used * 10 >= shard.slots.len() * 7 {
            self.rebuild(&mut shard);
        }
        shard.place(Slot { check, place: id << NODE_BITS | node });
    }

    #[inline(always)]
    fn locate(&self, hash: u64) -> (MutexGuard<'_, Shard>, u32) {
        (lock(&self.shards[(hash >> (64 - SHARD_BITS)) as usize]), hash as u32 | 1)
    }

    /// Makes room, and drops the slots of finished searches.
    fn rebuild(&self, shard: &mut Shard) {
        let (running, old) = (self.running.load(Relaxed), std::mem::take(&mut shard.slots));
        let kept = || {
            old.iter()
                .filter(|slot| slot.check != 0 && running >> (slot.place >> NODE_BITS) & 1 != 0)
        };
        *shard = Shard {
            slots: vec![Slot::default(); (kept().count() * 2).next_power_of_two().max(16)],
            used: 0,
        };
        kept().for_each(|&slot| shard.place(slot));
        self.account(size_of_val(&old[..]), size_of_val(&shard.slots[..]));
    }
}

fn home(check: u32) -> usize {
    check as usize >> 1
}

impl Shard {
    #[inline(always)]
    fn place(&mut self, slot: Slot) {
        let mask = self.slots.len() - 1;
        let mut index = home(slot.check) & mask;
        while self.slots[index].check != 0 {
            index = (index + 1) & mask;
        }
        self.slots[index] = slot;
        self.used += 1;
    }
}
