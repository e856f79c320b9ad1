//! Seeded random numbers: SplitMix64. Stored runs of worlds depend on this exact sequence.

const GAMMA: u64 = 0x9e37_79b9_7f4a_7c15;

pub struct Random(u64);

impl Random {
    pub fn new(seed: u64) -> Self {
        Self(seed)
    }

    /// A separate sequence for each key, so that one enemy's choices never shift another's.
    pub(crate) fn keyed(mut self, key: u64) -> Self {
        Self(self.bits() ^ key)
    }

    /// A number from 0 up to, but not including, `bound`.
    pub fn below(&mut self, bound: usize) -> usize {
        (((self.bits() >> 32) * bound as u64) >> 32) as usize
    }

    pub fn bits(&mut self) -> u64 {
        self.0 = self.0.wrapping_add(GAMMA);
        let mixed = (self.0 ^ (self.0 >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        let mixed = (mixed ^ (mixed >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
        mixed ^ (mixed >> 31)
    }
}
