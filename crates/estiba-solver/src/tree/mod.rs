//! The search tree of one search: the positions that it has accepted, each with its parent.
//!
//! A search works on one [`OpenNode`] at a time, and changes it in place. Copies of a wide board would
//! cost more than the move.

mod chunks;
mod node_sets;
mod nodes;
mod open_node;
mod shared_tables;

use std::sync::Arc;

use estiba_rules::boxes::MoveMode;

use crate::board::{Bit, BitPosition, Problem, is_wide};
use crate::context::Context;
use crate::deadlock::{Survival, Usable};
use crate::hashing::BoxHash;
use nodes::{DEAD, NO_PARENT, Node, Nodes};
pub(crate) use open_node::{MovableBox, OpenNode, Scope};
use shared_tables::{Lookup, MOST_NODES, Meeting, SearchId};
pub(crate) use shared_tables::{SharedTables, lock};

/// Why a search cannot go on.
pub(crate) enum SearchEnd<const N: usize> {
    /// It has found these positions, from the start to the goals.
    Path(Vec<BitPosition<N>>),
    Exhausted,
}

pub(crate) struct Tree<const N: usize> {
    shared: Arc<SharedTables<N>>,
    id: SearchId,
    /// The player's square in each root that is still to be added.
    roots_left: Vec<Bit>,
    /// Whether positions differ by the player's square, and not only by its region.
    keeps_player: bool,
    nodes: Arc<Nodes<N>>,
    next_node: u32,
    /// The fewest boxes off target, and the first node with so few.
    best: (u32, u32),
}

impl<const N: usize> Tree<N> {
    pub fn new(shared: &Arc<SharedTables<N>>, problem: &Problem<N>) -> Self {
        Self {
            shared: Arc::clone(shared),
            id: shared.register(problem.mode == MoveMode::Pull),
            roots_left: problem.roots().map(|root| root.player).collect(),
            keeps_player: false,
            nodes: Arc::new(Nodes::new()),
            next_node: 0,
            best: (u32::MAX, 0),
        }
    }

    /// For a search that counts moves, which begins with the player on a certain square.
    pub fn keeping_player(mut self, player: Bit) -> Self {
        (self.roots_left, self.keeps_player) = (vec![player], true);
        self
    }

    /// The same tree, for another thread to grow. If two add one position at once, it gets two nodes.
    pub fn for_another_thread(&self) -> Self {
        let (shared, nodes) = (Arc::clone(&self.shared), Arc::clone(&self.nodes));
        Self { shared, nodes, roots_left: Vec::new(), next_node: 0, ..*self }
    }

    pub fn bytes(&self) -> usize {
        self.nodes.bytes()
    }

    /// One step of each thread adds far fewer nodes than this leaves room for.
    pub fn is_full(&self) -> bool {
        self.nodes.reserved() >= MOST_NODES - (1 << 20)
    }

    /// Sets out a node's boxes, for a move from there.
    #[inline(always)]
    pub fn load(&self, id: u32, open: &mut OpenNode<N>) -> Node {
        let node = self.nodes.get(id);
        self.nodes.boxes.read(id, &mut open.state.boxes);
        (open.node, open.state.player) = (id, node.player);
        node
    }

    /// The same. False if a pattern learned since it was added shows it to be dead.
    #[inline(always)]
    pub fn load_if_alive(&self, context: &mut Context<N>, id: u32, open: &mut OpenNode<N>) -> bool {
        let Context { detector, problem, .. } = context;
        let Node { moved, patterns_passed: passed, .. } = self.load(id, open);
        let is_dead =
            passed == DEAD || detector.matches_pattern_since(problem, (&open.state, moved), passed);
        let now = if is_dead { DEAD } else { detector.pattern_count(problem, moved) };
        if now != passed {
            self.nodes.set_patterns_passed(id, now);
        }
        !is_dead
    }

    pub fn has_roots_left(&self) -> bool {
        !self.roots_left.is_empty()
    }

