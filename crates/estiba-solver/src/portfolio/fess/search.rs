//! The main loop of FESS.

use super::advisors::{Advisor, advise};
use super::evaluator::{Candidate, Evaluator, Objective};
use super::feature_space::{FeatureCellId, FeatureSpace, QueuedMove};
use super::novelty::Novelty;
use super::settings::FessSettings;
use crate::board::{BitPosition, Bitboard, Problem};
use crate::context::Context;
use crate::features::{Feature, FeatureOrder, Features};
use crate::portfolio::focus::Focus;
use crate::tree::{MovableBox, OpenNode, Scope, SearchEnd, Tree};

/// A node queues only its best few moves. The last is marked with the size of the next batch, as a
/// power of four in these bits, and the batch is made when that move's turn comes. A node that has looked
/// only near its last move has a move marked for the first batch of all its moves.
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
    focus: Focus,
    movable: Vec<MovableBox>,
    /// The rank of the best position so far, and its node.
    best: Option<(u64, u32)>,
    /// The same by the boxes that are not in place.
    closest: Option<(u64, u32)>,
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
            focus: Focus::default(),
            movable: Vec::new(),
            best: None,
            closest: None,
            given_path: path,
            path_end: None,
        }
    }

    /// The positions from a root to the one that ranks best.
    pub fn best_path(&self) -> Vec<BitPosition<N>> {
        self.best.map_or_else(Vec::new, |(_, node)| self.tree.path_to(node))
    }

    /// The same to the one with the most boxes in place.
    pub fn closest_path(&self) -> Vec<BitPosition<N>> {
        self.closest.map_or_else(Vec::new, |(_, node)| self.tree.path_to(node))
    }

    pub fn bytes(&self) -> usize {
        self.tree.bytes() + self.space.bytes() + self.novelty.bytes() + self.evaluator.bytes()
    }

    /// Falls whenever the search gets to a better cell.
    pub fn progress(&self) -> u64 {
        self.space.lowest_key()
    }

    /// Tries one move.
    pub fn step(
        &mut self,
        context: &mut Context<N>,
        open: &mut OpenNode<N>,
    ) -> Result<(), SearchEnd<N>> {
        if self.tree.has_roots_left() {
            let is_preparing = context.problem.is_small()
                && self.settings.rank.contains(&Feature::Hotspots)
                && context.prepare_hotspots();
            if !is_preparing && self.tree.add_root(context, open) {
                let cell = self.expand(context, open, None, 0, Scope::All);
                if self.given_path.last() == Some(&open.state) {
                    self.given_path.truncate(self.given_path.len() - 1);
                    self.path_end = cell.map(|cell| (open.node, cell));
                }
            }
            return Ok(());
        } else if let Some(end) = self.path_end.take() {
            return self.follow_path(context, open, end);
        }
        // 1. Take the lightest move of the cell whose turn it is.
        let (cell, queued) = self.space.pop().ok_or(SearchEnd::Exhausted)?;
        let (node, mv) = (queued.node(), queued.mv());
        context.move_gen.work += 60;
        if !self.tree.load_if_alive(context, node, open) {
            return Ok(());
        }
        // 2. If it ends a batch, queue the next one.
        if queued.flags() & BATCH_MASK > 0 {
            self.resume(context, open, cell, queued);
        }
        let board = &context.problem.board;
        if queued.flags() & NOVEL != 0
            && !self.novelty.record(self.novelty.key(board, &open.state.boxes, cell, mv))
        {
            return Ok(());
        }
        // 3. Make the child, and unless it is known or dead, queue its best moves.
        mv.apply(&context.problem.board, &mut open.state);
        if self.tree.add_child(context, open, (mv.from(), mv.to()))? {
            self.space.next_turn();
            self.expand(context, open, Some(cell), queued.weight(), Scope::NearMove(mv.from()));
        }
        Ok(())
    }

    /// Adds the next position of the given path, unless it has turned out to be dead.
    #[inline(never)]
    fn follow_path(
        &mut self,
        context: &mut Context<N>,
        open: &mut OpenNode<N>,
        (node, cell): (u32, FeatureCellId),
    ) -> Result<(), SearchEnd<N>> {
        let Some(next) = self.given_path.last() else { return Ok(()) };
        self.tree.load(node, open);
        // If a box has come back to its square, any box can stand for it.
        let (before, mut moved) = (&open.state.boxes, [open.state.boxes.first().unwrap_or(0); 2]);
        before.for_squares_unlike(&next.boxes, |it| moved[usize::from(!before.contains(it))] = it);
        open.state.move_box(moved.into(), next.player);
        self.given_path.truncate(self.given_path.len() - 1);
        if self.tree.add_child(context, open, moved.into())? {
            let cell = self.expand(context, open, Some(cell), 0, Scope::NearMove(moved[0]));
            self.path_end = cell.map(|cell| (open.node, cell));
        }
        if self.path_end.is_none() {
            self.given_path.clear();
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
        scope: Scope,
    ) -> Option<FeatureCellId> {
        let (node, scope) = (position.node, if self.focus.is_near() { scope } else { Scope::All });
        let mut scored = self.score_moves(context, position, scope);
        if scope != Scope::All && self.needs_all_moves(&scored, cell) {
            scored = self.score_moves(context, position, Scope::All);
        }
        let (Some(own), scope) = scored else { return None };
        let closeness = FeatureOrder::new(&[Feature::Unpacked, Feature::Connectivity]);
        for (best, order) in
            [(&mut self.best, &self.evaluator.handover), (&mut self.closest, &closeness)]
        {
            let rank = order.score(&own);
            if best.is_none_or(|(lowest, _)| rank < lowest) {
                *best = Some((rank, node));
            }
        }
        let cell = self.space.cell_for(cell, self.evaluator.cell.score(&own));
        if let Some(last) = self.evaluator.candidates.iter().min().filter(|_| scope != Scope::All) {
            let queued = QueuedMove::new(weight.saturating_add(1), last.score, node, last.mv);
            self.space.push(cell, queued.with_flags(FIRST_BATCH));
        }
        let improvers = self.settings.advisors.iter().map(|&feature| Advisor::Improver(feature));
        for advisor in improvers.chain([Advisor::Explorer]) {
            if let Some(advice) = advise(advisor, context, position, &mut self.evaluator.candidates)
            {
                self.space.push(cell, QueuedMove::new(weight, advice.score, node, advice.mv));
            }
        }
        for novel in self.most_novel(context, &position.state.boxes, cell).into_iter().flatten() {
            let queued = QueuedMove::new(weight, novel.score, node, novel.mv);
            self.space.push(cell, queued.with_flags(NOVEL));
        }
        if scope == Scope::All {
            self.queue_batch(context, cell, node, weight.saturating_add(1), FIRST_BATCH);
        }
        Some(cell)
    }

    /// Lists the candidates in `scope`. Returns the position's own features if it has any moves there, and
    /// the scope that the list is complete for.
    fn score_moves(
        &mut self,
        context: &mut Context<N>,
        position: &OpenNode<N>,
        scope: Scope,
    ) -> (Option<Features>, Scope) {
        let before = context.move_gen.work;
        let listed = position.list_movable(context, scope, &mut self.movable);
        let own = (!self.movable.is_empty())
            .then(|| self.evaluator.score_moves(context, position, &self.movable, listed));
        match scope {
            Scope::All => self.focus.count_whole(context.move_gen.work - before),
            Scope::NearMove(_) => self.focus.count_near(context.move_gen.work - before),
        }
        (own, listed)
    }

    /// Whether the moves near the last one are too few: there are none, or the position is better than its
    /// parent's `cell` and they take it no further.
    fn needs_all_moves(
        &self,
        (own, scope): &(Option<Features>, Scope),
        cell: Option<FeatureCellId>,
    ) -> bool {
        let (candidates, first) = (&self.evaluator.candidates, self.settings.cell[0].bit());
        let is_better =
            |own| cell.is_none_or(|it| self.space.is_better(self.evaluator.cell.score(own), it));
        let goes_on =
            || !self.given_path.is_empty() || candidates.iter().any(|it| it.improves & first != 0);
        *scope != Scope::All
            && own.as_ref().is_none_or(|own| candidates.is_empty() || is_better(own) && !goes_on())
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

    /// Queues the batch that follows the move `last` of its node.
    fn resume(
        &mut self,
        context: &mut Context<N>,
        open: &mut OpenNode<N>,
        cell: FeatureCellId,
        last: QueuedMove,
    ) {
        self.tree.reopen(context, last.node(), open);
        if self.score_moves(context, open, Scope::All).0.is_none() {
            return;
        }
        let (batch, tried) = (last.flags() & BATCH_MASK, (last.score(), last.mv()));
        if batch > FIRST_BATCH {
            self.evaluator.candidates.retain(|candidate| (candidate.score, candidate.mv) > tried);
        }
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
