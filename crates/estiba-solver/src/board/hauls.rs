//! Macro moves: a *haul* takes one box anywhere it can go while the others stand still.

use estiba_rules::boxes::Handling;

use super::obstacles::{Obstacles, SideSet};
use super::{Bits, Board, Spot, SpotMap, Way};

/// Where a haul ends.
#[derive(Clone, Copy)]
pub(crate) struct Haul {
    pub to: Spot,
    /// The side of the box that the player is on.
    pub side: u8,
    sides: SideSet,
    /// The regions and the plugged passages that the box adds there.
    pub splits: u8,
    pub plugs: u8,
    pub steps: u16,
    /// The index of the haul that is one step shorter.
    previous: u16,
}

#[derive(Clone)]
pub(crate) struct Hauler<const N: usize> {
    board: Board<N>,
    obstacles: Obstacles<N>,
    seen: SpotMap<SideSet>,
    hauls: Vec<Haul>,
    pub work: u64,
}

impl<const N: usize> Hauler<N> {
    pub fn new(board: Board<N>) -> Self {
        let obstacles = Obstacles::new(&board);
        Self { board, obstacles, seen: SpotMap::new(0), hauls: Vec::new(), work: 0 }
    }

    /// Sets out the boxes. Returns the number of free regions, and of plugged passages.
    #[inline(always)]
    pub fn load(&mut self, boxes: Bits<N>) -> (u32, u32) {
        self.obstacles.load(boxes);
        self.work += 20 + 10 * u64::from(boxes.count());
        self.obstacles.census(&self.board)
    }

    /// The hauls of a loaded box over `live` squares, shortest first. The first is the box at rest.
    pub fn hauls(
        &mut self,
        handling: Handling,
        from: Spot,
        reach: Bits<N>,
        live: &Bits<N>,
    ) -> &[Haul] {
        self.clear();
        self.obstacles.lift(from);
        if let Some(side) = (0..4).find(|&side| reach.has(self.board.next(from, side))) {
            self.visit(from, side, 0, 0);
        }
        self.spread(handling, live);
        self.obstacles.put_back(from);
        self.work += 30;
        &self.hauls
    }

    /// Where one more box can go among the loaded ones, from any side of any of `origins`.
    pub fn journeys(&mut self, handling: Handling, origins: Bits<N>) -> &[Haul] {
        self.clear();
        for origin in origins.spots() {
            for side in 0..4 {
                if (self.obstacles.free_sides(origin) & !self.seen[origin]) >> side & 1 != 0 {
                    self.visit(origin, side, 0, 0);
                }
            }
        }
        let floor = self.board.floor;
        self.spread(handling, &floor);
        &self.hauls
    }

    /// The squares of [`journeys`](Self::journeys), with the origins.
    pub fn range(&mut self, handling: Handling, origins: Bits<N>) -> Bits<N> {
        origins | self.journeys(handling, origins).iter().map(|haul| haul.to).collect()
    }

    /// The steps of a lone box from the nearest of `origins`, or 255 if that is far or impossible.
    pub fn steps_from(&mut self, handling: Handling, origins: Bits<N>) -> SpotMap<u8> {
        let mut steps = SpotMap::new(u8::MAX);
        self.load(Bits::EMPTY);
        for haul in self.journeys(handling, origins).iter().rev() {
            steps[haul.to] = haul.steps.min(255) as u8;
        }
        origins.spots().for_each(|origin| steps[origin] = 0);
        steps
    }

    /// The single pushes of one of the latest hauls, last first.
    pub fn pushes(&self, index: usize) -> impl Iterator<Item = (Spot, Way)> {
        let earlier = |haul: &Haul| Some(self.hauls[usize::from(haul.previous)]);
        std::iter::successors(Some(self.hauls[index]), earlier)
            .take_while(|haul| haul.steps > 0)
            .map(|haul| (self.board.next(haul.to, haul.side.into()), Way::from(haul.side ^ 2)))
    }

    #[inline(always)]
    fn clear(&mut self) {
        for haul in self.hauls.drain(..) {
            self.seen[haul.to] = 0;
        }
    }

    #[inline(always)]
    fn visit(&mut self, to: Spot, side: Way, steps: u16, previous: usize) {
        let cut = self.obstacles.cut(to, 1 << side);
        self.seen[to] |= cut.sides;
        let (sides, splits, plugs) = (cut.sides, cut.splits, cut.plugs);
        let (side, previous) = (side as u8, previous as u16);
        self.hauls.push(Haul { to, side, sides, splits, plugs, steps, previous });
    }

    fn spread(&mut self, handling: Handling, live: &Bits<N>) {
        let (mut done, offsets) = (0, [0, 1, 2, 3].map(|way| self.board.offset(way)));
        let turn = if handling == Handling::Push { 2 } else { 0 };
        while let Some(&Haul { to: from, mut sides, steps, .. }) = self.hauls.get(done) {
            if handling == Handling::Push {
                let free = self.obstacles.free_sides(from);
                sides &= free >> 2 | free << 2;
            }
            while sides != 0 {
                let side = sides.trailing_zeros() as Way % 4;
                sides &= sides - 1;
                let to = from.wrapping_add(offsets[side ^ turn]);
                if ((self.obstacles.free_sides(to) & !self.seen[to]) >> side & 1 != 0)
                    & live.has(to)
                {
                    self.visit(to, side, steps + 1, done);
                }
            }
            done += 1;
        }
        self.work += 7 * done as u64;
    }
}
