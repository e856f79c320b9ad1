//! Sets of boxes that were proved dead, whatever else is on the board.

use crate::board::{Bits, Spot, State};

#[derive(Clone, Copy)]
pub(crate) struct Pattern<const N: usize> {
    pub boxes: Bits<N>,
    /// The proof holds with the player here.
    pub region: Bits<N>,
}

/// Patterns in the order of their discovery. Most fail on their boxes folded into one word.
#[derive(Clone, Default)]
struct Index {
    folded: Vec<u64>,
    numbers: Vec<u32>,
}

impl Index {
    fn push(&mut self, folded: u64, number: usize) {
        self.folded.push(folded);
        self.numbers.push(number as u32);
    }
}

pub(super) struct Patterns<const N: usize> {
    all: Vec<Pattern<N>>,
    /// For each spot, the patterns with a box there, and those with their first box there.
    by_spot: Vec<Index>,
    by_first: Vec<Index>,
    pub bytes: usize,
}

impl<const N: usize> Patterns<N> {
    pub fn new() -> Self {
        let indices = vec![Index::default(); 64 * N];
        Self { all: Vec::new(), by_spot: indices.clone(), by_first: indices, bytes: 0 }
    }

    pub fn count(&self) -> usize {
        self.all.len()
    }

    pub fn add(&mut self, pattern: Pattern<N>) {
        let (folded, number) = (pattern.boxes.folded(), self.all.len());
        for spot in pattern.boxes.spots() {
            self.by_spot[usize::from(spot)].push(folded, number);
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
    pub fn match_at(&self, state: &State<N>, moved: Spot, work: &mut u64) -> bool {
        self.scan(&self.by_spot[usize::from(moved)], 0, state, work)
    }

    /// Whether one of the patterns from number `known` on matches.
    #[inline(always)]
    pub fn match_since(&self, state: &State<N>, known: usize, work: &mut u64) -> bool {
        let news = &self.all[known.min(self.all.len())..];
        if news.len() < 64 {
            *work += news.len() as u64 / 4;
            return news.iter().any(|pattern| pattern.matches(state));
        }
        state.boxes.spots().any(|spot| {
            let index = &self.by_first[usize::from(spot)];
            *work += 4;
            self.scan(
                index,
                index.numbers.partition_point(|&number| (number as usize) < known),
                state,
                work,
            )
        })
    }

    #[inline(always)]
    fn scan(&self, index: &Index, start: usize, state: &State<N>, work: &mut u64) -> bool {
        let (folded, absent) = (&index.folded[start..], !state.boxes.folded());
        *work += folded.len() as u64 / 8;
        folded.iter().zip(&index.numbers[start..]).any(|(folded, &number)| {
            folded & absent == 0 && self.all[number as usize].matches(state)
        })
    }
}

impl<const N: usize> Pattern<N> {
    #[inline(always)]
    fn matches(&self, state: &State<N>) -> bool {
        self.boxes.is_within(state.boxes) && self.region.has(state.player)
    }
}
