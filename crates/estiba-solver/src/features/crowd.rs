//! How closely boxes crowd around one square, such as that of the most obstructive box.

use crate::board::{Bits, Board, Spot, SpotMap};

/// Boxes further away than this many steps are no bother.
const RADIUS: u8 = 7;

pub(crate) struct Crowd {
    centre: Option<Spot>,
    pub closeness: SpotMap<u8>,
}

impl Crowd {
    pub fn new() -> Self {
        Self { centre: None, closeness: SpotMap::new(0) }
    }

    pub fn centre_on<const N: usize>(&mut self, board: &Board<N>, centre: Option<Spot>) {
        if std::mem::replace(&mut self.centre, centre) == centre {
            return;
        }
        board.floor.spots().for_each(|spot| self.closeness[spot] = 0);
        let mut ring: Bits<N> = centre.into_iter().collect();
        let mut rest = board.floor;
        for closeness in (1..=RADIUS).rev() {
            ring.spots().for_each(|spot| self.closeness[spot] = closeness);
            rest -= ring;
            ring = board.grown(ring) & rest;
        }
    }
}
