//! How closely boxes crowd around one square, such as that of the most obstructive box.

use crate::board::{Bit, Bitboard, Board, SquareMap};

/// Boxes further away than this many steps do not count.
const RADIUS: u8 = 7;

pub(crate) struct Crowding<const N: usize> {
    centre: Option<Bit>,
    /// The squares that may have a closeness.
    near: Bitboard<N>,
    pub closeness: SquareMap<u8, N>,
}

impl<const N: usize> Crowding<N> {
    pub fn new() -> Self {
        Self { centre: None, near: Bitboard::EMPTY, closeness: SquareMap::new(0) }
    }

    #[inline(always)]
    pub fn centre_on(&mut self, board: &Board<N>, centre: Option<Bit>) {
        if std::mem::replace(&mut self.centre, centre) != centre {
            self.measure(board, centre);
        }
    }

    #[inline(never)]
    fn measure(&mut self, board: &Board<N>, centre: Option<Bit>) {
        self.near.squares().for_each(|square| self.closeness[square] = 0);
        let Some(centre) = centre else { return };
        self.near =
            (1..RADIUS).fold(Bitboard::of(centre), |near, _| board.grown(near) & board.floor);
        board.walk(centre, self.near, self.near, |square, steps| {
            self.closeness[square] = RADIUS - steps as u8;
        });
    }
}
