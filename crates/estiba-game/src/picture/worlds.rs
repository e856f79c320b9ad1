//! Worlds as sprites. Plain floor, walls and the player come from the skin; what an author has
//! coloured keeps its colours.

use estiba_rules::worlds::{Colour, Looks, Map, Sprite, Thing, TileKind};
use estiba_rules::{Direction, Grid, Square};

use super::sheet::player_sprite;
use super::tile_set::TileCategory;
use super::{Actor, Art, Drawable, NOTHING, Rgb, SquareKind, TileId, TileLayer, TileSet};
use crate::Orientation;
use crate::worlds::WorldGame;

/// The console's sixteen, softened for large areas.
const CONSOLE: [Rgb; 16] = [
    [26, 28, 36],
    [140, 58, 48],
    [62, 132, 72],
    [184, 132, 62],
    [40, 78, 156],
    [128, 62, 142],
    [58, 150, 166],
    [190, 194, 200],
    [110, 116, 128],
    [236, 78, 68],
    [116, 200, 96],
    [250, 214, 92],
    [78, 146, 236],
    [226, 104, 214],
    [104, 218, 232],
    [248, 246, 240],
];

/// Glyphs that look better drawn, and the same on every system.
const DRAWN_GLYPHS: [(char, &str); 13] = [
    ('☺', "smiley"),
    ('♥', "heart"),
    ('♦', "diamond"),
    ('▲', "peak"),
    ('^', "ridge"),
    ('#', "brick"),
    ('~', "waves"),
    ('*', "tuft"),
    ('\'', "pales"),
    ('←', "arrow-left"),
    ('↑', "arrow-up"),
    ('→', "arrow-right"),
    ('↓', "arrow-down"),
];

impl Drawable for WorldGame {
    fn grid(&self) -> Grid {
        *self.world().map().grid()
    }

    fn square_kind(&self, square: Square) -> SquareKind {
        let map = self.world().map();
        let is_wall = is_plain_wall(map, map.ground_symbol(square));
        if is_wall { SquareKind::Wall } else { SquareKind::Floor }
    }

    fn layers(&self, square: Square, _: Orientation, tile_set: &mut TileSet) -> [TileId; 2] {
        let (rules, map) = (self.attempt().rules(), self.world().map());
        let contents = rules.state().contents(rules.seeded(), square);
        let symbol = if contents.is_open_gate { TileKind::FLOOR } else { contents.ground };
        [
            ground(map, symbol, tile_set),
            contents.thing.map_or(NOTHING, |symbol| thing(map, symbol, tile_set)),
        ]
    }

    fn actors(&self, _: Orientation, tile_set: &mut TileSet) -> Vec<Actor> {
        let (rules, map) = (self.attempt().rules(), self.world().map());
        let recent = self.attempt().taken().iter().rev().take(20);
        let facing = recent.filter_map(|input| input.direction()).next().unwrap_or(Direction::Down);
        let tile = player(map, rules.player_symbol(), facing, tile_set);
        let enemies = rules.state().enemies(rules.seeded()).map(|(cell, symbol)| Actor {
            square: map.grid().square(cell),
            tile: thing(map, symbol, tile_set),
        });
        [Actor { square: self.player(), tile }].into_iter().chain(enemies).collect()
    }
}

pub(super) fn is_plain_wall(map: &Map, symbol: char) -> bool {
    map.kind(symbol).is_some_and(|TileKind { looks, terrain, .. }| {
        terrain.solid && looks.background == Some(Colour::WALL) && has_sprite(looks, "brick")
    })
}

pub(super) fn ground(map: &Map, symbol: char, tile_set: &mut TileSet) -> TileId {
    tile_set.tile(TileCategory::Ground, symbol.into(), || {
        let own = backdrop(map, symbol).or_else(|| backdrop(map, TileKind::FLOOR));
        [own.unwrap_or(TileLayer::of("floor"))].into_iter().chain(layers(map, symbol)).collect()
    })
}

