//! The main loop of FESS.

use super::advisors::{Advisor, advise};
use super::evaluator::{Candidate, Evaluator, Objective};
use super::feature_space::{FeatureCellId, FeatureSpace, QueuedMove};
use super::novelty::Novelty;
use super::settings::FessSettings;
use crate::board::{BitPosition, Bitboard, Problem};
use crate::context::Context;
use crate::deadlock::boxes_to_move;
use crate::features::Feature;
use crate::tree::{OpenNode, SearchEnd, Tree};

/// A node queues only its best few moves. The last is marked with the size of the next batch, as a
/// power of four in these bits, and the batch is made when that move's turn comes.
const BATCH_MASK: u8 = 7;
const FIRST_BATCH: u8 = 1;

/// Marks a move that is free for as long as it is novel.
const NOVEL: u8 = 8;

/// How many such moves a node gets.
const NOVEL_MOVES: usize = 4;

pub(in crate::portfolio) struct Fess<const N: usize> {
    pub settings: FessSettings,
    evaluator: Evaluator<N>,
    pub tree: Tree<N>,
    space: FeatureSpace,
    novelty: Novelty,
    /// The rank of the best position so far, and its node.
    best: Option<(u64, u32)>,
    /// The positions that it has yet to take over from an earlier search, the last first.
    given_path: Vec<BitPosition<N>>,
    /// The node and the cell of the one before them.
    path_end: Option<(u32, FeatureCellId)>,
}

impl<const N: usize> Fess<N> {
    /// It begins with the positions of `path`, which leads from a root.
    pub fn new(
        settings: FessSettings,
        problem: &Problem<N>,
        objective: Objective<N>,
        tree: Tree<N>,
        mut path: Vec<BitPosition<N>>,
        seed: u64,
    ) -> Self {
        path.reverse();
        Self {
            settings,
            evaluator: Evaluator::new(&settings, problem, objective, seed),
            tree,
            space: FeatureSpace::default(),
            novelty: Novelty::new(seed),
            best: None,
            given_path: path,
            path_end: None,
        }
    }

    /// The positions from a root to the one that ranks best.
    pub fn best_path(&self) -> Vec<BitPosition<N>> {
        self.best.map_or_else(Vec::new, |(_, node)| self.tree.path_to(node))
    }

    pub fn bytes(&self) -> usize {
        self.tree.bytes() + self.space.bytes() + self.novelty.bytes() + self.evaluator.bytes()
    }

    /// Falls whenever the search gets to a better cell.
    pub fn progress(&self) -> u64 {
        self.space.lowest_key()
    }

    /// Tries one move.
    pub fn step(&mut self, context: &mut Context<N>) -> Result<(), SearchEnd<N>> {
        if self.tree.has_roots_left() {
            let is_preparing = !context.problem.is_large
                && self.settings.rank.contains(&Feature::Hotspots)
                && context.prepare_hotspots();
            if !is_preparing && let Some(root) = self.tree.add_root(context) {
                let (state, cell) =
                    (self.tree.state(root.node), self.expand(context, &root, None, 0));
                if self.given_path.pop_if(|first| *first == state).is_some() {
                    self.path_end = cell.map(|cell| (root.node, cell));
                }
            }
            return Ok(());
        } else if let Some(end) = self.path_end.take() {
            return self.follow_path(context, end);
        }
        // 1. Take the lightest move of the cell whose turn it is.
        let (cell, queued) = self.space.pop().ok_or(SearchEnd::Exhausted)?;
        let (node, mv) = (queued.node(), queued.mv());
        context.move_gen.work += 60;
        let Some(parent) = self.tree.state_if_alive(context, node) else { return Ok(()) };
        // 2. If it ends a batch, queue the next one.
        if queued.flags() & BATCH_MASK > 0 {
            self.resume(context, cell, &parent, queued);
        }
        let board = &context.problem.board;
        if queued.flags() & NOVEL != 0
            && !self.novelty.record(self.novelty.key(board, &parent.boxes, cell, mv))
        {
            return Ok(());
        }
        // 3. Make the child, and unless it is known or dead, queue its best moves.
        let child = mv.apply(&context.problem.board, parent.boxes);
        if let Some(child) = self.tree.add_child(context, node, child, (mv.from(), mv.to()))? {
            self.space.next_turn();
            self.expand(context, &child, Some(cell), queued.weight());
        }
        Ok(())
    }

