//! Sets of squares, row after row in a few words, so that a shift moves a whole set one step.

use std::ops::{BitAnd, BitAndAssign, BitOr, BitOrAssign, BitXor, BitXorAssign, Sub, SubAssign};

/// The number of a square's bit. Stepping off the board wraps around to a number that is no bit.
pub(crate) type Bit = u16;

/// A set of up to this many words stays in registers, where indexing a word would be slow.
const MOST_WORDS_IN_REGISTERS: usize = 8;

/// On a wide board most words are far from any one move, so only those near it are worked on.
pub(crate) const fn is_wide(words: usize) -> bool {
    words > 16
}

/// On a wide board, so many words are compared or skipped at once, in a few vector instructions.
const BLOCK: usize = 8;

/// Only a set of more words than this can have rows that are as long as a word, or longer.
pub(super) const MOST_WORDS_OF_SHORT_ROWS: usize = 64;

/// `a - b` is the set difference.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Bitboard<const N: usize>([u64; N]);

impl<const N: usize> Bitboard<N> {
    pub const EMPTY: Self = Self([0; N]);

    #[inline(always)]
    fn from_words(word: impl Fn(usize) -> u64) -> Self {
        let mut words = [0; N];
        for (index, slot) in words.iter_mut().enumerate() {
            *slot = word(index);
        }
        Self(words)
    }

    #[inline(always)]
    pub fn of(square: Bit) -> Self {
        if N > MOST_WORDS_IN_REGISTERS {
            return Self::EMPTY.with(square);
        }
        Self::from_words(|index| u64::from(index == usize::from(square / 64)) << (square % 64))
    }

    /// False for a square off the board.
    #[inline(always)]
    pub fn contains(&self, square: Bit) -> bool {
        self.0.get(usize::from(square / 64)).is_some_and(|word| word >> (square % 64) & 1 != 0)
    }

    /// Unlike [`with`](Self::with), this copies nothing.
    #[inline(always)]
    pub fn insert(&mut self, square: Bit) {
        self.0[usize::from(square / 64) % N] |= 1 << (square % 64);
    }

    #[inline(always)]
    pub fn remove(&mut self, square: Bit) {
        self.0[usize::from(square / 64) % N] &= !(1 << (square % 64));
    }

    #[inline(always)]
    pub fn toggle(&mut self, square: Bit) {
        self.0[usize::from(square / 64) % N] ^= 1 << (square % 64);
    }

    #[inline(always)]
    pub fn with(mut self, square: Bit) -> Self {
        if N > MOST_WORDS_IN_REGISTERS {
            self.insert(square);
            return self;
        }
        self | Self::of(square)
    }

    #[inline(always)]
    pub fn without(mut self, square: Bit) -> Self {
        if N > MOST_WORDS_IN_REGISTERS {
            self.remove(square);
            return self;
        }
        self - Self::of(square)
    }

    #[inline(always)]
    pub fn is_empty(self) -> bool {
        self.folded() == 0
    }

    #[inline(always)]
    pub fn intersects(self, other: Self) -> bool {
        !(self & other).is_empty()
    }

    #[inline(always)]
    pub fn is_subset(self, other: Self) -> bool {
        (self - other).is_empty()
    }

    #[inline(always)]
    pub fn count(&self) -> u32 {
        self.count_common(self)
    }

    /// The squares that both have. It is quicker if this is the smaller set.
    #[inline(always)]
    pub fn count_common(&self, other: &Self) -> u32 {
        let mut count = 0;
        Self::for_words(
            |index| self.0[index],
            |index, word| {
                count += (word & other.0[index]).count_ones();
            },
        );
        count
    }

    #[inline(always)]
    pub fn first(&self) -> Option<Bit> {
        let is_empty = |block: &&[u64; BLOCK]| is_wide(N) && Bitboard(**block).is_empty();
        let skipped = BLOCK * self.0.as_chunks().0.iter().take_while(is_empty).count();
        let index = skipped + self.0[skipped..].iter().position(|&word| word != 0)?;
        Some(index as Bit * 64 + self.0[index].trailing_zeros() as Bit)
    }

