//! Greedy search over single steps, for small or crowded levels.
//!
//! There a box has few places to go, so macro moves gain little, and what counts is the number of
//! positions seen. A queued step takes eight bytes. Every step that no sound rule rejects is tried
//! in the end, so running out of them proves that there is no solution.

use std::sync::Arc;

use super::gaps;
use crate::board::Bit;
use crate::context::Context;
use crate::deadlock::boxes_to_move;
use crate::features::MatchingDistance;
use crate::tree::SharedTables;
use crate::tree::{OpenNode, SearchEnd, Tree};

#[derive(Clone, Copy)]
struct QueuedStep {
    node: u32,
    from: Bit,
    direction: u8,
}

/// Greater values share the last bucket.
const BUCKETS: usize = 16384;

/// What the step that is tried first leaves the least of.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum StepOrder {
    Distance,
    /// See [`gaps`].
    Gaps,
}

pub(super) struct Greedy<const N: usize> {
    pub tree: Tree<N>,
    /// `None` in the order of gaps.
    matching: Option<MatchingDistance<N>>,
    /// The waiting steps, by what is left after them.
    buckets: Vec<Vec<QueuedStep>>,
    lowest: usize,
    capacity: usize,
    turn: usize,
}

impl<const N: usize> Greedy<N> {
    pub fn new(context: &Context<N>, order: StepOrder, shared: &Arc<SharedTables<N>>) -> Self {
        Self {
            tree: Tree::new(shared, &context.problem),
            matching: (order == StepOrder::Distance)
                .then(|| MatchingDistance::new(&context.problem.distances)),
            buckets: Vec::new(),
            lowest: BUCKETS,
            capacity: 0,
            turn: 0,
        }
    }

    pub fn bytes(&self) -> usize {
        self.tree.bytes() + self.capacity * size_of::<QueuedStep>() + size_of_val(&self.buckets[..])
    }

    /// Tries one step.
    pub fn step(&mut self, context: &mut Context<N>) -> Result<(), SearchEnd<N>> {
        let open_node = if self.tree.has_roots_left() {
            self.tree.add_root(context)
        } else {
            let QueuedStep { node, from, direction } = self.pop().ok_or(SearchEnd::Exhausted)?;
            context.move_gen.work += 20;
            let Some(parent) = self.tree.state_if_alive(context, node) else { return Ok(()) };
            let problem = &context.problem;
            let (child, moved) =
                problem.board.stepped(problem.mode, parent.boxes, from, direction.into());
            self.tree.add_child(context, node, child, (from, moved))?
        };
        if let Some(open_node) = open_node {
            self.expand(context, &open_node);
        }
        Ok(())
    }

    /// In the order of distance, every other turn cycles through the buckets, so that a local minimum
    /// cannot hold the search.
    fn pop(&mut self) -> Option<QueuedStep> {
        while self.buckets.get(self.lowest)?.is_empty() {
            self.lowest += 1;
        }
        self.turn = self.turn.wrapping_add(1);
        let open = &mut self.buckets[self.lowest..];
        let cycles = self.matching.is_some() && self.turn.is_multiple_of(2);
        let index = if cycles { self.turn / 2 % open.len() } else { 0 };
        open[index].pop().or_else(|| open[0].pop())
    }

    #[inline(always)]
    fn expand(
        &mut self,
        context: &mut Context<N>,
        &OpenNode { node, boxes, reach, usable }: &OpenNode<N>,
    ) {
        let (problem, board) = (&context.problem, &context.problem.board);
        let movable = boxes_to_move(problem, boxes, reach, &mut context.move_gen.work);
        if movable.is_empty() {
            return;
        }
        self.matching
            .iter_mut()
            .for_each(|matching| matching.load(&problem.distances, boxes, u32::from));
        for direction in 0..4 {
            let along =
                movable & board.movable_along(problem.mode, direction, reach, usable.live - boxes);
            for from in along.squares() {
                let to = board.next(from, direction);
                let left = if let Some(matching) = &self.matching {
                    matching.total_after(&problem.distances, from.into(), to.into())
                } else {
                    context.move_gen.work += 6 * N as u64;
                    gaps::spread(problem, boxes.without(from).with(to))
                };
                self.push(left as usize, QueuedStep { node, from, direction: direction as u8 });
                context.move_gen.work += 8;
            }
        }
        context.move_gen.work +=
            20 + self.matching.as_mut().map_or(0, |it| std::mem::take(&mut it.work));
    }

    #[inline(always)]
    fn push(&mut self, left: usize, step: QueuedStep) {
        let index = left.min(BUCKETS - 1);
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
fn make_room(bucket: &mut Vec<QueuedStep>) -> usize {
    let before = bucket.capacity();
    if bucket.len() == before {
        bucket.reserve_exact(16 + before / 4);
    }
    bucket.capacity() - before
}
