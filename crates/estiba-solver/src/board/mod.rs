//! A level as bitboards of `N` words, and the moves on it.

mod bits;
mod course;
mod hauls;
mod layout;
mod obstacles;

pub(crate) use bits::{Bits, Spot};
pub(crate) use course::Course;
use estiba_rules::boxes::Handling;
pub(crate) use hauls::{Haul, Hauler};
pub(crate) use layout::{Layout, SpotMap, Way};

/// The boxes, and a square that the player can walk to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct State<const N: usize> {
    pub boxes: Bits<N>,
    pub player: Spot,
}

impl<const N: usize> State<N> {
    /// The one state that stands for these boxes with the player anywhere in `reach`.
    #[inline(always)]
    pub fn canonical(boxes: Bits<N>, reach: Bits<N>) -> Self {
        Self { boxes, player: reach.first().unwrap_or(0) }
    }

    #[inline(always)]
    pub fn hash(&self) -> u64 {
        self.boxes.hash(self.player.into())
    }
}

#[derive(Clone, Copy)]
pub(crate) struct Board<const N: usize> {
    pub floor: Bits<N>,
    pub stride: u32,
}

impl<const N: usize> Board<N> {
    /// What to add to a spot for one step.
    #[inline(always)]
    pub fn offset(&self, way: Way) -> Spot {
        let stride = self.stride as Spot;
        [Spot::MAX, stride.wrapping_neg(), 1, stride][way % 4]
    }

    #[inline(always)]
    pub fn next(&self, spot: Spot, way: Way) -> Spot {
        spot.wrapping_add(self.offset(way))
    }

    #[inline(always)]
    pub fn shifted(&self, set: Bits<N>, way: Way) -> Bits<N> {
        match way {
            0 => set.lowered(1),
            1 => set.lowered(self.stride),
            2 => set.raised(1),
            _ => set.raised(self.stride),
        }
    }

    /// The set and the four neighbours of its squares, walls included.
    #[inline(always)]
    pub fn grown(&self, set: Bits<N>) -> Bits<N> {
        set | set.lowered(1) | set.raised(1) | set.lowered(self.stride) | set.raised(self.stride)
    }

    /// As [`grown`](Self::grown), with the diagonal neighbours too.
    #[inline(always)]
    pub fn haloed(&self, set: Bits<N>) -> Bits<N> {
        let row = set | set.lowered(1) | set.raised(1);
        row | row.lowered(self.stride) | row.raised(self.stride)
    }

    /// The part of `free` that is connected to `seed`, a subset of it.
    #[inline(always)]
    pub fn flood(&self, seed: Bits<N>, free: Bits<N>) -> Bits<N> {
        seed.flooded(free, self.stride)
    }

    #[inline(always)]
    pub fn reach(&self, state: &State<N>) -> Bits<N> {
        self.flood(Bits::of(state.player), self.floor - state.boxes)
    }

    /// The connected parts of a set.
    pub fn parts(&self, mut set: Bits<N>) -> impl Iterator<Item = Bits<N>> {
        std::iter::from_fn(move || {
            let part = self.flood(Bits::of(set.first()?), set);
            set -= part;
            Some(part)
        })
    }

    /// The squares from which a player in `reach` can move a box one step onto `open`.
    #[inline(always)]
    pub fn movable_along(
        &self,
        handling: Handling,
        way: Way,
        reach: Bits<N>,
        open: Bits<N>,
    ) -> Bits<N> {
        match handling {
            Handling::Push => self.shifted(reach, way) & self.shifted(open, way ^ 2),
            Handling::Pull => self.shifted(self.shifted(reach, way ^ 2) & reach & open, way ^ 2),
        }
    }

    /// As [`movable_along`](Self::movable_along), in any direction.
    #[inline(always)]
    pub fn movable(&self, handling: Handling, reach: Bits<N>, open: Bits<N>) -> Bits<N> {
        self.movable_along(handling, 0, reach, open)
            | self.movable_along(handling, 1, reach, open)
            | self.movable_along(handling, 2, reach, open)
            | self.movable_along(handling, 3, reach, open)
    }

    /// The state after the box on `from` has moved one step, and the box's new square.
    #[inline(always)]
    pub fn stepped(
        &self,
        handling: Handling,
        boxes: Bits<N>,
        from: Spot,
        way: Way,
    ) -> (State<N>, Spot) {
        let to = self.next(from, way);
        let player = if handling == Handling::Push { from } else { self.next(to, way) };
        (State { boxes: boxes.without(from).with(to), player }, to)
    }
}
