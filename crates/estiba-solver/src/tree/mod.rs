//! The search tree of one search: the positions that it has accepted, each with its parent.

mod shared_tables;

use std::sync::Arc;

use estiba_rules::boxes::MoveMode;

use crate::board::{Bit, BitPosition, Bitboard, Problem};
use crate::context::Context;
use crate::deadlock::Usable;
use crate::hashing::BoxHash;
use shared_tables::{Lookup, MOST_NODES, Meeting, SearchId};
pub(crate) use shared_tables::{SharedTables, lock};

const NO_PARENT: u32 = u32::MAX;
const DEAD: u16 = u16::MAX;

/// A tree grows a chunk at a time, so that no step takes long and memory never doubles at once.
const CHUNK: usize = 1 << 8;

#[derive(Clone, Copy)]
struct Node<const N: usize> {
    boxes: Bitboard<N>,
    hash: BoxHash,
    parent: u32,
    /// The index of its usable floor.
    floor: u32,
    player: Bit,
    /// The number of patterns that it has passed, or [`DEAD`].
    patterns_passed: u16,
}

impl<const N: usize> Node<N> {
    #[inline(always)]
    fn state(&self) -> BitPosition<N> {
        BitPosition { boxes: self.boxes, player: self.player }
    }
}

/// Why a search cannot go on.
pub(crate) enum SearchEnd<const N: usize> {
    /// It has found these positions, from the start to the goals.
    Path(Vec<BitPosition<N>>),
    Exhausted,
}

/// A node that is to be expanded.
pub(crate) struct OpenNode<const N: usize> {
    pub node: u32,
    pub boxes: Bitboard<N>,
    pub reach: Bitboard<N>,
    pub usable: Usable<N>,
}

/// A child that is not in the tree.
pub(crate) struct NewChild<const N: usize> {
    parent: u32,
    pub state: BitPosition<N>,
    reach: Bitboard<N>,
    moved: Bit,
    box_hash: BoxHash,
}

pub(crate) struct Tree<const N: usize> {
    shared: Arc<SharedTables<N>>,
    id: SearchId,
    roots_left: Vec<BitPosition<N>>,
    /// Whether positions differ by the player's square, and not only by its region.
    keeps_player: bool,
    chunks: Vec<Vec<Node<N>>>,
    count: usize,
    /// What frozen boxes leave of the floor. Most nodes share their parent's.
    floors: Vec<Bitboard<N>>,
    /// The fewest boxes off target, and the first node with so few.
    best: (u32, u32),
}

impl<const N: usize> Tree<N> {
    pub fn new(shared: &Arc<SharedTables<N>>, problem: &Problem<N>) -> Self {
        let (id, roots_left) =
            (shared.register(problem.mode == MoveMode::Pull), problem.roots().collect());
        Self {
            shared: Arc::clone(shared),
            id,
            roots_left,
            keeps_player: false,
            chunks: Vec::new(),
            count: 0,
            floors: Vec::new(),
            best: (u32::MAX, 0),
        }
    }

    /// For a search that counts moves, which begins with the player on a certain square.
    pub fn keeping_player(mut self, root: BitPosition<N>) -> Self {
        (self.roots_left, self.keeps_player) = (vec![root], true);
        self
    }

    pub fn bytes(&self) -> usize {
        self.chunks.len() * CHUNK * size_of::<Node<N>>()
            + self.floors.capacity() * size_of::<Bitboard<N>>()
    }

    /// One step of a search adds far fewer nodes than this leaves room for.
    pub fn is_full(&self) -> bool {
        self.count >= MOST_NODES - (1 << 16)
    }

    #[inline(always)]
    fn node(&self, id: u32) -> &Node<N> {
        &self.chunks[id as usize / CHUNK][id as usize % CHUNK]
    }

    /// A node's state, unless a pattern learned since it was added shows it to be dead.
    #[inline(always)]
    pub fn state_if_alive(&mut self, context: &mut Context<N>, id: u32) -> Option<BitPosition<N>> {
        let node = &mut self.chunks[id as usize / CHUNK][id as usize % CHUNK];
        let is_dead = node.patterns_passed == DEAD
            || context.detector.matches_pattern_since(&node.state(), node.patterns_passed);
        node.patterns_passed = if is_dead { DEAD } else { context.detector.pattern_count() };
        (!is_dead).then(|| node.state())
    }

    pub fn has_roots_left(&self) -> bool {
        !self.roots_left.is_empty()
    }

