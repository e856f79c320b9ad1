//! The part of the portfolio that runs on one thread: some runners, interleaved by counted work.

use std::sync::Arc;

use estiba_rules::boxes::{MoveMode, Step};

use super::runner::Runner;
use super::strategies::portfolio;
use crate::bit_level::BitLevel;
use crate::board::BitPosition;
use crate::context::{Context, Contexts};
use crate::features::Hotspots;
use crate::search::{CloseEnds, PartSearch, Push, Sliced, Splittable, Stepwise};
use crate::tree::{OpenNode, SearchEnd, SharedTables, Tree, lock};
use crate::{Limit, Limits, Outcome};

/// The work of one turn: long enough to warm the caches.
const TURN: u64 = 60_000;

type Path<const N: usize> = Vec<BitPosition<N>>;

pub(crate) struct Worker<const N: usize> {
    number: usize,
    bit_level: Arc<BitLevel<N>>,
    shared: Arc<SharedTables<N>>,
    /// The nodes are this worker's own. The memory is that of all the workers together.
    limits: Limits,
    /// What each detector may take.
    detector_bytes: usize,
    /// Made at the first step, so that a solver is cheap to create and to split.
    pub contexts: Option<Contexts<N>>,
    /// Those that the searches which it took over have measured, until there are contexts.
    hotspots: [Option<Hotspots<N>>; 2],
    runners: Vec<Runner<N>>,
    open: Box<OpenNode<N>>,
    /// The runner at work, and what it will have spent when its turn ends.
    turn: (usize, u64),
    /// For each direction, the boxes off target in the best position, and its path.
    best: [Option<(usize, Path<N>)>; 2],
}

impl<const N: usize> Worker<N> {
    pub fn new(bit_level: Arc<BitLevel<N>>, number: usize, limits: Limits) -> Self {
        let shared = Arc::new(SharedTables::new());
        let runners = portfolio(&bit_level, number, &shared);
        Self::of(shared.next_worker_number(), bit_level, shared, limits, runners)
    }

    fn of(
        number: usize,
        bit_level: Arc<BitLevel<N>>,
        shared: Arc<SharedTables<N>>,
        limits: Limits,
        runners: Vec<Runner<N>>,
    ) -> Self {
        // However many workers there are, their detectors stay well within the memory.
        let detector_bytes = (limits.memory / (32 * number).max(8)).min(32 << 20);
        Self {
            number,
            bit_level,
            shared,
            limits,
            detector_bytes,
            contexts: None,
            hotspots: [None, None],
            runners,
            open: OpenNode::empty(),
            turn: (0, 0),
            best: [None, None],
        }
    }

    /// One step of the runner whose turn it is. `replay` turns a path that it finds into a result.
    #[inline(always)]
    fn advance<Found>(
        &mut self,
        replay: fn(&BitLevel<N>, &[BitPosition<N>]) -> Option<Found>,
    ) -> Result<u64, Outcome<Found>> {
        if self.contexts.is_none() {
            self.make_contexts();
        }
        if self.runners[self.turn.0].spent >= self.turn.1
            && let Some(path) = self.change_turn().map_err(Outcome::Stopped)?
        {
            return Err(Outcome::of_replay(replay(&self.bit_level, &path), None));
        } else if self.nodes() >= self.limits.nodes {
            return Err(Outcome::Stopped(Limit::Nodes));
        }
        let Some(contexts) = &mut self.contexts else { return Ok(0) };
        let runner = &mut self.runners[self.turn.0];
        runner.step(contexts, &mut self.open).map_err(|end| match end {
            SearchEnd::Exhausted => Outcome::Exhausted,
            SearchEnd::Path(path) => Outcome::of_replay(replay(&self.bit_level, &path), None),
        })?;
        let work = 1 + contexts.iter_mut().map(Context::take_work).sum::<u64>();
        runner.spent += work;
        Ok(work)
    }

    #[cold]
    fn make_contexts(&mut self) {
        let bytes = self.detector_bytes;
        let contexts = [MoveMode::Push, MoveMode::Pull].map(|mode| {
            let mut context = self.bit_level.context(mode, bytes);
            context.hotspots = self.hotspots[mode as usize].take();
            context
        });
        self.shared.account(0, contexts.iter().map(|it| it.problem.bytes() + bytes).sum());
        self.contexts = Some(contexts);
    }

    /// Exchanges patterns and meetings with the other workers, enforces the memory limit, and picks
    /// the runner that is furthest behind its share. Returns the path of two searches that have met.
    fn change_turn(&mut self) -> Result<Option<Path<N>>, Limit> {
        for (context, pool) in self.contexts.iter_mut().flatten().zip(&self.shared.patterns) {
            context.exchange_patterns(&mut lock(pool), self.number);
        }
        if !lock(&self.shared.meetings).is_empty() {
            let mut trees = self.runners.iter().flat_map(Runner::trees);
            if let Some(path) = trees.find_map(Tree::confirm_meeting) {
                return Ok(Some(path));
            }
        }
        let last = &mut self.runners[self.turn.0];
        for tree in last.trees() {
            let best = &mut self.best[tree.mode() as usize];
            let fewest = best.as_ref().map_or_else(|| self.bit_level.misplaced(), |it| it.0);
            *best = tree.path_below(fewest).or(best.take());
        }
        let bytes = last.bytes();
        self.shared.account(std::mem::replace(&mut last.accounted, bytes), bytes);
        if self.shared.bytes() > self.limits.memory || last.trees().any(|tree| tree.is_full()) {
            let largest =
                (0..self.runners.len()).max_by_key(|&index| self.runners[index].accounted);
            let largest = largest.unwrap_or(0);
            self.shared.account(std::mem::take(&mut self.runners[largest].accounted), 0);
            if !self.runners[largest].restart_smaller() {
                self.runners.remove(largest);
            }
        }
        let least_served =
            self.runners.iter().enumerate().min_by_key(|(_, runner)| runner.spent / runner.share);
        let (index, runner) = least_served.ok_or(Limit::Memory)?;
        self.turn = (index, runner.spent + TURN);
        Ok(None)
    }

