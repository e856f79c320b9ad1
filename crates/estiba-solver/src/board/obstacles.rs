//! Which sides of a box the player can walk between, found without a flood.
//!
//! Walls and boxes that touch, even by a corner, form an *island*. A box cuts the floor in two
//! exactly where it touches one island twice. So once the islands are known, the eight squares
//! around a box answer every question about its sides, and say how many regions it makes.

use super::{Bits, Board, Spot, SpotMap};

/// A bit for each [`Way`](super::Way).
pub(super) type SideSet = u8;

/// What the eight squares around a box say: the stretches of obstacle that part its free sides.
#[derive(Clone, Copy)]
struct Ring {
    free_sides: SideSet,
    arcs: u8,
    /// One of the eight squares in each arc.
    members: [u8; 4],
    /// The free sides that come before each arc, going round from the left.
    before: [SideSet; 4],
}

/// By the blocked squares around a spot, clockwise from the left. Even bits are sides.
static RINGS: [Ring; 256] = {
    let mut rings = [Ring { free_sides: 0, arcs: 0, members: [0; 4], before: [0; 4] }; 256];
    let mut blocked = 0;
    while blocked < 256 {
        let (ring, twice, mut side) = (&mut rings[blocked], blocked | blocked << 8, 0);
        while side < 4 {
            let onward = twice >> (2 * side);
            if onward & 1 == 0 {
                ring.free_sides |= 1 << side;
                if onward & 0b110 != 0 {
                    let member = 2 * side + if onward & 0b010 != 0 { 1 } else { 2 };
                    ring.members[ring.arcs as usize] = member as u8 % 8;
                    ring.before[ring.arcs as usize] = ring.free_sides;
                    ring.arcs += 1;
                }
            }
            side += 1;
        }
        blocked += 1;
    }
    rings
};

/// What a box does to the floor around it.
#[derive(Clone, Copy)]
pub(super) struct Cut {
    /// The sides that the player can walk to.
    pub sides: SideSet,
    /// The regions that the box adds.
    pub splits: u8,
    /// The passages between walls that it closes while a way round remains.
    pub plugs: u8,
}

const FREE: u16 = u16::MAX;

#[derive(Clone)]
pub(super) struct Obstacles<const N: usize> {
    around: [Spot; 8],
    blocked: SpotMap<u8>,
    /// Islands of wall are numbered first, then the boxes.
    pieces: SpotMap<u16>,
    walls: u16,
    pub boxes: Bits<N>,
    contacts: Vec<(u16, u16)>,
    /// For each piece, the lowest piece of its island.
    islands: Vec<u16>,
    /// The piece that `islands` leaves out.
    absent: u16,
}

impl<const N: usize> Obstacles<N> {
    pub fn new(board: &Board<N>) -> Self {
        let around: [Spot; 8] = std::array::from_fn(|i| {
            board.offset(i / 2).wrapping_add(if i % 2 == 1 { board.offset(i / 2 + 1) } else { 0 })
        });
        let (mut blocked, mut pieces) = (SpotMap::new(u8::MAX), SpotMap::new(0));
        for spot in board.floor.spots() {
            let is_wall = |&i: &usize| !board.floor.has(spot.wrapping_add(around[i]));
            blocked[spot] = (0..8).filter(is_wall).map(|i| 1 << i).sum();
            pieces[spot] = FREE;
        }
        // The outer wall is piece 0. It holds the last column, and so all that touches an edge.
        let (stride, end) = (board.stride as Spot, 64 * N as Spot);
        let mut walls_left = (0..end).collect::<Bits<N>>() - board.floor;
        let is_edge =
            |spot: &Spot| *spot < stride || spot + stride >= end || spot % stride == stride - 1;
        let mut island: Bits<N> = walls_left.spots().filter(is_edge).collect();
        let mut walls = 0;
        loop {
            while !(board.haloed(island) & walls_left).is_within(island) {
                island = board.haloed(island) & walls_left;
            }
            island.spots().for_each(|spot| pieces[spot] = walls);
            (walls_left, walls) = (walls_left - island, walls + 1);
            let Some(seed) = walls_left.first() else { break };
            island = Bits::of(seed);
        }
        let (contacts, islands) = (Vec::new(), (0..walls).collect());
        Self { around, blocked, pieces, walls, boxes: Bits::EMPTY, contacts, islands, absent: FREE }
    }

