//! The positions that one search has accepted, each with the one that it came from.

use std::sync::Arc;

use estiba_rules::boxes::Handling;

use super::commons::{Commons, Letter, MOST_NODES, SearchId, Sighting, lock};
use super::end::End;
use super::kit::Kit;
use crate::board::{Bits, Course, Spot, State};
use crate::hashing::BoxHash;

const NO_PARENT: u32 = u32::MAX;
const DEAD: u16 = u16::MAX;

/// A tree grows a chunk at a time, so that no step takes long and memory never doubles at once.
const CHUNK: usize = 1 << 8;

#[derive(Clone, Copy)]
struct Node<const N: usize> {
    boxes: Bits<N>,
    hash: BoxHash,
    parent: u32,
    player: Spot,
    /// The number of patterns that it has passed, or [`DEAD`].
    vetted: u16,
}

impl<const N: usize> Node<N> {
    #[inline(always)]
    fn state(&self) -> State<N> {
        State { boxes: self.boxes, player: self.player }
    }
}

/// A node that is to be expanded.
pub(super) struct Admitted<const N: usize> {
    pub node: u32,
    pub boxes: Bits<N>,
    pub reach: Bits<N>,
    /// The squares that its boxes can still use.
    pub live: Bits<N>,
}

pub(super) struct Tree<const N: usize> {
    commons: Arc<Commons<N>>,
    id: SearchId,
    roots_left: Vec<State<N>>,
    chunks: Vec<Vec<Node<N>>>,
    count: usize,
}

impl<const N: usize> Tree<N> {
    pub fn new(commons: &Arc<Commons<N>>, course: &Course<N>) -> Self {
        let (id, roots_left) =
            (commons.enrol(course.handling == Handling::Pull), course.roots().collect());
        Self { commons: Arc::clone(commons), id, roots_left, chunks: Vec::new(), count: 0 }
    }

    pub fn bytes(&self) -> usize {
        self.chunks.len() * CHUNK * size_of::<Node<N>>()
    }

    /// One step of a search adds far fewer nodes than this leaves room for.
    pub fn is_full(&self) -> bool {
        self.count >= MOST_NODES - (1 << 16)
    }

    #[inline(always)]
    fn node(&self, id: u32) -> &Node<N> {
        &self.chunks[id as usize / CHUNK][id as usize % CHUNK]
    }

    /// A node's state, unless a pattern learned since it was admitted shows it to be dead.
    #[inline(always)]
    pub fn living(&mut self, kit: &mut Kit<N>, id: u32) -> Option<State<N>> {
        let node = &mut self.chunks[id as usize / CHUNK][id as usize % CHUNK];
        let is_dead = node.vetted == DEAD || kit.detector.has_died(&node.state(), node.vetted);
        node.vetted = if is_dead { DEAD } else { kit.detector.pattern_count() };
        (!is_dead).then(|| node.state())
    }

    pub fn has_roots_left(&self) -> bool {
        !self.roots_left.is_empty()
    }

    /// Takes in the next root, unless it is dead.
    pub fn admit_root(&mut self, kit: &mut Kit<N>) -> Option<Admitted<N>> {
        let root = self.roots_left.pop()?;
        let hash = BoxHash::of(root.boxes.spots().map(u32::from));
        let (node, reach) = (self.add(root, hash, NO_PARENT, 0), kit.reach(&root));
        // A level that starts solved is won by coming back, which is no repetition.
        if root.boxes != kit.course.targets {
            self.commons.insert(hash.with_player(root.player.into()), self.id, node);
        }
        kit.expanded += 1;
        Some(Admitted {
            node,
            boxes: root.boxes,
            reach,
            live: kit.live_squares(root.boxes, reach)?,
        })
    }

    /// Takes in a child whose box has gone `from` one square `to` another, unless it is known, dead, or the end.
    pub fn admit(
        &mut self,
        kit: &mut Kit<N>,
        parent: u32,
        child: State<N>,
        (from, to): (Spot, Spot),
    ) -> Result<Option<Admitted<N>>, End<N>> {
        if kit.detector.is_known_dead(&child, to) {
            return Ok(None);
        }
        let (vetted, reach) = (kit.detector.pattern_count(), kit.reach(&child));
        let child = State::canonical(child.boxes, reach);
        if kit.course.is_finished(child.boxes, reach) {
            return Err(End::Path(self.forward(self.path(parent, &child))));
        }
        kit.hauler.work += 40;
        let box_hash = self.node(parent).hash.moved(from.into(), to.into());
        let hash = box_hash.with_player(child.player.into());
        match self.commons.look_up(hash, self.id, |node| self.holds(node, &child)) {
            Sighting::Own => return Ok(None),
            Sighting::Opposite(search, node) => self.write_to(search, node, &child, parent),
            Sighting::New => {}
        }
        let Some(live) = kit.examine(&child, reach, to) else { return Ok(None) };
        let node = self.add(child, box_hash, parent, vetted);
        self.commons.insert(hash, self.id, node);
        kit.expanded += 1;
        Ok(Some(Admitted { node, boxes: child.boxes, reach, live }))
    }

    #[inline(always)]
    fn add(
        &mut self,
        State { boxes, player }: State<N>,
        hash: BoxHash,
        parent: u32,
        vetted: u16,
    ) -> u32 {
        if self.count.is_multiple_of(CHUNK) {
            self.chunks.push(Vec::with_capacity(CHUNK));
        }
        self.chunks[self.count / CHUNK].push(Node { boxes, hash, parent, player, vetted });
        self.count += 1;
        self.count as u32 - 1
    }

    /// The states from a root through `parent` to `last`.
    fn path(&self, mut parent: u32, last: &State<N>) -> Vec<State<N>> {
        let mut path = vec![*last];
        while parent != NO_PARENT {
            path.push(self.node(parent).state());
            parent = self.node(parent).parent;
        }
        path.reverse();
        path
    }

    /// Turns a path of this search into one from the start to the goals.
    fn forward(&self, mut path: Vec<State<N>>) -> Vec<State<N>> {
        if self.id % 2 == 1 {
            path.reverse();
        }
        path
    }

    /// The states from the start to the goals, if another search has really met this one.
    pub fn read_letters(&self) -> Option<Vec<State<N>>> {
        let mut letters = lock(&self.commons.letters);
        let own: Vec<_> = letters.extract_if(.., |letter| letter.search == self.id).collect();
        own.into_iter().find_map(|Letter { node, mut path, .. }| {
            let meeting = path.pop().filter(|meeting| self.holds(node, meeting))?;
            let mut whole = self.path(self.node(node).parent, &meeting);
            whole.extend(path.into_iter().rev());
            Some(self.forward(whole))
        })
    }

    #[inline(always)]
    fn holds(&self, node: u32, state: &State<N>) -> bool {
        (node as usize) < self.count && self.node(node).state() == *state
    }

    /// Sends the way here to a search in the other direction that seems to know the state.
    #[cold]
    fn write_to(&self, search: SearchId, node: u32, state: &State<N>, parent: u32) {
        let mut letters = lock(&self.commons.letters);
        if letters.iter().filter(|letter| letter.search == search).count() < 8 {
            letters.push(Letter { search, node, path: self.path(parent, state) });
        }
    }
}

impl<const N: usize> Drop for Tree<N> {
    fn drop(&mut self) {
        self.commons.dismiss(self.id);
    }
}
