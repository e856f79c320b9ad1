//! What to draw on each square of a world.

use std::collections::BTreeMap;

use estiba_rules::worlds::{Colour, Map, Sprite, TileKind};
use estiba_rules::{Cell, Square};

use super::WorldRules;

/// The ground of a square, or the thing on it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Appearance<'a> {
    /// As the map has it, for terminals that cannot show the glyph.
    pub symbol: char,
    pub glyph: char,
    pub colour: Option<Colour>,
    pub sprite: Option<&'a Sprite>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct WorldSquare<'a> {
    pub background: Option<Colour>,
    pub ground: Appearance<'a>,
    pub thing: Option<Appearance<'a>>,
    pub has_player: bool,
    pub has_enemy: bool,
}

/// One moment of a level, ready to be asked about any square.
pub struct WorldSquares<'a> {
    rules: &'a WorldRules,
    map: &'a Map,
    enemies: BTreeMap<Cell, char>,
    player: Appearance<'a>,
    player_symbol: Option<char>,
}

impl<'a> Appearance<'a> {
    /// A symbol that the legend lacks is its own glyph.
    fn new(symbol: char, kind: Option<&'a TileKind>) -> Self {
        let Some(TileKind { looks, .. }) = kind else {
            return Self { symbol, glyph: symbol, colour: None, sprite: None };
        };
        Self { symbol, glyph: looks.glyph, colour: looks.colour, sprite: looks.sprite.as_ref() }
    }
}

impl<'a> WorldSquares<'a> {
    pub fn new(rules: &'a WorldRules) -> Self {
        let (map, player_symbol) = (rules.seeded().world().map(), rules.player_symbol());
        let player = Appearance::new('@', player_symbol.and_then(|symbol| map.kind(symbol)));
        let enemies = rules.state().enemies(rules.seeded()).collect();
        Self { rules, map, enemies, player, player_symbol }
    }

    /// A world whose player has a sprite is meant to be seen in sprites.
    pub fn prefers_sprites(&self) -> bool {
        self.player.sprite.is_some()
    }

    pub fn view(&self, square: Square) -> WorldSquare<'a> {
        let (state, map, cell) = (self.rules.state(), self.map, self.map.grid().cell(square));
        let contents = state.contents(self.rules.seeded(), square);
        let layer = |symbol| Appearance::new(symbol, map.kind(symbol));
        let background = |symbol| map.kind(symbol)?.looks.background;
        let ground = if contents.is_open_gate { TileKind::FLOOR } else { contents.ground };
        let has_player = state.player() == cell;
        let symbol = self.enemies.get(&cell).copied().or(contents.thing).filter(|_| !has_player);
        let background = symbol
            .or(self.player_symbol.filter(|_| has_player))
            .and_then(background)
            .or_else(|| background(ground))
            .or_else(|| background(TileKind::FLOOR));
        let thing = if has_player { Some(self.player) } else { symbol.map(layer) };
        // Nothing that moves or can be taken may vanish against its ground.
        let visible = |thing: Appearance<'a>| match thing.colour {
            colour if colour.is_none() || colour != background => thing,
            Some(Colour::WHITE) => Appearance { colour: Some(Colour::BLACK), ..thing },
            _ => Appearance { colour: Some(Colour::WHITE), ..thing },
        };
        WorldSquare {
            background,
            ground: layer(ground),
            thing: thing.map(visible),
            has_player,
            has_enemy: !has_player && self.enemies.contains_key(&cell),
        }
    }
}
