//! Finds a packing and parking plan by unpacking the targets.
//!
//! The search runs against the direction of the plan, and is relaxed: a box that gets to a *sink*,
//! one of the origins well away from the targets, disappears. The best path, reversed, is the plan.

use std::cmp::Reverse;

use rustc_hash::FxHashSet;

use super::cells::{CellId, Cells, Move, Waiting};
use super::kit::Kit;
use super::novelty::Novelty;
use crate::board::{Bits, Course, Spot, SpotMap, State};
use crate::deadlock::{can_match, thaw};
use crate::features::Placement;

/// The nodes without a better one after which the planner settles for its best.
const PATIENCE: usize = 3000;

/// Only so many of a node's moves are queued, besides those that are advised.
const MOST_MOVES: usize = 40;
const MOST_ROOTS: usize = 32;

struct Node<const N: usize> {
    state: State<N>,
    /// The origins that still wait for a box.
    vacant: Bits<N>,
    parent: Option<(u32, Move)>,
    weight: u16,
}

/// Lower is better, the first foremost: the boxes yet to disappear, those yet to get to an origin
/// that is no sink, those on targets, the regions and the plugs.
type Standing = [u8; 5];

fn key(standing: Standing) -> u64 {
    standing.iter().fold(0, |key, &count| key << 8 | u64::from(count))
}

pub(super) struct Planner<const N: usize> {
    sinks: Bits<N>,
    /// For each square, the steps to the nearest sink.
    onward: SpotMap<u8>,
    nodes: Vec<Node<N>>,
    seen: FxHashSet<(Bits<N>, Spot)>,
    cells: Cells,
    novelty: Novelty<N>,
    best: (Standing, usize),
    /// No one plan suits every level, so the seed varies the sinks, the order and the ties.
    seed: u64,
    basins: Vec<Bits<N>>,
    owners: Vec<u16>,
    /// Each with its standing and a number that breaks ties.
    moves: Vec<(Standing, u8, Move)>,
}

impl<const N: usize> Planner<N> {
    /// `kit` is for the direction of unpacking.
    pub fn new(kit: &mut Kit<N>, seed: u64) -> Self {
        let (course, margin) = (&kit.course, [2, 0, 1, 4][seed as usize % 4]);
        let near = (0..margin)
            .fold(course.origins, |near, _| course.board.grown(near) & course.board.floor);
        let sinks = course.targets - near;
        let mut planner = Self {
            sinks,
            onward: kit.hauler.steps_from(course.handling.opposite(), sinks),
            nodes: Vec::new(),
            seen: FxHashSet::default(),
            cells: Cells::default(),
            novelty: Novelty::default(),
            best: ([u8::MAX; 5], 0),
            seed,
            basins: Vec::new(),
            owners: vec![0; 64 * N],
            moves: Vec::new(),
        };
        let (roots, vacant): (Vec<_>, _) =
            (course.roots().take(MOST_ROOTS).collect(), course.targets);
        for state in roots {
            planner.expand(kit, Node { state, vacant, parent: None, weight: 0 }, None);
        }
        planner
    }

    pub fn bytes(&self) -> usize {
        self.cells.bytes() + 2 * size_of_val(&self.nodes[..]) + self.seen.capacity() * (8 * N + 9)
    }

    /// Tries one move. False once there is nothing more to gain.
    pub fn step(&mut self, kit: &mut Kit<N>) -> bool {
        let (standing, found_at) = self.best;
        let is_over = standing[..2] == [0, 0] || self.nodes.len() > found_at + PATIENCE;
        let Some((cell, waiting @ Waiting { node, mv, .. })) =
            self.cells.pop().filter(|_| !is_over)
        else {
            return false;
        };
        let (parent, to) = (&self.nodes[node as usize], mv.to());
        let (mut state, mut vacant) =
            (mv.apply(&kit.course.board, parent.state.boxes), parent.vacant);
        if (vacant & self.sinks).has(to) {
            (state.boxes, vacant) = (state.boxes.without(to), vacant.without(to));
        } else {
            let reach = kit.reach(&state);
            if kit.detector.is_known_dead(&state, to)
                || kit.detector.has_dead_corral(&kit.course, &state, reach, to)
            {
                return true;
            }
        }
        let child = Node { state, vacant, parent: Some((node, mv)), weight: waiting.weight() };
        self.expand(kit, child, Some(cell));
        true
    }

