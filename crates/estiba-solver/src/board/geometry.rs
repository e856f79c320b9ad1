//! Shifts, floods and single box moves on the floor of a level.

use estiba_rules::boxes::MoveMode;

use super::{Bit, BitDirection, Bitboard, is_wide};

/// The boxes, and a square that the player can walk to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct BitPosition<const N: usize> {
    pub boxes: Bitboard<N>,
    pub player: Bit,
}

impl<const N: usize> BitPosition<N> {
    /// The one state that stands for these boxes with the player anywhere in `reach`.
    #[inline(always)]
    pub fn canonical(boxes: Bitboard<N>, reach: Bitboard<N>) -> Self {
        Self { boxes, player: reach.first().unwrap_or(0) }
    }

    /// Takes a box `from` one square `to` another, and puts the `player` on a square.
    #[inline(always)]
    pub fn move_box(&mut self, (from, to): (Bit, Bit), player: Bit) {
        if is_wide(N) {
            self.boxes.remove(from);
            self.boxes.insert(to);
        } else {
            self.boxes = self.boxes.without(from).with(to);
        }
        self.player = player;
    }

    #[inline(always)]
    pub fn hash(&self) -> u64 {
        self.boxes.hash(self.player.into())
    }
}

#[derive(Clone, Copy)]
pub(crate) struct Board<const N: usize> {
    pub floor: Bitboard<N>,
    pub stride: u32,
}

impl<const N: usize> Board<N> {
    /// What to add to a square for one step.
    #[inline(always)]
    pub fn offset(&self, direction: BitDirection) -> Bit {
        self.offsets()[direction % 4]
    }

    #[inline(always)]
    pub fn offsets(&self) -> [Bit; 4] {
        let stride = self.stride as Bit;
        [Bit::MAX, stride.wrapping_neg(), 1, stride]
    }

    #[inline(always)]
    pub fn next(&self, square: Bit, direction: BitDirection) -> Bit {
        square.wrapping_add(self.offset(direction))
    }

    #[inline(always)]
    pub fn shifted(&self, set: Bitboard<N>, direction: BitDirection) -> Bitboard<N> {
        match direction {
            0 => set.lowered(1),
            1 => set.lowered(self.stride),
            2 => set.raised(1),
            _ => set.raised(self.stride),
        }
    }

    /// The set and the four neighbours of its squares, walls included.
    #[inline(always)]
    pub fn grown(&self, set: Bitboard<N>) -> Bitboard<N> {
        set | set.lowered(1) | set.raised(1) | set.lowered(self.stride) | set.raised(self.stride)
    }

    /// As [`grown`](Self::grown), with the diagonal neighbours too.
    #[inline(always)]
    pub fn grown_diagonally(&self, set: Bitboard<N>) -> Bitboard<N> {
        let row = set | set.lowered(1) | set.raised(1);
        row | row.lowered(self.stride) | row.raised(self.stride)
    }

    /// The squares of a set that are at most `radius` columns and rows from `centre`.
    #[inline(always)]
    pub fn squares_near(
        &self,
        set: &Bitboard<N>,
        centre: Bit,
        radius: u16,
    ) -> impl Iterator<Item = Bit> {
        let (stride, radius) = (self.stride as isize, radius as isize);
        (-radius..=radius).flat_map(move |row| {
            let first = centre as isize + row * stride - radius;
            let mut row = Bitboard::<1>::EMPTY;
            row.words_mut()[0] = set.word_from(first) & !(u64::MAX << (2 * radius + 1).min(stride));
            row.squares().map(move |column| (first + column as isize) as Bit)
        })
    }

    /// The part of `free` that is connected to `seed`, a subset of it.
    #[inline(always)]
    pub fn flood(&self, seed: Bitboard<N>, free: Bitboard<N>) -> Bitboard<N> {
        seed.flooded(free, self.stride)
    }

    #[inline(always)]
    pub fn reach(&self, state: &BitPosition<N>) -> Bitboard<N> {
        self.flood(Bitboard::of(state.player), self.floor - state.boxes)
    }

