//! Sets of squares, in as few words as the level needs.

/// One bit for each square that a box can use.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) struct Bitboard<const WORDS: usize>([u64; WORDS]);

impl<const WORDS: usize> Bitboard<WORDS> {
    pub const EMPTY: Self = Self([0; WORDS]);

    #[inline]
    pub fn toggle(&mut self, bit: u32) {
        self.0[bit as usize / 64] ^= 1 << (bit % 64);
    }

    /// The bits that are set here and not in `other`.
    #[inline]
    pub fn without(&self, other: &Self) -> impl Iterator<Item = u32> {
        self.0.iter().zip(&other.0).zip(0..).flat_map(|((&own, &other), index): (_, u32)| {
            let mut word = own & !other;
            std::iter::from_fn(move || {
                let bit = (word != 0).then(|| index * 64 + word.trailing_zeros())?;
                word &= word - 1;
                Some(bit)
            })
        })
    }
}
