//! Which sides of a box the player can walk between, found without a flood.
//!
//! Walls and boxes that touch, even by a corner, form an *island*. A box cuts the floor in two
//! exactly where it touches one island twice. So once the islands are known, the eight squares
//! around a box answer every question about its sides, and say how many regions it makes.

use super::contacts::{Contacts, Piece};
use super::{Bit, Bitboard, Board, SquareMap};

/// A bit for each [`BitDirection`](super::BitDirection).
pub(crate) type SideSet = u8;

/// The eight squares around a box. An *arc* is a run of blocked ones between two free sides.
#[derive(Clone, Copy)]
struct Neighbourhood {
    free_sides: SideSet,
    arcs: u8,
    /// One of the eight squares in each arc.
    arc_squares: [u8; 4],
    /// The free sides that come before each arc, going round from the left.
    before: [SideSet; 4],
}

/// Indexed by the blocked squares around a square, clockwise from the left. Even bits are sides.
static NEIGHBOURHOODS: [Neighbourhood; 256] = {
    let mut table =
        [Neighbourhood { free_sides: 0, arcs: 0, arc_squares: [0; 4], before: [0; 4] }; 256];
    let mut blocked = 0;
    while blocked < 256 {
        let (near, twice, mut side) = (&mut table[blocked], blocked | blocked << 8, 0);
        while side < 4 {
            let onward = twice >> (2 * side);
            if onward & 1 == 0 {
                near.free_sides |= 1 << side;
                if onward & 0b110 != 0 {
                    let arc_square = 2 * side + if onward & 0b010 != 0 { 1 } else { 2 };
                    near.arc_squares[near.arcs as usize] = arc_square as u8 % 8;
                    near.before[near.arcs as usize] = near.free_sides;
                    near.arcs += 1;
                }
            }
            side += 1;
        }
        blocked += 1;
    }
    table
};

/// What a box does to the floor around it.
#[derive(Clone, Copy)]
pub(super) struct BoxEffect {
    /// The sides that the player can walk to.
    pub sides: SideSet,
    /// The regions that the box adds.
    pub splits: u8,
    /// The links between rooms that it cuts: passages that it closes while a way round remains.
    pub cut_links: u8,
}

const FREE: Piece = Piece::MAX;

pub(super) struct Islands<const N: usize> {
    around: [Bit; 8],
    blocked: SquareMap<u8, N>,
    /// Islands of wall are numbered first, then the boxes.
    pieces: SquareMap<Piece, N>,
    walls: Piece,
    boxes: Bitboard<N>,
    contacts: Contacts,
    /// The islands, and those of them that hold a wall.
    counts: (u32, u32),
    /// The free regions less the holes in them. A free square adds 1 to that, less its arcs.
    regions_less_holes: i32,
}

impl<const N: usize> Islands<N> {
    pub fn new(board: &Board<N>) -> Self {
        let around: [Bit; 8] = std::array::from_fn(|i| {
            board.offset(i / 2).wrapping_add(if i % 2 == 1 { board.offset(i / 2 + 1) } else { 0 })
        });
        let (mut blocked, mut pieces) = (SquareMap::new(u8::MAX), SquareMap::new(0));
        for square in board.floor.squares() {
            let is_wall = |&i: &usize| !board.floor.contains(square.wrapping_add(around[i]));
            blocked[square] = (0..8).filter(is_wall).map(|i| 1 << i).sum();
            pieces[square] = FREE;
        }
        // The outer wall is piece 0. It holds the last column, and so all that touches an edge.
        let (stride, end) = (board.stride as Bit, 64 * N as Bit);
        let mut walls_left = (0..end).collect::<Bitboard<N>>() - board.floor;
        let is_edge = |square: &Bit| {
            *square < stride || *square >= end - stride || square % stride == stride - 1
        };
        let mut island: Bitboard<N> = walls_left.squares().filter(is_edge).collect();
        let mut walls = 0;
        loop {
            while !(board.grown_diagonally(island) & walls_left).is_subset(island) {
                island = board.grown_diagonally(island) & walls_left;
            }
            island.squares().for_each(|square| pieces[square] = walls);
            (walls_left, walls) = (walls_left - island, walls + 1);
            let Some(seed) = walls_left.first() else { break };
            island = Bitboard::of(seed);
        }
        let (boxes, contacts) = (Bitboard::EMPTY, Contacts::default());
        let regions_less_holes = board.groups_less_holes(board.floor);
        let mut islands = Self {
            around,
            blocked,
            pieces,
            walls,
            boxes,
            contacts,
            counts: (0, 0),
            regions_less_holes,
        };
        islands.load(&boxes);
        islands
    }

