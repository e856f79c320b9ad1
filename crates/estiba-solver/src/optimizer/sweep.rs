//! One vicinity search, from the first box line of a solution to its last.
//!
//! At each line a beam holds positions that differ from the solution's by a few boxes. Each may make
//! any push, follow the line, or let it pass. Where one rejoins the solution for less, it wins.

use std::mem;

use estiba_rules::Direction;
use estiba_rules::boxes::Metric;

use super::deviation::MOST_STRAYS;
use super::stage::{Node, Stage};
use super::terrain::{Line, Terrain};
use crate::floor_graph::{BLOCKED, Spot, UNREACHED, WALL, is_reached};

/// What a sweep counts.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Aim {
    /// The player is then only an area, so there are far fewer positions.
    PushesAlone,
    /// This score, and the other to break ties.
    Both(Metric),
}

impl Aim {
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

pub(super) struct Plan {
    pub aim: Aim,
    /// How many positions to expand at each line, by their number of strays.
    pub quotas: [usize; MOST_STRAYS + 1],
    /// What it adds to a priority to deviate on each square.
    pub bias: Vec<i32>,
    /// Of two ways that cost the same, take the new one.
    pub drifts: bool,
}

impl Plan {
    pub fn counts_moves(&self) -> bool {
        self.aim != Aim::PushesAlone
    }
}

/// The start of the trail.
const START: u32 = u32::MAX;

pub(super) struct Sweep {
    plan: Plan,
    lines: Vec<(Line, u32)>,
    /// How many lines are behind, and their pushes.
    passed: usize,
    pushes: u32,
    /// The solution's position here: its boxes, and a map of steps with them.
    boxes: Vec<Spot>,
    anchor: Vec<u16>,
    /// The steps to where the next line begins, if no box were in the way.
    approach: Vec<u16>,
    stage: Stage,
    carried: Vec<Node>,
    trail: Vec<(u32, Line)>,
    /// The best way found onto the solution: what it saves, its trail, and the lines that it replaces.
    shortcut: (u64, u32, usize),
    has_news: bool,
    steps: Vec<u16>,
    queue: Vec<Spot>,
}

impl Sweep {
    pub fn new(terrain: &Terrain, lines: Vec<(Line, u32)>, plan: Plan) -> Self {
        let mut anchor = terrain.graph.empty_map();
        terrain.boxes.iter().for_each(|&spot| anchor[usize::from(spot)] = BLOCKED);
        let start = Node {
            deviation: Default::default(),
            player: terrain.player,
            hash: 0,
            pushes: 0,
            moves: 0,
            potential: 0,
            trail: START,
            line: None,
        };
        let mut sweep = Self {
            plan,
            lines,
            passed: 0,
            pushes: 0,
            boxes: terrain.boxes.clone(),
            approach: vec![0; anchor.len()],
            stage: Stage::default(),
            carried: vec![start],
            trail: Vec::new(),
            shortcut: (0, START, 0),
            has_news: false,
            steps: anchor.clone(),
            queue: vec![0; anchor.len()],
            anchor,
        };
        sweep.open_stage(terrain);
        sweep
    }

    /// No position was turned away, so no later sweep could do better.
    pub fn was_exhaustive(&self) -> bool {
        !self.stage.has_dropped && self.plan.counts_moves()
    }

    /// The lines of a solution that is no worse, if there is one since the last call.
    pub fn take_news(&mut self) -> Option<Vec<Line>> {
        let (_, mut trail, replaced) =
            Some(self.shortcut).filter(|_| mem::take(&mut self.has_news))?;
        let mut lines = Vec::new();
        while let Some(&(earlier, line)) = self.trail.get(trail as usize) {
            lines.push(line);
            trail = earlier;
        }
        lines.reverse();
        lines.extend(self.lines[replaced..].iter().map(|&(line, _)| line));
        Some(lines)
    }

    /// Expands one position, or moves on to the next line. Returns the work, or `None` at the end.
    pub fn step(&mut self, terrain: &Terrain) -> Option<u64> {
        if let Some((node, cost)) = self.stage.take() {
            return Some(self.expand(terrain, node, cost));
        }
        let &(line, _) = self.lines.get(self.passed)?;
        let end = terrain.end_of(line);
        self.anchor.swap(line.from.into(), end.into());
        self.boxes.iter_mut().filter(|spot| **spot == line.from).for_each(|spot| *spot = end);
        self.passed += 1;
        self.pushes += u32::from(line.length);
        let work = 4 * self.carried.len() + self.anchor.len();
        self.open_stage(terrain);
        Some(work as u64)
    }

