//! Tiny searches that prove a few boxes dead.
//!
//! Taking boxes away never makes a position harder. So the search keeps only the boxes that fence
//! a corral or cannot move, and if even those cannot be freed, the position is dead.

use super::frozen::thaw;
use super::patterns::Patterns;
use super::pi_corral;
use crate::board::{Bits, Course, Spot, State};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Proof {
    Dead,
    /// The boxes came free, which proves nothing about the whole position.
    Freed,
    OutOfNodes,
}

pub(super) struct Prover<const N: usize> {
    /// The states met, each with the player's reach.
    states: Vec<(Bits<N>, Bits<N>)>,
    /// Open addressing: an index into `states` plus one.
    slots: Vec<u32>,
    /// The states to expand, by the size of what is out of reach.
    open: std::collections::BinaryHeap<(u32, u32)>,
    pub work: u64,
}

impl<const N: usize> Prover<N> {
    pub fn new() -> Self {
        Self { states: Vec::new(), slots: Vec::new(), open: Default::default(), work: 0 }
    }

    /// Meets at most about `budget` states.
    pub fn prove(
        &mut self,
        course: &Course<N>,
        patterns: &Patterns<N>,
        root: State<N>,
        budget: usize,
    ) -> Proof {
        let board = &course.board;
        self.states.clear();
        self.open.clear();
        self.slots.clear();
        self.slots.resize((2 * budget + 2).next_power_of_two(), 0);
        self.work += 10 + budget as u64 / 16;
        if self.meet(course, root) {
            return Proof::Freed;
        }
        while let Some((_, index)) = self.open.pop() {
            let (boxes, reach) = self.states[index as usize];
            let allowed = pi_corral::boxes_to_move(course, boxes, reach, &mut self.work);
            for way in 0..4 {
                let movable = board.movable_along(course.handling, way, reach, course.live - boxes);
                for from in (allowed & movable).spots() {
                    let (child, to): (_, Spot) = board.stepped(course.handling, boxes, from, way);
                    if self.states.len() >= budget {
                        return Proof::OutOfNodes;
                    } else if !patterns.match_at(&child, to, &mut self.work)
                        && self.meet(course, child)
                    {
                        return Proof::Freed;
                    }
                }
            }
        }
        Proof::Dead
    }

    /// Strips a state and files it, unless it is dead or known. True if nothing is left to prove.
    fn meet(&mut self, course: &Course<N>, state: State<N>) -> bool {
        let (board, mut boxes) = (&course.board, state.boxes);
        let mut reach = board.reach(&state);
        self.work += 30 + 25 * N as u64;
        loop {
            let fence = board.grown(board.floor - boxes - reach) & boxes;
            let loose =
                (boxes - fence) & board.movable(course.handling, reach, course.live - boxes);
            // A loose box beside the fence may be what keeps it shut.
            let spare = loose - board.grown(fence);
            if spare.is_empty() {
                break;
            }
            boxes -= spare;
            reach = board.flood(reach | spare, board.floor - boxes);
        }
        if boxes.is_within(course.targets) && reach.meets(course.last_stands) {
            return true;
        }
        let mask = self.slots.len() - 1;
        let mut slot = State::canonical(boxes, reach).hash() as usize & mask;
        while self.slots[slot] != 0 {
            if self.states[self.slots[slot] as usize - 1] == (boxes, reach) {
                return false;
            }
            slot = (slot + 1) & mask;
        }
        if thaw(board, course.handling, course.live, boxes, reach).0.is_within(course.targets) {
            let promise = reach.count() + 1024 * (1024 - boxes.count());
            self.open.push((promise, self.states.len() as u32));
            self.states.push((boxes, reach));
            self.slots[slot] = self.states.len() as u32;
        }
        false
    }
}
