//! Gives the steps of A* their rough bounds, and queues them.
//!
//! On a large level most steps lead far from the cheapest way, and are never tried. So a node queues
//! only those with the lowest bounds. One entry stands for the rest, until its turn comes.

use std::sync::Arc;

use estiba_rules::boxes::MoveMode;

use super::layers::Member;
use super::side_distances::SideDistances;
use super::walking_bound::WalkingBound;
use crate::board::{Bit, BitDirection, BitPosition, FEW_TARGETS, is_wide};
use crate::context::Context;
use crate::features::MatchingDistance;
use crate::tree::{MovableBox, OpenNode, Scope};

/// The steps of walking that the first batch may waste. Each later one may waste twice as many.
const FIRST_DETOUR: u32 = 8;

#[derive(Clone, Copy)]
pub(super) enum Entry {
    Step {
        node: u32,
        from: Bit,
        direction: u8,
    },
    /// The steps of a node from this batch on. The first batch is 0.
    Rest {
        node: u32,
        batch: u8,
    },
}

pub(super) struct StepQueue<const N: usize> {
    pub distances: Arc<SideDistances<N>>,
    pub matching: MatchingDistance<N>,
    /// `None` unless moves count.
    pub walking: Option<WalkingBound<N>>,
    /// Its frontier goes by the bound on the whole cost, and then by the part of it that is still to come.
    pub member: Member<Entry>,
    /// No step is queued with a higher bound.
    pub most_cost: u32,
    movable: Vec<MovableBox>,
}

impl<const N: usize> StepQueue<N> {
    pub fn new(distances: Arc<SideDistances<N>>, member: Member<Entry>) -> Self {
        let matching = MatchingDistance::new(&distances.table);
        Self {
            distances,
            matching,
            walking: None,
            member,
            most_cost: u32::MAX,
            movable: Vec::new(),
        }
    }

    /// Measures a position. Returns the bounds on its pushes and on its walking.
    #[inline(always)]
    pub fn load(&mut self, context: &mut Context<N>, state: &BitPosition<N>) -> (u32, u32) {
        let SideDistances { table, cuts, .. } = &*self.distances;
        let row_of = |square| self.distances.row(square, state.player);
        self.matching.load_varying(table, &state.boxes, Some(cuts), row_of);
        context.move_gen.work += 4 * u64::from(context.problem.box_count).min(FEW_TARGETS as u64);
        let walk = self.walking.as_mut().map_or(0, |walking| {
            walking.load(&state.boxes);
            walking.steps(state.player)
        });
        (self.matching.total(), walk)
    }

    /// Queues a batch of the steps from the position that was loaded last, which took `cost` to reach.
    #[inline(always)]
    pub fn expand(&mut self, context: &mut Context<N>, open: &OpenNode<N>, cost: u32, batch: u8) {
        if self.walking.is_none() {
            self.expand_by_pushes(context, open, cost, batch);
        } else if is_wide(N) {
            self.expand_by_detour(context, open, cost, batch);
        } else {
            let (boxes, reach, board) = (open.state.boxes, open.reach, context.problem.board);
            let stands = board.stands(boxes, reach, open.usable.live - boxes);
            let work = board.walk(open.state.player, reach, stands, |stand, steps| {
                self.queue_pushes(context, open, stand, cost + steps);
            });
            context.move_gen.work += 2 * work;
        }
    }

    /// The first batch of a large level has the steps that seem to waste no push. The second has all:
    /// the matching's prices have changed by then, so it cannot tell which the first had.
    fn expand_by_pushes(
        &mut self,
        context: &mut Context<N>,
        open: &OpenNode<N>,
        cost: u32,
        batch: u8,
    ) {
        let (node, mut movable) = (open.node, std::mem::take(&mut self.movable));
        open.list_movable(context, Scope::All, &mut movable);
        // The last goes first. Staying with one box leaves the others out of the way.
        if let Some(index) = movable.iter().position(|it| it.square == open.moved) {
            movable[index..].rotate_left(1);
        }
        let (takes_all, mut rest) = (batch > 0 || context.problem.is_small(), u32::MAX);
        for one in &movable {
            for direction in one.directions() {
                let Some(pushes) = self.pushes_after(context, one.square, direction) else {
                    continue;
                };
                if takes_all || pushes < self.matching.total() {
                    let step = Entry::Step { node, from: one.square, direction: direction as u8 };
                    self.queue(context, step, cost + 1, (pushes, 0));
                } else {
                    (rest, context.move_gen.work) = (rest.min(pushes), context.move_gen.work + 2);
                }
            }
        }
        if rest != u32::MAX {
            self.queue(context, Entry::Rest { node, batch: 1 }, cost, (rest, 1));
        }
        self.movable = movable;
    }

