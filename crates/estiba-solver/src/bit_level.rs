//! Converts a level to bitboards, and a path of positions back to a replayed solution.

use estiba_rules::boxes::{Floor, Level, MoveMode, Position, Solution, Step};
use estiba_rules::{Cell, Direction};

use crate::board::{BitLayout, BitPosition, Bitboard, Board, MoveGen, Problem, distance_columns};
use crate::context::Context;
use crate::reduced_level::ReducedLevel;

pub(crate) const MOST_WORDS: usize = 1000;

/// What the maps of squares in a context take.
const MAP_BYTES_A_WORD: usize = 4096;

/// How far along a path a single macro move is looked for.
const LOOK_AHEAD: usize = 64;

/// What is to be done with a level on bitboards of whatever width.
pub(crate) trait OnBitLevel {
    type Output;

    fn on<const N: usize>(self, level: BitLevel<N>) -> Self::Output;
}

/// Puts a level on the narrowest bitboard that holds it. `None` if none does.
pub(crate) fn on_narrowest<Job: OnBitLevel>(
    job: Job,
    (level, from): (&Level, &Position),
    reduced: &ReducedLevel,
    layout: BitLayout,
) -> Option<Job::Output> {
    // Each width is a copy of the searches, which a browser has to download.
    Some(match layout.words() {
        #[cfg(not(target_family = "wasm"))]
        words if words <= 2 => job.on(BitLevel::<2>::new(level, from, reduced, layout)),
        words if words <= 4 => job.on(BitLevel::<4>::new(level, from, reduced, layout)),
        #[cfg(not(target_family = "wasm"))]
        words if words <= 8 => job.on(BitLevel::<8>::new(level, from, reduced, layout)),
        words if words <= 16 => job.on(BitLevel::<16>::new(level, from, reduced, layout)),
        words if words <= 64 => job.on(BitLevel::<64>::new(level, from, reduced, layout)),
        words if words <= 256 => job.on(BitLevel::<256>::new(level, from, reduced, layout)),
        words if words <= MOST_WORDS => {
            job.on(BitLevel::<MOST_WORDS>::new(level, from, reduced, layout))
        }
        _ => return None,
    })
}

pub(crate) struct BitLevel<const N: usize> {
    pub level: Level,
    pub from: Position,
    pub layout: BitLayout,
    pub board: Board<N>,
    pub floor: Floor,
    pub start: BitPosition<N>,
    pub goals: Bitboard<N>,
    ends: Bitboard<N>,
    /// The number of squares that a box can use.
    pub live_count: usize,
}

impl<const N: usize> BitLevel<N> {
    pub fn new(level: &Level, from: &Position, reduced: &ReducedLevel, layout: BitLayout) -> Self {
        let floor = &reduced.floor;
        let board = Board {
            floor: floor.cells().map(|cell| layout.bit(cell)).collect(),
            stride: layout.stride as u32,
        };
        let boxes = reduced.boxes.iter().map(|&cell| layout.bit(cell)).collect();
        let start = BitPosition { boxes, player: layout.bit(reduced.player) };
        let goals = floor.goals().map(|cell| layout.bit(cell)).collect();
        let ends = reduced.ends.as_ref().map_or(board.floor, |ends| {
            ends.iter()
                .filter(|&&cell| floor.contains(cell))
                .map(|&cell| layout.bit(cell))
                .collect()
        });
        Self {
            level: level.clone(),
            from: from.clone(),
            layout,
            board,
            floor: floor.clone(),
            start,
            goals,
            ends: ends - goals,
            live_count: reduced.live_count,
        }
    }

    /// One level to search, and another on which the solution is replayed.
    #[cfg(test)]
    pub fn replayed_elsewhere(searched: &str, replayed: &str) -> Self {
        let [searched, replayed] = [searched, replayed].map(|it| Level::from_symbols(it).unwrap());
        let reduced = ReducedLevel::new(searched.floor(), searched.start()).unwrap();
        Self::new(&replayed, searched.start(), &reduced, BitLayout::new(&reduced.floor).unwrap())
    }

    pub fn box_count(&self) -> usize {
        self.goals.count() as usize
    }

