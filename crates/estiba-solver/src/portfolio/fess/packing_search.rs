//! Finds a packing order, with its parking squares, by unpacking the targets.
//!
//! The search is relaxed: a box that gets to a *sink*, an origin well away from the targets,
//! disappears. The best path, reversed, is the order. It runs against the direction of packing, so
//! what these comments call origins are the `targets` of its problem, and the other way round.

use std::cmp::Reverse;

use rustc_hash::FxHashSet;

use super::feature_space::{FeatureCellId, FeatureSpace, MoveCode, QueuedMove};
use super::sampling::Sample;
use crate::board::{Bit, BitPosition, Bitboard, Problem, SquareMap};
use crate::context::Context;
use crate::deadlock::{frozen_boxes, has_matching};
use crate::features::Placement;
use crate::hashing::BoxHash;

/// The search ends after this many nodes without a better one.
const PATIENCE: usize = 1000;
const PATIENCE_IF_LARGE: usize = 300;

/// Only so many of a node's moves are queued, besides those that are advised.
const MOST_MOVES: usize = 40;
const MOST_ROOTS: usize = 32;

struct Node<const N: usize> {
    state: BitPosition<N>,
    /// The origins that still wait for a box.
    vacant: Bitboard<N>,
    parent: Option<(u32, MoveCode)>,
    weight: u8,
}

/// Compared in this order, and lower is better: the boxes yet to disappear, those yet to get to an
/// origin that is no sink, those on targets, the regions, and the cut links between rooms.
type Counts = [u16; 5];
const COUNT_BITS: [u32; 5] = [11, 11, 11, 9, 6];

fn key(counts: Counts) -> u64 {
    let append =
        |key: u64, (count, bits): (u16, u32)| key << bits | u64::from(count).min((1 << bits) - 1);
    counts.into_iter().zip(COUNT_BITS).fold(0, append)
}

fn score(counts: Counts, tie_break: u8) -> u64 {
    key(counts) << 8 | u64::from(tie_break)
}

pub(in crate::portfolio) struct PackingSearch<const N: usize> {
    sinks: Bitboard<N>,
    /// For each square, the steps to the nearest sink.
    to_sinks: SquareMap<u8, N>,
    nodes: Vec<Node<N>>,
    seen: FxHashSet<(Bitboard<N>, Bit)>,
    space: FeatureSpace,
    best: (Counts, usize),
    /// No one order suits every level, so the seed varies the sinks, the counts and the ties.
    seed: u64,
    source_sets: Vec<Bitboard<N>>,
    owners: Vec<u16>,
    /// The boxes whose moves are being listed.
    squares: Vec<Bit>,
    /// Each with its score and its counts.
    moves: Vec<(u64, MoveCode, Counts)>,
}

impl<const N: usize> PackingSearch<N> {
    /// `context` is for the direction of unpacking.
    pub fn new(context: &mut Context<N>, seed: u64) -> Self {
        let (problem, margin) = (&context.problem, [2, 0, 1, 4][seed as usize % 4]);
        let near = (0..margin)
            .fold(problem.origins, |near, _| problem.board.grown(near) & problem.board.floor);
        let sinks = problem.targets - near;
        let mut packing = Self {
            sinks,
            to_sinks: context.move_gen.steps_from(problem.mode.opposite(), sinks),
            nodes: Vec::new(),
            seen: FxHashSet::default(),
            space: FeatureSpace::default(),
            best: ([u16::MAX; 5], 0),
            seed,
            source_sets: Vec::new(),
            owners: vec![0; 64 * N],
            squares: Vec::new(),
            moves: Vec::new(),
        };
        let (roots, vacant): (Vec<_>, _) =
            (problem.roots().take(MOST_ROOTS).collect(), problem.targets);
        for state in roots {
            packing.expand(context, Node { state, vacant, parent: None, weight: 0 }, None);
        }
        packing
    }

    pub fn bytes(&self) -> usize {
        self.space.bytes() + 2 * size_of_val(&self.nodes[..]) + self.seen.capacity() * (8 * N + 9)
    }

