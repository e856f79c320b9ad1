//! Greedy search over single steps, for small dense levels.
//!
//! There a box has few places to go, so hauls gain little, and what counts is the number of
//! positions seen. A waiting step takes eight bytes. Every step that no sound rule rejects is tried
//! in the end, so running out of them proves that there is no solution.

use std::sync::Arc;

use super::commons::Commons;
use super::end::End;
use super::kit::Kit;
use super::tree::{Admitted, Tree};
use crate::board::Spot;
use crate::deadlock::boxes_to_move;
use crate::features::{Assignment, Precision};

#[derive(Clone, Copy)]
struct Step {
    node: u32,
    from: Spot,
    way: u8,
}

/// Greater distances share the last bucket.
const BUCKETS: usize = 4096;

pub(super) struct Greedy<const N: usize> {
    pub tree: Tree<N>,
    assignment: Assignment<N>,
    /// The waiting steps, by the distance that is left after them.
    buckets: Vec<Vec<Step>>,
    lowest: usize,
    capacity: usize,
    turn: usize,
}

impl<const N: usize> Greedy<N> {
    pub fn new(kit: &Kit<N>, commons: &Arc<Commons<N>>) -> Self {
        Self {
            tree: Tree::new(commons, &kit.course),
            assignment: Assignment::new(&kit.course, Precision::Rough),
            buckets: Vec::new(),
            lowest: BUCKETS,
            capacity: 0,
            turn: 0,
        }
    }

    pub fn bytes(&self) -> usize {
        self.tree.bytes() + self.capacity * size_of::<Step>() + size_of_val(&self.buckets[..])
    }

    /// Tries one step.
    pub fn step(&mut self, kit: &mut Kit<N>) -> Result<(), End<N>> {
        let admitted = if self.tree.has_roots_left() {
            self.tree.admit_root(kit)
        } else {
            let Step { node, from, way } = self.pop().ok_or(End::Exhausted)?;
            kit.hauler.work += 20;
            let Some(parent) = self.tree.living(kit, node) else { return Ok(()) };
            let course = &kit.course;
            let (child, moved) =
                course.board.stepped(course.handling, parent.boxes, from, way.into());
            self.tree.admit(kit, node, child, (from, moved))?
        };
        if let Some(admitted) = admitted {
            self.expand(kit, &admitted);
        }
        Ok(())
    }

    /// Every other turn goes round the buckets, lest the search sink into one hopeless hollow.
    fn pop(&mut self) -> Option<Step> {
        while self.buckets.get(self.lowest)?.is_empty() {
            self.lowest += 1;
        }
        self.turn = self.turn.wrapping_add(1);
        let open = &mut self.buckets[self.lowest..];
        let index = if self.turn.is_multiple_of(2) { self.turn / 2 % open.len() } else { 0 };
        open[index].pop().or_else(|| open[0].pop())
    }

    #[inline(always)]
    fn expand(&mut self, kit: &mut Kit<N>, &Admitted { node, boxes, reach, live }: &Admitted<N>) {
        let (course, board) = (&kit.course, &kit.course.board);
        let movers = boxes_to_move(course, boxes, reach, &mut kit.hauler.work);
        if movers.is_empty() {
            return;
        }
        self.assignment.load(course, boxes);
        for way in 0..4 {
            let movable = movers & board.movable_along(course.handling, way, reach, live - boxes);
            for from in movable.spots() {
                self.assignment.lift(course, from);
                let distance = self.assignment.total_with(course, board.next(from, way));
                self.push(distance as usize, Step { node, from, way: way as u8 });
                kit.hauler.work += 8;
            }
        }
        kit.hauler.work += 20 + std::mem::take(&mut self.assignment.work);
    }

    #[inline(always)]
    fn push(&mut self, distance: usize, step: Step) {
        let index = distance.min(BUCKETS - 1);
        if index >= self.buckets.len() {
            self.buckets.resize_with(index + 1, Vec::new);
        }
        let bucket = &mut self.buckets[index];
        self.capacity += make_room(bucket);
        bucket.push(step);
        self.lowest = self.lowest.min(index);
    }
}

/// Grows a full bucket by a quarter, so that memory never doubles at once. Returns the growth.
#[inline(always)]
fn make_room(bucket: &mut Vec<Step>) -> usize {
    let before = bucket.capacity();
    if bucket.len() == before {
        bucket.reserve_exact(16 + before / 4);
    }
    bucket.capacity() - before
}
