//! One direction of play. Forward, boxes are pushed to the goals; backward, they are pulled to the
//! squares where they began. Everything that searches is written once for both.

use estiba_rules::boxes::Handling;

use super::{Bits, Board, Hauler, Spot, State};

/// The distance of a target that a box cannot reach. Real distances are cut to less.
const FAR: i16 = 1000;

/// Rows of distances are padded to whole vectors.
const LANES: usize = 8;

pub(crate) struct Course<const N: usize> {
    pub board: Board<N>,
    pub handling: Handling,
    pub origins: Bits<N>,
    pub targets: Bits<N>,
    /// Where the player can be at the origins, and must be able to go at the targets.
    pub first_stands: Bits<N>,
    pub last_stands: Bits<N>,
    /// The squares from which a lone box can reach some target.
    pub live: Bits<N>,
    /// The same for each target.
    pub basins: Vec<Bits<N>>,
    pub row_length: usize,
    distances: Vec<i16>,
}

impl<const N: usize> Course<N> {
    /// Each end is the boxes, and the squares that the player may be on.
    pub fn new(
        board: Board<N>,
        hauler: &mut Hauler<N>,
        handling: Handling,
        (origins, first_stands): (Bits<N>, Bits<N>),
        (targets, last_stands): (Bits<N>, Bits<N>),
    ) -> Self {
        let row_length = (targets.count() as usize).next_multiple_of(LANES);
        let (mut distances, mut basins) = (vec![FAR; 64 * N * row_length], Vec::new());
        hauler.load(Bits::EMPTY);
        for (column, target) in targets.spots().enumerate() {
            let mut basin = Bits::of(target);
            distances[usize::from(target) * row_length + column] = 0;
            for haul in hauler.journeys(handling.opposite(), basin) {
                let distance = &mut distances[usize::from(haul.to) * row_length + column];
                *distance = (*distance).min(haul.steps.min(250) as i16);
                basin = basin.with(haul.to);
            }
            basins.push(basin);
        }
        let live = basins.iter().fold(Bits::EMPTY, |all, &basin| all | basin);
        Self {
            board,
            handling,
            origins,
            targets,
            first_stands,
            last_stands,
            live,
            basins,
            row_length,
            distances,
        }
    }

    /// The course from the same origins to another position.
    pub fn diverted_to(&self, hauler: &mut Hauler<N>, end: &State<N>) -> Self {
        let (first, last) = ((self.origins, self.first_stands), (end.boxes, self.board.reach(end)));
        Self::new(self.board, hauler, self.handling, first, last)
    }

    /// The steps of a lone box to each target.
    #[inline(always)]
    pub fn distances(&self, spot: Spot) -> &[i16] {
        &self.distances[usize::from(spot) * self.row_length..][..self.row_length]
    }

    /// The states where a search begins.
    pub fn roots(&self) -> impl Iterator<Item = State<N>> {
        let regions = self.board.parts(self.board.floor - self.origins);
        regions
            .filter(|region| region.meets(self.first_stands))
            .map(|region| State::canonical(self.origins, region))
    }

    #[inline(always)]
    pub fn is_finished(&self, boxes: Bits<N>, reach: Bits<N>) -> bool {
        boxes == self.targets && reach.meets(self.last_stands)
    }

    pub fn bytes(&self) -> usize {
        size_of_val(&self.distances[..]) + size_of_val(&self.basins[..])
    }
}
