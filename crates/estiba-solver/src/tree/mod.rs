//! The search tree of one search: the positions that it has accepted, each with its parent.

mod chunks;
mod node_sets;
mod open_node;
mod shared_tables;

use std::sync::Arc;

use estiba_rules::boxes::MoveMode;

use crate::board::{Bit, BitPosition, Bitboard, Problem, is_wide};
use crate::context::Context;
use crate::deadlock::{Survival, Usable};
use crate::hashing::BoxHash;
use chunks::Chunks;
use node_sets::NodeSets;
pub(crate) use open_node::{MovableBox, OpenNode, Scope};
use shared_tables::{Lookup, MOST_NODES, Meeting, SearchId};
pub(crate) use shared_tables::{SharedTables, lock};

const NO_PARENT: u32 = u32::MAX;
const DEAD: u16 = u16::MAX;

#[derive(Clone, Copy)]
struct Node {
    hash: BoxHash,
    parent: u32,
    /// The index of its usable squares.
    usable: u32,
    player: Bit,
    /// See [`OpenNode::moved`].
    moved: Bit,
    /// The boxes off target.
    misplaced: u16,
    /// The number of patterns that it has passed, or [`DEAD`].
    patterns_passed: u16,
}

/// Why a search cannot go on.
pub(crate) enum SearchEnd<const N: usize> {
    /// It has found these positions, from the start to the goals.
    Path(Vec<BitPosition<N>>),
    Exhausted,
}

/// A child that is not in the tree.
pub(crate) struct NewChild<const N: usize> {
    node: Node,
    state: BitPosition<N>,
    reach: Bitboard<N>,
}

pub(crate) struct Tree<const N: usize> {
    shared: Arc<SharedTables<N>>,
    id: SearchId,
    /// The player's square in each root that is still to be added.
    roots_left: Vec<Bit>,
    /// Whether positions differ by the player's square, and not only by its region.
    keeps_player: bool,
    nodes: Chunks<Node>,
    boxes: NodeSets<N>,
    /// Only on a wide board, where a child's reach is found from its parent's.
    reaches: NodeSets<N>,
    /// What frozen boxes leave of the board. Most nodes share their parent's.
    usables: Vec<Arc<Usable<N>>>,
    /// The fewest boxes off target, and the first node with so few.
    best: (u32, u32),
}

impl<const N: usize> Tree<N> {
    pub fn new(shared: &Arc<SharedTables<N>>, problem: &Problem<N>) -> Self {
        let (id, roots_left) = (
            shared.register(problem.mode == MoveMode::Pull),
            problem.roots().map(|root| root.player).collect(),
        );
        Self {
            shared: Arc::clone(shared),
            id,
            roots_left,
            keeps_player: false,
            nodes: Chunks::new(),
            boxes: NodeSets::new(),
            reaches: NodeSets::new(),
            usables: Vec::new(),
            best: (u32::MAX, 0),
        }
    }

    /// For a search that counts moves, which begins with the player on a certain square.
    pub fn keeping_player(mut self, player: Bit) -> Self {
        (self.roots_left, self.keeps_player) = (vec![player], true);
        self
    }

    pub fn bytes(&self) -> usize {
        self.nodes.bytes()
            + self.boxes.bytes()
            + self.reaches.bytes()
            + self.usables.len() * (size_of::<Usable<N>>() + 48)
    }

    /// One step of a search adds far fewer nodes than this leaves room for.
    pub fn is_full(&self) -> bool {
        self.nodes.len() >= MOST_NODES - (1 << 16)
    }

    /// A node's state, unless a pattern learned since it was added shows it to be dead.
    #[inline(always)]
    pub fn state_if_alive(&mut self, context: &mut Context<N>, id: u32) -> Option<BitPosition<N>> {
        let (state, Context { detector, problem, .. }) = (self.state(id), context);
        let Node { moved, patterns_passed: passed, .. } = &mut self.nodes[id];
        let is_dead =
            *passed == DEAD || detector.matches_pattern_since(problem, (&state, *moved), *passed);
        *passed = if is_dead { DEAD } else { detector.pattern_count(problem, *moved) };
        (!is_dead).then_some(state)
    }

    pub fn has_roots_left(&self) -> bool {
        !self.roots_left.is_empty()
    }

    /// Adds the next root. `None` if it is dead.
    pub fn add_root(&mut self, context: &mut Context<N>) -> Option<OpenNode<N>> {
        let root = BitPosition { boxes: context.problem.origins, player: self.roots_left.pop()? };
        let (reach, Problem { board, live, targets, .. }) =
            (context.reach(&root), &context.problem);
        let (whole, misplaced) =
            (Usable { floor: board.floor, live: *live }, (root.boxes - *targets).count());
        let usable = context.usable_squares(root.boxes, reach);
        let node = Node {
            hash: BoxHash::of(root.boxes.squares().map(u32::from)),
            parent: NO_PARENT,
            usable: self.add_usable(usable.unwrap_or(whole)),
            player: root.player,
            moved: root.player,
            misplaced: misplaced as u16,
            patterns_passed: 0,
        };
        let id = self.add(node, &root.boxes, &reach);
        // A level that starts solved is won by coming back, which is no repetition.
        if root.boxes != context.problem.targets {
            self.shared.insert(node.hash.with_player(root.player.into()), self.id, id);
        }
        context.expanded += 1;
        usable.map(|_| self.open_node(id, root.boxes, reach))
    }

