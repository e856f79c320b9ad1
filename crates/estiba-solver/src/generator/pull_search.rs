//! Finds where to start the boxes of a room, by pulling them off their goals.
//!
//! The search goes a box line at a time, so a position's depth is the fewest lines that solve it.

use std::ops::BitOr;

use estiba_rules::boxes::Floor;
use estiba_rules::{Cell, Direction, Random};
use rustc_hash::FxHashMap;

use super::room::Room;
use super::room_graph::{RoomGraph, Vertex, VertexSet};

/// The search of a large room is cut short here, which favours small rooms.
const MOST_POSITIONS: usize = 20_000;
/// Positions expanded at one depth of a sampled search.
const SAMPLE: usize = 100;

#[derive(Clone, Copy)]
struct Node {
    boxes: VertexSet,
    area: VertexSet,
    /// The boxes that have not been pulled.
    unmoved: VertexSet,
    parent: u32,
    /// The last line: where it left its box, which way it pulled, and how far.
    line: (Vertex, Direction, u8),
    lines: u16,
    changes: u16,
}

impl Node {
    fn complexity(&self, goals: VertexSet) -> usize {
        usize::from(self.lines + self.changes).saturating_sub(2 * goals.count() as usize)
    }
}

/// A start, and the pushes that solve it.
#[derive(Clone)]
pub(super) struct StartPosition {
    pub boxes: Vec<Cell>,
    pub area: Vec<Cell>,
    pub pushes: Vec<(Cell, Direction)>,
    /// Box lines and box changes, beyond the first of each box.
    pub complexity: usize,
}

/// The start position whose complexity is nearest to `wanted`, if every box can be moved, and the
/// work done. A search that `samples` gets deep enough to move many boxes, but it misses shorter
/// paths and so overrates the complexity.
pub(super) fn best_start(
    room: &Room,
    wanted: usize,
    samples: bool,
) -> (Option<StartPosition>, u64) {
    let graph = RoomGraph::new(&room.floor);
    let mut search = PullSearch::new(&graph);
    let goals = graph.goals;
    let mut layer = 0..search.nodes.len();
    let complexity = |node: &Node| node.complexity(goals);
    while !layer.is_empty() && search.nodes.len() < MOST_POSITIONS {
        if complexity(&search.nodes[layer.start]) > wanted.saturating_add(8) {
            break;
        }
        let stride = if samples { layer.len().div_ceil(SAMPLE) } else { 1 };
        layer.clone().step_by(stride).for_each(|index| search.expand(index));
        layer = layer.end..search.nodes.len();
    }
    // A box that begins on a goal makes a level look half done.
    let shortfall = |node: &&Node| {
        complexity(node).abs_diff(wanted) + 2 * (node.boxes & goals).count() as usize
    };
    let moves_all = |node: &&Node| node.unmoved.is_empty() && node.boxes != goals;
    let best = search.nodes.iter().filter(moves_all).min_by_key(shortfall);
    (best.map(|node| search.start_at(node, complexity(node))), 40 + search.nodes.len() as u64)
}

/// A start at most `lines` box lines from the goals, and as near to that as was reached, in which
/// every box has moved. If `player` is on this floor, it is in the start's area.
///
/// Each depth gets an equal share of the positions, so it gets that deep in any room.
pub(super) fn deep_start(
    floor: &Floor,
    lines: usize,
    player: Cell,
    random: &mut Random,
) -> Option<StartPosition> {
    let graph = RoomGraph::new(floor);
    let mut search = PullSearch::new(&graph);
    let (goals, mut layer) = (graph.goals, 0..search.nodes.len());
    for depth in 1..=lines {
        let mut order: Vec<usize> = layer.clone().collect();
        order.sort_by_cached_key(|&index| {
            (search.nodes[index].unmoved.count(), random.below(1 << 16))
        });
        for index in order {
            search.expand(index);
            if search.nodes.len() > MOST_POSITIONS * depth / lines {
                break;
            }
        }
        layer = layer.end..search.nodes.len();
    }
    let is_start = |node: &&Node| {
        let has_player = !floor.contains(player) || node.area.contains(graph.vertices[player]);
        node.unmoved.is_empty() && node.boxes != goals && has_player
    };
    // A box that begins on a goal makes a level look half done.
    let worth = |node: &&Node| {
        i64::from(node.lines + node.changes) - 4 * (node.boxes & goals).count() as i64
    };
    let best = search.nodes.iter().filter(is_start).max_by_key(worth)?;
    Some(search.start_at(best, best.complexity(goals)))
}

