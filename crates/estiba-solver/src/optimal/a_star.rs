//! A* over single steps of a box, forward or backward.
//!
//! A step is queued by a rough bound, and its position is made only when its turn comes. If the true
//! bound is higher, it waits again. So positions are expanded in the order of a consistent bound, each
//! by its cheapest way, and running out of them proves that there is no solution.

use std::sync::Arc;

use estiba_rules::boxes::{Metric, MoveMode};

use super::bounds::{Bounding, Bounds};
use super::side_distances::SideDistances;
use super::walking_bound::WalkingBound;
use crate::bit_level::BitLevel;
use crate::board::{Bit, BitDirection, Bitboard};
use crate::context::Context;
use crate::features::MatchingDistance;
use crate::frontier::Frontier;
use crate::search::Stepwise;
use crate::tree::{MovableBox, OpenNode, Scope, SearchEnd, SharedTables, Tree};
use crate::{Limit, Limits, Outcome};

/// The nodes after which a search is long enough to repay a wider order.
const SHORT_SEARCH: u64 = 500;

#[derive(Clone, Copy)]
struct QueuedStep {
    node: u32,
    from: Bit,
    direction: u8,
}

pub(crate) struct AStar<const N: usize> {
    level: Arc<BitLevel<N>>,
    context: Context<N>,
    shared: Arc<SharedTables<N>>,
    tree: Tree<N>,
    distances: SideDistances<N>,
    matching: MatchingDistance<N>,
    /// `None` unless moves count.
    walking: Option<WalkingBound>,
    /// By the bound on the whole cost, and then by the part of it that is still to come.
    frontier: Frontier<QueuedStep>,
    movable: Vec<MovableBox>,
    most_cost: u32,
    limits: Limits,
    /// No solution costs less.
    lower_bound: u32,
}

impl<const N: usize> AStar<N> {
    /// It is exhausted once no solution can cost at `most` this.
    pub fn forward(level: Arc<BitLevel<N>>, metric: Metric, most: u32, limits: Limits) -> Self {
        let mut search = Self { most_cost: most, ..Self::new(level, MoveMode::Push, limits) };
        if metric == Metric::Moves {
            search.walking = Some(WalkingBound::new(&search.context.problem));
            search.tree = search.tree.keeping_player(search.level.start.player);
        }
        search
    }

    /// It counts pushes.
    pub fn new(level: Arc<BitLevel<N>>, mode: MoveMode, limits: Limits) -> Self {
        let bytes = (limits.memory / 16).min(32 << 20);
        let (mut context, shared) = (level.context(mode, bytes), Arc::new(SharedTables::new()));
        let distances = SideDistances::new(&level, &mut context);
        shared.account(0, bytes + context.problem.bytes() + distances.table.bytes());
        Self {
            tree: Tree::new(&shared, &context.problem),
            matching: MatchingDistance::new(&distances.table),
            walking: None,
            frontier: Frontier::default(),
            movable: Vec::new(),
            most_cost: u32::MAX,
            lower_bound: 0,
            level,
            context,
            shared,
            distances,
            limits,
        }
    }

    fn try_next(&mut self) -> Result<(), SearchEnd<N>> {
        let context = &mut self.context;
        if self.tree.has_roots_left() {
            if let Some(root) = self.tree.add_root(context) {
                self.match_boxes(&root.boxes, self.tree.player(root.node));
                self.expand(&root, 0);
            }
            return Ok(());
        }
        // Always taking the lowest estimate would try every ending of a path that is dead.
        let is_wide = context.expanded > SHORT_SEARCH && context.expanded.is_multiple_of(2);
        let next = if is_wide { self.frontier.pop_in_turn() } else { self.frontier.pop() };
        let ((bound, estimate), step) = next.ok_or(SearchEnd::Exhausted)?;
        self.lower_bound = bound;
        context.move_gen.work += 30;
        let Some(parent) = self.tree.state_if_alive(context, step.node) else { return Ok(()) };
        let (board, mode) = (&context.problem.board, context.problem.mode);
        let (child, to) = board.stepped(mode, parent.boxes, step.from, step.direction.into());
        let Some(new) = self.tree.find_new(context, step.node, &child, (step.from, to))? else {
            return Ok(());
        };
        let (cost, pushes) = (bound - estimate, self.match_boxes(&child.boxes, child.player));
        let walk =
            self.walking.as_ref().map_or(0, |it| it.steps(child.player, it.carry(child.boxes)));
        if pushes + walk > estimate {
            self.queue(step, cost, pushes, walk);
        } else if let Some(open) = self.tree.add_if_alive(&mut self.context, &new) {
            self.expand(&open, cost);
        }
        Ok(())
    }

