//! The distinct tiles of a picture, each a stack of layers.

use std::borrow::Cow;

use serde::{Deserialize, Serialize};

/// An index into a [`TileSet`].
pub type TileId = u32;

pub const NOTHING: TileId = 0;

pub type Rgb = [u8; 3];

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[serde(rename_all = "lowercase")]
pub enum Art {
    /// A sprite of the skin.
    Sprite(Cow<'static, str>),
    /// An author's own sprite: rows of `x` (the tint), `o` (white), `k` (black) and `.`.
    Pixels(Vec<String>),
    Glyph(char),
    /// A small letter in the corner, which tells a key from one of another colour.
    Label(char),
}

/// Copies one quarter of a sprite to one quarter of the square. Both count in reading order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
pub struct Quarter {
    pub from: u8,
    pub to: u8,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
pub struct TileLayer {
    pub art: Art,
    pub tint: Option<[u8; 3]>,
    pub quarter: Option<Quarter>,
}

impl TileLayer {
    pub(super) fn of(sprite: &'static str) -> Self {
        Self { art: Art::Sprite(sprite.into()), tint: None, quarter: None }
    }
}

/// What kind of tile a key stands for, so that the keys of different kinds do not meet.
#[derive(Clone, Copy)]
pub(super) enum TileCategory {
    Wall,
    Ground,
    Thing,
    Player,
    Paper,
    Highlighted,
}

/// It only grows, so a front end can keep the tiles that it has drawn.
pub struct TileSet {
    tiles: Vec<Vec<TileLayer>>,
    /// Sorted.
    keys: Vec<(u64, TileId)>,
}

impl Default for TileSet {
    fn default() -> Self {
        Self { tiles: vec![Vec::new()], keys: Vec::new() }
    }
}

impl TileSet {
    pub fn tiles(&self) -> &[Vec<TileLayer>] {
        &self.tiles
    }

    pub(super) fn tile(
        &mut self,
        category: TileCategory,
        key: u32,
        layers: impl FnOnce() -> Vec<TileLayer>,
    ) -> TileId {
        let key = (category as u64) << 32 | u64::from(key);
        let index = self.keys.partition_point(|known| known.0 < key);
        if self.keys.get(index).is_none_or(|known| known.0 != key) {
            self.keys.insert(index, (key, self.tiles.len() as TileId));
            self.tiles.push(layers());
        }
        self.keys[index].1
    }
}
