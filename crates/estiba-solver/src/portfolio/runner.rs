//! Carries out one strategy of the portfolio: it runs a few searches in a row, and then restarts.
//!
//! The time that a search needs varies wildly with small changes to its order, so several short
//! tries solve more than one long one. Each try gets more work than the last, and the learned
//! deadlocks stay.

use std::ops::Range;
use std::sync::Arc;

use estiba_rules::Random;
use estiba_rules::boxes::MoveMode;

use super::fess::{Fess, FessSettings, Objective, ObjectiveKind, PackingSearch};
use super::greedy::{Greedy, StepOrder};
use crate::board::BitPosition;
use crate::context::{Context, Contexts};
use crate::features::PackingOrder;
use crate::tree::{OpenNode, SearchEnd, SharedTables, Tree};

/// The work that a search of the first try may do without getting to a better cell.
const FIRST_PATIENCE: u64 = 3_000_000;
const LEAST_PATIENCE: u64 = FIRST_PATIENCE / 4;
const PATIENCE_GROWTH_PERCENT: u64 = 25;

const SEARCHES_A_TRY: usize = 8;

/// How much of the last path from its end a search takes over. The last moves of that are the likeliest
/// to be wrong.
const KEPT_PERCENT: Range<usize> = 30..90;

/// With more boxes to move between them, two ends are not worth an attempt to join them.
const MOST_BETWEEN_ENDS: usize = 20;

/// The shared tables can number only so many trees.
const KEPT_TREES: usize = 4;

#[derive(Clone, Copy)]
pub(super) enum Strategy {
    Greedy(MoveMode, StepOrder),
    /// Feature space searches in a row, from alternate ends. The first is given. Each later one is drawn
    /// from the list, and heads for the best position of the one before.
    FessSequence(FessSettings, &'static [FessSettings]),
}

enum Phase<const N: usize> {
    Idle,
    Packing(FessSettings, Box<PackingSearch<N>>),
    Fess(Box<Fess<N>>),
    Greedy(MoveMode, Box<Greedy<N>>),
}

pub(super) struct Runner<const N: usize> {
    strategy: Strategy,
    /// Its part of the work, beside the shares of the others.
    pub share: u64,
    seed: u64,
    shared: Arc<SharedTables<N>>,
    phase: Phase<N>,
    random: Random,
    /// How many searches of this try are over.
    finished: usize,
    /// The last few of them, which stay for others to meet.
    trees: Vec<Tree<N>>,
    /// For each direction, the path to the best position of the last of them.
    paths: [Vec<BitPosition<N>>; 2],
    /// The paths from the two ends that have come closest, and the boxes to move between them.
    pub close_ends: Option<(usize, [Vec<BitPosition<N>>; 2])>,
    patience: u64,
    /// How far the phase has got, and the work that was spent when it got there.
    last_progress: (u64, u64),
    pub spent: u64,
    /// The bytes that are counted for it in the shared tables.
    pub accounted: usize,
}

impl<const N: usize> Runner<N> {
    pub fn new(strategy: Strategy, share: u64, seed: u64, shared: Arc<SharedTables<N>>) -> Self {
        Self {
            strategy,
            share,
            seed,
            shared,
            phase: Phase::Idle,
            trees: Vec::new(),
            random: Random::new(seed),
            finished: 0,
            paths: Default::default(),
            close_ends: None,
            // A position of a wide board takes that much longer.
            patience: FIRST_PATIENCE * (N as u64 / 16).clamp(1, 4),
            last_progress: (u64::MAX, 0),
            spent: 0,
            accounted: 0,
        }
    }

    pub fn bytes(&self) -> usize {
        let current = match &self.phase {
            Phase::Idle => 0,
            Phase::Packing(_, packing) => packing.bytes(),
            Phase::Fess(search) => search.bytes(),
            Phase::Greedy(_, search) => search.bytes(),
        };
        let paths = self
            .paths
            .iter()
            .chain(self.close_ends.iter().flat_map(|it| &it.1))
            .map(|path| size_of_val(&path[..]))
            .sum::<usize>();
        current + paths + self.trees.iter().map(Tree::bytes).sum::<usize>()
    }

    pub fn trees(&self) -> impl Iterator<Item = &Tree<N>> {
        self.trees.iter().chain(match &self.phase {
            Phase::Idle | Phase::Packing(..) => None,
            Phase::Fess(search) => Some(&search.tree),
            Phase::Greedy(_, search) => Some(&search.tree),
        })
    }

    /// Frees its memory and begins a shorter try. False if it is to be dropped instead: a greedy search
    /// would only do the same again.
    pub fn restart_smaller(&mut self) -> bool {
        self.restart(self.patience / 2);
        matches!(self.strategy, Strategy::FessSequence(..)) && self.patience >= LEAST_PATIENCE
    }

    fn restart(&mut self, patience: u64) {
        (self.phase, self.finished, self.paths) = (Phase::Idle, 0, Default::default());
        self.trees.clear();
        (self.patience, self.seed) = (patience, self.seed + 1);
    }

