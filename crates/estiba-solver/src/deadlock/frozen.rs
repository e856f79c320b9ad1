//! Boxes that can never move again, and what follows once they count as walls.

use rustc_hash::FxHashMap;

use crate::board::{Bits, Course, Hauler, Spot};
use estiba_rules::boxes::Handling;

use crate::board::Board;

/// Deletes every box that the player could move a step, until none is left to delete. Returns the
/// rest, which can never move, and all the floor that the player may ever walk on.
pub(crate) fn thaw<const N: usize>(
    board: &Board<N>,
    handling: Handling,
    live: Bits<N>,
    mut boxes: Bits<N>,
    mut reach: Bits<N>,
) -> (Bits<N>, Bits<N>) {
    loop {
        let loose = boxes & board.movable(handling, reach, live - boxes);
        boxes -= loose;
        if boxes.is_empty() {
            return (boxes, board.floor);
        } else if loose.is_empty() {
            return (boxes, reach);
        }
        reach = board.flood(reach | loose, board.floor - boxes);
    }
}

/// Whether each basin can be given a box of its own.
pub(crate) fn can_match<const N: usize>(
    basins: &[Bits<N>],
    boxes: Bits<N>,
    owners: &mut [u16],
) -> bool {
    let mut spare = boxes;
    for (index, &basin) in basins.iter().enumerate() {
        if let Some(spot) = (basin & spare).first() {
            (owners[usize::from(spot)], spare) = (index as u16, spare.without(spot));
        } else if !augment(basins, index, &mut boxes.clone(), &mut spare, owners) {
            return false;
        }
    }
    true
}

fn augment<const N: usize>(
    basins: &[Bits<N>],
    index: usize,
    untried: &mut Bits<N>,
    spare: &mut Bits<N>,
    owners: &mut [u16],
) -> bool {
    let choices = basins[index] & *untried;
    *untried -= choices;
    let at_hand = (choices & *spare).first();
    let is_released =
        |&spot: &Spot| augment(basins, owners[usize::from(spot)].into(), untried, spare, owners);
    let Some(spot) = at_hand.or_else(|| choices.spots().find(is_released)) else {
        return false;
    };
    (owners[usize::from(spot)], *spare) = (index as u16, spare.without(spot));
    true
}

/// The board with some boxes walled in on their targets.
pub(super) struct Walled<const N: usize> {
    pub live: Bits<N>,
    /// For each open target, the squares that can supply it.
    pub basins: Vec<Bits<N>>,
    /// For each region where the player may finish, the targets that no box can be the last to
    /// arrive on. They must be filled already.
    pub prefilled: Vec<Bits<N>>,
}

impl<const N: usize> Walled<N> {
    fn new(course: &Course<N>, hauler: &mut Hauler<N>, floor: Bits<N>) -> Self {
        let (board, undo) = (Board { floor, ..course.board }, course.handling.opposite());
        let targets = course.targets & floor;
        hauler.load(course.board.floor - floor);
        let mut basins: Vec<_> =
            targets.spots().map(|target| hauler.range(undo, Bits::of(target))).collect();
        basins.sort_by_key(|basin| basin.count());
        let live = basins.iter().fold(Bits::EMPTY, |all, &basin| all | basin);
        let endings =
            board.parts(floor - targets).filter(|region| region.meets(course.last_stands));
        let prefilled =
            endings.map(|region| thaw(&board, undo, floor, targets, region).0).collect();
        hauler.work += 200 + 20 * u64::from(live.count());
        Self { live, basins, prefilled }
    }
}

/// Walled boards by the floor that is left.
pub(super) struct WalledBoards<const N: usize> {
    boards: FxHashMap<Bits<N>, Walled<N>>,
    most: usize,
}

impl<const N: usize> WalledBoards<N> {
    pub fn new(course: &Course<N>, bytes: usize) -> Self {
        Self {
            boards: FxHashMap::default(),
            most: bytes / ((course.basins.len() + 8) * 8 * N + 200),
        }
    }

    pub fn get(
        &mut self,
        course: &Course<N>,
        hauler: &mut Hauler<N>,
        floor: Bits<N>,
    ) -> &Walled<N> {
        if self.boards.len() > self.most {
            self.boards.clear();
        }
        self.boards.entry(floor).or_insert_with(|| Walled::new(course, hauler, floor))
    }
}