    /// Adds the next root. `None` if it is dead.
    pub fn add_root(&mut self, context: &mut Context<N>) -> Option<OpenNode<N>> {
        let root = self.roots_left.pop()?;
        let hash = BoxHash::of(root.boxes.squares().map(u32::from));
        let reach = context.reach(&root);
        let usable = context.usable_squares(root.boxes, reach);
        let floor = usable.map_or(context.problem.board.floor, |usable| usable.floor);
        let node = self.add(root, hash, NO_PARENT, &floor, 0);
        // A level that starts solved is won by coming back, which is no repetition.
        if root.boxes != context.problem.targets {
            self.shared.insert(hash.with_player(root.player.into()), self.id, node);
        }
        context.expanded += 1;
        Some(OpenNode { node, boxes: root.boxes, reach, usable: usable? })
    }

    /// Adds a child whose box went `from` one square `to` another, unless it is known or dead.
    pub fn add_child(
        &mut self,
        context: &mut Context<N>,
        parent: u32,
        child: BitPosition<N>,
        (from, to): (Bit, Bit),
    ) -> Result<Option<OpenNode<N>>, SearchEnd<N>> {
        let child = self.find_new(context, parent, child, (from, to))?;
        Ok(child.and_then(|child| self.add_if_alive(context, &child)))
    }

    /// The first half of [`add_child`](Self::add_child): the cheap tests.
    #[inline(always)]
    pub fn find_new(
        &self,
        context: &mut Context<N>,
        parent: u32,
        child: BitPosition<N>,
        (from, to): (Bit, Bit),
    ) -> Result<Option<NewChild<N>>, SearchEnd<N>> {
        if context.detector.matches_pattern_at(&child, to) {
            return Ok(None);
        }
        let reach = context.reach(&child);
        let state =
            if self.keeps_player { child } else { BitPosition::canonical(child.boxes, reach) };
        if context.problem.is_finished(state.boxes, reach) {
            return Err(SearchEnd::Path(self.forward(self.path(parent, &state))));
        }
        context.move_gen.work += 40;
        let box_hash = self.node(parent).hash.moved(from.into(), to.into());
        let hash = box_hash.with_player(state.player.into());
        match self.shared.look_up(hash, self.id, |node| self.holds(node, &state)) {
            Lookup::Own => return Ok(None),
            Lookup::Opposite(search, node) => self.report_meeting(search, node, &state, parent),
            Lookup::New => {}
        }
        Ok(Some(NewChild { parent, state, reach, moved: to, box_hash }))
    }

    /// The second half: the costly tests.
    #[inline(always)]
    pub fn add_if_alive(
        &mut self,
        context: &mut Context<N>,
        &NewChild { parent, state, reach, moved, box_hash }: &NewChild<N>,
    ) -> Option<OpenNode<N>> {
        let patterns_passed = context.detector.pattern_count();
        let floor = &self.floors[self.node(parent).floor as usize];
        let usable = context.test_deadlocks(&state, reach, (moved, floor))?;
        let node = self.add(state, box_hash, parent, &usable.floor, patterns_passed);
        self.shared.insert(box_hash.with_player(state.player.into()), self.id, node);
        self.best = self.best.min(((state.boxes - context.problem.targets).count(), node));
        context.expanded += 1;
        Some(OpenNode { node, boxes: state.boxes, reach, usable })
    }

    pub fn state(&self, node: u32) -> BitPosition<N> {
        self.node(node).state()
    }

    /// The states from a root to `node`.
    pub fn path_to(&self, node: u32) -> Vec<BitPosition<N>> {
        self.path(self.node(node).parent, &self.state(node))
    }

    pub fn player(&self, node: u32) -> Bit {
        self.node(node).player
    }

    #[inline(always)]
    fn add(
        &mut self,
        BitPosition { boxes, player }: BitPosition<N>,
        hash: BoxHash,
        parent: u32,
        floor: &Bitboard<N>,
        patterns_passed: u16,
    ) -> u32 {
        let inherited = (parent != NO_PARENT).then(|| self.node(parent).floor);
        let floor =
            inherited.filter(|&it| self.floors[it as usize] == *floor).unwrap_or_else(|| {
                self.floors.push(*floor);
                self.floors.len() as u32 - 1
            });
        if self.count.is_multiple_of(CHUNK) {
            self.chunks.push(Vec::with_capacity(CHUNK));
        }
        self.chunks[self.count / CHUNK].push(Node {
            boxes,
            hash,
            parent,
            floor,
            player,
            patterns_passed,
        });
        self.count += 1;
        self.count as u32 - 1
    }

    /// The states from a root through `parent` to `last`.
    fn path(&self, mut parent: u32, last: &BitPosition<N>) -> Vec<BitPosition<N>> {
        let mut path = vec![*last];
        while parent != NO_PARENT {
            path.push(self.node(parent).state());
            parent = self.node(parent).parent;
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
            let mut whole = self.path(self.node(node).parent, &common);
            whole.extend(path.into_iter().rev());
            Some(self.forward(whole))
        })
    }

    #[inline(always)]
    fn holds(&self, node: u32, state: &BitPosition<N>) -> bool {
        (node as usize) < self.count && self.node(node).state() == *state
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
