//! One vicinity search, from the first box line of a solution to its last.
//!
//! At each line a beam holds positions that differ from the solution's by a few boxes. Each may
//! make any push, push the line too, or skip it. One that rejoins the solution for less is a
//! shortcut.

use std::mem;
use std::sync::Arc;

use estiba_rules::Random;
use estiba_rules::boxes::{Floor, Level, Metric, Position};

use super::beam::{Beam, BitLine, Node};
use super::box_lines::BoxLine;
use super::level_tables::LevelTables;
use super::vicinity::{CostModel, StartVicinity, Vicinity, VicinitySettings};
use crate::bit_level::{BitLevel, OnBitLevel, on_narrowest};
use crate::board::{Bit, BitDirection, BitLayout, BitPosition, Bitboard, SquareMap};
use crate::hashing::BoxHash;
use crate::reduced_level::ReducedLevel;

/// The priority of one wasted push.
const UNIT: i32 = 16;

/// The start of the history.
const START: u32 = u32::MAX;

/// They keep to `floor`, a part of the level's. `None` if that is too large.
pub(super) fn vicinity_searches(
    level: &Level,
    floor: &Floor,
    from: &Position,
) -> Option<StartVicinity> {
    struct Prepare;

    impl OnBitLevel for Prepare {
        type Output = StartVicinity;

        fn on<const N: usize>(self, level: BitLevel<N>) -> StartVicinity {
            let tables = Arc::new(LevelTables::new(level));
            Box::new(move |lines, settings| Box::new(VicinitySearch::new(&tables, lines, settings)))
        }
    }

    let reduced = ReducedLevel::new(floor, from)?;
    on_narrowest(Prepare, (level, from), &reduced, BitLayout::new(&reduced.floor)?)
}

struct VicinitySearch<const N: usize> {
    /// Apart from the rest, which borrows them while it changes.
    tables: Arc<LevelTables<N>>,
    state: SearchState<N>,
}

struct SearchState<const N: usize> {
    settings: VicinitySettings,
    lines: Vec<(BitLine, u32)>,
    /// How many lines are behind, and their pushes.
    passed: usize,
    pushes: u32,
    /// The solution's boxes here.
    boxes: Bitboard<N>,
    /// The steps to where the next line begins, if no box were in the way.
    approach: SquareMap<u16, N>,
    /// What a deviation on each square adds to the priority.
    bias: SquareMap<u8, N>,
    beam: Beam<N>,
    carried: Vec<Node>,
    history: Vec<(u32, BitLine)>,
    /// The best shortcut so far: what it saves, its history, and how many lines it replaces.
    shortcut: (u64, u32, usize),
    has_new_shortcut: bool,
}

impl<const N: usize> VicinitySearch<N> {
    fn new(
        tables: &Arc<LevelTables<N>>,
        lines: &[(BoxLine, u32)],
        settings: VicinitySettings,
    ) -> Self {
        let BitLevel { layout, board, start, .. } = &tables.level;
        let on_bits = |&(BoxLine { from, direction, length }, moves): &(BoxLine, u32)| {
            let direction = layout.bit_direction(direction) as u8;
            (BitLine { from: layout.bit(from), direction, length }, moves)
        };
        let (mut bias, mut random) = (SquareMap::new(0), Random::new(settings.seed));
        board.floor.squares().for_each(|square| bias[square] = random.below(settings.noise) as u8);
        let root = Node {
            deviation: Default::default(),
            player: start.player,
            hash: BoxHash::of([]),
            pushes: 0,
            moves: 0,
            potential: 0,
            history: START,
            line: None,
        };
        let mut state = SearchState {
            settings,
            lines: lines.iter().map(on_bits).collect(),
            passed: 0,
            pushes: 0,
            boxes: start.boxes,
            approach: SquareMap::new(0),
            bias,
            beam: Beam::default(),
            carried: vec![root],
            history: Vec::new(),
            shortcut: (0, START, 0),
            has_new_shortcut: false,
        };
        state.start_beam(tables);
        Self { tables: Arc::clone(tables), state }
    }
}

