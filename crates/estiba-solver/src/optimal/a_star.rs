//! A* over single steps of a box, forward or backward, on any number of threads.
//!
//! A step is queued by a rough bound, and its position is made only when its turn comes. If the true
//! bound is higher, it waits again. So positions are expanded in the order of a consistent bound, each
//! by its cheapest way, and running out of them proves that there is no solution.

use std::sync::Arc;

use estiba_rules::boxes::{Metric, MoveMode};

use super::bounds::{Bounding, Bounds, Stage};
use super::layers::Member;
use super::side_distances::SideDistances;
use super::step_queue::{Entry, StepQueue};
use super::walking_bound::WalkingBound;
use crate::bit_level::BitLevel;
use crate::context::Context;
use crate::search::Stepwise;
use crate::tree::{OpenNode, SearchEnd, SharedTables, Tree, lock};
use crate::{Limit, Limits, Outcome};

/// The nodes after which a search is long enough to repay a wider order.
const SHORT_SEARCH: u64 = 500;

/// After so many steps, a thread exchanges its patterns and reports its memory.
const STEPS_A_REPORT: u64 = 256;

/// What a wait for another thread's steps counts as.
const WORK_OF_WAIT: u64 = 50_000;

pub(crate) struct AStar<const N: usize> {
    level: Arc<BitLevel<N>>,
    context: Context<N>,
    shared: Arc<SharedTables<N>>,
    tree: Tree<N>,
    open: Box<OpenNode<N>>,
    queue: StepQueue<N>,
    /// The nodes are this thread's own. The memory is that of all the threads together.
    limits: Limits,
    steps: u64,
    /// The bytes of the whole search at the last report, but for this thread's frontier.
    other_bytes: usize,
    /// The bytes of its frontier that are counted in the shared tables.
    accounted: usize,
    /// No solution costs less.
    lower_bound: u32,
}

impl<const N: usize> AStar<N> {
    /// It is exhausted once no solution can cost at `most` this.
    pub fn forward(level: Arc<BitLevel<N>>, metric: Metric, most: u32, limits: Limits) -> Self {
        let mut search = Self::new(level, MoveMode::Push, limits);
        search.queue.most_cost = most;
        if metric == Metric::Moves {
            search.queue.walking = Some(WalkingBound::new(&search.context.problem));
            search.tree = search.tree.keeping_player(search.level.start.player);
        }
        search
    }

    /// It counts pushes.
    pub fn new(level: Arc<BitLevel<N>>, mode: MoveMode, limits: Limits) -> Self {
        let shared = Arc::new(SharedTables::new());
        let mut context = new_context(&level, mode, &shared, limits.memory / 16);
        let distances = SideDistances::new(&level, &mut context);
        shared.account(0, distances.table.bytes());
        let tree = Tree::new(&shared, &context.problem);
        let queue = StepQueue::new(distances.into(), Member::first());
        Self::of(level, context, (shared, tree), queue, limits)
    }

    fn of(
        level: Arc<BitLevel<N>>,
        context: Context<N>,
        (shared, tree): (Arc<SharedTables<N>>, Tree<N>),
        queue: StepQueue<N>,
        limits: Limits,
    ) -> Self {
        let open = OpenNode::empty();
        Self {
            level,
            context,
            shared,
            tree,
            open,
            queue,
            limits,
            steps: 0,
            other_bytes: 0,
            accounted: 0,
            lower_bound: 0,
        }
    }

    fn advance(&mut self) -> Result<u64, Outcome> {
        if self.steps.is_multiple_of(STEPS_A_REPORT) {
            self.report_to_threads();
        }
        self.steps += 1;
        let bytes = self.other_bytes + self.queue.member.frontier.bytes();
        if self.context.expanded >= self.limits.nodes {
            return Err(Outcome::Stopped(Limit::Nodes));
        } else if bytes > self.limits.memory || self.tree.is_full() {
            return Err(Outcome::Stopped(Limit::Memory));
        } else if self.tree.has_roots_left() {
            self.add_root();
        } else if !self.queue.member.has_step()? {
            return Ok(WORK_OF_WAIT);
        } else if let Err(SearchEnd::Path(path)) = self.try_next() {
            let metric = if self.queue.walking.is_some() { Metric::Moves } else { Metric::Pushes };
            return Err(Outcome::of_replay(self.level.solution_by_pushes(&path), Some(metric)));
        }
        Ok(1 + self.context.take_work() + std::mem::take(&mut self.queue.matching.work))
    }

    fn add_root(&mut self) {
        if self.tree.add_root(&mut self.context, &mut self.open) {
            self.queue.load(&mut self.context, &self.open.state);
            self.queue.expand(&mut self.context, &self.open, 0, 0);
        }
    }

