//! Learned deadlock patterns: sets of boxes that were proved dead, whatever else is on the board.

use crate::board::{Bit, BitPosition, Bitboard};

#[derive(Clone, Copy)]
pub(crate) struct Pattern<const N: usize> {
    pub boxes: Bitboard<N>,
    /// The proof holds with the player here.
    pub region: Bitboard<N>,
}

/// Patterns in the order of their discovery. Comparing the folded boxes rejects most of them.
#[derive(Clone, Default)]
struct PatternList {
    folded: Vec<u64>,
    numbers: Vec<u32>,
}

impl PatternList {
    fn push(&mut self, folded: u64, number: usize) {
        self.folded.push(folded);
        self.numbers.push(number as u32);
    }
}

#[derive(Default)]
pub(super) struct Patterns<const N: usize> {
    all: Vec<Pattern<N>>,
    /// For each square, the patterns with a box there, and those with their first box there. Both are
    /// empty until there is a pattern.
    by_square: Vec<PatternList>,
    by_first: Vec<PatternList>,
    pub bytes: usize,
}

impl<const N: usize> Patterns<N> {
    pub fn count(&self) -> usize {
        self.all.len()
    }

    pub fn add(&mut self, pattern: Pattern<N>) {
        self.by_square.resize_with(64 * N, PatternList::default);
        self.by_first.resize_with(64 * N, PatternList::default);
        let (folded, number) = (pattern.boxes.folded(), self.all.len());
        for square in pattern.boxes.squares() {
            self.by_square[usize::from(square)].push(folded, number);
        }
        if let Some(first) = pattern.boxes.first() {
            self.by_first[usize::from(first)].push(folded, number);
        }
        self.all.push(pattern);
        // Vectors are half empty at worst, and the other threads are sent a copy.
        self.bytes += 4 * size_of::<Pattern<N>>() + 24 * (1 + pattern.boxes.count() as usize);
    }

    /// Whether a pattern with a box on `moved` matches.
    #[inline(always)]
    pub fn match_at(&self, state: &BitPosition<N>, moved: Bit, work: &mut u64) -> bool {
        self.by_square.get(usize::from(moved)).is_some_and(|list| self.scan(list, 0, state, work))
    }

    /// Whether one of the patterns from number `known` on matches.
    #[inline(always)]
    pub fn match_since(&self, state: &BitPosition<N>, known: usize, work: &mut u64) -> bool {
        let unseen = &self.all[known.min(self.all.len())..];
        if unseen.len() < 64 {
            *work += unseen.len() as u64 / 4;
            return unseen.iter().any(|pattern| pattern.matches(state));
        }
        state.boxes.squares().any(|square| {
            let list = &self.by_first[usize::from(square)];
            *work += 4;
            let first_unseen = list.numbers.partition_point(|&number| (number as usize) < known);
            self.scan(list, first_unseen, state, work)
        })
    }

    #[inline(always)]
    fn scan(
        &self,
        list: &PatternList,
        start: usize,
        state: &BitPosition<N>,
        work: &mut u64,
    ) -> bool {
        let (folded, absent) = (&list.folded[start..], !state.boxes.folded());
        *work += folded.len() as u64 / 8;
        folded.iter().zip(&list.numbers[start..]).any(|(folded, &number)| {
            folded & absent == 0 && self.all[number as usize].matches(state)
        })
    }
}

impl<const N: usize> Pattern<N> {
    #[inline(always)]
    fn matches(&self, state: &BitPosition<N>) -> bool {
        self.boxes.is_subset(state.boxes) && self.region.contains(state.player)
    }
}