    /// Puts these boxes on the board in place of the last ones.
    pub fn load(&mut self, boxes: Bits<N>) {
        for spot in (self.boxes - boxes).spots() {
            self.toggle(spot);
            self.pieces[spot] = FREE;
        }
        for spot in (boxes - self.boxes).spots() {
            self.toggle(spot);
        }
        self.boxes = boxes;
        self.contacts.clear();
        let mut piece = self.walls;
        for spot in boxes.spots() {
            self.pieces[spot] = piece;
            let (mut touching, mut last) = (self.blocked[spot], FREE);
            while touching != 0 {
                let other = spot.wrapping_add(self.around[touching.trailing_zeros() as usize % 8]);
                touching &= touching - 1;
                // A later box has no number yet, and will note the contact itself.
                if (other < spot || !boxes.has(other)) && self.pieces[other] != last {
                    last = self.pieces[other];
                    self.contacts.push((piece, last));
                }
            }
            piece += 1;
        }
        self.islands.resize(piece.into(), 0);
        self.join(FREE);
    }

    /// The number of free regions, and of plugged passages.
    #[inline(always)]
    pub fn census(&self, board: &Board<N>) -> (u32, u32) {
        let leaders =
            |pieces: &[u16]| pieces.iter().zip(0..).filter(|&(&a, b)| a == b).count() as u32;
        // Euler's formula: regions less holes is squares less edges plus blocks of four.
        let free = board.floor - self.boxes;
        let (across, down) = (free & free.lowered(1), free & free.lowered(board.stride));
        let blocks = across & across.lowered(board.stride);
        let regions = free.count() + blocks.count() + leaders(&self.islands)
            - (across.count() + down.count() + 1);
        (regions, u32::from(self.walls) - leaders(&self.islands[..self.walls.into()]))
    }

    /// Takes a loaded box off the board until [`put_back`](Self::put_back).
    #[inline(always)]
    pub fn lift(&mut self, spot: Spot) {
        self.toggle(spot);
        // A box that touches one stretch of obstacle holds nothing together.
        let holds = RINGS[usize::from(self.blocked[spot])].arcs > 1;
        let absent = if holds { self.pieces[spot] } else { FREE };
        if absent != self.absent {
            self.join(absent);
        }
    }

    #[inline(always)]
    pub fn put_back(&mut self, spot: Spot) {
        self.toggle(spot);
    }

    #[inline(always)]
    pub fn free_sides(&self, spot: Spot) -> SideSet {
        RINGS[usize::from(self.blocked[spot])].free_sides
    }

    /// The effect of a box on a free spot, with the player on the one side in `side`.
    #[inline(always)]
    pub fn cut(&self, spot: Spot, side: SideSet) -> Cut {
        let ring = &RINGS[usize::from(self.blocked[spot])];
        let mut cut = Cut { sides: ring.free_sides, splits: 0, plugs: 0 };
        if ring.arcs < 2 {
            return cut;
        }
        let (mut islands, mut walled) = ([FREE; 4], 0u8);
        for arc in 0..usize::from(ring.arcs).min(4) {
            let member = spot.wrapping_add(self.around[usize::from(ring.members[arc] % 8)]);
            islands[arc] = self.islands[usize::from(self.pieces[member])];
            if let Some(earlier) = (0..arc).rfind(|&earlier| islands[earlier] == islands[arc]) {
                let between = ring.before[arc] ^ ring.before[earlier];
                cut.sides &= if between & side != 0 { between } else { !between };
                cut.splits += 1;
            } else {
                walled += u8::from(islands[arc] < self.walls);
            }
        }
        cut.plugs = walled.saturating_sub(1);
        cut
    }

    #[inline(always)]
    fn toggle(&mut self, spot: Spot) {
        for (index, offset) in self.around.into_iter().enumerate() {
            self.blocked[spot.wrapping_sub(offset)] ^= 1 << index;
        }
    }

    fn join(&mut self, absent: u16) {
        self.absent = absent;
        let islands = &mut self.islands[..];
        islands.iter_mut().enumerate().for_each(|(piece, island)| *island = piece as u16);
        for &(mut a, mut b) in self.contacts.iter().filter(|&&(a, b)| a != absent && b != absent) {
            while islands[usize::from(a)] != a {
                a = islands[usize::from(a)];
            }
            while islands[usize::from(b)] != b {
                b = islands[usize::from(b)];
            }
            islands[usize::from(a.max(b))] = a.min(b);
        }
        for piece in 0..islands.len() {
            islands[piece] = islands[usize::from(islands[piece])];
        }
    }
}
