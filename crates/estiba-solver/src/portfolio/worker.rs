//! The part of the portfolio that runs on one thread: some runners, interleaved by counted work.

use std::sync::Arc;

use estiba_rules::boxes::MoveMode;

use super::bit_level::BitLevel;
use super::context::{Context, Contexts};
use super::runner::Runner;
use super::shared_tables::{SharedTables, lock};
use super::strategies::portfolio;
use super::tree::{SearchEnd, Tree};
use crate::board::BitPosition;
use crate::search::Splittable;
use crate::{Limit, Limits, Outcome, Search};

/// The work of one turn: long enough to warm the caches.
const TURN: u64 = 60_000;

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
    runners: Vec<Runner<N>>,
    /// The runner at work, and what it will have spent when its turn ends.
    turn: (usize, u64),
    /// Work granted and not yet done. A long step overdraws it.
    credit: i64,
    outcome: Outcome,
}

impl<const N: usize> Worker<N> {
    pub fn new(bit_level: BitLevel<N>, limits: Limits) -> Self {
        let shared = Arc::new(SharedTables::new());
        let runners = portfolio(bit_level.box_count(), bit_level.live_count, &shared);
        Self::of(0, Arc::new(bit_level), shared, limits, runners, 1)
    }

    fn of(
        number: usize,
        bit_level: Arc<BitLevel<N>>,
        shared: Arc<SharedTables<N>>,
        limits: Limits,
        runners: Vec<Runner<N>>,
        workers: usize,
    ) -> Self {
        let detector_bytes = (limits.memory / 8 / workers).min(32 << 20);
        Self {
            number,
            bit_level,
            shared,
            limits,
            detector_bytes,
            contexts: None,
            runners,
            turn: (0, 0),
            credit: 0,
            outcome: Outcome::Paused,
        }
    }

    fn work(&mut self) -> Result<(), Outcome> {
        if self.contexts.is_none() {
            let bytes = self.detector_bytes;
            let contexts =
                [MoveMode::Push, MoveMode::Pull].map(|mode| self.bit_level.context(mode, bytes));
            self.shared.account(0, contexts.iter().map(|it| it.problem.bytes() + bytes).sum());
            self.contexts = Some(contexts);
        }
        if self.runners[self.turn.0].spent >= self.turn.1 {
            self.change_turn()?;
        }
        let Some(contexts) = &mut self.contexts else { return Ok(()) };
        let runner = &mut self.runners[self.turn.0];
        while self.credit > 0 && runner.spent < self.turn.1 {
            if contexts.iter().map(|context| context.expanded).sum::<u64>() >= self.limits.nodes {
                return Err(Outcome::Stopped(Limit::Nodes));
            }
            let result = runner.step(contexts);
            let work = 1 + contexts.iter_mut().map(Context::take_work).sum::<u64>();
            (runner.spent, self.credit) = (runner.spent + work, self.credit - work as i64);
            match result {
                Ok(()) => {}
                Err(SearchEnd::Exhausted) => return Err(Outcome::Exhausted),
                Err(SearchEnd::Path(path)) => return Err(self.replay(&path)),
            }
        }
        Ok(())
    }

    /// Exchanges patterns and meetings with the other workers, enforces the memory limit, and picks
    /// the runner that is furthest behind its share.
    fn change_turn(&mut self) -> Result<(), Outcome> {
        for (context, pool) in self.contexts.iter_mut().flatten().zip(&self.shared.patterns) {
            let mut pool = lock(pool);
            let unread =
                pool[context.patterns_read..].iter().filter(|(finder, _)| *finder != self.number);
            unread.for_each(|&(_, pattern)| context.detector.learn(pattern));
            let proved = context.detector.new_patterns.drain(..);
            pool.extend(proved.map(|pattern| (self.number, pattern)));
            context.patterns_read = pool.len();
        }
        if !lock(&self.shared.meetings).is_empty() {
            let mut trees = self.runners.iter().flat_map(Runner::trees);
            if let Some(path) = trees.find_map(Tree::confirm_meeting) {
                return Err(self.replay(&path));
            }
        }
        let last = &mut self.runners[self.turn.0];
        let bytes = last.bytes();
        self.shared.account(std::mem::replace(&mut last.accounted, bytes), bytes);
        if self.shared.bytes() > self.limits.memory || last.trees().any(|tree| tree.is_full()) {
            let largest =
                (0..self.runners.len()).max_by_key(|&index| self.runners[index].accounted);
            self.shared.account(self.runners.remove(largest.unwrap_or(0)).accounted, 0);
        }
        let least_served =
            self.runners.iter().enumerate().min_by_key(|(_, runner)| runner.spent / runner.share);
        let (index, runner) = least_served.ok_or(Outcome::Stopped(Limit::Memory))?;
        self.turn = (index, runner.spent + TURN);
        Ok(())
    }

    fn replay(&self, path: &[BitPosition<N>]) -> Outcome {
        Outcome::of_replay(self.bit_level.solution(path), None)
    }
}

impl<const N: usize> Search for Worker<N> {
    fn run(&mut self, work: u64) -> Outcome {
        self.credit = self.credit.saturating_add_unsigned(work);
        while self.credit > 0 && matches!(self.outcome, Outcome::Paused) {
            if let Err(outcome) = self.work() {
                self.outcome = outcome;
            }
        }
        self.outcome.clone()
    }

    fn nodes(&self) -> u64 {
        self.contexts.iter().flatten().map(|context| context.expanded).sum()
    }
}

impl<const N: usize> Splittable for Worker<N> {
    fn split(mut self: Box<Self>, threads: usize) -> Vec<Box<dyn Splittable>> {
        let count = threads.min(self.runners.len());
        if count < 2 || self.contexts.is_some() {
            return vec![self];
        }
        let mut groups: Vec<Vec<Runner<N>>> = (0..count).map(|_| Vec::new()).collect();
        for runner in std::mem::take(&mut self.runners) {
            let load =
                |group: &&mut Vec<Runner<N>>| group.iter().map(|runner| runner.share).sum::<u64>();
            if let Some(group) = groups.iter_mut().min_by_key(load) {
                group.push(runner);
            }
        }
        let worker = |(number, runners)| -> Box<dyn Splittable> {
            let limits = self.limits.with_nodes(self.limits.share(number, count).nodes);
            let (bit_level, shared) = (Arc::clone(&self.bit_level), Arc::clone(&self.shared));
            Box::new(Self::of(number, bit_level, shared, limits, runners, count))
        };
        groups.into_iter().enumerate().map(worker).collect()
    }
}

#[test]
fn a_solution_that_fails_its_replay_is_reported_as_a_bug() {
    use estiba_rules::boxes::Level;

    let [searched, replayed] = ["@$ . #", "@$  .#"].map(|row| Level::from_symbols(row).unwrap());
    let reduced =
        crate::reduced_level::ReducedLevel::new(searched.floor(), searched.start()).unwrap();
    let layout = crate::board::BitLayout::new(&reduced.floor).unwrap();
    let bit_level = BitLevel::<2>::new(&replayed, searched.start(), &reduced, layout);
    assert_eq!(Worker::new(bit_level, Limits::default()).run(u64::MAX), Outcome::Bug);
}
