//! A lower bound on the pushes, from the conflicts between boxes.
//!
//! The matching's prices give each square a potential, and a step *wastes* what it fails to lower its
//! box's potential by. Any solution costs the matching's total and its own waste. Taking a box off
//! the board never makes the others waste more. So this search takes off each box that can get to a
//! target without waste, which leaves few positions, and finds the least waste that clears the board.

use rustc_hash::FxHashSet;

use super::bounds::{Bounding, Bounds};
use super::side_distances::SideDistances;
use crate::bit_level::BitLevel;
use crate::board::{Bit, BitDirection, BitPosition, Bitboard, SquareMap};
use crate::context::Context;
use crate::deadlock::{boxes_to_move, frozen_boxes};
use crate::features::MatchingDistance;
use crate::frontier::Frontier;
use crate::search::Stepwise;
use crate::{Limit, Limits, Outcome};
use estiba_rules::boxes::MoveMode;

pub(super) struct WasteSearch<const N: usize> {
    context: Context<N>,
    /// For each square, with the player on each side.
    potentials: SquareMap<[i32; 4], N>,
    /// For each direction, the squares from which a step wastes nothing.
    direct: [Bitboard<N>; 4],
    matching_total: u32,
    seen: FxHashSet<(Bitboard<N>, Bit)>,
    expanded: Vec<Bitboard<N>>,
    /// By waste, and then by the boxes left.
    frontier: Frontier<(u32, Bit, u8)>,
    root: Option<BitPosition<N>>,
    limits: Limits,
    lower_bound: u32,
}

impl<const N: usize> WasteSearch<N> {
    pub fn new(level: &BitLevel<N>, limits: Limits) -> Self {
        let mut context = level.context(MoveMode::Push, (limits.memory / 8).min(32 << 20));
        let distances = SideDistances::new(level, &mut context);
        let (problem, table, root) = (&context.problem, &distances.table, level.start);
        let mut matching = MatchingDistance::new(table);
        let is_alive = root.boxes.is_subset(problem.live);
        if is_alive {
            matching.load(table, &root.boxes, |square| distances.row(square, root.player));
        }
        let mut potentials = SquareMap::new([0; 4]);
        for square in problem.live.squares() {
            potentials[square] = [0, 1, 2, 3].map(|side| {
                distances.row_beside(square, side).map_or(0, |row| matching.potential(table, row))
            });
        }
        let mut search = Self {
            potentials,
            direct: [Bitboard::EMPTY; 4],
            matching_total: matching.total(),
            seen: FxHashSet::default(),
            expanded: Vec::new(),
            frontier: Frontier::default(),
            root: is_alive.then_some(root),
            limits,
            lower_bound: 0,
            context,
        };
        let (board, live) = (level.board, search.context.problem.live);
        search.direct = [0, 1, 2, 3].map(|direction| {
            let steps = live & board.movable_along(MoveMode::Push, direction, board.floor, live);
            steps.squares().filter(|&from| search.waste(from, direction) == 0).collect()
        });
        search
    }

    fn waste(&self, from: Bit, direction: BitDirection) -> u32 {
        let (to, side) = (self.context.problem.board.next(from, direction), direction ^ 2);
        (1 + self.potentials[to][side] - self.potentials[from][side]).max(0) as u32
    }