impl<const N: usize> Vicinity for VicinitySearch<N> {
    fn step(&mut self) -> Option<u64> {
        let Self { tables, state } = self;
        if let Some((node, cost)) = state.beam.take() {
            return Some(state.expand(tables, node, cost));
        }
        let &(line, _) = state.lines.get(state.passed)?;
        state.boxes = state.boxes.without(line.from).with(end_of(tables, line));
        state.passed += 1;
        state.pushes += u32::from(line.length);
        Some(4 * state.carried.len() as u64 + state.start_beam(tables))
    }

    fn take_shortcut(&mut self) -> Option<Vec<BoxLine>> {
        let (state, layout) = (&mut self.state, self.tables.level.layout);
        let (_, mut history, replaced) =
            Some(state.shortcut).filter(|_| mem::take(&mut state.has_new_shortcut))?;
        let mut lines = Vec::new();
        while let Some(&(earlier, line)) = state.history.get(history as usize) {
            lines.push(line);
            history = earlier;
        }
        let rest = state.lines[replaced..].iter().map(|&(line, _)| line);
        let on_cells = |BitLine { from, direction, length }| BoxLine {
            from: layout.cell(from),
            direction: layout.direction(direction.into()),
            length,
        };
        Some(lines.into_iter().rev().chain(rest).map(on_cells).collect())
    }

    fn was_exhaustive(&self) -> bool {
        !self.state.beam.has_dropped && self.state.settings.counts_moves()
    }
}

impl<const N: usize> SearchState<N> {
    /// Returns the work.
    fn start_beam(&mut self, tables: &LevelTables<N>) -> u64 {
        let (board, mut work) = (&tables.level.board, 50);
        match self.lines.get(self.passed) {
            Some((next, _)) if self.settings.counts_moves() => {
                work += board.walk(next.from, board.floor, board.floor, |square, steps| {
                    self.approach[square] = steps as u16;
                });
            }
            Some(_) => {}
            None => self.approach = SquareMap::new(0),
        }
        self.beam.reset(&self.settings.quotas);
        let mut carried = mem::take(&mut self.carried);
        if self.settings.prefers_new {
            carried.reverse();
        }
        carried.drain(..).for_each(|node| self.offer(node));
        self.carried = carried;
        work
    }

    #[inline]
    fn offer(&mut self, node: Node) {
        let waste = node.pushes as i32 + node.potential;
        let walk = || node.moves as i32 + node.potential + i32::from(self.approach[node.player]);
        let estimate = match self.settings.model {
            CostModel::PushesAlone => UNIT * waste,
            CostModel::Both(Metric::Moves) => UNIT / 2 * (walk() + node.potential),
            CostModel::Both(_) => UNIT * waste + UNIT / 8 * walk(),
        };
        let bias = |&square: &Bit| i32::from(self.bias[square]);
        let priority = estimate + node.deviation.squares().iter().map(bias).sum::<i32>();
        if self.beam.has_room(node.deviation.displaced(), priority) {
            self.beam.add(node, self.settings.model.cost(node.pushes, node.moves), priority);
        }
    }