    fn open_stage(&mut self, terrain: &Terrain) {
        if self.plan.counts_moves() {
            self.approach = terrain.graph.empty_map();
            match self.lines.get(self.passed) {
                Some((line, _)) => {
                    _ = terrain.graph.flood(line.from, &mut self.approach, &mut self.queue)
                }
                None => self.approach.fill(0),
            }
        }
        self.stage.reset(&self.plan.quotas);
        let mut carried = mem::take(&mut self.carried);
        if self.plan.drifts {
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
        let estimate = match self.plan.aim {
            Aim::PushesAlone => UNIT * waste,
            Aim::Both(Metric::Moves) => UNIT / 2 * (walk() + node.potential),
            Aim::Both(_) => UNIT * waste + UNIT / 8 * walk(),
        };
        let bias: i32 =
            node.deviation.spots().iter().map(|&spot| self.plan.bias[usize::from(spot)]).sum();
        if self.stage.has_room(node.deviation.strays(), estimate + bias) {
            self.stage.add(node, self.plan.aim.cost(node.pushes, node.moves), estimate + bias);
        }
    }

    fn expand(&mut self, terrain: &Terrain, mut node: Node, cost: u64) -> u64 {
        if let Some(line) = node.line.take() {
            self.trail.push((node.trail, line));
            node.trail = self.trail.len() as u32 - 1;
        }
        self.steps.copy_from_slice(&self.anchor);
        for &spot in node.deviation.spots() {
            self.steps[usize::from(spot)] ^= BLOCKED ^ UNREACHED;
        }
        let area = terrain.graph.flood(node.player, &mut self.steps, &mut self.queue);
        let work = 100 + area.len() + 4 * self.boxes.len() + self.anchor.len() / 32;
        if !self.plan.counts_moves() {
            self.stage.cover(&node, cost, area, self.anchor.len());
        }
        self.carry(terrain, &node);
        for index in 0..self.boxes.len() {
            self.push_box(terrain, &node, self.boxes[index]);
        }
        node.deviation.spots().iter().for_each(|&spot| self.push_box(terrain, &node, spot));
        2 * work as u64
    }

    /// Hands the node on to the next line, both having followed this one and having let it pass.
    fn carry(&mut self, terrain: &Terrain, node: &Node) {
        let is_on_course = node.deviation.strays() == 0;
        let Some(&(line, moves)) = self.lines.get(self.passed) else {
            if is_on_course && node.pushes > 0 {
                let moves = self.lines.last().map_or(0, |&(_, moves)| moves);
                self.rejoin(node, self.plan.aim.cost(self.pushes, moves), self.passed);
            }
            return;
        };
        if let Some(followed) = self.after(terrain, node, line) {
            if is_on_course {
                let usual = self.plan.aim.cost(self.pushes + u32::from(line.length), moves);
                self.rejoin(&followed, usual, self.passed + 1);
            }
            self.carried.push(followed);
        }
        let deviation = node.deviation.moved(line.from, terrain.end_of(line));
        self.carried.push(Node { deviation, ..*node });
    }

    fn rejoin(&mut self, node: &Node, usual: u64, replaced: usize) {
        let Some(saved) = usual.checked_sub(self.plan.aim.cost(node.pushes, node.moves)) else {
            return;
        };
        let is_end = self.passed == self.lines.len();
        if saved > self.shortcut.0 || (saved == self.shortcut.0 && is_end) {
            let mut trail = node.trail;
            if let Some(line) = node.line {
                self.trail.push((trail, line));
                trail = self.trail.len() as u32 - 1;
            }
            (self.shortcut, self.has_news) = ((saved, trail, replaced), true);
        }
    }

    #[inline]
    fn push_box(&mut self, terrain: &Terrain, node: &Node, from: Spot) {
        for direction in Direction::ALL {
            let Some(pushed) = self.after(terrain, node, Line { from, direction, length: 1 })
            else {
                continue;
            };
            let to = terrain.graph.next(from, direction);
            if !self.freezes(terrain, to, direction) {
                self.offer(Node { deviation: node.deviation.moved(from, to), ..pushed });
            }
        }
    }

    /// The node after a line, with its deviation as it was. `None` if the line cannot be pushed.
    #[inline]
    fn after(&self, terrain: &Terrain, node: &Node, line: Line) -> Option<Node> {
        let graph = &terrain.graph;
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
            hash: node.hash ^ terrain.hashes[from] ^ terrain.hashes[to],
            pushes: node.pushes + u32::from(line.length),
            moves: node.moves + u32::from(walk - 1) + u32::from(line.length),
            potential: node.potential + terrain.potentials[to] - terrain.potentials[from],
            line: Some(line),
            ..*node
        })
    }

    /// Whether a box pushed to `spot` completes a block of four with a box off goal in it.
    #[inline]
    fn freezes(&self, terrain: &Terrain, spot: Spot, direction: Direction) -> bool {
        let graph = &terrain.graph;
        let is_blocked = |spot: Spot| self.steps[usize::from(spot)] == BLOCKED;
        let ahead = graph.next(spot, direction);
        is_blocked(ahead)
            && [1, 3].into_iter().map(|turns| direction.turned(turns)).any(|side| {
                let beside = graph.next(spot, side);
                let corner = graph.next(beside, direction).max(graph.next(ahead, side));
                let is_loose = |&spot: &Spot| spot != WALL && !graph.is_goal[usize::from(spot)];
                is_blocked(beside)
                    && is_blocked(corner)
                    && [spot, ahead, beside, corner].iter().any(is_loose)
            })
    }
}
