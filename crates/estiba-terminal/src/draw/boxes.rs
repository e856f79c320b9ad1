//! The squares of a Sokoban level, as pictures or as signs.

use estiba_game::boxes::{BoxSquare, Mark};
use estiba_rules::Square;
use estiba_rules::boxes::Tile;
use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::style::{Color, Modifier, Style};

use super::board::{Painter, set_pixels};
use super::capabilities::Capabilities;
use super::{palette, sprites};

pub struct BoxPainter<F> {
    pub look: F,
    pub capabilities: Capabilities,
}

impl<F: Fn(Square) -> BoxSquare> Painter for BoxPainter<F> {
    fn usual_zoom(&self) -> Option<u16> {
        self.capabilities.usual_zoom()
    }

    fn paint(&self, buffer: &mut Buffer, area: Rect, square: Square) {
        let is_odd = (square.column + square.row) % 2 == 1;
        draw_square(buffer, area, self.capabilities, (self.look)(square), is_odd);
    }

    fn dot(&self, square: Square) -> (Color, char) {
        let look = (self.look)(square);
        (sprites::dot(look), look.tile.symbol())
    }
}

pub fn draw_square(
    buffer: &mut Buffer,
    area: Rect,
    capabilities: Capabilities,
    look: BoxSquare,
    is_odd: bool,
) {
    let (zoom, ground) = (area.height, sprites::ground(look, is_odd));
    let (characters, style) = (characters(look, capabilities), style(look, ground, capabilities));
    let is_picture = capabilities.has_pictures() && zoom > 1;
    let has_sign = matches!(look.mark, Some(Mark::Hint(_) | Mark::HintedBox | Mark::Stuck));
    for position in area.positions() {
        let (x, y, cell) = (position.x - area.x, position.y - area.y, &mut buffer[position]);
        let is_centre = y == zoom / 2 && (zoom - 1..=zoom).contains(&x);
        if is_picture && !(is_centre && has_sign) {
            let [top, bottom] =
                [0, 1].map(|half| sprites::pixel(look, ground, zoom, x, 2 * y + half));
            set_pixels(cell, top, bottom);
        } else if is_centre || !matches!(look.tile, Tile::Floor | Tile::Goal) {
            cell.set_char(characters[usize::from(x >= zoom)]).set_style(style);
        } else {
            cell.set_char(' ').set_style(style);
        }
    }
}

/// The two characters of a square. They tell everything apart without colour.
fn characters(look: BoxSquare, capabilities: Capabilities) -> [char; 2] {
    match (look.mark, look.tile) {
        (Some(Mark::Selected), _) => ['{', '}'],
        (Some(Mark::HintedBox), _) => ['?', '?'],
        (Some(Mark::Stuck), _) => ['>', '<'],
        (Some(Mark::Hint(direction)), _) => {
            [['<', '-'], ['/', '\\'], ['-', '>'], ['\\', '/']][direction as usize]
        }
        (Some(Mark::Target), Tile::Floor) => [':', ':'],
        (Some(Mark::Target), Tile::Goal) => ['(', ')'],
        (_, Tile::Box) => ['[', ']'],
        (_, Tile::Wall) if capabilities.has_pictures() => [' ', ' '],
        (_, Tile::Wall) if capabilities.unicode => ['▒', '▒'],
        (_, Tile::Goal) if capabilities.has_pictures() => ['╺', '╸'],
        (_, tile) => [tile.symbol(); 2],
    }
}

fn style(look: BoxSquare, ground: Color, capabilities: Capabilities) -> Style {
    let is_thing = look.tile.has_box() || look.tile.has_player();
    let style = if is_thing { palette::STRONG } else { Style::new() };
    match look.tile {
        _ if capabilities.colours == 0 && look.tile.has_player() => {
            style.add_modifier(Modifier::REVERSED)
        }
        _ if capabilities.colours == 0 => style,
        Tile::Wall => style.fg(palette::WALL_LIGHT).bg(palette::WALL),
        Tile::Floor => style.fg(palette::PAPER).bg(ground),
        Tile::Goal => style.fg(palette::GOAL).bg(ground),
        _ => style.fg(palette::INK).bg(sprites::dot(look)),
    }
}
