//! The main loop of FESS.

use super::advisors::{Advisor, advise};
use super::evaluator::{Candidate, Evaluator};
use super::feature_space::{FeatureCellId, FeatureSpace, QueuedMove};
use super::novelty::Novelty;
use super::settings::FessSettings;
use crate::board::BitPosition;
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

pub(in crate::portfolio) struct Fess<const N: usize> {
    settings: &'static FessSettings,
    evaluator: Evaluator<N>,
    pub tree: Tree<N>,
    space: FeatureSpace,
    novelty: Novelty<N>,
    /// The position that ranks best so far, and its score.
    pub best: Option<(u64, BitPosition<N>)>,
}

impl<const N: usize> Fess<N> {
    pub fn new(settings: &'static FessSettings, evaluator: Evaluator<N>, tree: Tree<N>) -> Self {
        let (space, novelty) = Default::default();
        Self { settings, evaluator, tree, space, novelty, best: None }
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
                self.expand(context, &root, None, 0);
            }
            return Ok(());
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
        if queued.flags() & NOVEL != 0 && !self.novelty.is_novel(cell, mv.to()) {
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

    fn expand(
        &mut self,
        context: &mut Context<N>,
        position: &OpenNode<N>,
        cell: Option<FeatureCellId>,
        weight: u8,
    ) {
        let &OpenNode { node, boxes, reach, .. } = position;
        let movable = boxes_to_move(&context.problem, boxes, reach, &mut context.move_gen.work);
        if movable.is_empty() {
            return;
        }
        let own = self.evaluator.score_moves(context, position, movable);
        let rank = self.evaluator.rank.score(&own);
        if self.best.is_none_or(|(best, _)| rank < best) {
            self.best = Some((rank, BitPosition::canonical(boxes, reach)));
        }
        let cell = self.space.cell_for(cell, self.evaluator.cell.score(&own));
        let improvers = self.settings.advisors.iter().map(|&feature| Advisor::Improver(feature));
        for advisor in improvers.chain(self.settings.has_explorer.then_some(Advisor::Explorer)) {
            if let Some(advice) = advise(advisor, context, position, &mut self.evaluator.candidates)
            {
                self.space.push(cell, QueuedMove::new(weight, advice.score, node, advice.mv));
            }
        }
        if self.settings.seeks_novelty {
            self.novelty.record(cell, boxes);
            for novel in self.most_novel(cell).into_iter().flatten() {
                let queued = QueuedMove::new(weight, novel.score, node, novel.mv);
                self.space.push(cell, queued.with_flags(NOVEL));
            }
        }
        self.queue_batch(context, cell, node, weight.saturating_add(1), FIRST_BATCH);
    }

    /// The two best candidates that are novel.
    fn most_novel(&self, cell: FeatureCellId) -> [Option<Candidate>; 2] {
        let mut best: [Option<Candidate>; 2] = [None; 2];
        for &candidate in &self.evaluator.candidates {
            let beats = |other: Option<Candidate>| other.is_none_or(|other| candidate < other);
            if beats(best[1]) && self.novelty.is_novel(cell, candidate.mv.to()) {
                best[1] = if beats(best[0]) { best[0].replace(candidate) } else { Some(candidate) };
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
