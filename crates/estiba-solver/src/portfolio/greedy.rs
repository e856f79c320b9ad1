//! Greedy search over single steps, for small or crowded levels.
//!
//! There a box has few places to go, so macro moves gain little, and what counts is the number of
//! positions seen. A queued step takes eight bytes. Every step that no sound rule rejects is tried
//! in the end, so running out of them proves that there is no solution.

use std::sync::Arc;

use super::buckets::Buckets;
use super::focus::Focus;
use super::gaps;
use crate::board::Bit;
use crate::context::Context;
use crate::features::MatchingDistance;
use crate::tree::{MovableBox, OpenNode, Scope, SearchEnd, SharedTables, Tree};

#[derive(Clone, Copy)]
struct QueuedStep {
    node: u32,
    from: Bit,
    direction: u8,
}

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
    steps: Buckets<QueuedStep>,
    /// The nodes of a large level that have queued only the steps near their last one.
    unfinished: Buckets<u32>,
    focus: Focus,
    movable: Vec<MovableBox>,
    turn: usize,
}

impl<const N: usize> Greedy<N> {
    pub fn new(context: &Context<N>, order: StepOrder, shared: &Arc<SharedTables<N>>) -> Self {
        Self {
            tree: Tree::new(shared, &context.problem),
            matching: (order == StepOrder::Distance)
                .then(|| MatchingDistance::new(&context.problem.distances)),
            steps: Buckets::new(),
            unfinished: Buckets::new(),
            focus: Focus::default(),
            movable: Vec::new(),
            turn: 0,
        }
    }

    pub fn bytes(&self) -> usize {
        self.tree.bytes() + self.steps.bytes() + self.unfinished.bytes()
    }

    /// Tries one step, or queues the remaining steps of one node.
    pub fn step(
        &mut self,
        context: &mut Context<N>,
        open: &mut OpenNode<N>,
    ) -> Result<(), SearchEnd<N>> {
        if self.tree.has_roots_left() {
            if self.tree.add_root(context, open) {
                self.expand(context, open, Scope::All, 0);
            }
            return Ok(());
        } else if !self.focus.is_near() && self.finish_node(context, open) {
            return Ok(());
        }
        // In the order of distance, every other turn cycles through the buckets, so that a local minimum
        // cannot hold the search.
        self.turn = self.turn.wrapping_add(1);
        let cycles = self.matching.is_some() && self.turn.is_multiple_of(2);
        let next = self.steps.pop(if cycles { self.turn / 2 } else { 0 });
        let Some((left, QueuedStep { node, from, direction })) = next else {
            return if self.finish_node(context, open) {
                Ok(())
            } else {
                Err(SearchEnd::Exhausted)
            };
        };
        context.move_gen.work += 20;
        if !self.tree.load_if_alive(context, node, open) {
            return Ok(());
        }
        let problem = &context.problem;
        let to = problem.board.step(problem.mode, &mut open.state, from, direction.into());
        if self.tree.add_child(context, open, (from, to))? {
            self.expand(context, open, Scope::NearMove(from), left);
        }
        Ok(())
    }

    /// Queues all the steps of the best unfinished node. False if there is none.
    fn finish_node(&mut self, context: &mut Context<N>, open: &mut OpenNode<N>) -> bool {
        let Some((left, node)) = self.unfinished.pop(0) else { return false };
        self.tree.reopen(context, node, open);
        self.expand(context, open, Scope::All, left);
        true
    }

    /// `left` is what the node was queued by. Measuring it afresh takes the whole board.
    #[inline(always)]
    fn expand(
        &mut self,
        context: &mut Context<N>,
        open: &OpenNode<N>,
        scope: Scope,
        mut left: i32,
    ) {
        let (work_before, node) = (context.move_gen.work, open.node);
        let listed = open.list_movable(context, scope, &mut self.movable);
        let (problem, work) = (&context.problem, &mut context.move_gen.work);
        let is_whole = scope == Scope::All || !problem.is_large;
        if listed != Scope::All {
            self.unfinished.push(left, node);
        }
        if is_whole && !self.movable.is_empty() {
            left = if let Some(matching) = &mut self.matching {
                matching.load(&problem.distances, &open.state.boxes, u32::from);
                *work += std::mem::take(&mut matching.work);
                matching.total() as i32
            } else {
                *work += 6 * N as u64;
                gaps::whole_spread(problem, &open.state.boxes)
            };
        }
        for &movable in &self.movable {
            let from = movable.square;
            for direction in movable.directions() {
                let to = problem.board.next(from, direction);
                let change = if let Some(matching) = &self.matching {
                    let potential =
                        |square: Bit| matching.potential(&problem.distances, square.into());
                    *work += 8 + u64::from(problem.box_count) / 32;
                    potential(to) - potential(from)
                } else {
                    *work += 24;
                    gaps::change(problem, &open.state.boxes, from, direction)
                };
                self.steps
                    .push(left + change, QueuedStep { node, from, direction: direction as u8 });
            }
        }
        *work += 20;
        if is_whole {
            self.focus.count_whole(*work - work_before);
        } else {
            self.focus.count_near(*work - work_before);
        }
    }
}
