//! Zobrist hashes of positions, and the shards from which a transposition table is built.

/// The hash of a set of boxes, by the numbers of their squares.
#[derive(Clone, Copy)]
pub(crate) struct BoxHash(pub u64);

impl BoxHash {
    pub fn of(squares: impl IntoIterator<Item = u32>) -> Self {
        Self(squares.into_iter().fold(0, |hash, square| hash ^ key(square)))
    }

    #[inline(always)]
    pub fn moved(self, from: u32, to: u32) -> Self {
        Self(self.0 ^ key(from) ^ key(to))
    }

    /// A number for a search's random choices at these boxes. It is odd.
    #[inline(always)]
    pub fn seeded(self, seed: u64) -> u64 {
        (self.0 ^ seed).wrapping_mul(0x9e37_79b9_7f4a_7c15).rotate_left(32) | 1
    }

    #[inline(always)]
    pub fn with_player(self, square: u32) -> PositionHash {
        PositionHash(self.0 ^ key(!square))
    }
}

/// Computed, because a table of keys would compete with the search for the cache.
#[inline(always)]
fn key(square: u32) -> u64 {
    let spread = (u64::from(square) + 1).wrapping_mul(0x9e37_79b9_7f4a_7c15);
    let product = u128::from(spread) * 0xd6e8_feb8_6659_fd93;
    product as u64 ^ (product >> 64) as u64
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) struct PositionHash(u64);

/// A table has this many shards, so that growing one is a small step in time and in memory.
pub(crate) const SHARDS: usize = 128;

impl PositionHash {
    #[inline(always)]
    pub fn shard(self) -> usize {
        (self.0 >> (64 - SHARDS.ilog2())) as usize
    }

    #[inline(always)]
    fn check(self) -> u32 {
        self.0 as u32 | 1
    }
}

/// A value and enough of its hash to place it again. A free slot has a check of 0.
#[derive(Clone, Copy, Default)]
struct Slot {
    check: u32,
    value: u32,
}

#[derive(Clone, Default)]
pub(crate) struct Shard {
    slots: Vec<Slot>,
    used: usize,
}

impl Shard {
    pub fn bytes(&self) -> usize {
        size_of_val(&self.slots[..])
    }

    /// The values that may have this hash. The caller compares the positions in full.
    #[inline(always)]
    pub fn candidates(&self, hash: PositionHash) -> impl Iterator<Item = u32> {
        let (check, mask) = (hash.check(), self.slots.len().wrapping_sub(1));
        let probes = (home(check)..).map_while(move |index| self.slots.get(index & mask));
        let filled = probes.take_while(|slot| slot.check != 0);
        filled.filter(move |slot| slot.check == check).map(|slot| slot.value)
    }

    #[inline(always)]
    pub fn is_full(&self) -> bool {
        self.used * 10 >= self.slots.len() * 7
    }

    /// The shard must not be full.
    #[inline(always)]
    pub fn insert(&mut self, hash: PositionHash, value: u32) {
        self.place(Slot { check: hash.check(), value });
    }

    /// Makes room, and drops the values that are no longer wanted.
    pub fn rebuild(&mut self, is_wanted: impl Fn(u32) -> bool) {
        let old = std::mem::take(self).slots;
        let kept = || old.iter().filter(|slot| slot.check != 0 && is_wanted(slot.value));
        self.slots = vec![Slot::default(); (kept().count() * 2).next_power_of_two().max(16)];
        kept().for_each(|&slot| self.place(slot));
    }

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

#[inline(always)]
fn home(check: u32) -> usize {
    check as usize >> 1
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use super::*;

    #[test]
    fn a_move_gives_the_hash_of_the_new_boxes() {
        let moved = BoxHash::of([3, 40, 900]).moved(40, 41);
        assert_eq!(moved.0, BoxHash::of([900, 41, 3]).0);
        assert_ne!(moved.0, BoxHash::of([3, 40, 900]).0);
    }

    #[test]
    fn pairs_of_squares_have_different_hashes() {
        let pairs = || (0..400).flat_map(|first| (0..first).map(move |second| [first, second]));
        let hashes: HashSet<u64> = pairs().map(|pair| BoxHash::of(pair).0).collect();
        assert_eq!(hashes.len(), pairs().count());
    }

    #[test]
    fn a_shard_keeps_only_wanted_values_as_it_grows() {
        let (mut shard, hash) = (Shard::default(), |value| BoxHash::of([value]).with_player(0));
        assert_eq!(shard.candidates(hash(1)).count(), 0);
        for value in 0..1000 {
            if shard.is_full() {
                shard.rebuild(|value| value != 7);
            }
            shard.insert(hash(value), value);
        }
        let lost = (0..1000).filter(|&value| !shard.candidates(hash(value)).any(|it| it == value));
        assert_eq!(lost.collect::<Vec<_>>(), [7]);
    }
}