    /// Calls `visit` with each index and its `word`. On a wide board it skips the words that are 0.
    #[inline(always)]
    fn for_words(word: impl Fn(usize) -> u64, mut visit: impl FnMut(usize, u64)) {
        const { assert!(!is_wide(N) || N.is_multiple_of(BLOCK)) };
        if !is_wide(N) {
            for index in 0..N {
                visit(index, word(index));
            }
            return;
        }
        for first in (0..N / BLOCK).map(|block| BLOCK * block) {
            if (0..BLOCK).fold(0, |all, it| all | word(first + it)) != 0 {
                for index in first..first + BLOCK {
                    if word(index) != 0 {
                        visit(index, word(index));
                    }
                }
            }
        }
    }

    /// The same as [`squares`](Self::squares), but quicker on a wide board.
    #[inline(always)]
    pub fn for_squares(&self, mut visit: impl FnMut(Bit)) {
        Self::for_words(|index| self.0[index], |index, word| for_bits(index, word, &mut visit));
    }

    /// Each square that is in both.
    #[inline(always)]
    pub fn for_squares_common(&self, other: &Self, mut visit: impl FnMut(Bit)) {
        let common = |index: usize| self.0[index] & other.0[index];
        Self::for_words(common, |index, word| for_bits(index, word, &mut visit));
    }

    /// Each square that is in just one of the two.
    #[inline(always)]
    pub fn for_squares_unlike(&self, other: &Self, mut visit: impl FnMut(Bit)) {
        let unlike = |index: usize| self.0[index] ^ other.0[index];
        Self::for_words(unlike, |index, word| for_bits(index, word, &mut visit));
    }

    #[inline(always)]
    pub fn squares(self) -> Squares<N> {
        Squares { words: self.0, index: 0, word: self.0[0] }
    }

    /// Adds `by`, which is 1 or the length of a row, to the number of every square.
    #[inline(always)]
    pub fn raised(self, by: u32) -> Self {
        if N > MOST_WORDS_OF_SHORT_ROWS {
            return Self::from_words(|i| self.word_from(64 * i as isize - by as isize));
        }
        Self::from_words(|i| self.0[i] << by | if i > 0 { self.0[i - 1] >> (64 - by) } else { 0 })
    }

    /// The 64 bits from any number on. Those off the board are 0.
    #[inline(always)]
    pub fn word_from(&self, first: isize) -> u64 {
        let word = |index: isize| u128::from(self.0.get(index as usize).copied().unwrap_or(0));
        ((word((first >> 6) + 1) << 64 | word(first >> 6)) >> (first & 63)) as u64
    }

    /// A rectangle of `M` words with its first square at `corner`. Its rows have `width` bits, which
    /// divides 64, and those of this set have `stride`. Past the end of a row it goes on in the next.
    #[inline(always)]
    pub fn rectangle<const M: usize>(
        &self,
        corner: isize,
        stride: u32,
        width: usize,
    ) -> Bitboard<M> {
        let row = |row: usize| {
            self.word_from(corner + row as isize * stride as isize) & u64::MAX >> (64 - width)
        };
        let rows = 64 / width;
        Bitboard::from_words(|i| {
            (0..rows).fold(0, |word, it| word | row(i * rows + it) << (it * width))
        })
    }

    #[inline(always)]
    pub fn words(&self) -> &[u64; N] {
        &self.0
    }

    #[inline(always)]
    pub fn words_mut(&mut self) -> &mut [u64; N] {
        &mut self.0
    }

    /// On a wide board, each word that `other` does not have too, with its index.
    #[inline(always)]
    pub fn for_words_unlike(&self, other: &Self, mut visit: impl FnMut(u16, u64)) {
        let unlike = |index: usize| self.0[index] ^ other.0[index];
        Self::for_words(unlike, |index, _| visit(index as u16, self.0[index]));
    }

    /// The opposite of [`raised`](Self::raised).
    #[inline(always)]
    pub fn lowered(self, by: u32) -> Self {
        if N > MOST_WORDS_OF_SHORT_ROWS {
            return Self::from_words(|i| self.word_from(64 * i as isize + by as isize));
        }
        Self::from_words(|i| {
            self.0[i] >> by | if i + 1 < N { self.0[i + 1] << (64 - by) } else { 0 }
        })
    }

    /// The OR of all the words. That of a subset is a subset, which makes a quick first test.
    #[inline(always)]
    pub fn folded(self) -> u64 {
        self.0.iter().fold(0, |all, word| all | word)
    }

