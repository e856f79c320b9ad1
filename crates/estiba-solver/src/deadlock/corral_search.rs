//! The corral deadlock: a small search proves that the boxes around a closed area are dead.
//!
//! Taking boxes away never makes a position harder. So the search keeps only the boxes that fence
//! a corral or cannot move, and if even those cannot be freed, the position is dead.

use super::freeze::frozen_boxes;
use super::patterns::Patterns;
use super::pi_corral;
use crate::board::{BitPosition, Bitboard, Problem};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum CorralResult {
    Dead,
    /// The boxes came free, or one left the window. That proves nothing about the whole position.
    Freed,
    OutOfNodes,
}

pub(super) struct CorralSearch<const N: usize> {
    /// The states met, each with the player's reach.
    states: Vec<(Bitboard<N>, Bitboard<N>)>,
    /// Open addressing: an index into `states` plus one.
    slots: Vec<u32>,
    /// The states to expand: the fewest boxes first, and then the largest reach.
    open: std::collections::BinaryHeap<(u32, u32)>,
    pub work: u64,
}

impl<const N: usize> CorralSearch<N> {
    pub fn new() -> Self {
        Self { states: Vec::new(), slots: Vec::new(), open: Default::default(), work: 0 }
    }

    /// Gives up after storing about `budget` states.
    pub fn prove(
        &mut self,
        problem: &Problem<N>,
        patterns: &Patterns<N>,
        root: BitPosition<N>,
        budget: usize,
    ) -> CorralResult {
        let board = &problem.board;
        self.states.clear();
        self.open.clear();
        self.slots.clear();
        self.slots.resize((2 * budget + 2).next_power_of_two(), 0);
        self.work += 10 + budget as u64 / 16;
        if self.add_state(problem, root) {
            return CorralResult::Freed;
        }
        while let Some((_, index)) = self.open.pop() {
            let (boxes, reach) = self.states[index as usize];
            let allowed = pi_corral::boxes_to_move(problem, boxes, reach, &mut self.work);
            for direction in 0..4 {
                let movable =
                    board.movable_along(problem.mode, direction, reach, problem.live - boxes);
                for from in (allowed & movable).squares() {
                    let (child, to) = board.stepped(problem.mode, boxes, from, direction);
                    if self.states.len() >= budget {
                        return CorralResult::OutOfNodes;
                    } else if problem.border.contains(to)
                        || !patterns.match_at(&child, to, &mut self.work)
                            && self.add_state(problem, child)
                    {
                        return CorralResult::Freed;
                    }
                }
            }
        }
        CorralResult::Dead
    }

    /// Deletes the boxes that are free to move and stores the state, unless it is dead or known.
    /// Returns true if no box is left to prove dead.
    fn add_state(&mut self, problem: &Problem<N>, state: BitPosition<N>) -> bool {
        let (board, mut boxes) = (&problem.board, state.boxes);
        let mut reach = board.reach(&state);
        self.work += 30 + 25 * N as u64;
        loop {
            let fence = board.grown(board.floor - boxes - reach) & boxes;
            let loose = (boxes - fence) & problem.movable(boxes, reach);
            // A loose box beside the fence may be what keeps it shut.
            let spare = loose - board.grown(fence);
            if spare.is_empty() {
                break;
            }
            boxes -= spare;
            reach = board.flood(reach | spare, board.floor - boxes);
        }
        if boxes.is_subset(problem.targets) && reach.intersects(problem.end_region) {
            return true;
        }
        let mask = self.slots.len() - 1;
        let mut slot = BitPosition::canonical(boxes, reach).hash() as usize & mask;
        while self.slots[slot] != 0 {
            if self.states[self.slots[slot] as usize - 1] == (boxes, reach) {
                return false;
            }
            slot = (slot + 1) & mask;
        }
        let (frozen, _) = frozen_boxes(board, problem.mode, problem.live, boxes, reach);
        if frozen.is_subset(problem.targets) {
            let priority = !boxes.count() << 16 | reach.count();
            self.open.push((priority, self.states.len() as u32));
            self.states.push((boxes, reach));
            self.slots[slot] = self.states.len() as u32;
        }
        false
    }
}