    /// Tries one move. False once there is nothing more to gain.
    pub fn step(&mut self, context: &mut Context<N>) -> bool {
        let (counts, found_at) = self.best;
        let patience = if context.problem.is_large { PATIENCE_IF_LARGE } else { PATIENCE };
        let is_over = counts[..2] == [0, 0] || self.nodes.len() > found_at + patience;
        let Some((cell, queued)) = self.space.pop().filter(|_| !is_over) else { return false };
        let (node, mv) = (queued.node(), queued.mv());
        let (parent, to) = (&self.nodes[node as usize], mv.to());
        let (mut state, mut vacant) = (parent.state, parent.vacant);
        mv.apply(&context.problem.board, &mut state);
        if (vacant & self.sinks).contains(to) {
            (state.boxes, vacant) = (state.boxes.without(to), vacant.without(to));
        } else {
            let reach = context.reach(&state);
            if context.matches_pattern_at(&state, to)
                || context.detector.has_dead_corral(&context.problem, &state, reach, to)
            {
                return true;
            }
        }
        let child = Node { state, vacant, parent: Some((node, mv)), weight: queued.weight() };
        self.expand(context, child, Some(cell));
        true
    }

    fn expand(&mut self, context: &mut Context<N>, node: Node<N>, cell: Option<FeatureCellId>) {
        let (boxes, reach) = (node.state.boxes, context.reach(&node.state));
        context.move_gen.work += 100 + 40 * N as u64;
        let is_new = self.seen.insert((boxes, BitPosition::canonical(boxes, reach).player));
        if !is_new || !self.is_viable(&context.problem, &node, reach) {
            return;
        }
        self.space.next_turn();
        let (id, own) = (self.nodes.len(), self.list_moves(context, &node, reach));
        self.best = self.best.min((own, id));
        let cell = self.space.cell_for(cell, key(own));
        let vacant_sinks = self.sinks & node.vacant;
        let can_remove = self.moves.iter().any(|(_, mv, _)| vacant_sinks.contains(mv.to()));
        let mut served = 0;
        context.move_gen.work += 10 * self.moves.len() as u64;
        self.sort_moves(own);
        for (index, &(score, mv, counts)) in self.moves.iter().enumerate() {
            // The best move that lowers each of the numbers is advised.
            let lowers =
                |place: usize| u8::from(counts < own && counts[place] < own[place]) << place;
            let gains: u8 = (0..own.len()).map(lowers).sum();
            let is_advised = gains & !served != 0 && (!can_remove || self.sinks.contains(mv.to()));
            served |= gains;
            if is_advised || index < MOST_MOVES {
                let weight = node.weight.saturating_add(u8::from(!is_advised));
                self.space.push(cell, QueuedMove::new(weight, score, id as u32, mv));
            }
        }
        context.move_gen.work += 10 * self.moves.len() as u64;
        self.nodes.push(node);
    }

    /// Puts the best first, and drops those that cannot be queued.
    fn sort_moves(&mut self, own: Counts) {
        let order = |&(score, mv, _): &(u64, MoveCode, Counts)| (score, mv);
        if self.moves.len() > MOST_MOVES {
            let last = order(self.moves.select_nth_unstable_by_key(MOST_MOVES, order).1);
            self.moves.retain(|it| order(it) < last || it.0 < score(own, 0));
        }
        self.moves.sort_unstable_by_key(order);
    }