struct PullSearch<'a> {
    graph: &'a RoomGraph,
    /// The neighbours of each square.
    around: Vec<VertexSet>,
    nodes: Vec<Node>,
    /// For each arrangement of the boxes, where the player has been, and its latest node.
    seen: FxHashMap<VertexSet, (VertexSet, u32)>,
}

impl<'a> PullSearch<'a> {
    fn new(graph: &'a RoomGraph) -> Self {
        let mut search = Self {
            graph,
            around: graph.neighbours.iter().map(|all| all.iter().copied().collect()).collect(),
            nodes: Vec::new(),
            seen: FxHashMap::default(),
        };
        let boxes = graph.goals;
        let line = (0, Direction::Left, 0);
        let end = Node {
            boxes,
            area: VertexSet::EMPTY,
            unmoved: boxes,
            parent: u32::MAX,
            line,
            lines: 0,
            changes: 0,
        };
        (graph.floor - boxes).squares().for_each(|player| search.add(end, player));
        search
    }

    fn expand(&mut self, index: usize) {
        let node = self.nodes[index];
        for from in node.boxes.squares() {
            for direction in Direction::ALL {
                let (mut to, mut length) = (self.graph.next(from, direction), 0);
                while node.area.contains(to) && node.area.contains(self.graph.next(to, direction)) {
                    length += 1;
                    let player = self.graph.next(to, direction);
                    let pulled = Node {
                        boxes: node.boxes.without(from).with(to),
                        unmoved: node.unmoved.without(from),
                        parent: index as u32,
                        line: (to, direction, length),
                        lines: node.lines + 1,
                        changes: node.changes + u16::from(node.line.0 != from),
                        area: VertexSet::EMPTY,
                    };
                    self.add(pulled, player);
                    to = player;
                }
            }
        }
    }

    fn add(&mut self, node: Node, player: Vertex) {
        let (covered, latest) = self.seen.entry(node.boxes).or_insert((VertexSet::EMPTY, 0));
        if covered.contains(player) {
            // Of two paths with as many lines, keep the one with fewer box changes.
            let known = &mut self.nodes[*latest as usize];
            if known.area.contains(player)
                && known.lines == node.lines
                && known.changes > node.changes
            {
                *known = Node { area: known.area, ..node };
            }
            return;
        }
        let (free, mut area) = (self.graph.floor - node.boxes, VertexSet::of(player));
        let mut pending = area;
        while !pending.is_empty() {
            let around = pending.squares().map(|vertex| self.around[usize::from(vertex)]);
            pending = (around.fold(VertexSet::EMPTY, BitOr::bitor) & free) - area;
            area |= pending;
        }
        (*covered, *latest) = (*covered | area, self.nodes.len() as u32);
        self.nodes.push(Node { area, ..node });
    }

    fn start_at(&self, start: &Node, complexity: usize) -> StartPosition {
        let cell = |vertex: Vertex| self.graph.cells[usize::from(vertex)];
        let (mut pushes, mut node) = (Vec::new(), start);
        while let Some(parent) = self.nodes.get(node.parent as usize) {
            let (mut vertex, direction, length) = node.line;
            for _ in 0..length {
                pushes.push((cell(vertex), direction.opposite()));
                vertex = self.graph.next(vertex, direction.opposite());
            }
            node = parent;
        }
        StartPosition {
            boxes: start.boxes.squares().map(cell).collect(),
            area: start.area.squares().map(cell).collect(),
            pushes,
            complexity,
        }
    }
}