pub(super) fn player(
    map: &Map,
    symbol: Option<char>,
    facing: Direction,
    tile_set: &mut TileSet,
) -> TileId {
    tile_set.tile(TileCategory::Player, facing as u32, || {
        let is_own = |&symbol: &char| {
            map.kind(symbol).is_some_and(|kind| !has_sprite(&kind.looks, "person"))
        };
        let own = symbol.filter(is_own).map(|symbol| layers(map, symbol));
        own.unwrap_or_else(|| vec![TileLayer::of(player_sprite(facing, false))])
    })
}

pub(super) fn thing(map: &Map, symbol: char, tile_set: &mut TileSet) -> TileId {
    tile_set.tile(TileCategory::Thing, symbol.into(), || {
        backdrop(map, symbol).into_iter().chain(layers(map, symbol)).collect()
    })
}

fn backdrop(map: &Map, symbol: char) -> Option<TileLayer> {
    let colour = map.kind(symbol)?.looks.background.filter(|&colour| colour != Colour::FLOOR)?;
    Some(TileLayer { tint: Some(rgb(colour)), ..TileLayer::of("fill") })
}

fn layers(map: &Map, symbol: char) -> Vec<TileLayer> {
    let layer = |art, tint| TileLayer { art, tint, quarter: None };
    let Some(kind) = map.kind(symbol) else { return vec![layer(Art::Glyph(symbol), None)] };
    let looks = &kind.looks;
    let art = match &looks.sprite {
        Some(sprite) => match Sprite::BUILT_IN.iter().find(|(name, _)| *name == sprite.as_str()) {
            // A plate and a teleporter must differ in more than their colours.
            Some(("ring", _)) if kind.terrain.plate.is_some() => Some(Art::Sprite("plate".into())),
            Some(&(name, _)) => Some(Art::Sprite(name.into())),
            None => Some(Art::Pixels(sprite.rows().map(str::to_owned).collect())),
        },
        None => match DRAWN_GLYPHS.iter().find(|(glyph, _)| *glyph == looks.glyph) {
            Some(&(_, name)) => Some(Art::Sprite(name.into())),
            None => (looks.glyph != ' ').then_some(Art::Glyph(looks.glyph)),
        },
    };
    let label = label(map, kind).map(|letter| layer(Art::Label(letter), None));
    art.map(|art| layer(art, looks.colour.map(rgb))).into_iter().chain(label).collect()
}

/// A letter of its name that no other pair of its family has, where there are others.
fn label(map: &Map, kind: &TileKind) -> Option<char> {
    let (family, name) = pairing(kind)?;
    let mut letters: Vec<(&str, char)> = Vec::new();
    for (_, name) in map.legend.values().filter_map(pairing).filter(|pair| pair.0 == family) {
        if letters.iter().all(|known| known.0 != name) {
            let mut candidates = name.chars().chain('1'..='9').map(|c| c.to_ascii_uppercase());
            let is_free = |c: &char| *c != ' ' && letters.iter().all(|known| known.1 != *c);
            letters.push((name, candidates.find(is_free).unwrap_or('?')));
        }
    }
    letters.iter().find(|known| known.0 == name && letters.len() > 1).map(|known| known.1)
}

/// Things that belong together by name: keys and doors, plates and gates, and teleporters.
fn pairing(TileKind { thing, terrain, .. }: &TileKind) -> Option<(u8, &str)> {
    match thing {
        Some(Thing::Key(name) | Thing::Door(name)) => Some((0, name)),
        Some(_) => None,
        None => {
            let gate = terrain.plate.as_deref().or(terrain.gate.as_deref()).map(|name| (1, name));
            gate.or(terrain.teleporter.as_deref().map(|name| (2, name)))
        }
    }
}

fn has_sprite(looks: &Looks, name: &str) -> bool {
    looks.sprite.as_ref().is_some_and(|sprite| sprite.as_str() == name)
}

fn rgb(colour: Colour) -> Rgb {
    match colour {
        Colour::Console(number) => CONSOLE[usize::from(number) % CONSOLE.len()],
        Colour::Rgb(red, green, blue) => [red, green, blue],
    }
}