    fn expand(&mut self, tables: &LevelTables<N>, mut node: Node, cost: u64) -> u64 {
        if let Some(line) = node.line.take() {
            self.history.push((node.history, line));
            node.history = self.history.len() as u32 - 1;
        }
        let (board, mut boxes) = (&tables.level.board, self.boxes);
        node.deviation.squares().iter().for_each(|&square| boxes.toggle(square));
        let (reach, open) =
            (board.reach(&BitPosition { boxes, player: node.player }), tables.live - boxes);
        let (stands, line) = (board.stands(boxes, reach, open), self.lines.get(self.passed));
        let line_stand = line.map(|(it, _)| board.next(it.from, usize::from(it.direction ^ 2)));
        let (mut line_walk, mut work) = (None, 200 + 12 * N as u64);
        let counts_moves = self.settings.counts_moves();
        if !counts_moves {
            self.beam.cover(&node, cost, reach);
        }
        let mut push_from = |stand: Bit, walk: u32| {
            line_walk = if Some(stand) == line_stand { Some(walk) } else { line_walk };
            for direction in 0..4 {
                let from = board.next(stand, direction);
                let to = board.next(from, direction);
                if boxes.contains(from) & open.contains(to)
                    && !freezes(tables, &boxes, to, direction)
                {
                    let line = BitLine { from, direction: direction as u8, length: 1 };
                    let deviation = node.deviation.moved(from, to);
                    self.offer(Node { deviation, ..after(tables, &node, walk, line) });
                }
            }
        };
        if counts_moves {
            work += 2 * board.walk(node.player, reach, stands, push_from);
        } else {
            stands.squares().for_each(|stand| push_from(stand, 0));
        }
        let can_follow = |&(line, _): &(BitLine, u32)| {
            let is_open = |length| open.contains(end_of(tables, BitLine { length, ..line }));
            boxes.contains(line.from) && (1..=line.length).all(is_open)
        };
        let can_follow = self.lines.get(self.passed).is_some_and(can_follow);
        self.carry(tables, &node, line_walk.filter(|_| can_follow));
        work + 16 * u64::from(stands.count())
    }

    /// Hands the node on to the next line twice: once without this line, and once with it pushed if
    /// there is a `walk` to that.
    fn carry(&mut self, tables: &LevelTables<N>, node: &Node, walk: Option<u32>) {
        let is_on_solution = node.deviation.displaced() == 0;
        let Some(&(line, moves)) = self.lines.get(self.passed) else {
            if is_on_solution && node.pushes > 0 {
                let moves = self.lines.last().map_or(0, |&(_, moves)| moves);
                self.rejoin(node, self.settings.model.cost(self.pushes, moves), self.passed);
            }
            return;
        };
        if let Some(followed) = walk.map(|walk| after(tables, node, walk, line)) {
            if is_on_solution {
                let known_cost =
                    self.settings.model.cost(self.pushes + u32::from(line.length), moves);
                self.rejoin(&followed, known_cost, self.passed + 1);
            }
            self.carried.push(followed);
        }
        let deviation = node.deviation.moved(line.from, end_of(tables, line));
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
}

#[inline(always)]
fn end_of<const N: usize>(tables: &LevelTables<N>, line: BitLine) -> Bit {
    let offset = tables.level.board.offset(line.direction.into());
    line.from.wrapping_add(offset.wrapping_mul(line.length.into()))
}

/// The node after a walk and a line, with its deviation as it was.
#[inline(always)]
fn after<const N: usize>(tables: &LevelTables<N>, node: &Node, walk: u32, line: BitLine) -> Node {
    let to = end_of(tables, line);
    Node {
        player: tables.level.board.next(to, usize::from(line.direction ^ 2)),
        hash: node.hash.moved(line.from.into(), to.into()),
        pushes: node.pushes + u32::from(line.length),
        moves: node.moves + walk + u32::from(line.length),
        potential: node.potential + tables.potentials[to] - tables.potentials[line.from],
        line: Some(line),
        ..*node
    }
}

/// Whether a box pushed `to` a square completes a block of four with a box off goal in it.
#[inline(always)]
fn freezes<const N: usize>(
    tables: &LevelTables<N>,
    boxes: &Bitboard<N>,
    to: Bit,
    direction: BitDirection,
) -> bool {
    let BitLevel { board, goals, .. } = &tables.level;
    let is_blocked = |square: Bit| boxes.contains(square) || !board.floor.contains(square);
    let is_loose = |square: Bit| board.floor.contains(square) && !goals.contains(square);
    let ahead = board.next(to, direction);
    is_blocked(ahead)
        && [direction ^ 1, direction ^ 3].into_iter().any(|side| {
            let (beside, corner) = (board.next(to, side), board.next(ahead, side));
            is_blocked(beside)
                && is_blocked(corner)
                && [to, ahead, beside, corner].into_iter().any(is_loose)
        })
}
