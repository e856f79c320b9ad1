//! One vicinity search, from the first box line of a solution to its last.
//!
//! At each line a beam holds positions that differ from the solution's by a few boxes. Each may
//! make any push, push the line too, or skip it. One that rejoins the solution for less is a
//! shortcut.

use std::mem;

use estiba_rules::Direction;
use estiba_rules::boxes::Metric;

use super::beam::{Beam, Node};
use super::deviation::MOST_DISPLACED;
use super::level_tables::{BoxLine, LevelTables};
use crate::floor_graph::{BLOCKED, UNREACHED, Vertex, WALL, is_reached};

/// What a vicinity search minimizes.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum CostModel {
    /// The player is then only an area, so there are far fewer positions.
    PushesAlone,
    /// This score, and the other to break ties.
    Both(Metric),
}

impl CostModel {
    fn cost(self, pushes: u32, moves: u32) -> u64 {
        match self {
            Self::PushesAlone => u64::from(pushes),
            Self::Both(Metric::Moves) => u64::from(moves) << 32 | u64::from(pushes),
            Self::Both(_) => u64::from(pushes) << 32 | u64::from(moves),
        }
    }
}

/// The priority of one wasted push.
const UNIT: i32 = 16;

pub(super) struct VicinitySettings {
    pub model: CostModel,
    /// How many positions to expand at each line, by their number of displaced boxes.
    pub quotas: [usize; MOST_DISPLACED + 1],
    /// Noise: what a deviation on each square adds to the priority.
    pub bias: Vec<i32>,
    /// Of two ways that cost the same, take the new one.
    pub prefers_new: bool,
}

impl VicinitySettings {
    pub fn counts_moves(&self) -> bool {
        self.model != CostModel::PushesAlone
    }
}

/// The start of the history.
const START: u32 = u32::MAX;

pub(super) struct VicinitySearch {
    settings: VicinitySettings,
    lines: Vec<(BoxLine, u32)>,
    /// How many lines are behind, and their pushes.
    passed: usize,
    pushes: u32,
    /// The solution's position here: its boxes, and a map of steps with them.
    boxes: Vec<Vertex>,
    base_steps: Vec<u16>,
    /// The steps to where the next line begins, if no box were in the way.
    approach: Vec<u16>,
    beam: Beam,
    carried: Vec<Node>,
    history: Vec<(u32, BoxLine)>,
    /// The best shortcut so far: what it saves, its history, and how many lines it replaces.
    shortcut: (u64, u32, usize),
    has_new_shortcut: bool,
    steps: Vec<u16>,
    queue: Vec<Vertex>,
}

impl VicinitySearch {
    pub fn new(
        tables: &LevelTables,
        lines: Vec<(BoxLine, u32)>,
        settings: VicinitySettings,
    ) -> Self {
        let mut base_steps = tables.graph.empty_map();
        tables.boxes.iter().for_each(|&vertex| base_steps[usize::from(vertex)] = BLOCKED);
        let start = Node {
            deviation: Default::default(),
            player: tables.player,
            hash: 0,
            pushes: 0,
            moves: 0,
            potential: 0,
            history: START,
            line: None,
        };
        let mut vicinity = Self {
            settings,
            lines,
            passed: 0,
            pushes: 0,
            boxes: tables.boxes.clone(),
            approach: vec![0; base_steps.len()],
            beam: Beam::default(),
            carried: vec![start],
            history: Vec::new(),
            shortcut: (0, START, 0),
            has_new_shortcut: false,
            steps: base_steps.clone(),
            queue: vec![0; base_steps.len()],
            base_steps,
        };
        vicinity.start_beam(tables);
        vicinity
    }

    /// Whether no position was turned away, so that no later search could do better.
    pub fn was_exhaustive(&self) -> bool {
        !self.beam.has_dropped && self.settings.counts_moves()
    }