    /// Takes off the boxes that can get to a target without waste. Returns the rest, and the reach.
    fn clear(&mut self, state: &BitPosition<N>) -> (Bitboard<N>, Bitboard<N>) {
        let (mut boxes, mut reach) = (state.boxes, self.context.reach(state));
        let Context { problem, move_gen, .. } = &mut self.context;
        let board = &problem.board;
        loop {
            // A first test, which lets the player stand anywhere.
            let open = problem.live - boxes;
            let room = board.floor - (boxes - problem.movable(boxes, reach));
            let steps = [0, 1, 2, 3].map(|it| self.direct[it] & board.shifted(room, it));
            let mut ways = problem.targets - boxes;
            loop {
                let before = ways;
                for (direction, &step) in steps.iter().enumerate() {
                    ways |= board.shifted(ways, direction ^ 2) & step & open;
                }
                move_gen.work += 2 + 2 * N as u64;
                if ways == before {
                    break;
                }
            }
            let first_step = |all, it: usize| {
                all | self.direct[it] & board.movable_along(MoveMode::Push, it, reach, ways)
            };
            let likely = boxes & (0..4).fold(Bitboard::EMPTY, first_step);
            let mut cleared = boxes & problem.targets;
            if !likely.is_empty() {
                move_gen.load(&boxes);
            }
            for from in likely.squares() {
                let moves = move_gen.macro_moves(MoveMode::Push, from, &reach, &ways, usize::MAX);
                let start = self.potentials[from][usize::from(moves[0].side)];
                let arrives = moves.iter().any(|end| {
                    problem.targets.contains(end.to)
                        && i32::from(end.steps) + self.potentials[end.to][usize::from(end.side)]
                            <= start
                });
                if arrives {
                    cleared.insert(from);
                }
            }
            if cleared.is_empty() {
                return (boxes, reach);
            }
            boxes -= cleared;
            reach = board.flood(reach, board.floor - boxes);
        }
    }

    fn is_new(&mut self, boxes: Bitboard<N>, reach: Bitboard<N>) -> bool {
        self.context.move_gen.work += 40;
        self.seen.insert((boxes, BitPosition::canonical(boxes, reach).player))
    }

    fn expand(&mut self, state: &BitPosition<N>, moved: Bit, waste: u32) -> Result<(), Outcome> {
        if self.context.matches_pattern_at(state, moved) {
            return Ok(());
        }
        let reach = self.context.reach(state);
        if !self.is_new(state.boxes, reach) {
            return Ok(());
        }
        let (boxes, reach) = self.clear(state);
        if boxes.is_subset(self.context.problem.targets) {
            // The bound is final, and this search has nothing more to give.
            return Err(Outcome::Stopped(Limit::Size));
        } else if boxes != state.boxes && !self.is_new(boxes, reach) {
            return Ok(());
        }
        let Context { problem, move_gen, detector, .. } = &mut self.context;
        let (board, live) = (problem.board, problem.live);
        move_gen.work += 30 + 25 * N as u64;
        if !frozen_boxes(&board, MoveMode::Push, live, boxes, reach).0.is_subset(problem.targets)
            || detector.has_dead_corral(problem, &BitPosition { boxes, ..*state }, reach, moved)
        {
            return Ok(());
        }
        detector.new_patterns().clear();
        let (movable, node) =
            (boxes_to_move(problem, boxes, reach, &mut move_gen.work), self.expanded.len() as u32);
        self.expanded.push(boxes);
        for direction in 0..4 {
            let along =
                movable & board.movable_along(MoveMode::Push, direction, reach, live - boxes);
            for from in along.squares() {
                let priority = (waste + self.waste(from, direction), boxes.count());
                self.frontier.push(priority, (node, from, direction as u8));
                self.context.move_gen.work += 15;
            }
        }
        Ok(())
    }
}

impl<const N: usize> Stepwise for WasteSearch<N> {
    fn step(&mut self) -> Result<u64, Outcome> {
        let bytes = 3 * self.seen.capacity() * (8 * N + 9) + self.frontier.bytes();
        if self.nodes() >= self.limits.nodes {
            return Err(Outcome::Stopped(Limit::Nodes));
        } else if bytes > self.limits.memory {
            return Err(Outcome::Stopped(Limit::Memory));
        }
        if let Some(root) = self.root.take() {
            self.lower_bound = self.matching_total;
            self.expand(&root, root.player, 0)?;
        } else {
            let ((waste, _), (node, from, direction)) =
                self.frontier.pop().ok_or(Outcome::Exhausted)?;
            self.lower_bound = self.matching_total + waste;
            let (board, boxes) = (&self.context.problem.board, self.expanded[node as usize]);
            let (child, moved) = board.stepped(MoveMode::Push, boxes, from, direction.into());
            self.expand(&child, moved, waste)?;
        }
        Ok(20 + self.context.take_work())
    }

    fn nodes(&self) -> u64 {
        self.expanded.len() as u64
    }
}

impl<const N: usize> Bounding for WasteSearch<N> {
    fn report(&mut self, bounds: &mut Bounds) {
        bounds.lower = bounds.lower.max(self.lower_bound as usize);
    }
}
