//! What the symbols of a map stand for.

use std::collections::BTreeMap;

use super::Looks;
use crate::Direction;

pub type Legend = BTreeMap<char, Kind>;

/// The meaning of one symbol: a kind of ground, or a thing that stands on some.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Kind {
    pub looks: Looks,
    /// Ignored for a thing, which has the terrain of the symbol that it stands `on`.
    pub terrain: Terrain,
    pub thing: Option<Thing>,
    pub on: char,
}

impl Kind {
    /// The symbol of the ground that things stand on unless they say otherwise.
    pub const FLOOR: char = '.';
}

/// How a square of ground behaves. The default is plain floor.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Terrain {
    pub solid: bool,
    pub harmful: bool,
    pub slippery: bool,
    pub exit: bool,
    /// Nothing may enter or leave against this direction.
    pub one_way: Option<Direction>,
    /// The item that the player must have to enter.
    pub needs: Option<String>,
    /// Leads to the next teleporter of this name, in reading order.
    pub teleporter: Option<String>,
    pub plate: Option<String>,
    /// Open while every plate of this name has a box on it.
    pub gate: Option<String>,
    pub sign: Option<String>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Thing {
    Player,
    Prize {
        points: u32,
    },
    Life,
    /// Kept for the rest of the level.
    Item(String),
    /// Used up by a door of its name.
    Key(String),
    Door(String),
    Box,
    Enemy {
        manner: Manner,
        speed: Speed,
    },
}

/// How an enemy moves.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Manner {
    /// Back and forth, beginning in this direction.
    Patrol(Direction),
    Wander,
    /// By the shortest way, while the player is within `sight` steps.
    Chase {
        sight: Option<u32>,
    },
    /// With a wall at its left hand.
    FollowWall,
}

/// Squares a tick, in sixtieths, so that the usual fractions are exact.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Speed(u32);

impl Speed {
    pub const UNIT: u32 = 60;
    pub const HALF: Self = Self(Self::UNIT / 2);
    /// The most squares that an enemy may move in a tick.
    pub const FASTEST: u32 = 4;

    /// The nearest speed to a fraction, if it is from 0 to [`FASTEST`](Self::FASTEST).
    pub fn new(squares: u32, ticks: u32) -> Option<Self> {
        let sixtieths = (u64::from(squares) * u64::from(Self::UNIT) + u64::from(ticks / 2))
            .checked_div(ticks.into())?;
        (sixtieths <= u64::from(Self::FASTEST * Self::UNIT)).then_some(Self(sixtieths as u32))
    }

    /// Squares and ticks, in lowest terms.
    pub fn fraction(self) -> (u32, u32) {
        let ticks = (1..Self::UNIT)
            .find(|ticks| (self.0 * ticks).is_multiple_of(Self::UNIT))
            .unwrap_or(Self::UNIT);
        (self.0 * ticks / Self::UNIT, ticks)
    }

    /// The squares moved in the tick that begins at `clock`.
    pub(super) fn steps_at(self, clock: u32) -> u32 {
        let phase = clock % Self::UNIT;
        (phase + 1) * self.0 / Self::UNIT - phase * self.0 / Self::UNIT
    }
}