    fn expand(&mut self, kit: &mut Kit<N>, node: Node<N>, cell: Option<CellId>) {
        let (boxes, reach) = (node.state.boxes, kit.reach(&node.state));
        kit.hauler.work += 100 + 40 * N as u64;
        let is_new = self.seen.insert((boxes, State::canonical(boxes, reach).player));
        if !is_new || !self.is_viable(&kit.course, &node, reach) {
            return;
        }
        self.cells.next_turn();
        let (id, own) = (self.nodes.len(), self.list_moves(kit, &node, reach));
        self.best = self.best.min((own, id));
        let cell = self.cells.better_of(cell, key(own));
        self.novelty.record(cell, boxes);
        let can_remove =
            self.moves.iter().any(|(.., mv)| self.sinks.has(mv.to()) && node.vacant.has(mv.to()));
        let (mut served, mut seeks_novelty) = (0, self.seed % 5 % 2 == 1 && !can_remove);
        for (index, &(standing, tie, mv)) in self.moves.iter().enumerate() {
            // The best move that lowers each of the numbers is advised.
            let lowers =
                |place: usize| u8::from(standing < own && standing[place] < own[place]) << place;
            let gains: u8 = (0..own.len()).map(lowers).sum();
            let is_advised = gains & !served != 0 && (!can_remove || self.sinks.has(mv.to()));
            let is_novel = !is_advised && seeks_novelty && self.novelty.is_novel(cell, mv.to());
            (served, seeks_novelty) = (served | gains, seeks_novelty && !is_novel);
            if is_advised || is_novel || index < MOST_MOVES {
                let weight = node.weight.saturating_add(u16::from(!is_advised && !is_novel));
                self.cells.push(
                    cell,
                    Waiting::new(weight, key(standing) << 8 | u64::from(tie), id as u32, mv),
                );
            }
        }
        kit.hauler.work += 20 * self.moves.len() as u64;
        self.nodes.push(node);
    }

    /// Lists the node's moves, the best first, and returns its own standing.
    fn list_moves(&mut self, kit: &mut Kit<N>, node: &Node<N>, reach: Bits<N>) -> Standing {
        let (course, boxes, outward) = (&kit.course, node.state.boxes, &kit.from_origins);
        let (sinks, keepers) = (node.vacant & self.sinks, course.targets - self.sinks);
        let (keeper_count, evicts_first) = (keepers.count(), !self.seed.is_multiple_of(3));
        let measure = |boxes: Bits<N>, regions: u32, plugs: u32| {
            let surplus = boxes.count() - keeper_count;
            let is_evicting = evicts_first && surplus > 0;
            let unsettled = if is_evicting { Bits::EMPTY } else { boxes - keepers };
            let packed = course.origins & if is_evicting { boxes } else { unsettled };
            [surplus, unsettled.count(), packed.count(), regions, plugs]
                .map(|count| count.min(255) as u8)
        };
        let (regions, plugs) = kit.hauler.load(boxes);
        self.moves.clear();
        for from in
            (boxes & course.board.movable(course.handling, reach, course.live - boxes)).spots()
        {
            let (hauls, others) =
                (kit.hauler.hauls(course.handling, from, reach, &course.live), boxes.without(from));
            let (regions, plugs) =
                (regions - u32::from(hauls[0].splits), plugs - u32::from(hauls[0].plugs));
            let noise =
                if self.seed == 0 { 0 } else { (Bits::<N>::of(from).hash(self.seed) % 4) as u8 };
            let exits = hauls[1..].iter().filter(|haul| sinks.has(haul.to));
            if let Some(exit) = exits.max_by_key(|haul| outward[haul.to]) {
                let depth = self.onward[from].saturating_add(noise);
                self.moves.push((measure(others, regions, plugs), depth, Move::new(from, exit)));
            }
            for haul in hauls[1..].iter().filter(|haul| !sinks.has(haul.to)) {
                let (regions, plugs) =
                    (regions + u32::from(haul.splits), plugs + u32::from(haul.plugs));
                let inward =
                    (128 + noise).saturating_add(outward[from]).saturating_sub(outward[haul.to]);
                self.moves.push((
                    measure(others.with(haul.to), regions, plugs),
                    inward,
                    Move::new(from, haul),
                ));
            }
        }
        self.moves
            .sort_unstable_by_key(|&(standing, tie, mv)| (key(standing) << 8 | u64::from(tie), mv));
        measure(boxes, regions, plugs)
    }

    fn is_viable(&mut self, course: &Course<N>, node: &Node<N>, reach: Bits<N>) -> bool {
        let boxes = node.state.boxes;
        let (frozen, floor) = thaw(&course.board, course.handling, course.live, boxes, reach);
        let vacant =
            course.targets.spots().zip(&course.basins).filter(|(spot, _)| node.vacant.has(*spot));
        self.basins.clear();
        self.basins.extend(vacant.map(|(_, &basin)| basin));
        frozen == node.vacant - floor
            && floor.meets(course.last_stands)
            && can_match(&self.basins, boxes, &mut self.owners)
    }

    pub fn placements(&self, course: &Course<N>) -> Vec<Placement> {
        let Some(mut node) = self.nodes.get(self.best.1) else { return Vec::new() };
        // What could not be unpacked is packed first, the deepest foremost.
        let mut rest: Vec<Spot> = (node.state.boxes - course.targets).spots().collect();
        rest.sort_by_key(|&spot| Reverse(self.onward[spot]));
        let mut placements: Vec<_> =
            rest.into_iter().map(|to| Placement { from: None, to }).collect();
        while let Some((parent, mv)) = node.parent {
            let from = node.state.boxes.has(mv.to()).then_some(mv.to());
            placements.push(Placement { from, to: mv.from() });
            node = &self.nodes[parent as usize];
        }
        placements
    }
}
