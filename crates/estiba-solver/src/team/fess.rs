//! Feature-space search over hauls.
//!
//! A node is filed under the best features on its path, each such cell has its own queue, and the
//! cells take turns. Within a cell, lines with the fewest moves that no advisor named come first.

use std::sync::Arc;

use super::advisors::{Advisor, advise};
use super::cells::{CellId, Cells, Move, Waiting};
use super::commons::Commons;
use super::end::End;
use super::guide::{Candidate, Guide};
use super::kit::Kit;
use super::novelty::Novelty;
use super::style::Style;
use super::tree::{Admitted, Tree};
use crate::board::State;
use crate::deadlock::boxes_to_move;
use crate::features::Feature;

/// A node queues only its best few moves. The last is marked with the size of the next batch, as a
/// power of two in these bits, and the batch is made when that move's turn comes.
const BATCH_SHIFT: u32 = Move::BITS;
const BATCH_MASK: u32 = 15;
const FIRST_BATCH: u32 = 2;

/// Marks a move that is free for as long as it is novel.
const NOVEL: u32 = 1 << (BATCH_SHIFT + 4);

pub(super) struct Fess<const N: usize> {
    style: &'static Style,
    guide: Guide<N>,
    pub tree: Tree<N>,
    cells: Cells,
    novelty: Novelty<N>,
    /// The position that ranks best so far, and its score.
    pub best: Option<(u64, State<N>)>,
}

impl<const N: usize> Fess<N> {
    pub fn new(
        style: &'static Style,
        guide: Guide<N>,
        kit: &Kit<N>,
        commons: &Arc<Commons<N>>,
    ) -> Self {
        let tree = Tree::new(commons, &kit.course);
        Self {
            style,
            guide,
            tree,
            cells: Cells::default(),
            novelty: Novelty::default(),
            best: None,
        }
    }

    pub fn bytes(&self) -> usize {
        self.tree.bytes() + self.cells.bytes() + self.novelty.bytes() + self.guide.bytes()
    }

    /// Falls whenever the search gets to a better cell.
    pub fn progress(&self) -> u64 {
        self.cells.lowest_key()
    }

    /// Tries one move.
    pub fn step(&mut self, kit: &mut Kit<N>) -> Result<(), End<N>> {
        if self.tree.has_roots_left() {
            let is_preparing =
                self.style.rank.contains(&Feature::Hotspots) && kit.prepare_hotspots();
            if !is_preparing && let Some(root) = self.tree.admit_root(kit) {
                self.expand(kit, &root, None, 0);
            }
            return Ok(());
        }
        // 1. Take the lightest move of the cell whose turn it is.
        let (cell, waiting) = self.cells.pop().ok_or(End::Exhausted)?;
        let Waiting { node, mv, .. } = waiting;
        kit.hauler.work += 60;
        let Some(parent) = self.tree.living(kit, node) else { return Ok(()) };
        // 2. If it ends a batch, queue the next one.
        if mv.0 >> BATCH_SHIFT & BATCH_MASK > 0 {
            self.resume(kit, cell, &parent, waiting);
        }
        if mv.0 & NOVEL != 0 && !self.novelty.is_novel(cell, mv.to()) {
            return Ok(());
        }
        // 3. Make the child, and unless it is known or dead, queue its best moves.
        let child = mv.apply(&kit.course.board, parent.boxes);
        if let Some(child) = self.tree.admit(kit, node, child, (mv.from(), mv.to()))? {
            self.cells.next_turn();
            self.expand(kit, &child, Some(cell), waiting.weight());
        }
        Ok(())
    }

    fn expand(
        &mut self,
        kit: &mut Kit<N>,
        position: &Admitted<N>,
        cell: Option<CellId>,
        weight: u16,
    ) {
        let &Admitted { node, boxes, reach, .. } = position;
        let movers = boxes_to_move(&kit.course, boxes, reach, &mut kit.hauler.work);
        if movers.is_empty() {
            return;
        }
        let own = self.guide.survey(kit, position, movers);
        let rank = self.guide.rank.score(&own);
        if self.best.is_none_or(|(best, _)| rank < best) {
            self.best = Some((rank, State::canonical(boxes, reach)));
        }
        let cell = self.cells.better_of(cell, self.guide.cell.score(&own));
        let improvers = self.style.advisors.iter().map(|&feature| Advisor::Improver(feature));
        for advisor in improvers.chain(self.style.explores.then_some(Advisor::Explorer)) {
            if let Some(advice) = advise(advisor, kit, position, &mut self.guide.candidates) {
                self.cells.push(cell, Waiting::new(weight, advice.score, node, advice.mv));
            }
        }
        if self.style.seeks_novelty {
            self.novelty.record(cell, boxes);
            for novel in self.most_novel(cell).into_iter().flatten() {
                self.cells
                    .push(cell, Waiting::new(weight, novel.score, node, Move(novel.mv.0 | NOVEL)));
            }
        }
        self.queue_batch(kit, cell, node, weight.saturating_add(1), FIRST_BATCH);
    }

    /// The two best candidates that are novel.
    fn most_novel(&self, cell: CellId) -> [Option<Candidate>; 2] {
        let mut best: [Option<Candidate>; 2] = [None; 2];
        for &candidate in &self.guide.candidates {
            let beats = |other: Option<Candidate>| other.is_none_or(|other| candidate < other);
            if beats(best[1]) && self.novelty.is_novel(cell, candidate.mv.to()) {
                best = if beats(best[0]) {
                    [Some(candidate), best[0]]
                } else {
                    [best[0], Some(candidate)]
                };
            }
        }
        best
    }

    /// Queues the batch that follows the move `last` of `parent`.
    fn resume(&mut self, kit: &mut Kit<N>, cell: CellId, parent: &State<N>, last: Waiting) {
        let (boxes, reach) = (parent.boxes, kit.reach(parent));
        let Some(live) = kit.live_squares(boxes, reach) else { return };
        let movers = boxes_to_move(&kit.course, boxes, reach, &mut kit.hauler.work);
        self.guide.survey(kit, &Admitted { node: last.node, boxes, reach, live }, movers);
        let tried = (last.score(), Move(last.mv.0 % (1 << Move::BITS)));
        self.guide.candidates.retain(|candidate| (candidate.score, candidate.mv) > tried);
        self.queue_batch(
            kit,
            cell,
            last.node,
            last.weight(),
            last.mv.0 >> BATCH_SHIFT & BATCH_MASK,
        );
    }

    fn queue_batch(&mut self, kit: &mut Kit<N>, cell: CellId, node: u32, weight: u16, batch: u32) {
        let (candidates, size) = (&mut self.guide.candidates, 1 << batch);
        if candidates.len() > size {
            let last = candidates.select_nth_unstable(size - 1).1;
            last.mv.0 |= (batch + 2).min(BATCH_MASK) << BATCH_SHIFT;
        }
        kit.hauler.work += 2 * candidates.len() as u64 + 10 * candidates.len().min(size) as u64;
        for candidate in candidates.iter().take(size) {
            self.cells.push(cell, Waiting::new(weight, candidate.score, node, candidate.mv));
        }
    }
}