    pub fn misplaced(&self) -> usize {
        (self.start.boxes - self.goals).count() as usize
    }

    /// The tables for searching in one direction. Its deadlock detector may take `bytes`.
    pub fn context(&self, mode: MoveMode, bytes: usize) -> Context<N> {
        let mut move_gen = MoveGen::new(self.board);
        Context::new(self.problem(mode, &mut move_gen), move_gen, bytes)
    }

    /// Whether so many [contexts](Self::context) leave half of the `memory` to the searches.
    pub fn has_room_for(&self, contexts: usize, memory: usize) -> bool {
        let squares = self.layout.bit_count;
        let distances = 3 * squares * distance_columns(squares, self.box_count());
        contexts.saturating_mul(distances + MAP_BYTES_A_WORD * N) <= memory / 2
    }

    pub fn problem(&self, mode: MoveMode, move_gen: &mut MoveGen<N>) -> Problem<N> {
        let start = (self.start.boxes, self.board.reach(&self.start));
        let end = (self.goals, self.ends);
        let (first, last) = if mode == MoveMode::Push { (start, end) } else { (end, start) };
        Problem::new(self.board, move_gen, mode, first, last)
    }

    /// Replays a path from the start to the goals, whose positions are one macro move apart.
    pub fn solution(&self, path: &[BitPosition<N>]) -> Option<Solution> {
        self.level.replay_pushes(&self.from, &self.pushes(path)?)
    }

    /// Replays a path whose positions are one push apart, with just those pushes.
    pub fn solution_by_pushes(&self, path: &[BitPosition<N>]) -> Option<Solution> {
        let push = |[before, after]: &[BitPosition<N>; 2]| {
            let from = (before.boxes - after.boxes).first()?;
            let to = (after.boxes - before.boxes).first()?;
            let direction = (0..4).find(|&direction| self.board.next(from, direction) == to)?;
            Some((self.layout.cell(from), self.layout.direction(direction)))
        };
        let pushes: Option<Vec<_>> =
            path.windows(2).map(|pair| push(pair.first_chunk()?)).collect();
        self.level.replay_pushes(&self.from, &pushes?)
    }

    /// The steps along a path from the start.
    pub fn steps(&self, path: &[BitPosition<N>]) -> Option<Vec<Step>> {
        MoveMode::Push.steps_for(self.level.floor(), &self.from, &self.pushes(path)?)
    }

    pub fn pushes(&self, path: &[BitPosition<N>]) -> Option<Vec<(Cell, Direction)>> {
        let (move_gen, mut pushes, mut index) = (&mut MoveGen::new(self.board), Vec::new(), 0);
        while index + 1 < path.len() {
            // Where one macro move does the work of several, it is taken instead.
            let mut ahead = (index + 1..path.len().min(index + LOOK_AHEAD)).rev();
            let (next, mv) = ahead.find_map(|next| {
                Some((next, self.macro_move(move_gen, &path[index], &path[next])?))
            })?;
            let first = pushes.len();
            pushes.extend(move_gen.pushes(mv).map(|(square, direction)| {
                (self.layout.cell(square), self.layout.direction(direction))
            }));
            pushes[first..].reverse();
            index = next;
        }
        Some(pushes)
    }

    /// The index of the macro move between two states, if there is one.
    fn macro_move(
        &self,
        move_gen: &mut MoveGen<N>,
        before: &BitPosition<N>,
        after: &BitPosition<N>,
    ) -> Option<usize> {
        let moved = before.boxes - after.boxes;
        if moved.count() > 1 {
            return None;
        }
        let (reach, wanted) = (self.board.reach(before), self.board.reach(after));
        // A macro move can also bring a box back, with the player on another side.
        let candidates = if moved.is_empty() { before.boxes } else { moved };
        move_gen.load(&before.boxes);
        candidates.squares().find_map(|from| {
            let moves =
                move_gen.macro_moves(MoveMode::Push, from, &reach, &self.board.floor, usize::MAX);
            moves.iter().position(|mv| {
                mv.steps > 0
                    && before.boxes.without(from).with(mv.to) == after.boxes
                    && wanted.contains(self.board.next(mv.to, mv.side.into()))
            })
        })
    }
}