    fn split_off(&mut self, parts: usize) -> Option<Self> {
        let (number, bit_level) = (self.shared.next_worker_number(), Arc::clone(&self.bit_level));
        if !bit_level.has_room_for(2 * (number + 1), self.limits.memory) {
            return None;
        }
        let nodes = self.limits.nodes.saturating_sub(self.nodes()) / parts as u64;
        self.limits.nodes -= nodes;
        let (shared, runners) = if self.runners.len() < parts {
            let shared = Arc::new(self.shared.for_another_portfolio());
            let runners = portfolio(&bit_level, number, &shared);
            (shared, runners)
        } else {
            (Arc::clone(&self.shared), self.take_runners(parts))
        };
        let mut other = Self::of(number, bit_level, shared, self.limits.with_nodes(nodes), runners);
        for (hotspots, context) in other.hotspots.iter_mut().zip(self.contexts.iter().flatten()) {
            hotspots.clone_from(&context.hotspots);
        }
        Some(other)
    }

    /// At least one runner, with about one of so many `parts` of the shares. One for each other part
    /// stays.
    fn take_runners(&mut self, parts: usize) -> Vec<Runner<N>> {
        let mut wanted = self.runners.iter().map(|runner| runner.share).sum::<u64>() / parts as u64;
        let (most, mut count, mut index) = (self.runners.len() + 1 - parts, 0, 0);
        let is_taken = |runner: &mut Runner<N>| {
            // They are sorted by share, so equals such as the two greedy searches are parted.
            index += 1;
            let takes = index == 2 || index > 2 && count < most && runner.share <= wanted;
            if takes {
                (wanted, count) = (wanted.saturating_sub(runner.share), count + 1);
            }
            takes
        };
        self.turn = (0, 0);
        self.runners.extract_if(.., is_taken).collect()
    }
}

/// A worker on a part of a level, whose pushes need not win.
pub(crate) struct PartWorker<const N: usize>(pub Worker<N>);

impl<const N: usize> Stepwise<Vec<Push>> for PartWorker<N> {
    fn step(&mut self) -> Result<u64, Outcome<Vec<Push>>> {
        self.0.advance(BitLevel::pushes)
    }

    fn nodes(&self) -> u64 {
        self.0.nodes()
    }
}

impl<const N: usize> PartSearch for Sliced<PartWorker<N>, Vec<Push>> {
    fn best_pushes(&self, side: MoveMode) -> Option<Vec<Push>> {
        let worker = &self.search.0;
        worker.bit_level.pushes(&worker.best[side as usize].as_ref()?.1)
    }
}

impl<const N: usize> Stepwise for Worker<N> {
    fn step(&mut self) -> Result<u64, Outcome> {
        self.advance(BitLevel::solution)
    }

    fn nodes(&self) -> u64 {
        self.contexts.iter().flatten().map(|context| context.expanded).sum()
    }

    fn fewest_misplaced(&self) -> Option<usize> {
        self.best[0].as_ref().map(|&(misplaced, _)| misplaced)
    }

    fn steps_to_best(&self) -> Option<Vec<Step>> {
        self.bit_level.steps(&self.best[0].as_ref()?.1)
    }
}

impl<const N: usize> Splittable for Sliced<Worker<N>> {
    fn split_off(&mut self, parts: usize) -> Option<Box<dyn Splittable>> {
        if self.is_over() { None } else { Some(Box::new(Self::new(self.search.split_off(parts)?))) }
    }

    fn take_close_ends(&mut self) -> Option<CloseEnds> {
        let Worker { runners, bit_level, .. } = &mut self.search;
        let offers = runners.iter_mut().map(|runner| &mut runner.close_ends);
        let closest = offers.min_by_key(|ends| ends.as_ref().map_or(usize::MAX, |it| it.0))?;
        let (misplaced, [forward, mut backward]) = closest.take()?;
        backward.reverse();
        Some(CloseEnds {
            misplaced,
            pushes: [bit_level.pushes(&forward)?, bit_level.pushes(&backward)?],
        })
    }
}

#[test]
fn a_solution_that_fails_its_replay_is_reported_as_a_bug() {
    let level = BitLevel::<2>::replayed_elsewhere("@$ . #", "@$  .#");
    let mut search = Sliced::new(Worker::new(level.into(), 0, Limits::default()));
    assert_eq!(crate::Search::run(&mut search, u64::MAX), Outcome::Bug);
}
