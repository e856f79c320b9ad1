//! The pictures of a square, in half-block pixels: 4, 6 or 8 to a side.
//!
//! `o` is a thing's edge and `x` its body; the player has a helmet, a face and overalls.
//! A dot lets the floor show.

use estiba_game::boxes::{BoxSquare, Mark};
use estiba_rules::boxes::Tile;
use ratatui::style::Color;

use super::palette::*;

/// One picture for each zoom from 2, its rows separated by spaces.
type Sprite = [&'static str; 3];

const WALL_SPRITE: Sprite = [
    "llld xxxd ldll xdxx",
    "llllld xxxxxd dddddd lldlll xxdxxx dddddd",
    "llllllld xxxxxxxd xxxxxxxd dddddddd llldllll xxxdxxxx xxxdxxxx dddddddd",
];

const GOAL_SPRITE: Sprite = [
    ".... .gg. .gg. ....",
    "...... ..gg.. .g..g. .g..g. ..gg.. ......",
    "........ ........ ...gg... ..g..g.. ..g..g.. ...gg... ........ ........",
];

const BOX_SPRITE: Sprite = [
    "oooo oxxo oxxo oooo",
    "oooooo oxxxxo oxooxo oxooxo oxxxxo oooooo",
    ".oooooo. ooxxxxoo oxoxxoxo oxxooxxo oxxooxxo oxoxxoxo ooxxxxoo .oooooo.",
];

/// A box on a goal differs in shape as well as in colour.
const PLACED_SPRITE: Sprite = [
    "oxxo xwwx xwwx oxxo",
    "oooooo oxxxxo oxwwxo oxwwxo oxxxxo oooooo",
    ".oooooo. oxxxxxxo oxxxxxwo oxxxxwxo owxxwxxo oxwwxxxo oxxxxxxo .oooooo.",
];

const PLAYER_SPRITE: Sprite = [
    ".hh. .ff. bbbb .bb.",
    "..hh.. .hhhh. ..ff.. fbbbbf .bbbb. .b..b.",
    "..hhhh.. .hhhhhh. ..ffff.. ..ffff.. .bbbbbb. f.bbbb.f ..bbbb.. ..b..b..",
];

/// The body and the edge of a box.
fn box_colours(look: BoxSquare) -> (Color, Color) {
    match (look.mark, look.tile) {
        (Some(Mark::Selected), _) => (PICKED, PICKED_EDGE),
        (Some(Mark::Hint(_) | Mark::HintedBox), _) => (HINTED, HINTED_EDGE),
        (Some(Mark::Stuck), _) => (STUCK, STUCK_EDGE),
        (_, Tile::BoxOnGoal) => (PLACED, PLACED_EDGE),
        _ => (BOX, BOX_EDGE),
    }
}

/// The colour under everything else. `is_odd` alternates like a chessboard.
pub fn ground(look: BoxSquare, is_odd: bool) -> Color {
    match look.mark {
        Some(Mark::Target) => TARGET,
        _ if !look.in_play => Color::Reset,
        _ if look.tile == Tile::PlayerOnGoal => PLACED_EDGE,
        _ if is_odd => OTHER_FLOOR,
        _ => FLOOR,
    }
}

/// A whole square as a single pixel.
pub fn dot(look: BoxSquare) -> Color {
    match look.tile {
        Tile::Wall => WALL,
        Tile::Floor => ground(look, false),
        Tile::Goal => PLACED_EDGE,
        Tile::Box | Tile::BoxOnGoal => box_colours(look).0,
        Tile::Player | Tile::PlayerOnGoal => OVERALLS,
    }
}

pub fn pixel(look: BoxSquare, ground: Color, zoom: u16, x: u16, y: u16) -> Color {
    let sprite = match look.tile {
        Tile::Floor => return ground,
        Tile::Wall => WALL_SPRITE,
        Tile::Goal => GOAL_SPRITE,
        Tile::Box => BOX_SPRITE,
        Tile::BoxOnGoal => PLACED_SPRITE,
        Tile::Player | Tile::PlayerOnGoal => PLAYER_SPRITE,
    };
    match sprite[usize::from(zoom - 2)].as_bytes()[usize::from(y * (2 * zoom + 1) + x)] {
        b'x' if look.tile == Tile::Wall => WALL,
        b'l' => WALL_LIGHT,
        b'd' => WALL_DARK,
        b'g' => GOAL,
        b'x' => box_colours(look).0,
        b'o' => box_colours(look).1,
        b'w' => PAPER,
        b'h' => HELMET,
        b'f' => SKIN,
        b'b' => OVERALLS,
        _ => ground,
    }
}