    /// The *detour* to a square is what the walk there adds to the bound. It never falls along a shortest
    /// walk, so a batch only has to walk as far as its longest detour.
    fn expand_by_detour(
        &mut self,
        context: &mut Context<N>,
        open: &OpenNode<N>,
        cost: u32,
        batch: u8,
    ) {
        let (BitPosition { boxes, player }, reach) = (&open.state, &open.reach);
        let (walk, end) = (self.walking_left(*player), FIRST_DETOUR << batch);
        let (first, mut left) = if batch == 0 { (0, u32::MAX) } else { (end / 2, 0) };
        // Counting the pushes takes every box, but saves long walks over empty floor.
        if batch > 0 {
            let (board, is_open) = (&context.problem.board, |to| open.is_free(to));
            boxes.for_squares(|square| {
                let is_reached = |it| reach.contains(it);
                left +=
                    board.directions_from(MoveMode::Push, square, is_reached, is_open).count_ones();
            });
        }
        let (offsets, mut has_rest) = (context.problem.board.offsets(), false);
        let walked = reach.walk_from(*player, offsets, |stand, steps| {
            let detour = steps + self.walking_left(stand) - walk;
            has_rest |= detour >= end;
            if (first..end).contains(&detour) {
                left -= self.queue_pushes(context, open, stand, cost + steps);
            } else if detour < first {
                left -= open.pushes_from(offsets, stand).count() as u32;
            }
            left > 0 && detour < end
        });
        context.move_gen.work += (N / 16 + 5 * walked) as u64;
        if has_rest && left > 0 {
            let rest = Entry::Rest { node: open.node, batch: batch + 1 };
            self.queue(context, rest, cost, (self.matching.total(), walk + end));
        }
    }

    #[inline(always)]
    fn walking_left(&self, square: Bit) -> u32 {
        self.walking.as_ref().map_or(0, |it| it.steps(square))
    }

    /// Queues the pushes of a player who took `cost` to get to `stand`. Returns their number.
    #[inline(always)]
    fn queue_pushes(
        &mut self,
        context: &mut Context<N>,
        open: &OpenNode<N>,
        stand: Bit,
        cost: u32,
    ) -> u32 {
        let mut count = 0;
        for (from, direction) in open.pushes_from(context.problem.board.offsets(), stand) {
            count += 1;
            if let Some(pushes) = self.pushes_after(context, from, direction) {
                let step = Entry::Step { node: open.node, from, direction: direction as u8 };
                self.queue(context, step, cost + 1, (pushes, self.walking_left(stand)));
            }
        }
        count
    }

    /// A lower bound on the pushes that are left after a step.
    #[inline(always)]
    fn pushes_after(
        &self,
        context: &Context<N>,
        from: Bit,
        direction: BitDirection,
    ) -> Option<u32> {
        let (problem, distances) = (&context.problem, &self.distances);
        let side = if problem.mode == MoveMode::Push { direction ^ 2 } else { direction };
        let [before, after] =
            [from, problem.board.next(from, direction)].map(|it| distances.row_beside(it, side));
        Some(self.matching.total_after(&distances.table, before?, after?))
    }

    pub fn queue(
        &mut self,
        context: &mut Context<N>,
        entry: Entry,
        cost: u32,
        (pushes, walk): (u32, u32),
    ) {
        let table = &self.distances.table;
        context.move_gen.work += 20 + table.columns.min(FEW_TARGETS) as u64 / 2;
        // More than this takes a target that a box cannot reach.
        let is_alive = pushes <= context.problem.box_count * table.longest;
        let bound = cost.saturating_add(pushes).saturating_add(walk);
        if is_alive && bound <= self.most_cost.min(u32::MAX - 1) {
            self.member.frontier.push((bound, bound - cost), entry);
        }
    }
}

const _: () = assert!(size_of::<Entry>() == 8);
