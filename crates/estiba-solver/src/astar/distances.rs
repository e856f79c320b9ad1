//! How many pushes a lone box needs to reach each goal.
//!
//! That depends on the side the player is on, where the box cuts the floor in two. So a box has a
//! *state*: its square, and the part of the floor that holds the player. The player cannot change
//! parts without moving the box, so only a push of that box changes its state.

use estiba_rules::boxes::SideConnectivity;
use estiba_rules::{Cell, Direction};

use crate::reduced_level::ReducedLevel;

pub(crate) type BoxState = u32;

const NO_STATE: BoxState = BoxState::MAX;

/// The table holds a distance plus one, so that fresh zeroed memory means "out of reach".
pub(crate) const OUT_OF_REACH: u16 = 0;

pub(crate) struct Distances {
    sides: SideConnectivity,
    /// For each live square, the state with the player on each side.
    states: Vec<[BoxState; 4]>,
    /// For each state, its live square.
    squares: Vec<u32>,
    goals: Vec<Cell>,
    measured: usize,
    /// There is a row for each state and a column for each goal.
    table: Vec<u16>,
}

impl Distances {
    /// Finds the states. The table is filled by [`measure_next`](Self::measure_next).
    pub fn new(reduced: &ReducedLevel, player: Cell) -> Self {
        let floor = &reduced.floor;
        let sides = SideConnectivity::new(floor.grid(), player, |cell| floor.contains(cell));
        let (mut states, mut squares) = (Vec::new(), Vec::new());
        for (&cell, bit) in reduced.live.iter().zip(0..) {
            let (around, mut own) = (floor.grid().neighbours(cell), [NO_STATE; 4]);
            for side in (0..4).filter(|&side| floor.contains(around[side])) {
                let joins = |&other: &usize| {
                    own[other] != NO_STATE && sides.connects(cell, around[other], around[side])
                };
                own[side] = (0..side).find(joins).map(|other| own[other]).unwrap_or_else(|| {
                    squares.push(bit);
                    squares.len() as BoxState - 1
                });
            }
            states.push(own);
        }
        let goals = floor.goals().collect();
        Self { sides, states, squares, goals, measured: 0, table: Vec::new() }
    }

    /// The size of the table once it is filled.
    pub fn table_bytes(&self) -> usize {
        self.squares.len().saturating_mul(self.goals.len()).saturating_mul(size_of::<u16>())
    }

    /// Measures the distances to one more goal, by pulling a box away from it.
    /// Returns the work done, or `None` when all are measured.
    pub fn measure_next(&mut self, reduced: &ReducedLevel) -> Option<u64> {
        let (&goal, column, width) =
            (self.goals.get(self.measured)?, self.measured, self.goals.len());
        if self.table.is_empty() {
            self.table = vec![OUT_OF_REACH; self.squares.len() * width];
        }
        let at_goal =
            self.states[reduced.bits[goal] as usize].into_iter().filter(|&s| s != NO_STATE);
        let mut queue: Vec<(BoxState, u16)> = at_goal.map(|state| (state, 1)).collect();
        let mut done = 0;
        while let Some(&(state, distance)) = queue.get(done) {
            done += 1;
            let entry = &mut self.table[state as usize * width + column];
            if *entry != OUT_OF_REACH {
                continue;
            }
            *entry = distance;
            let square = self.squares[state as usize] as usize;
            for side in
                Direction::ALL.into_iter().filter(|&s| self.states[square][s as usize] == state)
            {
                let from = reduced.floor.next(reduced.live[square], side);
                if reduced.floor.contains(reduced.floor.next(from, side)) {
                    // A distance that saturates is still a lower bound.
                    queue
                        .push((self.state_beside(reduced, from, side), distance.saturating_add(1)));
                }
            }
        }
        self.measured += 1;
        Some(8 * done as u64 + 1)
    }

    /// The state of a box on a live square with the player next to it, on `side`.
    #[inline]
    pub fn state_beside(&self, reduced: &ReducedLevel, cell: Cell, side: Direction) -> BoxState {
        self.states[reduced.bits[cell] as usize][side as usize]
    }

    /// The state of a box on a live square with the player anywhere.
    #[inline]
    pub fn state(&self, reduced: &ReducedLevel, cell: Cell, player: Cell) -> BoxState {
        let states = self.states[reduced.bits[cell] as usize];
        let sides = states.into_iter().zip(reduced.floor.grid().neighbours(cell));
        let mut sides = sides.filter(|&(state, _)| state != NO_STATE);
        sides.find(|&(_, side)| self.sides.connects(cell, player, side)).map_or(NO_STATE, |s| s.0)
    }

    /// The distance to each goal plus one, or [`OUT_OF_REACH`].
    #[inline]
    pub fn row(&self, state: BoxState) -> &[u16] {
        &self.table[state as usize * self.goals.len()..][..self.goals.len()]
    }
}