    /// Adds a child whose box went `from` one square `to` another, unless it is known or dead.
    #[inline(always)]
    pub fn add_child(
        &mut self,
        context: &mut Context<N>,
        parent: u32,
        child: &BitPosition<N>,
        (from, to): (Bit, Bit),
    ) -> Result<Option<OpenNode<N>>, SearchEnd<N>> {
        Ok(match &self.find_new(context, parent, child, (from, to))? {
            Some(child) => self.add_if_alive(context, child),
            None => None,
        })
    }

    /// The first half of [`add_child`](Self::add_child): the cheap tests.
    #[inline(always)]
    pub fn find_new(
        &self,
        context: &mut Context<N>,
        parent: u32,
        child: &BitPosition<N>,
        (from, to): (Bit, Bit),
    ) -> Result<Option<NewChild<N>>, SearchEnd<N>> {
        if context.matches_pattern_at(child, to) {
            return Ok(None);
        }
        let reach = context.reach_after(child, (from, to), || self.reaches.get(parent));
        let player = reach.first().filter(|_| !self.keeps_player).unwrap_or(child.player);
        let (state, before) = (BitPosition { player, ..*child }, self.nodes[parent]);
        let is_off = |square| u16::from(!context.problem.targets.contains(square));
        let misplaced = before.misplaced + is_off(to) - is_off(from);
        if misplaced == 0 && reach.intersects(context.problem.end_region) {
            return Err(SearchEnd::Path(self.forward(self.path(parent, &state))));
        }
        context.move_gen.work += 40;
        let hash = before.hash.moved(from.into(), to.into());
        match self
            .shared
            .look_up(hash.with_player(player.into()), self.id, |node| self.holds(node, &state))
        {
            Lookup::Own => return Ok(None),
            Lookup::Opposite(search, node) => self.report_meeting(search, node, &state, parent),
            Lookup::New => {}
        }
        let node = Node { hash, parent, player, moved: to, misplaced, ..before };
        Ok(Some(NewChild { node, state, reach }))
    }

    /// The second half: the costly tests.
    #[inline(always)]
    pub fn add_if_alive(
        &mut self,
        context: &mut Context<N>,
        NewChild { node, state, reach }: &NewChild<N>,
    ) -> Option<OpenNode<N>> {
        let patterns_passed = context.detector.pattern_count(&context.problem, node.moved);
        let floor = &self.usables[node.usable as usize].floor;
        let usable = match context.test_deadlocks(state, reach, (node.moved, floor)) {
            Survival::Dead => return None,
            Survival::Unchanged => node.usable,
            Survival::Changed(usable) => self.add_usable(usable),
        };
        let id = self.add(Node { usable, patterns_passed, ..*node }, &state.boxes, reach);
        self.shared.insert(node.hash.with_player(node.player.into()), self.id, id);
        self.best = self.best.min((node.misplaced.into(), id));
        context.expanded += 1;
        Some(self.open_node(id, state.boxes, *reach))
    }

    /// A node that was expanded before, to list more of its moves.
    pub fn reopen(&self, context: &mut Context<N>, id: u32) -> OpenNode<N> {
        let state = self.state(id);
        let reach = if is_wide(N) { self.reaches.get(id) } else { context.reach(&state) };
        self.open_node(id, state.boxes, reach)
    }

    #[inline(always)]
    fn open_node(&self, id: u32, boxes: Bitboard<N>, reach: Bitboard<N>) -> OpenNode<N> {
        let Node { usable, hash, moved, .. } = self.nodes[id];
        let usable = Arc::clone(&self.usables[usable as usize]);
        OpenNode { node: id, boxes, reach, usable, hash, moved }
    }

    #[inline(always)]
    pub fn state(&self, node: u32) -> BitPosition<N> {
        BitPosition { boxes: self.boxes.get(node), player: self.player(node) }
    }

    /// The states from a root to `node`.
    pub fn path_to(&self, node: u32) -> Vec<BitPosition<N>> {
        self.path(self.nodes[node].parent, &self.state(node))
    }

    #[inline(always)]
    pub fn player(&self, node: u32) -> Bit {
        self.nodes[node].player
    }

    #[inline(always)]
    fn add(&mut self, node: Node, boxes: &Bitboard<N>, reach: &Bitboard<N>) -> u32 {
        let parent = Some(node.parent).filter(|&parent| parent != NO_PARENT);
        self.boxes.push(parent, boxes);
        if is_wide(N) {
            self.reaches.push(parent, reach);
        }
        self.nodes.push(node)
    }

    fn add_usable(&mut self, usable: Usable<N>) -> u32 {
        self.usables.push(Arc::new(usable));
        self.usables.len() as u32 - 1
    }

    /// The states from a root through `parent` to `last`.
    fn path(&self, mut parent: u32, last: &BitPosition<N>) -> Vec<BitPosition<N>> {
        let mut path = vec![*last];
        while parent != NO_PARENT {
            path.push(self.state(parent));
            parent = self.nodes[parent].parent;
        }
        path.reverse();
        path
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
            let common = path.pop().filter(|common| self.holds(node, common))?;
            let mut whole = self.path(self.nodes[node].parent, &common);
            whole.extend(path.into_iter().rev());
            Some(self.forward(whole))
        })
    }

    #[inline(always)]
    fn holds(&self, node: u32, state: &BitPosition<N>) -> bool {
        (node as usize) < self.nodes.len() && self.state(node) == *state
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
        self.shared.unregister(self.id);
    }
}