    /// Adds the next root, and opens it. False if it is dead.
    #[inline(never)]
    pub fn add_root(&mut self, context: &mut Context<N>, open: &mut OpenNode<N>) -> bool {
        let Some(player) = self.roots_left.pop() else { return false };
        let root = BitPosition { boxes: context.problem.origins, player };
        (open.state, open.reach) = (root, context.reach(&root));
        let Problem { board, live, targets, .. } = &context.problem;
        let (whole, misplaced) =
            (Usable { floor: board.floor, live: *live }, (root.boxes - *targets).count());
        let usable = context.usable_squares(root.boxes, open.reach);
        let node = Node {
            hash: BoxHash::of(root.boxes.squares().map(u32::from)),
            parent: NO_PARENT,
            usable: self.nodes.add_usable(usable.unwrap_or(whole).into()),
            player,
            moved: player,
            misplaced: misplaced as u16,
            patterns_passed: 0,
        };
        self.add(node, open);
        // A level that starts solved is won by coming back, which is no repetition.
        if root.boxes != context.problem.targets {
            self.shared.insert(node.hash.with_player(player.into()), self.id, open.node);
        }
        context.expanded += 1;
        usable.is_some()
    }

    /// Once a box of the loaded node has gone `from` one square `to` another, adds that child and
    /// opens it. False if it is known or dead.
    #[inline(always)]
    pub fn add_child(
        &mut self,
        context: &mut Context<N>,
        open: &mut OpenNode<N>,
        (from, to): (Bit, Bit),
    ) -> Result<bool, SearchEnd<N>> {
        let child = self.find_new(context, open, (from, to))?;
        Ok(child.is_some_and(|child| self.add_if_alive(context, open, child)))
    }

    /// The first half of [`add_child`](Self::add_child): the cheap tests.
    #[inline(always)]
    pub fn find_new(
        &self,
        context: &mut Context<N>,
        OpenNode { node: parent, state, reach, .. }: &mut OpenNode<N>,
        (from, to): (Bit, Bit),
    ) -> Result<Option<Node>, SearchEnd<N>> {
        if context.matches_pattern_at(state, to) {
            return Ok(None);
        }
        let (parent, before) = (*parent, self.nodes.get(*parent));
        if is_wide(N) {
            self.nodes.reaches.read(parent, reach);
        }
        context.update_reach(state, (from, to), reach);
        let player = reach.first().filter(|_| !self.keeps_player).unwrap_or(state.player);
        state.player = player;
        let is_off = |square| u16::from(!context.problem.targets.contains(square));
        let misplaced = before.misplaced + is_off(to) - is_off(from);
        if misplaced == 0 && reach.count_common(&context.problem.end_region) > 0 {
            return Err(SearchEnd::Path(self.forward(self.path(parent, state))));
        }
        context.move_gen.work += 40;
        let hash = before.hash.moved(from.into(), to.into());
        let is_same = |node| self.nodes.holds(node, &state.boxes, player);
        match self.shared.look_up(hash.with_player(player.into()), self.id, is_same) {
            Lookup::Own => return Ok(None),
            Lookup::Opposite(search, node) => self.report_meeting(search, node, state, parent),
            Lookup::New => {}
        }
        Ok(Some(Node { hash, parent, player, moved: to, misplaced, ..before }))
    }

    /// The second half: the costly tests.
    #[inline(always)]
    pub fn add_if_alive(
        &mut self,
        context: &mut Context<N>,
        open: &mut OpenNode<N>,
        node: Node,
    ) -> bool {
        let patterns_passed = context.detector.pattern_count(&context.problem, node.moved);
        let floor = &self.nodes.usable(node.usable).floor;
        let usable = match context.test_deadlocks(&open.state, &open.reach, (node.moved, floor)) {
            Survival::Dead => return false,
            Survival::Unchanged => node.usable,
            Survival::Changed(usable) => self.nodes.add_usable(usable),
        };
        self.add(Node { usable, patterns_passed, ..node }, open);
        self.shared.insert(node.hash.with_player(node.player.into()), self.id, open.node);
        self.best = self.best.min((node.misplaced.into(), open.node));
        context.expanded += 1;
        true
    }

