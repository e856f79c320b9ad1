//! Decides which corrals are worth a search, and keeps those that are proved dead as patterns.

use super::corral_search::{CorralResult, CorralSearch};
use super::patterns::{Pattern, Patterns};
use crate::board::{Bit, BitPosition, Bitboard, Problem};

/// What is remembered of a corral that was not proved dead. A hash collision only loses a proof.
#[derive(Clone, Copy, Default)]
struct CorralRecord {
    check: u32,
    /// How often it was asked about, or [`FREED`].
    queries: u32,
}

const FREED: u32 = u32::MAX;

/// The bounds on the size of a corral search.
const FEWEST_NODES: usize = 30;
const MOST_NODES: usize = 4200;

/// A proof is not made smaller beyond this work, so that one step stays well within a time limit.
const MOST_GENERALIZING: u64 = 5_000_000;

/// A node notes in sixteen bits how many patterns it has passed.
const MOST_PATTERNS: usize = 60_000;

pub(super) struct Corrals<const N: usize> {
    patterns: Patterns<N>,
    corral_search: CorralSearch<N>,
    records: Vec<CorralRecord>,
    misses: usize,
    /// What each of the tables may take.
    table_bytes: usize,
    /// Patterns proved here, and not yet passed on.
    pub new_patterns: Vec<Pattern<N>>,
    work: u64,
}

impl<const N: usize> Corrals<N> {
    pub fn new(table_bytes: usize) -> Self {
        Self {
            patterns: Patterns::default(),
            corral_search: CorralSearch::new(),
            records: vec![CorralRecord::default(); 256],
            misses: 0,
            table_bytes,
            new_patterns: Vec::new(),
            work: 0,
        }
    }

    pub fn take_work(&mut self) -> u64 {
        std::mem::take(&mut self.work) + std::mem::take(&mut self.corral_search.work)
    }

    pub fn pattern_count(&self) -> u16 {
        self.patterns.count() as u16
    }

    pub fn learn(&mut self, pattern: Pattern<N>) {
        if self.has_room() {
            self.patterns.add(pattern);
        }
    }

    fn has_room(&self) -> bool {
        self.patterns.bytes < self.table_bytes && self.patterns.count() < MOST_PATTERNS
    }

    /// Whether the box that came to `moved` completes a pattern.
    #[inline(always)]
    pub fn matches_pattern_at(&mut self, state: &BitPosition<N>, moved: Bit) -> bool {
        self.patterns.match_at(state, moved, &mut self.work)
    }

    /// Whether a state that passed the first `known` patterns fails a later one.
    #[inline(always)]
    pub fn matches_pattern_since(&mut self, state: &BitPosition<N>, known: u16) -> bool {
        self.patterns.match_since(state, known.into(), &mut self.work)
    }

    /// Searches each corral near the moved box with its fence, and then those that adjoin there together.
    pub fn has_dead_corral(
        &mut self,
        problem: &Problem<N>,
        state: &BitPosition<N>,
        reach: Bitboard<N>,
        moved: Bit,
    ) -> bool {
        let (board, boxes) = (&problem.board, state.boxes);
        let enclosed = board.floor - boxes - reach;
        if enclosed.is_empty() {
            return false;
        }
        let (near, mut together) = (board.grown_diagonally(Bitboard::of(moved)), Bitboard::EMPTY);
        let (mut rest, zone) = (enclosed, board.grown(near));
        while let Some(seed) = (rest & zone).first() {
            let corral = board.flood(Bitboard::of(seed), rest);
            rest -= corral;
            let seed = corral.first().unwrap_or(seed);
            let fence = board.grown(board.grown(corral) & boxes) & boxes;
            if self.is_dead_subset(problem, BitPosition { boxes: fence, ..*state }, seed) {
                return true;
            } else if fence.intersects(near) {
                together |= fence;
            }
        }
        let adjoining = board.flood(board.grown(together) & enclosed, enclosed);
        together |= board.grown(board.grown(adjoining) & boxes) & boxes;
        adjoining.first().is_some_and(|seed| {
            self.is_dead_subset(problem, BitPosition { boxes: together, ..*state }, seed)
        })
    }

    /// A corral is searched, with a growing budget, each time that its count of queries quadruples.
    fn is_dead_subset(
        &mut self,
        problem: &Problem<N>,
        subset: BitPosition<N>,
        corral: Bit,
    ) -> bool {
        self.work += 20 + 6 * N as u64;
        let hash = subset.boxes.hash(corral.into());
        let (index, check) = (hash as usize & (self.records.len() - 1), (hash >> 32) as u32);
        let record = &mut self.records[index];
        if record.check != check {
            *record = CorralRecord { check, queries: 0 };
            self.misses += 1;
        } else if record.queries == FREED {
            return false;
        }
        record.queries += 1;
        let queries = record.queries as usize;
        let is_due =
            queries.is_power_of_two() && queries.trailing_zeros().is_multiple_of(2) && queries > 1;
        let most = MOST_NODES.min(self.table_bytes / (32 * N + 32));
        is_due && self.search_corral(problem, subset, index, (FEWEST_NODES + 2 * queries).min(most))
    }

    fn search_corral(
        &mut self,
        problem: &Problem<N>,
        subset: BitPosition<N>,
        index: usize,
        budget: usize,
    ) -> bool {
        let result = self.corral_search.prove(problem, &self.patterns, subset, budget);
        match result {
            CorralResult::Dead => {
                self.records[index].queries = 0;
                self.generalize(problem, subset, budget);
            }
            CorralResult::Freed => self.records[index].queries = FREED,
            CorralResult::OutOfNodes => {}
        }
        let size = self.records.len();
        if self.misses > size / 2 && 2 * size * size_of::<CorralRecord>() <= self.table_bytes {
            // After the doubling, one of the two copies of each record is at its new index.
            self.records.extend_from_within(..);
        }
        result == CorralResult::Dead
    }

    /// Drops boxes while the proof holds, and keeps what is left as a pattern.
    fn generalize(&mut self, problem: &Problem<N>, mut dead: BitPosition<N>, budget: usize) {
        for square in dead.boxes.squares() {
            let fewer = BitPosition { boxes: dead.boxes.without(square), ..dead };
            if self.corral_search.work < MOST_GENERALIZING
                && self.corral_search.prove(problem, &self.patterns, fewer, budget)
                    == CorralResult::Dead
            {
                dead = fewer;
            }
        }
        let is_known =
            dead.boxes.first().is_none_or(|square| self.matches_pattern_at(&dead, square));
        if !is_known && self.has_room() {
            let pattern = Pattern { boxes: dead.boxes, region: problem.board.reach(&dead) };
            self.patterns.add(pattern);
            self.new_patterns.push(pattern);
        }
    }
}