    /// Lists the node's moves, and returns its own counts.
    fn list_moves(
        &mut self,
        context: &mut Context<N>,
        node: &Node<N>,
        reach: Bitboard<N>,
    ) -> Counts {
        let (problem, boxes, from_origins) =
            (&context.problem, node.state.boxes, &context.from_origins);
        let (sinks, non_sinks) = (node.vacant & self.sinks, problem.targets - self.sinks);
        let (non_sink_count, removes_first) = (non_sinks.count(), !self.seed.is_multiple_of(3));
        // With so many boxes `gone`: the first three counts, and the squares on which a box adds to the second
        // and to the third.
        let measure = |gone: u32| {
            let surplus = boxes.count().saturating_sub(gone + non_sink_count);
            let is_removing = removes_first && surplus > 0;
            let unsettled =
                if is_removing { Bitboard::EMPTY } else { problem.board.floor - non_sinks };
            let packed = if is_removing { problem.origins } else { problem.origins & unsettled };
            let counts = [surplus, (boxes & unsettled).count(), (boxes & packed).count()];
            (counts, [unsettled, packed])
        };
        let (staying, leaving) = (measure(0), measure(1));
        let without = |([surplus, unsettled, packed], adds): &([u32; 3], [Bitboard<N>; 2]),
                       from| {
            let taken = |index: usize| u32::from(adds[index].contains(from));
            [*surplus, unsettled - taken(0), packed - taken(1)]
        };
        let all = |[surplus, unsettled, packed]: [u32; 3], regions: u32, cut_links: u32| {
            [surplus, unsettled, packed, regions, cut_links].map(|count| count as u16)
        };
        let (regions, cut_links) = context.move_gen.load(&boxes);
        self.moves.clear();
        let mut sample = Sample::new(problem, boxes.hash(self.seed) | 1);
        self.squares.clear();
        self.squares.extend((boxes & problem.movable(boxes, reach)).squares());
        sample.order(problem, |square| self.to_sinks[square], &mut self.squares);
        for &from in &self.squares {
            if sample.is_full() {
                break;
            }
            let moves =
                context.move_gen.macro_moves(problem.mode, from, &reach, &problem.live, usize::MAX);
            sample.count(moves);
            let (regions, cut_links) =
                (regions - u32::from(moves[0].splits), cut_links - u32::from(moves[0].cut_links));
            let hash =
                if self.seed == 0 { 0 } else { BoxHash::of([from.into()]).seeded(self.seed) >> 1 };
            let noise = (hash % 4) as u8;
            let exits = moves[1..].iter().filter(|end| sinks.contains(end.to));
            if let Some(exit) = exits.max_by_key(|end| from_origins[end.to]) {
                let depth = self.to_sinks[from].saturating_add(noise);
                let counts = all(without(&leaving, from), regions, cut_links);
                sample.has_progress = true;
                self.moves.push((score(counts, depth), MoveCode::new(from, exit), counts));
            }
            let ([surplus, unsettled, packed], adds) = (without(&staying, from), &staying.1);
            for end in moves[1..].iter().filter(|end| !sinks.contains(end.to)) {
                if !sample.keeps(from, end) && !problem.targets.contains(end.to) {
                    continue;
                }
                let (regions, cut_links) =
                    (regions + u32::from(end.splits), cut_links + u32::from(end.cut_links));
                let inward = (128 + noise)
                    .saturating_add(from_origins[from])
                    .saturating_sub(from_origins[end.to]);
                let added = |index: usize| u32::from(adds[index].contains(end.to));
                let counts =
                    all([surplus, unsettled + added(0), packed + added(1)], regions, cut_links);
                self.moves.push((score(counts, inward), MoveCode::new(from, end), counts));
            }
        }
        all(staying.0, regions, cut_links)
    }

    fn is_viable(&mut self, problem: &Problem<N>, node: &Node<N>, reach: Bitboard<N>) -> bool {
        let boxes = node.state.boxes;
        let (frozen, floor) =
            frozen_boxes(&problem.board, problem.mode, problem.live, boxes, reach);
        let is_alive = frozen == node.vacant - floor && floor.intersects(problem.end_region);
        if !is_alive || problem.is_large {
            return is_alive;
        }
        let targets = problem.targets.squares().zip(&problem.source_sets);
        let vacant = targets.filter(|&(square, _)| node.vacant.contains(square));
        self.source_sets.clear();
        self.source_sets.extend(vacant.map(|(_, &sources)| sources));
        has_matching(&self.source_sets, boxes, &mut self.owners)
    }

    pub fn placements(&self, problem: &Problem<N>) -> Vec<Placement> {
        let Some(mut node) = self.nodes.get(self.best.1) else { return Vec::new() };
        // What could not be unpacked is packed first, beginning furthest from the sinks.
        let mut rest: Vec<Bit> = (node.state.boxes - problem.targets).squares().collect();
        rest.sort_by_key(|&square| Reverse(self.to_sinks[square]));
        let mut placements: Vec<_> =
            rest.into_iter().map(|to| Placement { from: None, to }).collect();
        while let Some((parent, mv)) = node.parent {
            let from = node.state.boxes.contains(mv.to()).then_some(mv.to());
            placements.push(Placement { from, to: mv.from() });
            node = &self.nodes[parent as usize];
        }
        placements
    }
}