    /// Opens a node that was expanded before, to list more of its moves.
    pub fn reopen(&self, context: &mut Context<N>, id: u32, open: &mut OpenNode<N>) {
        self.describe(id, self.load(id, open), open);
        if is_wide(N) {
            self.nodes.reaches.read(id, &mut open.reach);
        } else {
            open.reach = context.reach(&open.state);
        }
    }

    #[inline(always)]
    fn add(&mut self, node: Node, open: &mut OpenNode<N>) {
        let id = self.nodes.add(&mut self.next_node, node, [&open.state.boxes, &open.reach]);
        self.describe(id, node, open);
    }

    #[inline(always)]
    fn describe(&self, id: u32, node: Node, open: &mut OpenNode<N>) {
        (open.node, open.state.player) = (id, node.player);
        (open.hash, open.moved) = (node.hash, node.moved);
        // Threads would contend for the count of references.
        let usable = self.nodes.usable(node.usable);
        if !Arc::ptr_eq(&open.usable, usable) {
            open.usable = Arc::clone(usable);
        }
    }

    /// The states from a root to `node`.
    pub fn path_to(&self, node: u32) -> Vec<BitPosition<N>> {
        self.path(self.nodes.get(node).parent, &self.nodes.state(node))
    }

    /// The states from a root through `parent` to `last`.
    #[inline(never)]
    fn path(&self, parent: u32, last: &BitPosition<N>) -> Vec<BitPosition<N>> {
        let up = |id: u32| Some(id).filter(|&id| id != NO_PARENT);
        let ancestors = std::iter::successors(up(parent), |&id| up(self.nodes.get(id).parent));
        let states = Vec::from_iter(ancestors).into_iter().rev().map(|id| self.nodes.state(id));
        states.chain([*last]).collect()
    }

    /// The fewest boxes off target, if it has got `below` so many, and the path there in the order of play.
    pub fn path_below(&self, below: usize) -> Option<(usize, Vec<BitPosition<N>>)> {
        let (misplaced, node) = (self.best.0 as usize, self.best.1);
        (misplaced < below).then(|| (misplaced, self.forward(self.path_to(node))))
    }

    pub fn mode(&self) -> MoveMode {
        if self.id.is_multiple_of(2) { MoveMode::Push } else { MoveMode::Pull }
    }

    /// Turns a path of this search into one from the start to the goals.
    fn forward(&self, mut path: Vec<BitPosition<N>>) -> Vec<BitPosition<N>> {
        if self.mode() == MoveMode::Pull {
            path.reverse();
        }
        path
    }

    /// The states from the start to the goals, if another search has really met this one.
    pub fn confirm_meeting(&self) -> Option<Vec<BitPosition<N>>> {
        let mut meetings = lock(&self.shared.meetings);
        let own: Vec<_> = meetings.extract_if(.., |meeting| meeting.search == self.id).collect();
        own.into_iter().find_map(|Meeting { node, mut path, .. }| {
            let common = path.pop().filter(|it| self.nodes.holds(node, &it.boxes, it.player))?;
            let mut whole = self.path(self.nodes.get(node).parent, &common);
            whole.extend(path.into_iter().rev());
            Some(self.forward(whole))
        })
    }

    /// Leaves the path to `state` for the opposite search that seems to have the same position.
    #[cold]
    fn report_meeting(&self, search: SearchId, node: u32, state: &BitPosition<N>, parent: u32) {
        let mut meetings = lock(&self.shared.meetings);
        if meetings.iter().filter(|meeting| meeting.search == search).count() < 8 {
            meetings.push(Meeting { search, node, path: self.path(parent, state) });
        }
    }
}

impl<const N: usize> Drop for Tree<N> {
    fn drop(&mut self) {
        if Arc::strong_count(&self.nodes) == 1 {
            self.shared.unregister(self.id);
        }
    }
}
