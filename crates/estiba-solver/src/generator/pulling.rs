//! Finds where to start the boxes of a room, by pulling them off their goals.
//!
//! The search goes a box line at a time, so a position's depth is the fewest lines that solve it.

use estiba_rules::{Cell, Direction};
use rustc_hash::FxHashMap;

use super::room::Room;
use crate::floor_graph::{FloorGraph, Spot};

/// A roomy room is cut short, and so loses to a tight one.
const MOST_POSITIONS: usize = 20_000;
/// Positions expanded at one depth of a sampled search.
const SAMPLE: usize = 100;

type Spots = u128;

fn bit(spot: Spot) -> Spots {
    1 << spot
}

fn each(mut spots: Spots) -> impl Iterator<Item = Spot> {
    std::iter::from_fn(move || {
        let spot = (spots != 0).then(|| spots.trailing_zeros() as Spot)?;
        spots &= spots - 1;
        Some(spot)
    })
}

#[derive(Clone, Copy)]
struct Node {
    boxes: Spots,
    area: Spots,
    /// The boxes that have not been pulled.
    unmoved: Spots,
    parent: u32,
    /// The last line: where it left its box, which way it pulled, and how far.
    line: (Spot, Direction, u8),
    lines: u16,
    changes: u16,
}

/// A start, and the pushes that solve it.
#[derive(Clone)]
pub(super) struct Start {
    pub boxes: Vec<Cell>,
    pub area: Vec<Cell>,
    pub pushes: Vec<(Cell, Direction)>,
    /// Box lines and box changes, beyond the first of each box.
    pub tangle: usize,
}

/// The start whose tangle is nearest to `wanted`, if every box can be moved, and the work done.
/// A search that `samples` gets deep enough to move many boxes, but takes detours for tangle.
pub(super) fn best_start(room: &Room, wanted: usize, samples: bool) -> (Option<Start>, u64) {
    let Some(graph) = FloorGraph::new(&room.floor) else { return (None, 1) };
    let mut search = Pulling::new(&graph);
    let goals = search.goals;
    let mut layer = 0..search.nodes.len();
    let tangle = |node: &Node| {
        let boxes = goals.count_ones() as usize;
        usize::from(node.lines + node.changes).saturating_sub(2 * boxes)
    };
    while !layer.is_empty() && search.nodes.len() < MOST_POSITIONS {
        if tangle(&search.nodes[layer.start]) > wanted.saturating_add(8) {
            break;
        }
        layer
            .clone()
            .step_by(if samples { layer.len().div_ceil(SAMPLE) } else { 1 })
            .for_each(|index| search.expand(index));
        layer = layer.end..search.nodes.len();
    }
    // A box that begins on a goal makes a level look half done.
    let shortfall = |node: &&Node| {
        tangle(node).abs_diff(wanted) + 2 * (node.boxes & goals).count_ones() as usize
    };
    let best = search
        .nodes
        .iter()
        .filter(|node| node.unmoved == 0 && node.boxes != goals)
        .min_by_key(shortfall);
    (best.map(|node| search.start_at(node, tangle(node))), 40 + search.nodes.len() as u64)
}

struct Pulling<'a> {
    graph: &'a FloorGraph,
    /// The neighbours of each square.
    around: Vec<Spots>,
    floor: Spots,
    goals: Spots,
    nodes: Vec<Node>,
    /// For each arrangement of the boxes, where the player has been, and its latest node.
    seen: FxHashMap<Spots, (Spots, u32)>,
}

impl<'a> Pulling<'a> {
    fn new(graph: &'a FloorGraph) -> Self {
        let spots = || 1..graph.len() as Spot;
        let mut search = Self {
            graph,
            around: graph
                .neighbours
                .iter()
                .map(|all| all.iter().fold(0, |set, &spot| set | bit(spot)))
                .collect(),
            floor: spots().map(bit).sum(),
            goals: spots().filter(|&spot| graph.is_goal[usize::from(spot)]).map(bit).sum(),
            nodes: Vec::new(),
            seen: FxHashMap::default(),
        };
        let boxes = search.goals;
        let line = (0, Direction::Left, 0);
        let end =
            Node { boxes, area: 0, unmoved: boxes, parent: u32::MAX, line, lines: 0, changes: 0 };
        each(search.floor & !boxes).for_each(|player| search.add(end, player));
        search
    }

    fn expand(&mut self, index: usize) {
        let node = self.nodes[index];
        for from in each(node.boxes) {
            for direction in Direction::ALL {
                let (mut to, mut length) = (self.graph.next(from, direction), 0);
                while node.area & bit(to) != 0
                    && node.area & bit(self.graph.next(to, direction)) != 0
                {
                    length += 1;
                    let player = self.graph.next(to, direction);
                    let pulled = Node {
                        boxes: node.boxes ^ bit(from) ^ bit(to),
                        unmoved: node.unmoved & !bit(from),
                        parent: index as u32,
                        line: (to, direction, length),
                        lines: node.lines + 1,
                        changes: node.changes + u16::from(node.line.0 != from),
                        area: 0,
                    };
                    self.add(pulled, player);
                    to = player;
                }
            }
        }
    }

    fn add(&mut self, node: Node, player: Spot) {
        let (covered, latest) = self.seen.entry(node.boxes).or_default();
        if *covered & bit(player) != 0 {
            // Changes that another order of the same lines would spare are no sign of interference.
            let known = &mut self.nodes[*latest as usize];
            if known.area & bit(player) != 0
                && known.lines == node.lines
                && known.changes > node.changes
            {
                *known = Node { area: known.area, ..node };
            }
            return;
        }
        let (free, mut area, mut pending) = (self.floor & !node.boxes, bit(player), bit(player));
        while pending != 0 {
            pending = each(pending).fold(0, |all, spot| all | self.around[usize::from(spot)])
                & free
                & !area;
            area |= pending;
        }
        (*covered, *latest) = (*covered | area, self.nodes.len() as u32);
        self.nodes.push(Node { area, ..node });
    }

    fn start_at(&self, start: &Node, tangle: usize) -> Start {
        let cell = |spot: Spot| self.graph.cells[usize::from(spot)];
        let (mut pushes, mut node) = (Vec::new(), start);
        while let Some(parent) = self.nodes.get(node.parent as usize) {
            let (mut spot, direction, length) = node.line;
            for _ in 0..length {
                pushes.push((cell(spot), direction.opposite()));
                spot = self.graph.next(spot, direction.opposite());
            }
            node = parent;
        }
        Start {
            boxes: each(start.boxes).map(cell).collect(),
            area: each(start.area).map(cell).collect(),
            pushes,
            tangle,
        }
    }
}