    /// The lines of a solution that is no worse, if there is one since the last call.
    pub fn take_shortcut(&mut self) -> Option<Vec<BoxLine>> {
        let (_, mut history, replaced) =
            Some(self.shortcut).filter(|_| mem::take(&mut self.has_new_shortcut))?;
        let mut lines = Vec::new();
        while let Some(&(earlier, line)) = self.history.get(history as usize) {
            lines.push(line);
            history = earlier;
        }
        lines.reverse();
        lines.extend(self.lines[replaced..].iter().map(|&(line, _)| line));
        Some(lines)
    }

    /// Expands one position, or moves on to the next line. Returns the work, or `None` at the end.
    pub fn step(&mut self, tables: &LevelTables) -> Option<u64> {
        if let Some((node, cost)) = self.beam.take() {
            return Some(self.expand(tables, node, cost));
        }
        let &(line, _) = self.lines.get(self.passed)?;
        let end = tables.end_of(line);
        self.base_steps.swap(line.from.into(), end.into());
        self.boxes.iter_mut().filter(|at| **at == line.from).for_each(|at| *at = end);
        self.passed += 1;
        self.pushes += u32::from(line.length);
        let work = 4 * self.carried.len() + self.base_steps.len();
        self.start_beam(tables);
        Some(work as u64)
    }

    fn start_beam(&mut self, tables: &LevelTables) {
        if self.settings.counts_moves() {
            self.approach = tables.graph.empty_map();
            match self.lines.get(self.passed) {
                Some((line, _)) => {
                    _ = tables.graph.flood(line.from, &mut self.approach, &mut self.queue)
                }
                None => self.approach.fill(0),
            }
        }
        self.beam.reset(&self.settings.quotas);
        let mut carried = mem::take(&mut self.carried);
        if self.settings.prefers_new {
            carried.reverse();
        }
        carried.drain(..).for_each(|node| self.offer(node));
        self.carried = carried;
    }

    #[inline]
    fn offer(&mut self, node: Node) {
        let waste = node.pushes as i32 + node.potential;
        let walk = || {
            node.moves as i32 + node.potential + i32::from(self.approach[usize::from(node.player)])
        };
        let estimate = match self.settings.model {
            CostModel::PushesAlone => UNIT * waste,
            CostModel::Both(Metric::Moves) => UNIT / 2 * (walk() + node.potential),
            CostModel::Both(_) => UNIT * waste + UNIT / 8 * walk(),
        };
        let bias = |&vertex: &Vertex| self.settings.bias[usize::from(vertex)];
        let priority = estimate + node.deviation.vertices().iter().map(bias).sum::<i32>();
        if self.beam.has_room(node.deviation.displaced(), priority) {
            self.beam.add(node, self.settings.model.cost(node.pushes, node.moves), priority);
        }
    }

    fn expand(&mut self, tables: &LevelTables, mut node: Node, cost: u64) -> u64 {
        if let Some(line) = node.line.take() {
            self.history.push((node.history, line));
            node.history = self.history.len() as u32 - 1;
        }
        self.steps.copy_from_slice(&self.base_steps);
        for &vertex in node.deviation.vertices() {
            self.steps[usize::from(vertex)] ^= BLOCKED ^ UNREACHED;
        }
        let area = tables.graph.flood(node.player, &mut self.steps, &mut self.queue);
        let work = 100 + area.len() + 4 * self.boxes.len() + self.base_steps.len() / 32;
        if !self.settings.counts_moves() {
            self.beam.cover(&node, cost, area, self.base_steps.len());
        }
        self.carry(tables, &node);
        for index in 0..self.boxes.len() {
            self.push_box(tables, &node, self.boxes[index]);
        }
        node.deviation.vertices().iter().for_each(|&vertex| self.push_box(tables, &node, vertex));
        2 * work as u64
    }

