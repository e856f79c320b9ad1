//! How many pushes a lone box needs to reach each goal.
//!
//! That depends on the side the player is on, where the box cuts the floor in two. So a box has a
//! *stance*: its square, and the part of the floor that holds the player. The player cannot change
//! parts without moving the box, so only a push of that box changes its stance.

use estiba_rules::boxes::Sides;
use estiba_rules::{Cell, Direction};

use crate::terrain::Terrain;

pub(crate) type Stance = u32;

const NO_STANCE: Stance = Stance::MAX;

/// The table holds a distance plus one, so that fresh zeroed memory means "out of reach".
pub(crate) const OUT_OF_REACH: u16 = 0;

pub(crate) struct Distances {
    sides: Sides,
    /// For each live square, the stance with the player on each side.
    stances: Vec<[Stance; 4]>,
    /// For each stance, its live square.
    squares: Vec<u32>,
    goals: Vec<Cell>,
    measured: usize,
    /// One row a stance, one column a goal.
    table: Vec<u16>,
}

impl Distances {
    /// Finds the stances. The table is filled by [`measure_next`](Self::measure_next).
    pub fn new(terrain: &Terrain, player: Cell) -> Self {
        let floor = &terrain.floor;
        let sides = Sides::new(floor.grid(), player, |cell| floor.contains(cell));
        let (mut stances, mut squares) = (Vec::new(), Vec::new());
        for (&cell, bit) in terrain.live.iter().zip(0..) {
            let (around, mut own) = (floor.grid().neighbours(cell), [NO_STANCE; 4]);
            for side in (0..4).filter(|&side| floor.contains(around[side])) {
                let joins = |&other: &usize| {
                    own[other] != NO_STANCE && sides.connects(cell, around[other], around[side])
                };
                own[side] = (0..side).find(joins).map(|other| own[other]).unwrap_or_else(|| {
                    squares.push(bit);
                    squares.len() as Stance - 1
                });
            }
            stances.push(own);
        }
        let goals = floor.goals().collect();
        Self { sides, stances, squares, goals, measured: 0, table: Vec::new() }
    }

    /// The size of the table once it is filled.
    pub fn table_bytes(&self) -> usize {
        self.squares.len().saturating_mul(self.goals.len()).saturating_mul(size_of::<u16>())
    }

    /// Measures the distances to one more goal, by pulling a box away from it.
    /// Returns the work done, or `None` when all are measured.
    pub fn measure_next(&mut self, terrain: &Terrain) -> Option<u64> {
        let (&goal, column, width) =
            (self.goals.get(self.measured)?, self.measured, self.goals.len());
        if self.table.is_empty() {
            self.table = vec![OUT_OF_REACH; self.squares.len() * width];
        }
        let at_goal =
            self.stances[terrain.bits[goal] as usize].into_iter().filter(|&s| s != NO_STANCE);
        let mut queue: Vec<(Stance, u16)> = at_goal.map(|stance| (stance, 1)).collect();
        let mut done = 0;
        while let Some(&(stance, distance)) = queue.get(done) {
            done += 1;
            let entry = &mut self.table[stance as usize * width + column];
            if *entry != OUT_OF_REACH {
                continue;
            }
            *entry = distance;
            let square = self.squares[stance as usize] as usize;
            for side in
                Direction::ALL.into_iter().filter(|&s| self.stances[square][s as usize] == stance)
            {
                let from = terrain.floor.next(terrain.live[square], side);
                if terrain.floor.contains(terrain.floor.next(from, side)) {
                    // A distance that saturates is still a lower bound.
                    queue.push((self.beside(terrain, from, side), distance.saturating_add(1)));
                }
            }
        }
        self.measured += 1;
        Some(8 * done as u64 + 1)
    }

    /// The stance of a box on a live square with the player next to it, on `side`.
    #[inline]
    pub fn beside(&self, terrain: &Terrain, cell: Cell, side: Direction) -> Stance {
        self.stances[terrain.bits[cell] as usize][side as usize]
    }

    /// The stance of a box on a live square with the player anywhere.
    #[inline]
    pub fn stance(&self, terrain: &Terrain, cell: Cell, player: Cell) -> Stance {
        let stances = self.stances[terrain.bits[cell] as usize];
        let sides = stances.into_iter().zip(terrain.floor.grid().neighbours(cell));
        let mut sides = sides.filter(|&(stance, _)| stance != NO_STANCE);
        sides.find(|&(_, side)| self.sides.connects(cell, player, side)).map_or(NO_STANCE, |s| s.0)
    }

    /// The distance to each goal plus one, or [`OUT_OF_REACH`].
    #[inline]
    pub fn row(&self, stance: Stance) -> &[u16] {
        &self.table[stance as usize * self.goals.len()..][..self.goals.len()]
    }
}