    #[cold]
    fn report_to_threads(&mut self) {
        let pool = &self.shared.patterns[self.context.problem.mode as usize];
        self.context.exchange_patterns(&mut lock(pool), self.queue.member.number);
        let bytes = self.queue.member.frontier.bytes();
        self.shared.account(std::mem::replace(&mut self.accounted, bytes), bytes);
        self.other_bytes = self.shared.bytes() + self.tree.bytes() - bytes;
    }

    fn try_next(&mut self) -> Result<(), SearchEnd<N>> {
        let Self { context, tree, open, queue, .. } = self;
        // Always taking the lowest estimate would try every ending of a path that is dead.
        let is_wide = context.expanded > SHORT_SEARCH && context.expanded.is_multiple_of(2);
        let frontier = &mut queue.member.frontier;
        let next = if is_wide { frontier.pop_in_turn() } else { frontier.pop() };
        let Some(((bound, estimate), entry)) = next else { return Ok(()) };
        self.lower_bound = self.lower_bound.max(bound);
        context.move_gen.work += 30;
        let (Entry::Step { node, .. } | Entry::Rest { node, .. }) = entry;
        if !tree.load_if_alive(context, node, open) {
            return Ok(());
        }
        let (problem, cost) = (&context.problem, bound - estimate);
        match entry {
            Entry::Rest { batch, .. } => {
                tree.reopen(context, node, open);
                queue.load(context, &open.state);
                queue.expand(context, open, cost, batch);
            }
            Entry::Step { from, direction, .. } => {
                let to = problem.board.step(problem.mode, &mut open.state, from, direction.into());
                let Some(new) = tree.find_new(context, open, (from, to))? else { return Ok(()) };
                let (pushes, walk) = queue.load(context, &open.state);
                if pushes + walk > estimate {
                    queue.queue(context, entry, cost, (pushes, walk));
                } else if tree.add_if_alive(context, open, new) {
                    queue.expand(context, open, cost, 0);
                }
            }
        }
        Ok(())
    }
}

/// Its detector takes at most `bytes`.
fn new_context<const N: usize>(
    level: &BitLevel<N>,
    mode: MoveMode,
    shared: &SharedTables<N>,
    bytes: usize,
) -> Context<N> {
    let bytes = bytes.min(32 << 20);
    let context = level.context(mode, bytes);
    shared.account(0, bytes + context.problem.bytes());
    context
}

impl<const N: usize> Stepwise for AStar<N> {
    fn step(&mut self) -> Result<u64, Outcome> {
        self.advance().inspect_err(|outcome| self.queue.member.leave(Some(outcome)))
    }

    fn nodes(&self) -> u64 {
        self.context.expanded
    }
}

impl<const N: usize> Bounding for AStar<N> {
    fn report(&mut self, bounds: &mut Bounds) {
        bounds.lower = bounds.lower.max(self.lower_bound as usize);
    }

    fn split_off(&mut self, parts: usize) -> Option<(Stage, Limits)> {
        // If it stopped with a root left, the others would run out of steps and take that for a proof.
        while self.tree.has_roots_left() {
            (self.nodes() < self.limits.nodes).then(|| self.add_root())?;
        }
        if !self.level.has_room_for(self.shared.next_worker_number() + 2, self.limits.memory) {
            return None;
        }
        let nodes = self.limits.nodes.saturating_sub(self.nodes()) / parts as u64;
        self.limits.nodes -= nodes;
        let (level, mode) = (Arc::clone(&self.level), self.context.problem.mode);
        let (shared, tree) = (Arc::clone(&self.shared), self.tree.for_another_thread());
        let StepQueue { distances, walking, member, most_cost, .. } = &self.queue;
        let (distances, layers) = (Arc::clone(distances), Arc::clone(&member.layers));
        let (counts_moves, most_cost) = (walking.is_some(), *most_cost);
        let start = move |limits: Limits| -> Box<dyn Bounding> {
            let mut queue = StepQueue::new(distances, Member::join(layers));
            // However many threads there are, their detectors stay well within the memory.
            let bytes = limits.memory / (32 * queue.member.number);
            let context = new_context(&level, mode, &shared, bytes);
            queue.walking = counts_moves.then(|| WalkingBound::new(&context.problem));
            queue.most_cost = most_cost;
            Box::new(Self::of(level, context, (shared, tree), queue, limits))
        };
        Some((Box::new(start), self.limits.with_nodes(nodes)))
    }
}

#[test]
fn a_solution_that_fails_its_replay_is_reported_as_a_bug() {
    use crate::Search;

    let level = BitLevel::<2>::replayed_elsewhere("@$ . #", "@$  .#");
    let search = AStar::new(level.into(), MoveMode::Push, Limits::default());
    assert_eq!(crate::search::Sliced::new(search).run(u64::MAX), Outcome::Bug);
}