    /// Calls `arrive` with each `wanted` square that can be walked to over `free`, and the steps to it,
    /// the nearest first. Returns the work.
    #[inline(always)]
    pub fn walk(
        &self,
        start: Bit,
        mut free: Bitboard<N>,
        mut wanted: Bitboard<N>,
        mut arrive: impl FnMut(Bit, u32),
    ) -> u64 {
        // Otherwise all the squares at one distance are taken together.
        if is_wide(N) {
            let mut left = wanted.count();
            let walked = free.walk_from(start, self.offsets(), |square, steps| {
                if wanted.contains(square) {
                    arrive(square, steps);
                    left -= 1;
                }
                left > 0
            });
            return (N + 2 * walked) as u64;
        }
        let (mut ring, mut steps) = (Bitboard::of(start), 0);
        while !ring.is_empty() && !wanted.is_empty() {
            if ring.intersects(wanted) {
                (ring & wanted).squares().for_each(|square| arrive(square, steps));
            }
            (free, wanted, steps) = (free - ring, wanted - ring, steps + 1);
            ring = self.grown(ring) & free;
        }
        u64::from(steps) * (2 + N as u64)
    }

    /// The connected parts of a set less the holes in them, by Euler's formula and without a flood.
    #[inline(always)]
    pub fn groups_less_holes(&self, set: Bitboard<N>) -> i32 {
        let (across, down) = (set & set.lowered(1), set & set.lowered(self.stride));
        let blocks = across & across.lowered(self.stride);
        (set.count() + blocks.count()) as i32 - (across.count() + down.count()) as i32
    }

    /// The connected parts of a set.
    pub fn components(&self, mut set: Bitboard<N>) -> impl Iterator<Item = Bitboard<N>> {
        std::iter::from_fn(move || {
            let part = self.flood(Bitboard::of(set.first()?), set);
            set -= part;
            Some(part)
        })
    }

    /// The squares from which a player in `reach` can move a box one step onto an `open` square.
    #[inline(always)]
    pub fn movable_along(
        &self,
        mode: MoveMode,
        direction: BitDirection,
        reach: Bitboard<N>,
        open: Bitboard<N>,
    ) -> Bitboard<N> {
        match mode {
            MoveMode::Push => self.shifted(reach, direction) & self.shifted(open, direction ^ 2),
            MoveMode::Pull => {
                self.shifted(self.shifted(reach, direction ^ 2) & reach & open, direction ^ 2)
            }
        }
    }

    /// The directions in which [`movable_along`](Self::movable_along) has one square, as a bit for each.
    #[inline(always)]
    pub fn directions_from(
        &self,
        mode: MoveMode,
        from: Bit,
        is_reached: impl Fn(Bit) -> bool,
        is_open: impl Fn(Bit) -> bool,
    ) -> u8 {
        let can_step = |direction: BitDirection| {
            let to = self.next(from, direction);
            is_open(to)
                && match mode {
                    MoveMode::Push => is_reached(self.next(from, direction ^ 2)),
                    MoveMode::Pull => is_reached(to) && is_reached(self.next(to, direction)),
                }
        };
        (0..4).map(|direction| u8::from(can_step(direction)) << direction).sum()
    }

    /// The squares where a player in `reach` stands to push one of `boxes` onto an `open` square.
    #[inline(always)]
    pub fn stands(&self, boxes: Bitboard<N>, reach: Bitboard<N>, open: Bitboard<N>) -> Bitboard<N> {
        let behind = |back| self.shifted(self.shifted(open, back) & boxes, back);
        (behind(0) | behind(1) | behind(2) | behind(3)) & reach
    }

    /// As [`movable_along`](Self::movable_along), in any direction.
    #[inline(always)]
    pub fn movable(&self, mode: MoveMode, reach: Bitboard<N>, open: Bitboard<N>) -> Bitboard<N> {
        self.movable_along(mode, 0, reach, open)
            | self.movable_along(mode, 1, reach, open)
            | self.movable_along(mode, 2, reach, open)
            | self.movable_along(mode, 3, reach, open)
    }

    /// The state after the box on `from` has moved one step, and the box's new square.
    #[inline(always)]
    pub fn stepped(
        &self,
        mode: MoveMode,
        boxes: Bitboard<N>,
        from: Bit,
        direction: BitDirection,
    ) -> (BitPosition<N>, Bit) {
        let mut state = BitPosition { boxes, player: from };
        let to = self.step(mode, &mut state, from, direction);
        (state, to)
    }

    /// The same in place.
    #[inline(always)]
    pub fn step(
        &self,
        mode: MoveMode,
        state: &mut BitPosition<N>,
        from: Bit,
        direction: BitDirection,
    ) -> Bit {
        let to = self.next(from, direction);
        let player = if mode == MoveMode::Push { from } else { self.next(to, direction) };
        state.move_box((from, to), player);
        to
    }
}
