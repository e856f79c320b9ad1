//! Which sides of a box the player can walk between, for every square the box might stand on.
//!
//! One depth-first pass finds the articulation points, the squares that cut the floor apart, and
//! answers all such questions afterwards without a flood.

use crate::{Cell, CellMap, Direction, Grid};

/// The cut structure of one connected area.
pub struct SideConnectivity {
    grid: Grid,
    visits: CellMap<Visit>,
}

/// Times of the depth-first pass. 0 means never visited.
#[derive(Clone, Copy, Default)]
struct Visit {
    entered: u32,
    /// The last time given out below this cell.
    last_below: u32,
    /// One bit for each direction in which a part is connected only through this cell.
    cuts_off: u8,
}

impl SideConnectivity {
    /// Examines the area that can be reached from `start` through cells that are `is_free`.
    pub fn new(grid: &Grid, start: Cell, is_free: impl Fn(Cell) -> bool) -> Self {
        let mut visits = CellMap::new(grid, Visit::default());
        let mut clock = 1;
        visits[start].entered = clock;
        // Each frame: a cell, the directions tried, and the earliest cell its subtree touches.
        let mut stack = vec![(start, 0, clock)];
        while let Some((cell, tried, earliest)) = stack.last_mut() {
            if let Some(&direction) = Direction::ALL.get(*tried) {
                *tried += 1;
                let next = grid.next(*cell, direction);
                if visits[next].entered != 0 {
                    *earliest = (*earliest).min(visits[next].entered);
                } else if is_free(next) {
                    clock += 1;
                    visits[next].entered = clock;
                    stack.push((next, 0, clock));
                }
                continue;
            }
            visits[*cell].last_below = clock;
            let child_earliest = *earliest;
            stack.pop();
            if let Some((parent, tried, earliest)) = stack.last_mut() {
                *earliest = child_earliest.min(*earliest);
                if child_earliest >= visits[*parent].entered {
                    visits[*parent].cuts_off |= 1 << (*tried - 1);
                }
            }
        }
        Self { grid: *grid, visits }
    }

    pub fn contains(&self, cell: Cell) -> bool {
        self.visits[cell].entered != 0
    }

    /// Whether the player can walk from `a` to `b` while a box stands on `obstacle`.
    /// All three must be in the area, and `obstacle` must differ from the others.
    #[inline]
    pub fn connects(&self, obstacle: Cell, a: Cell, b: Cell) -> bool {
        self.part(obstacle, a) == self.part(obstacle, b)
    }

    /// Names the part that holds `cell` once `obstacle` is blocked.
    #[inline]
    fn part(&self, obstacle: Cell, cell: Cell) -> Option<Direction> {
        let cuts_off = self.visits[obstacle].cuts_off;
        if cuts_off == 0 {
            return None;
        }
        let time = self.visits[cell].entered;
        Direction::ALL.into_iter().find(|&direction| {
            let child = &self.visits[self.grid.next(obstacle, direction)];
            cuts_off & (1 << direction as u8) != 0
                && (child.entered..=child.last_below).contains(&time)
        })
    }
}