    /// Hands the node on to the next line twice: once with this line pushed, and once without.
    fn carry(&mut self, tables: &LevelTables, node: &Node) {
        let is_on_solution = node.deviation.displaced() == 0;
        let Some(&(line, moves)) = self.lines.get(self.passed) else {
            if is_on_solution && node.pushes > 0 {
                let moves = self.lines.last().map_or(0, |&(_, moves)| moves);
                self.rejoin(node, self.settings.model.cost(self.pushes, moves), self.passed);
            }
            return;
        };
        if let Some(followed) = self.after(tables, node, line) {
            if is_on_solution {
                let known_cost =
                    self.settings.model.cost(self.pushes + u32::from(line.length), moves);
                self.rejoin(&followed, known_cost, self.passed + 1);
            }
            self.carried.push(followed);
        }
        let deviation = node.deviation.moved(line.from, tables.end_of(line));
        self.carried.push(Node { deviation, ..*node });
    }

    fn rejoin(&mut self, node: &Node, known_cost: u64, replaced: usize) {
        let cost = self.settings.model.cost(node.pushes, node.moves);
        let Some(saved) = known_cost.checked_sub(cost) else { return };
        let is_end = self.passed == self.lines.len();
        if saved > self.shortcut.0 || (saved == self.shortcut.0 && is_end) {
            let mut history = node.history;
            if let Some(line) = node.line {
                self.history.push((history, line));
                history = self.history.len() as u32 - 1;
            }
            (self.shortcut, self.has_new_shortcut) = ((saved, history, replaced), true);
        }
    }

    #[inline]
    fn push_box(&mut self, tables: &LevelTables, node: &Node, from: Vertex) {
        for direction in Direction::ALL {
            let Some(pushed) = self.after(tables, node, BoxLine { from, direction, length: 1 })
            else {
                continue;
            };
            let to = tables.graph.next(from, direction);
            if !self.freezes(tables, to, direction) {
                self.offer(Node { deviation: node.deviation.moved(from, to), ..pushed });
            }
        }
    }

    /// The node after a line, with its deviation as it was. `None` if the line cannot be pushed.
    #[inline]
    fn after(&self, tables: &LevelTables, node: &Node, line: BoxLine) -> Option<Node> {
        let graph = &tables.graph;
        let walk = self.steps[usize::from(graph.next(line.from, line.direction.opposite()))];
        if !is_reached(walk) || self.steps[usize::from(line.from)] != BLOCKED {
            return None;
        }
        let (mut player, mut to) = (line.from, line.from);
        for _ in 0..line.length {
            (player, to) = (to, graph.next(to, line.direction));
            if self.steps[usize::from(to)] == BLOCKED || !graph.is_live[usize::from(to)] {
                return None;
            }
        }
        let (from, to) = (usize::from(line.from), usize::from(to));
        Some(Node {
            player,
            hash: node.hash ^ tables.hashes[from] ^ tables.hashes[to],
            pushes: node.pushes + u32::from(line.length),
            moves: node.moves + u32::from(walk - 1) + u32::from(line.length),
            potential: node.potential + tables.potentials[to] - tables.potentials[from],
            line: Some(line),
            ..*node
        })
    }

    /// Whether a box pushed to `vertex` completes a block of four with a box off goal in it.
    #[inline]
    fn freezes(&self, tables: &LevelTables, vertex: Vertex, direction: Direction) -> bool {
        let graph = &tables.graph;
        let is_blocked = |vertex: Vertex| self.steps[usize::from(vertex)] == BLOCKED;
        let ahead = graph.next(vertex, direction);
        is_blocked(ahead)
            && [1, 3].into_iter().map(|turns| direction.turned(turns)).any(|side| {
                let beside = graph.next(vertex, side);
                let corner = graph.next(beside, direction).max(graph.next(ahead, side));
                let is_loose =
                    |&vertex: &Vertex| vertex != WALL && !graph.is_goal[usize::from(vertex)];
                is_blocked(beside)
                    && is_blocked(corner)
                    && [vertex, ahead, beside, corner].iter().any(is_loose)
            })
    }
}
