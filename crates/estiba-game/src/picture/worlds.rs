//! Worlds as sprites. Plain floor, walls and the player come from the skin; what an author has
//! coloured keeps its colours.

use std::borrow::Cow;

use estiba_rules::worlds::{Colour, Looks, Map, Sprite, Thing, TileKind};
use estiba_rules::{Direction, Grid, Square};

use super::palette::Role;
use super::{Art, Figure, NOTHING, Palette, Relief, Rgb, Stamp, Subject, TileId, player_sprite};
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

impl WorldGame {
    fn map(&self) -> &Map {
        self.world().map()
    }
}

impl Subject for WorldGame {
    fn grid(&self) -> Grid {
        *self.map().grid()
    }

    fn relief(&self, square: Square) -> Relief {
        if is_plain_wall(self.map(), self.map().ground_symbol(square)) {
            Relief::Wall
        } else {
            Relief::Floor
        }
    }

    fn layers(&self, square: Square, _: Orientation, palette: &mut Palette) -> [TileId; 2] {
        let (rules, map) = (self.attempt().rules(), self.map());
        let contents = rules.state().contents(rules.seeded(), square);
        let symbol = if contents.is_open_gate { TileKind::FLOOR } else { contents.ground };
        [
            ground(map, symbol, palette),
            contents.thing.map_or(NOTHING, |symbol| thing(map, symbol, palette)),
        ]
    }

    fn figures(&self, _: Orientation, palette: &mut Palette) -> Vec<Figure> {
        let (rules, map) = (self.attempt().rules(), self.map());
        let recent = self.attempt().taken().iter().rev().take(20);
        let facing = recent.filter_map(|input| input.direction()).next().unwrap_or(Direction::Down);
        let tile = player(map, rules.player_symbol(), facing, palette);
        let enemies = rules.state().enemies(rules.seeded()).map(|(cell, symbol)| Figure {
            square: map.grid().square(cell),
            tile: thing(map, symbol, palette),
        });
        [Figure { square: self.player(), tile }].into_iter().chain(enemies).collect()
    }
}

pub(super) fn is_plain_wall(map: &Map, symbol: char) -> bool {
    map.kind(symbol).is_some_and(|TileKind { looks, terrain, .. }| {
        terrain.solid && looks.background == Some(Colour::WALL) && has_sprite(looks, "brick")
    })
}

pub(super) fn ground(map: &Map, symbol: char, palette: &mut Palette) -> TileId {
    palette.tile(Role::Ground, symbol.into(), || {
        let own = backdrop(map, symbol).or_else(|| backdrop(map, TileKind::FLOOR));
        [own.unwrap_or(Stamp::of("floor"))].into_iter().chain(stamps(map, symbol)).collect()
    })
}

pub(super) fn player(
    map: &Map,
    symbol: Option<char>,
    facing: Direction,
    palette: &mut Palette,
) -> TileId {
    palette.tile(Role::Player, facing as u32, || {
        let is_own = |&symbol: &char| {
            map.kind(symbol).is_some_and(|kind| !has_sprite(&kind.looks, "person"))
        };
        let own = symbol.filter(is_own).map(|symbol| stamps(map, symbol));
        own.unwrap_or_else(|| vec![Stamp::of(player_sprite(facing, false))])
    })
}

pub(super) fn thing(map: &Map, symbol: char, palette: &mut Palette) -> TileId {
    palette.tile(Role::Thing, symbol.into(), || {
        backdrop(map, symbol).into_iter().chain(stamps(map, symbol)).collect()
    })
}

fn backdrop(map: &Map, symbol: char) -> Option<Stamp> {
    let colour = map.kind(symbol)?.looks.background.filter(|&colour| colour != Colour::FLOOR)?;
    Some(Stamp { tint: Some(rgb(colour)), ..Stamp::of("fill") })
}

fn stamps(map: &Map, symbol: char) -> Vec<Stamp> {
    let stamp = |art, tint| Stamp { art, tint, quarter: None };
    let Some(kind) = map.kind(symbol) else { return vec![stamp(Art::Glyph(symbol), None)] };
    let looks = &kind.looks;
    let art = match &looks.sprite {
        Some(sprite) => {
            Some(match Sprite::BUILT_IN.iter().find(|(name, _)| *name == sprite.as_str()) {
                // A plate and a teleporter must differ in more than their colours.
                Some(("ring", _)) if kind.terrain.plate.is_some() => {
                    Art::Sprite(Cow::Borrowed("plate"))
                }
                Some((name, _)) => Art::Sprite(Cow::Borrowed(name)),
                None => Art::Pixels(sprite.rows().map(str::to_owned).collect()),
            })
        }
        None if looks.glyph == ' ' => None,
        None => Some(match DRAWN_GLYPHS.iter().find(|(glyph, _)| *glyph == looks.glyph) {
            Some((_, name)) => Art::Sprite(Cow::Borrowed(name)),
            None => Art::Glyph(looks.glyph),
        }),
    };
    let label = label(map, kind).map(|letter| stamp(Art::Label(letter), None));
    art.map(|art| stamp(art, looks.colour.map(rgb))).into_iter().chain(label).collect()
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