    #[inline(always)]
    pub fn hash(self, seed: u64) -> u64 {
        let mix = |state: u64, word: &u64| {
            let product = u128::from(state ^ word) * 0x9e37_79b9_7f4a_7c15_u128;
            product as u64 ^ (product >> 64) as u64
        };
        mix(self.0.iter().fold((seed + 1).wrapping_mul(0xd6e8_feb8_6659_fd93), mix), &0)
    }
}

#[inline(always)]
fn for_bits(index: usize, mut word: u64, visit: &mut impl FnMut(Bit)) {
    while word != 0 {
        visit(index as Bit * 64 + word.trailing_zeros() as Bit);
        word &= word - 1;
    }
}

pub(crate) struct Squares<const N: usize> {
    words: [u64; N],
    index: usize,
    word: u64,
}

impl<const N: usize> Iterator for Squares<N> {
    type Item = Bit;

    #[inline(always)]
    fn next(&mut self) -> Option<Bit> {
        while self.word == 0 {
            self.index += 1;
            self.word = *self.words.get(self.index)?;
        }
        let square = self.index as Bit * 64 + self.word.trailing_zeros() as Bit;
        self.word &= self.word - 1;
        Some(square)
    }
}

impl<const N: usize> FromIterator<Bit> for Bitboard<N> {
    fn from_iter<I: IntoIterator<Item = Bit>>(squares: I) -> Self {
        let mut set = Self::EMPTY;
        squares.into_iter().for_each(|square| set.insert(square));
        set
    }
}

macro_rules! set_operator {
    ($operator:ident $method:ident, $assigning:ident $assign:ident, $word:expr) => {
        impl<const N: usize> $operator for Bitboard<N> {
            type Output = Self;

            #[inline(always)]
            fn $method(self, other: Self) -> Self {
                Self::from_words(|index| $word(self.0[index], other.0[index]))
            }
        }

        impl<const N: usize> $assigning for Bitboard<N> {
            #[inline(always)]
            fn $assign(&mut self, other: Self) {
                *self = self.$method(other);
            }
        }
    };
}

set_operator!(BitAnd bitand, BitAndAssign bitand_assign, u64::bitand);
set_operator!(BitOr bitor, BitOrAssign bitor_assign, u64::bitor);
set_operator!(BitXor bitxor, BitXorAssign bitxor_assign, u64::bitxor);
set_operator!(Sub sub, SubAssign sub_assign, |own: u64, other: u64| own & !other);

#[cfg(test)]
mod tests {
    use estiba_rules::Random;

    use super::*;

    fn agrees_with_single_squares<const N: usize>(stride: u32) {
        let (mut random, end) = (Random::new(stride.into()), 64 * N as i32);
        let free: Bitboard<N> = (0..end as Bit).filter(|_| random.bits() % 100 < 66).collect();
        let moved = |by: i32| -> Bitboard<N> {
            let squares = free.squares().map(|square| i32::from(square) + by);
            squares.filter(|it| (0..end).contains(it)).map(|it| it as Bit).collect()
        };
        for by in [1, stride] {
            assert_eq!(
                (free.raised(by), free.lowered(by)),
                (moved(by as i32), moved(-(by as i32)))
            );
        }
        let corner = 3 * stride as isize - 2;
        let inside = |it: &Bit| {
            free.contains(
                (corner + stride as isize * (*it as isize / 32) + *it as isize % 32) as Bit,
            )
        };
        assert_eq!(free.rectangle::<2>(corner, stride, 32), (0..128).filter(inside).collect());
        for seed in free.squares().step_by(16 * N) {
            let (mut reached, mut pending) = (Bitboard::of(seed), vec![seed]);
            while let Some(square) = pending.pop() {
                for step in [-1, 1, -(stride as i16), stride as i16] {
                    let next = square.wrapping_add_signed(step);
                    if free.contains(next) && !reached.contains(next) {
                        reached.insert(next);
                        pending.push(next);
                    }
                }
            }
            assert_eq!(Bitboard::of(seed).flooded(free, stride), reached, "rows of {stride}");
        }
    }

    #[test]
    fn shifts_rectangles_and_floods_are_right_at_every_width() {
        for stride in [5, 33, 63] {
            agrees_with_single_squares::<4>(stride);
            agrees_with_single_squares::<64>(stride);
        }
        [5, 63, 64, 65, 100, 128].into_iter().for_each(agrees_with_single_squares::<256>);
    }
}