    /// Puts these boxes on the board in place of the last ones. Returns their number.
    pub fn load(&mut self, boxes: &Bitboard<N>) -> u32 {
        let Self { blocked, pieces, around, regions_less_holes, .. } = self;
        boxes.for_squares_unlike(&self.boxes, |square| {
            let added = 1 - i32::from(NEIGHBOURHOODS[usize::from(blocked[square])].arcs);
            *regions_less_holes += if boxes.contains(square) { -added } else { added };
            toggle(blocked, around, square);
            pieces[square] = FREE;
        });
        self.boxes = *boxes;
        let count = boxes.count();
        self.contacts.reset(usize::from(self.walls) + count as usize);
        let mut piece = self.walls;
        boxes.for_squares(|square| {
            self.pieces[square] = piece;
            let (mut touching, mut last) = (self.blocked[square], FREE);
            while touching != 0 {
                let other =
                    square.wrapping_add(self.around[touching.trailing_zeros() as usize % 8]);
                touching &= touching - 1;
                // A later box has no number yet, and will note the contact itself.
                if (other < square || !boxes.contains(other)) && self.pieces[other] != last {
                    last = self.pieces[other];
                    self.contacts.add(piece, last);
                }
            }
            piece += 1;
        });
        self.counts = self.contacts.find_islands(self.walls);
        count
    }

    /// The number of free regions, and of links between rooms that boxes cut.
    #[inline(always)]
    pub fn connectivity(&self) -> (u32, u32) {
        // Every island but the outer wall is a hole.
        let (islands, with_walls) = self.counts;
        (
            (islands - 1).wrapping_add_signed(self.regions_less_holes),
            u32::from(self.walls) - with_walls,
        )
    }

    /// Takes a loaded box off the board until [`put_back`](Self::put_back).
    #[inline(always)]
    pub fn lift(&mut self, square: Bit) {
        toggle(&mut self.blocked, &self.around, square);
        self.contacts.set_absent(self.pieces[square], true);
    }

    #[inline(always)]
    pub fn put_back(&mut self, square: Bit) {
        toggle(&mut self.blocked, &self.around, square);
        self.contacts.set_absent(self.pieces[square], false);
    }

    #[inline(always)]
    pub fn free_sides(&self, square: Bit) -> SideSet {
        NEIGHBOURHOODS[usize::from(self.blocked[square])].free_sides
    }

    /// The effect of a box on a free square, with the player on the one side in `side`.
    #[inline(always)]
    pub fn effect(&self, square: Bit, side: SideSet) -> BoxEffect {
        let near = &NEIGHBOURHOODS[usize::from(self.blocked[square])];
        let mut effect = BoxEffect { sides: near.free_sides, splits: 0, cut_links: 0 };
        if near.arcs < 2 {
            return effect;
        }
        let (mut islands, mut walled) = ([FREE; 4], 0u8);
        for arc in 0..usize::from(near.arcs).min(4) {
            let arc_square =
                square.wrapping_add(self.around[usize::from(near.arc_squares[arc] % 8)]);
            islands[arc] = self.contacts.island(self.pieces[arc_square]);
            if let Some(earlier) = (0..arc).rfind(|&earlier| islands[earlier] == islands[arc]) {
                let between = near.before[arc] ^ near.before[earlier];
                effect.sides &= if between & side != 0 { between } else { !between };
                effect.splits += 1;
            } else {
                walled += u8::from(islands[arc] < self.walls);
            }
        }
        effect.cut_links = walled.saturating_sub(1);
        effect
    }
}

/// Tells the squares around one that it has become blocked, or free.
#[inline(always)]
fn toggle<const N: usize>(blocked: &mut SquareMap<u8, N>, around: &[Bit; 8], square: Bit) {
    for (index, &offset) in around.iter().enumerate() {
        blocked[square.wrapping_sub(offset)] ^= 1 << index;
    }
}
