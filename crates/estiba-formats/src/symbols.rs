//! Boards in another alphabet, which the user has to name.

use std::fmt;
use std::str::FromStr;

use estiba_rules::boxes::Tile;
use estiba_rules::{Message, msg};

use crate::text;

/// Characters that stand for tiles, such as `wall=X,box=*,player=&`. The usual symbols still count,
/// unless they are given another meaning.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Symbols(Vec<(char, Tile)>);

impl Symbols {
    pub const NAMES: [(&str, Tile); 7] = [
        ("wall", Tile::Wall),
        ("floor", Tile::Floor),
        ("goal", Tile::Goal),
        ("box", Tile::Box),
        ("box-on-goal", Tile::BoxOnGoal),
        ("player", Tile::Player),
        ("player-on-goal", Tile::PlayerOnGoal),
    ];

    fn tile(&self, symbol: char) -> Option<Tile> {
        self.0.iter().find(|pair| pair.0 == symbol).map(|pair| pair.1)
    }

    pub(crate) fn has(&self, symbol: char) -> bool {
        self.tile(symbol).is_some()
    }

    fn names(&self, tile: Tile) -> bool {
        self.0.iter().any(|pair| pair.1 == tile)
    }

    /// The name of a tile that needs a symbol and has none: its usual one means something else here,
    /// or it is a box or a player on a goal, and the plain one has another symbol.
    pub(crate) fn missing_name(&self, tile: Tile) -> Option<&'static str> {
        let is_renamed = match tile {
            Tile::BoxOnGoal => self.names(Tile::Box),
            Tile::PlayerOnGoal => self.names(Tile::Player),
            _ => false,
        };
        let lacks = !self.names(tile) && (is_renamed || self.has(tile.symbol()));
        Self::NAMES.iter().find(|it| lacks && it.1 == tile).map(|it| it.0)
    }

    pub(crate) fn symbol(&self, tile: Tile) -> char {
        self.0.iter().find(|pair| pair.1 == tile).map_or(tile.symbol(), |pair| pair.0)
    }

    /// The text with its boards in the usual symbols. Every character stays in its column, and
    /// titles, notes and moves stay as they are.
    pub fn translate(&self, source: String) -> String {
        if self.0.is_empty() || crate::is_pack_or_world(source.as_bytes()) {
            return source;
        }
        // Floor stays visible, or an empty row would end its board.
        let usual = |symbol: char| match self.tile(symbol) {
            Some(Tile::Floor) if !symbol.is_whitespace() => '-',
            tile => tile.map_or(symbol, Tile::symbol),
        };
        let all: String = source.chars().map(usual).collect();
        let mut lines: Vec<Vec<char>> = source.split('\n').map(|it| it.chars().collect()).collect();
        for (place, length) in text::read::rows_in(&all) {
            let below = lines.get(place.line as usize).filter(|below| !below.is_empty());
            let is_above_unspaced = below.is_some_and(|below| !below.contains(&' '));
            let row = &mut lines[place.line as usize - 1][place.column as usize - 1..][..length];
            // The number or the size of a level may touch a board of digits.
            let is_numbers = row.iter().all(|it| it.is_ascii_digit() || *it == ' ');
            let is_size =
                is_above_unspaced && length <= 7 && row.contains(&' ') && self.names(Tile::Floor);
            if !(is_numbers && (length <= 2 || is_size)) {
                row.iter_mut().for_each(|symbol| *symbol = usual(*symbol));
            }
        }
        lines.join(&'\n').into_iter().collect()
    }
}

impl FromStr for Symbols {
    type Err = Message;

    fn from_str(text: &str) -> Result<Self, Message> {
        let (mut symbols, mut rest) = (Self::default(), text);
        while !rest.is_empty() {
            let (name, value) = rest.split_once('=').unwrap_or((rest, ""));
            let name = name.trim().replace([' ', '_'], "-");
            let known = Self::NAMES.iter().find(|known| name.eq_ignore_ascii_case(known.0));
            let &(name, tile) = known.ok_or_else(|| {
                msg!("symbols.name", name = name, names = Self::NAMES.map(|it| it.0).join(", "))
            })?;
            // The symbol may itself be a comma, and an emoji may have a mark that asks for colour.
            let mut characters = value.chars();
            let symbol = characters.next().filter(|symbol| !symbol.is_control());
            let after = characters.as_str().trim_start_matches(['\u{fe0f}', ' ']);
            let symbol = symbol
                .filter(|_| after.is_empty() || after.starts_with(','))
                .ok_or_else(|| msg!("symbols.value", name = name))?;
            if symbols.tile(symbol).is_some_and(|other| other != tile) {
                return Err(msg!("symbols.twice", symbol = symbol));
            }
            symbols.0.push((symbol, tile));
            rest = after.trim_start_matches(',');
        }
        Ok(symbols)
    }
}

impl fmt::Display for Symbols {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let pair = |&(symbol, tile): &(char, Tile)| {
            let name = Self::NAMES.iter().find(|it| it.1 == tile).map_or("", |it| it.0);
            format!("{name}={symbol}")
        };
        f.write_str(&self.0.iter().map(pair).collect::<Vec<_>>().join(","))
    }
}