    /// Adds the next position of the given path, unless it has turned out to be dead.
    fn follow_path(
        &mut self,
        context: &mut Context<N>,
        (node, cell): (u32, FeatureCellId),
    ) -> Result<(), SearchEnd<N>> {
        let Some(next) = self.given_path.pop() else { return Ok(()) };
        let before = self.tree.state(node).boxes;
        // If a box has come back to its square, any box can stand for it.
        let only_in =
            |one: Bitboard<N>, other| (one - other).first().or(before.first()).unwrap_or(0);
        let moved = (only_in(before, next.boxes), only_in(next.boxes, before));
        if let Some(child) = self.tree.add_child(context, node, next, moved)? {
            self.path_end =
                self.expand(context, &child, Some(cell), 0).map(|cell| (child.node, cell));
        }
        Ok(())
    }

    /// Returns the node's cell, if it has any moves.
    fn expand(
        &mut self,
        context: &mut Context<N>,
        position: &OpenNode<N>,
        cell: Option<FeatureCellId>,
        weight: u8,
    ) -> Option<FeatureCellId> {
        let &OpenNode { node, boxes, reach, .. } = position;
        let movable = boxes_to_move(&context.problem, boxes, reach, &mut context.move_gen.work);
        if movable.is_empty() {
            return None;
        }
        let own = self.evaluator.score_moves(context, position, movable);
        let rank = self.evaluator.handover.score(&own);
        if self.best.is_none_or(|(best, _)| rank < best) {
            self.best = Some((rank, node));
        }
        let cell = self.space.cell_for(cell, self.evaluator.cell.score(&own));
        let improvers = self.settings.advisors.iter().map(|&feature| Advisor::Improver(feature));
        for advisor in improvers.chain([Advisor::Explorer]) {
            if let Some(advice) = advise(advisor, context, position, &mut self.evaluator.candidates)
            {
                self.space.push(cell, QueuedMove::new(weight, advice.score, node, advice.mv));
            }
        }
        for novel in self.most_novel(context, &boxes, cell).into_iter().flatten() {
            let queued = QueuedMove::new(weight, novel.score, node, novel.mv);
            self.space.push(cell, queued.with_flags(NOVEL));
        }
        self.queue_batch(context, cell, node, weight.saturating_add(1), FIRST_BATCH);
        Some(cell)
    }

    /// The best few candidates that are novel.
    fn most_novel(
        &self,
        context: &mut Context<N>,
        boxes: &Bitboard<N>,
        cell: FeatureCellId,
    ) -> [Option<Candidate>; NOVEL_MOVES] {
        let mut best = [None; NOVEL_MOVES];
        for &candidate in &self.evaluator.candidates {
            let beats = |other: &Option<Candidate>| other.is_none_or(|other| candidate < other);
            if !beats(&best[NOVEL_MOVES - 1]) {
                continue;
            }
            context.move_gen.work += 6;
            let key = self.novelty.key(&context.problem.board, boxes, cell, candidate.mv);
            if self.novelty.is_novel(key) {
                let place = best.iter().position(beats).unwrap_or(0);
                best[place..].rotate_right(1);
                best[place] = Some(candidate);
            }
        }
        best
    }

    /// Queues the batch that follows the move `last` of `parent`.
    fn resume(
        &mut self,
        context: &mut Context<N>,
        cell: FeatureCellId,
        parent: &BitPosition<N>,
        last: QueuedMove,
    ) {
        let (boxes, reach) = (parent.boxes, context.reach(parent));
        let Some(usable) = context.usable_squares(boxes, reach) else { return };
        let movable = boxes_to_move(&context.problem, boxes, reach, &mut context.move_gen.work);
        let position = OpenNode { node: last.node(), boxes, reach, usable };
        self.evaluator.score_moves(context, &position, movable);
        let tried = (last.score(), last.mv());
        self.evaluator.candidates.retain(|candidate| (candidate.score, candidate.mv) > tried);
        let batch = last.flags() & BATCH_MASK;
        self.queue_batch(context, cell, last.node(), last.weight(), batch);
    }

    fn queue_batch(
        &mut self,
        context: &mut Context<N>,
        cell: FeatureCellId,
        node: u32,
        weight: u8,
        batch: u8,
    ) {
        let (candidates, size) = (&mut self.evaluator.candidates, 1 << (2 * batch));
        if candidates.len() > size {
            candidates.select_nth_unstable(size - 1);
        }
        context.move_gen.work +=
            2 * candidates.len() as u64 + 10 * candidates.len().min(size) as u64;
        for (index, candidate) in candidates.iter().take(size).enumerate() {
            let has_next = index + 1 == size && candidates.len() > size;
            let flags = if has_next { (batch + 1).min(BATCH_MASK) } else { 0 };
            let queued = QueuedMove::new(weight, candidate.score, node, candidate.mv);
            self.space.push(cell, queued.with_flags(flags));
        }
    }
}
