//! Generates macro moves. One takes a box anywhere that it can go while the others stand still.

use estiba_rules::boxes::MoveMode;

use super::islands::{Islands, SideSet};
use super::{Bit, BitDirection, Bitboard, Board, SquareMap};

/// Where a macro move ends.
#[derive(Clone, Copy)]
pub(crate) struct MacroMove {
    pub to: Bit,
    /// The side of the box that the player is on.
    pub side: u8,
    sides: SideSet,
    /// The regions that the box adds there, and the links between rooms that it cuts.
    pub splits: u8,
    pub cut_links: u8,
    pub steps: u16,
    /// The index of the macro move that is one step shorter.
    previous: u32,
}

pub(crate) struct MoveGen<const N: usize> {
    board: Board<N>,
    islands: Islands<N>,
    seen: SquareMap<SideSet, N>,
    moves: Vec<MacroMove>,
    pub work: u64,
}

impl<const N: usize> MoveGen<N> {
    pub fn new(board: Board<N>) -> Self {
        let islands = Islands::new(&board);
        Self { board, islands, seen: SquareMap::new(0), moves: Vec::new(), work: 0 }
    }

    /// Sets out the boxes. Returns the number of free regions, and of cut links between rooms.
    #[inline(always)]
    pub fn load(&mut self, boxes: &Bitboard<N>) -> (u32, u32) {
        self.work += 20 + 10 * u64::from(self.islands.load(boxes));
        self.islands.connectivity()
    }

    /// The moves of a loaded box over `live` squares, shortest first. The first is the box at rest.
    /// It stops once it has about `most`.
    pub fn macro_moves(
        &mut self,
        mode: MoveMode,
        from: Bit,
        reach: &Bitboard<N>,
        live: &Bitboard<N>,
        most: usize,
    ) -> &[MacroMove] {
        self.clear();
        self.islands.lift(from);
        if let Some(side) = (0..4).find(|&side| reach.contains(self.board.next(from, side))) {
            self.visit(from, side, 0, 0);
        }
        self.search(mode, live, most);
        self.islands.put_back(from);
        self.work += 30;
        &self.moves
    }

    /// Where one more box can go among the loaded ones, from any side of any of `origins`.
    pub fn moves_from(&mut self, mode: MoveMode, origins: Bitboard<N>) -> &[MacroMove] {
        self.clear();
        for origin in origins.squares() {
            for side in 0..4 {
                if (self.islands.free_sides(origin) & !self.seen[origin]) >> side & 1 != 0 {
                    self.visit(origin, side, 0, 0);
                }
            }
        }
        let floor = self.board.floor;
        self.search(mode, &floor, usize::MAX);
        &self.moves
    }

    /// The sides of one more box on `square`, in groups that the player can walk between.
    pub fn side_groups(&self, square: Bit) -> impl Iterator<Item = SideSet> {
        let mut left = self.islands.free_sides(square);
        std::iter::from_fn(move || {
            let sides =
                (left != 0).then(|| self.islands.effect(square, left & left.wrapping_neg()))?.sides;
            left &= !sides;
            Some(sides)
        })
    }

    /// The squares of [`moves_from`](Self::moves_from), with the origins.
    pub fn reachable_squares(&mut self, mode: MoveMode, origins: Bitboard<N>) -> Bitboard<N> {
        origins | self.moves_from(mode, origins).iter().map(|mv| mv.to).collect()
    }

    /// The steps of a lone box from the nearest of `origins`, or 255 if that is far or impossible.
    pub fn steps_from(&mut self, mode: MoveMode, origins: Bitboard<N>) -> SquareMap<u8, N> {
        let mut steps = SquareMap::new(u8::MAX);
        self.load(&Bitboard::EMPTY);
        for mv in self.moves_from(mode, origins).iter().rev() {
            steps[mv.to] = mv.steps.min(255) as u8;
        }
        origins.squares().for_each(|origin| steps[origin] = 0);
        steps
    }

    /// The single pushes of one of the moves that were generated last, in reverse order.
    pub fn pushes(&self, index: usize) -> impl Iterator<Item = (Bit, BitDirection)> {
        let earlier = |mv: &MacroMove| Some(self.moves[mv.previous as usize]);
        std::iter::successors(Some(self.moves[index]), earlier)
            .take_while(|mv| mv.steps > 0)
            .map(|mv| (self.board.next(mv.to, mv.side.into()), BitDirection::from(mv.side ^ 2)))
    }

    #[inline(always)]
    fn clear(&mut self) {
        for mv in self.moves.drain(..) {
            self.seen[mv.to] = 0;
        }
    }

    #[inline(always)]
    fn visit(&mut self, to: Bit, side: BitDirection, steps: u16, previous: usize) {
        let effect = self.islands.effect(to, 1 << side);
        self.seen[to] |= effect.sides;
        let (sides, splits, cut_links) = (effect.sides, effect.splits, effect.cut_links);
        let (side, previous) = (side as u8, previous as u32);
        self.moves.push(MacroMove { to, side, sides, splits, cut_links, steps, previous });
    }

    fn search(&mut self, mode: MoveMode, live: &Bitboard<N>, most: usize) {
        let (mut done, offsets) = (0, self.board.offsets());
        let turn = if mode == MoveMode::Push { 2 } else { 0 };
        while let Some(&MacroMove { to: from, mut sides, steps, .. }) = self.moves.get(done)
            && done < most
        {
            if mode == MoveMode::Push {
                let free = self.islands.free_sides(from);
                sides &= free >> 2 | free << 2;
            }
            while sides != 0 {
                let side = sides.trailing_zeros() as BitDirection % 4;
                sides &= sides - 1;
                let to = from.wrapping_add(offsets[side ^ turn]);
                if ((self.islands.free_sides(to) & !self.seen[to]) >> side & 1 != 0)
                    & live.contains(to)
                {
                    self.visit(to, side, steps.saturating_add(1), done);
                }
            }
            done += 1;
        }
        self.work += 7 * done as u64;
    }
}