    fn match_boxes(&mut self, boxes: &Bitboard<N>, player: Bit) -> u32 {
        let distances = &self.distances;
        self.matching.load(&distances.table, boxes, |square| distances.row(square, player));
        self.context.move_gen.work += 4 * u64::from(self.context.problem.box_count);
        self.matching.total()
    }

    /// Queues the steps from the position that was matched last.
    fn expand(&mut self, open: &OpenNode<N>, cost: u32) {
        let node = open.node;
        let Some(carry) = self.walking.as_ref().map(|walking| walking.carry(open.boxes)) else {
            let mut movable = std::mem::take(&mut self.movable);
            open.list_movable(&mut self.context, Scope::All, &mut movable);
            // The last goes first. Staying with one box leaves the others out of the way.
            if let Some(index) = movable.iter().position(|it| it.square == open.moved) {
                movable[index..].rotate_left(1);
            }
            for one in &movable {
                one.directions()
                    .for_each(|it| self.queue_step(node, (one.square, it), cost + 1, 0));
            }
            self.movable = movable;
            return;
        };
        let (&OpenNode { boxes, reach, .. }, live) = (open, open.usable.live);
        let board = self.context.problem.board;
        let (open, player) = (live - boxes, self.tree.player(node));
        let work = board.walk(player, reach, board.stands(boxes, reach, open), |stand, steps| {
            let walk = self.walking.as_ref().map_or(0, |it| it.steps(stand, carry));
            for direction in 0..4 {
                let from = board.next(stand, direction);
                if boxes.contains(from) && open.contains(board.next(from, direction)) {
                    self.queue_step(node, (from, direction), cost + steps + 1, walk);
                }
            }
        });
        self.context.move_gen.work += 2 * work;
    }

    fn queue_step(
        &mut self,
        node: u32,
        (from, direction): (Bit, BitDirection),
        cost: u32,
        walk: u32,
    ) {
        let (problem, table) = (&self.context.problem, &self.distances.table);
        let side = if problem.mode == MoveMode::Push { direction ^ 2 } else { direction };
        let rows = [from, problem.board.next(from, direction)]
            .map(|it| self.distances.row_beside(it, side));
        if let [Some(before), Some(row)] = rows {
            let pushes = self.matching.total_after(table, before, row);
            self.queue(QueuedStep { node, from, direction: direction as u8 }, cost, pushes, walk);
        }
    }

    fn queue(&mut self, step: QueuedStep, cost: u32, pushes: u32, walk: u32) {
        let table = &self.distances.table;
        self.context.move_gen.work += 20 + table.columns as u64 / 2;
        // More than this takes a target that a box cannot reach.
        let is_alive = pushes <= self.context.problem.box_count * table.longest;
        let bound = cost.saturating_add(pushes).saturating_add(walk);
        if is_alive && bound <= self.most_cost {
            self.frontier.push((bound, bound - cost), step);
        }
    }
}

impl<const N: usize> Stepwise for AStar<N> {
    fn step(&mut self) -> Result<u64, Outcome> {
        let bytes = self.shared.bytes() + self.tree.bytes() + self.frontier.bytes();
        if self.context.expanded >= self.limits.nodes {
            return Err(Outcome::Stopped(Limit::Nodes));
        } else if bytes > self.limits.memory || self.tree.is_full() {
            return Err(Outcome::Stopped(Limit::Memory));
        }
        self.context.detector.new_patterns().clear();
        match self.try_next() {
            Ok(()) => Ok(1 + self.context.take_work() + std::mem::take(&mut self.matching.work)),
            Err(SearchEnd::Exhausted) => Err(Outcome::Exhausted),
            Err(SearchEnd::Path(path)) => {
                let metric = if self.walking.is_some() { Metric::Moves } else { Metric::Pushes };
                Err(Outcome::of_replay(self.level.solution_by_pushes(&path), Some(metric)))
            }
        }
    }

    fn nodes(&self) -> u64 {
        self.context.expanded
    }
}

impl<const N: usize> Bounding for AStar<N> {
    fn report(&mut self, bounds: &mut Bounds) {
        bounds.lower = bounds.lower.max(self.lower_bound as usize);
    }
}

#[test]
fn a_solution_that_fails_its_replay_is_reported_as_a_bug() {
    use crate::Search;

    let level = BitLevel::<2>::replayed_elsewhere("@$ . #", "@$  .#");
    let search = AStar::new(level.into(), MoveMode::Push, Limits::default());
    assert_eq!(crate::search::Sliced::new(search).run(u64::MAX), Outcome::Bug);
}
