//! Deadlock tests for one direction of play. All are sound: what they reject cannot be solved.
//!
//! The cheap tier is frozen boxes and learned patterns. The costly tier makes frozen boxes walls
//! for the matching and the goal area, and searches corrals, whose proofs become patterns.

mod frozen;
mod patterns;
mod pi_corral;
mod prover;

use frozen::WalledBoards;
pub(crate) use frozen::{can_match, thaw};
pub(crate) use patterns::Pattern;
use patterns::Patterns;
pub(crate) use pi_corral::boxes_to_move;
use prover::{Proof, Prover};

use crate::board::{Bits, Course, Hauler, Spot, State};

/// What is remembered of a corral that was not proved dead. A collision only costs a proof.
#[derive(Clone, Copy, Default)]
struct Attempt {
    check: u32,
    /// How often it was asked about, or [`FREED`].
    queries: u32,
}

const FREED: u32 = u32::MAX;

/// The sizes of a corral search.
const FEWEST_NODES: usize = 30;
const MOST_NODES: usize = 4200;

/// A proof is not made smaller beyond this work, so that one step stays well within a time limit.
const MOST_GENERALIZING: u64 = 5_000_000;

/// A node notes in sixteen bits how many patterns it has passed.
const MOST_PATTERNS: usize = 60_000;

pub(crate) struct Detector<const N: usize> {
    patterns: Patterns<N>,
    prover: Prover<N>,
    walled: WalledBoards<N>,
    attempts: Vec<Attempt>,
    misses: usize,
    owners: Vec<u16>,
    /// What each of the tables may take.
    table_bytes: usize,
    /// Patterns proved here, and not yet passed on.
    pub discoveries: Vec<Pattern<N>>,
    work: u64,
}

impl<const N: usize> Detector<N> {
    pub fn new(course: &Course<N>, bytes: usize) -> Self {
        let table_bytes = bytes / 4;
        Self {
            patterns: Patterns::new(),
            prover: Prover::new(),
            walled: WalledBoards::new(course, table_bytes),
            attempts: vec![Attempt::default(); 256],
            misses: 0,
            owners: vec![0; 64 * N],
            table_bytes,
            discoveries: Vec::new(),
            work: 0,
        }
    }

    pub fn take_work(&mut self) -> u64 {
        std::mem::take(&mut self.work) + std::mem::take(&mut self.prover.work)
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
    pub fn is_known_dead(&mut self, state: &State<N>, moved: Spot) -> bool {
        self.patterns.match_at(state, moved, &mut self.work)
    }

    /// Whether a state that passed the first `known` patterns fails a later one.
    #[inline(always)]
    pub fn has_died(&mut self, state: &State<N>, known: u16) -> bool {
        self.patterns.match_since(state, known.into(), &mut self.work)
    }

    /// The squares that boxes can still use, or `None` if frozen boxes doom the state.
    pub fn live_squares(
        &mut self,
        course: &Course<N>,
        hauler: &mut Hauler<N>,
        boxes: Bits<N>,
        reach: Bits<N>,
    ) -> Option<Bits<N>> {
        self.work += 30 + 25 * N as u64;
        let (frozen, floor) = thaw(&course.board, course.handling, course.live, boxes, reach);
        if frozen != course.targets - floor || !floor.meets(course.last_stands) {
            return None;
        }
        let (walled, boxes) = (self.walled.get(course, hauler, floor), boxes - frozen);
        self.work += 20 + 2 * walled.basins.len() as u64;
        let is_alive = boxes.is_within(walled.live)
            && walled.prefilled.iter().any(|needed| needed.is_within(boxes))
            && can_match(&walled.basins, boxes, &mut self.owners);
        is_alive.then_some(walled.live)
    }

    /// Searches each corral with its fence, and then those that adjoin at the moved box together.
    pub fn has_dead_corral(
        &mut self,
        course: &Course<N>,
        state: &State<N>,
        reach: Bits<N>,
        moved: Spot,
    ) -> bool {
        let (board, boxes) = (&course.board, state.boxes);
        let enclosed = board.floor - boxes - reach;
        if enclosed.is_empty() {
            return false;
        }
        let (near, mut together) = (board.haloed(Bits::of(moved)), Bits::EMPTY);
        let mut rest = enclosed;
        while let Some(seed) = rest.first() {
            let corral = board.flood(Bits::of(seed), rest);
            rest -= corral;
            let fence = board.grown(board.grown(corral) & boxes) & boxes;
            if self.is_dead_subset(course, State { boxes: fence, ..*state }, seed) {
                return true;
            } else if fence.meets(near) {
                together |= fence;
            }
        }
        let adjoining = board.flood(board.grown(together) & enclosed, enclosed);
        together |= board.grown(board.grown(adjoining) & boxes) & boxes;
        adjoining.first().is_some_and(|seed| {
            self.is_dead_subset(course, State { boxes: together, ..*state }, seed)
        })
    }

    /// Effort follows demand: an open question is tried again, harder, as it keeps coming up.
    fn is_dead_subset(&mut self, course: &Course<N>, subset: State<N>, corral: Spot) -> bool {
        self.work += 20 + 6 * N as u64;
        let hash = subset.boxes.hash(corral.into());
        let (index, check) = (hash as usize & (self.attempts.len() - 1), (hash >> 32) as u32);
        let attempt = &mut self.attempts[index];
        if attempt.check != check {
            *attempt = Attempt { check, queries: 0 };
            self.misses += 1;
        } else if attempt.queries == FREED {
            return false;
        }
        attempt.queries += 1;
        let queries = attempt.queries as usize;
        let is_due =
            queries.is_power_of_two() && queries.trailing_zeros().is_multiple_of(2) && queries > 1;
        let most = MOST_NODES.min(self.table_bytes / (32 * N + 32));
        is_due && self.attempt(course, subset, index, (FEWEST_NODES + 4 * queries).min(most))
    }

    fn attempt(
        &mut self,
        course: &Course<N>,
        subset: State<N>,
        index: usize,
        budget: usize,
    ) -> bool {
        let proof = self.prover.prove(course, &self.patterns, subset, budget);
        match proof {
            Proof::Dead => {
                self.attempts[index].queries = 0;
                self.generalize(course, subset, budget);
            }
            Proof::Freed => self.attempts[index].queries = FREED,
            Proof::OutOfNodes => {}
        }
        let size = self.attempts.len();
        if self.misses > size / 2 && 2 * size * size_of::<Attempt>() <= self.table_bytes {
            // Each entry is at home in one of the two halves.
            self.attempts.extend_from_within(..);
        }
        proof == Proof::Dead
    }

    /// Drops boxes while the proof holds, and keeps what is left as a pattern.
    fn generalize(&mut self, course: &Course<N>, mut dead: State<N>, budget: usize) {
        for spot in dead.boxes.spots() {
            let fewer = State { boxes: dead.boxes.without(spot), ..dead };
            if self.prover.work < MOST_GENERALIZING
                && self.prover.prove(course, &self.patterns, fewer, budget) == Proof::Dead
            {
                dead = fewer;
            }
        }
        let is_known = dead.boxes.first().is_none_or(|spot| self.is_known_dead(&dead, spot));
        if !is_known && self.has_room() {
            let pattern = Pattern { boxes: dead.boxes, region: course.board.reach(&dead) };
            self.patterns.add(pattern);
            self.discoveries.push(pattern);
        }
    }
}
