//! The kinds of tile that the symbols of a map can stand for: terrain, and things that stand on it.

use std::collections::BTreeMap;

use super::{Looks, Movement, Speed};
use crate::Direction;

pub type Legend = BTreeMap<char, TileKind>;

/// The meaning of one symbol: a kind of ground, or a thing that stands on some.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct TileKind {
    pub looks: Looks,
    /// Ignored for a thing, which has the terrain of the symbol that it stands `on`.
    pub terrain: Terrain,
    pub thing: Option<Thing>,
    pub on: char,
}

impl TileKind {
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
        movement: Movement,
        speed: Speed,
    },
}