    /// Does the next small piece of work.
    pub fn step(
        &mut self,
        contexts: &mut Contexts<N>,
        open: &mut OpenNode<N>,
    ) -> Result<(), SearchEnd<N>> {
        match &mut self.phase {
            Phase::Idle => self.begin(contexts),
            Phase::Greedy(mode, search) => search.step(&mut contexts[*mode as usize], open)?,
            Phase::Packing(..) => self.pack(contexts),
            Phase::Fess(search) => {
                let settings = search.settings;
                match search.step(&mut contexts[settings.mode as usize], open) {
                    // FESS may skip moves whose scores saturate, so greedy search gives the proof.
                    Err(SearchEnd::Exhausted) => {
                        (self.strategy, self.phase) =
                            (Strategy::Greedy(settings.mode, StepOrder::Distance), Phase::Idle);
                    }
                    Err(path) => return Err(path),
                    Ok(()) => {
                        let progress = search.progress();
                        self.check_progress(progress);
                    }
                }
            }
        }
        Ok(())
    }

    #[inline(never)]
    fn pack(&mut self, contexts: &mut Contexts<N>) {
        let &mut Phase::Packing(settings, ref mut search) = &mut self.phase else { return };
        let unpacking = &mut contexts[settings.mode.opposite() as usize];
        if !search.step(unpacking) {
            let placements = search.placements(&unpacking.problem);
            let context = &mut contexts[settings.mode as usize];
            let order = PackingOrder::new(&context.problem, &mut context.move_gen, &placements);
            self.begin_fess(settings, Objective::PackingOrder(order), context);
        }
    }

    #[inline(never)]
    fn begin(&mut self, contexts: &mut Contexts<N>) {
        let settings = match self.strategy {
            Strategy::Greedy(mode, order) => {
                let search = Greedy::new(&contexts[mode as usize], order, &self.shared);
                self.phase = Phase::Greedy(mode, Box::new(search));
                return;
            }
            Strategy::FessSequence(first, _) if self.finished == 0 => first,
            Strategy::FessSequence(first, later) => {
                let mode = if self.finished.is_multiple_of(2) {
                    first.mode
                } else {
                    first.mode.opposite()
                };
                FessSettings { mode, ..later[self.random.below(later.len())] }
            }
        };
        let context = &mut contexts[settings.mode as usize];
        match (settings.objective, self.paths[settings.mode.opposite() as usize].last()) {
            (ObjectiveKind::PackingOrder, _) => {
                let unpacking = &mut contexts[settings.mode.opposite() as usize];
                let search = PackingSearch::new(unpacking, self.seed);
                self.phase = Phase::Packing(settings, Box::new(search));
            }
            (ObjectiveKind::TargetBoard, Some(board)) => {
                let problem = context.problem.with_target_board(&mut context.move_gen, board);
                self.begin_fess(settings, Objective::TargetBoard(problem), context);
            }
            _ => self.begin_fess(settings, Objective::Targets, context),
        }
    }

    fn begin_fess(
        &mut self,
        settings: FessSettings,
        objective: Objective<N>,
        context: &Context<N>,
    ) {
        let tree = Tree::new(&self.shared, &context.problem);
        let mut path = std::mem::take(&mut self.paths[settings.mode as usize]);
        let percent = KEPT_PERCENT.start + self.random.below(KEPT_PERCENT.len());
        path.truncate(path.len() * percent / 100);
        self.phase = Phase::Fess(Box::new(Fess::new(
            settings,
            &context.problem,
            objective,
            tree,
            path,
            self.random.bits(),
        )));
        self.last_progress = (u64::MAX, self.spent);
    }

    #[inline(never)]
    fn note_close_ends(&mut self) {
        let Phase::Fess(search) = &self.phase else { return };
        let mode = search.settings.mode;
        let (own, other) = (search.closest_path(), &self.paths[mode.opposite() as usize]);
        let (Some(end), Some(other_end)) = (own.last(), other.last()) else { return };
        let misplaced = (end.boxes - other_end.boxes).count() as usize;
        if misplaced <= self.close_ends.as_ref().map_or(MOST_BETWEEN_ENDS, |it| it.0) {
            let paths =
                if mode == MoveMode::Push { [own, other.clone()] } else { [other.clone(), own] };
            self.close_ends = Some((misplaced, paths));
        }
    }

    /// Ends the search if it has made no progress for too long.
    fn check_progress(&mut self, progress: u64) {
        if progress < self.last_progress.0 || progress == u64::MAX {
            self.last_progress = (progress, self.spent);
        }
        if self.spent - self.last_progress.1 < self.patience {
            return;
        }
        self.note_close_ends();
        self.finished += 1;
        if self.finished == SEARCHES_A_TRY {
            self.restart(self.patience + self.patience * PATIENCE_GROWTH_PERCENT / 100);
        } else if let Phase::Fess(search) = std::mem::replace(&mut self.phase, Phase::Idle) {
            self.paths[search.settings.mode as usize] = search.best_path();
            if self.trees.len() == KEPT_TREES {
                self.trees.remove(0);
            }
            self.trees.push(search.tree);
        }
    }
}
