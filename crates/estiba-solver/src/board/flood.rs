//! Floods a bitboard: one word at a time, in registers, and only the words that gain a square.

use super::bitboard::MOST_WORDS_OF_SHORT_ROWS;
use super::{Bit, Bitboard};

impl<const N: usize> Bitboard<N> {
    /// Extends a subset of `free` to all that is connected to it, in rows of `stride` bits.
    pub fn flooded(mut self, free: Self, stride: u32) -> Self {
        let (words, free) = (self.words_mut(), free.words());
        if N > MOST_WORDS_OF_SHORT_ROWS {
            let mut queue = Vec::from_iter((0..N).filter(|&index| words[index] != 0));
            self.flood_from_words(&mut queue, |index| free[index], stride, usize::MAX);
            return self;
        }
        let mut pending: u64 = (0..N).map(|i| u64::from(words[i] != 0) << i).sum();
        while pending != 0 {
            let index = pending.trailing_zeros() as usize % N;
            pending &= pending - 1;
            let word = flood_word(words[index], free[index], stride);
            words[index] = word;
            let (before, after) = (index.wrapping_sub(1) % N, (index + 1) % N);
            let upward = if index > 0 { word << 63 | word << (64 - stride) } else { 0 };
            let downward = if index + 1 < N { word >> 63 | word >> (64 - stride) } else { 0 };
            for (other, spill) in [(before, upward), (after, downward)] {
                let gained = spill & free[other] & !words[other];
                words[other] |= gained;
                pending |= u64::from(gained != 0) << other;
            }
        }
        self
    }

    /// Walks over these squares one by one, the nearest first. `arrive` gets each with its steps, and says
    /// whether to go on from there. Returns how many it got.
    #[inline(always)]
    pub fn walk_from(
        &self,
        start: Bit,
        offsets: [Bit; 4],
        mut arrive: impl FnMut(Bit, u32) -> bool,
    ) -> usize {
        let (mut free, mut queue, mut done) = (*self, Vec::with_capacity(256), 0);
        queue.push((start, 0));
        free.remove(start);
        while let Some(&(square, steps)) = queue.get(done) {
            done += 1;
            if !arrive(square, steps) {
                continue;
            }
            for next in offsets.map(|offset| square.wrapping_add(offset)) {
                if free.contains(next) {
                    free.remove(next);
                    queue.push((next, steps + 1));
                }
            }
        }
        done
    }

    /// Floods from the words in `queue`, the nearest first, and adds to it each word that gains a square.
    /// `free` gives the free squares of a word. False if it has stopped after `most` words.
    #[inline(always)]
    pub(super) fn flood_from_words(
        &mut self,
        queue: &mut Vec<usize>,
        free: impl Fn(usize) -> u64,
        stride: u32,
        most: usize,
    ) -> bool {
        // A step of 1 stands in for rows that leave the word.
        let (words, within, mut done) = (self.words_mut(), if stride < 64 { stride } else { 1 }, 0);
        while let Some(&index) = queue.get(done).filter(|_| done < most) {
            words[index] = flood_word(words[index], free(index), within);
            for step in [-(stride as isize), stride as isize, -1, 1] {
                let first = 64 * index as isize + step;
                let spill = u128::from(words[index]) << (first & 63);
                let other = (first >> 6) as usize;
                for (other, spill) in
                    [(other, spill as u64), (other.wrapping_add(1), (spill >> 64) as u64)]
                {
                    if other < N && spill & free(other) & !words[other] != 0 {
                        words[other] |= spill & free(other);
                        queue.push(other);
                    }
                }
            }
            done += 1;
        }
        done == queue.len()
    }
}

#[inline(always)]
fn flood_word(mut word: u64, free: u64, stride: u32) -> u64 {
    let pairs = free & free >> 1;
    let fours = pairs & pairs >> 2;
    loop {
        let before = word;
        word |= (word << stride | word >> stride | word >> 1) & free;
        word |= word >> 2 & pairs;
        word |= word >> 4 & fours;
        // A carry runs through the free squares to the right.
        word |= (free.wrapping_add(word) ^ free) & free;
        word |= (word << stride | word >> stride) & free;
        if word == before {
            return word;
        }
    }
}
