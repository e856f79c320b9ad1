//! A board on screen. A square is twice as many columns wide as it is lines high, so it looks square.

use estiba_game::Camera;
use estiba_game::boxes::{Look, Mark};
use estiba_rules::boxes::Tile;
use estiba_rules::{Grid, Square};
use ratatui::buffer::{Buffer, Cell};
use ratatui::layout::{Constraint, Position, Rect};
use ratatui::style::{Color, Modifier, Style};

use super::fallback::Abilities;
use super::{palette, sprites};

pub const LARGEST_ZOOM: u16 = 4;

/// The part of the screen that shows a board, and the part of the board that it shows.
#[derive(Clone, Copy)]
pub struct Viewport {
    area: Rect,
    origin: Square,
    /// The height of a square, in lines.
    pub zoom: u16,
    /// The largest zoom that shows the whole board, or 1.
    pub fitting_zoom: u16,
}

impl Viewport {
    /// Centres the board in `room`, or follows `focus` if it does not fit.
    pub fn new(
        room: Rect,
        board: &Grid,
        zoom: Option<u16>,
        camera: &mut Camera,
        focus: Square,
    ) -> Self {
        let window = |zoom: u16| {
            Grid::new(
                usize::from(room.width / (2 * zoom)).min(board.width()),
                usize::from(room.height / zoom).min(board.height()),
            )
        };
        let fitting_zoom = (1..=LARGEST_ZOOM).rfind(|&zoom| window(zoom) == *board).unwrap_or(1);
        let zoom = zoom.unwrap_or(fitting_zoom);
        let window = window(zoom);
        let (width, height) = (window.width() as u16 * 2 * zoom, window.height() as u16 * zoom);
        let area = room.centered(Constraint::Length(width), Constraint::Length(height));
        Self { area, origin: camera.follow(board, &window, focus), zoom, fitting_zoom }
    }

    pub fn square_at(self, column: u16, row: u16) -> Option<Square> {
        self.area.contains(Position::new(column, row)).then(|| {
            let (x, y) =
                ((column - self.area.x) / (2 * self.zoom), (row - self.area.y) / self.zoom);
            Square::new(self.origin.column + usize::from(x), self.origin.row + usize::from(y))
        })
    }

    pub fn draw(self, buffer: &mut Buffer, abilities: Abilities, look: impl Fn(Square) -> Look) {
        for y in (self.area.top()..self.area.bottom()).step_by(self.zoom.into()) {
            for x in (self.area.left()..self.area.right()).step_by(2 * usize::from(self.zoom)) {
                let Some(square) = self.square_at(x, y) else { continue };
                let area = Rect::new(x, y, 2 * self.zoom, self.zoom);
                draw_square(
                    buffer,
                    area,
                    abilities,
                    look(square),
                    (square.column + square.row) % 2 == 1,
                );
            }
        }
    }
}

/// Draws a board as small as it takes to show it whole, as far as that can be done.
pub fn draw_preview(
    buffer: &mut Buffer,
    room: Rect,
    abilities: Abilities,
    board: &Grid,
    look: impl Fn(Square) -> Look,
) {
    let (columns, lines) = (usize::from(room.width), usize::from(room.height));
    if room.is_empty() || 2 * board.width() <= columns && board.height() <= lines {
        let viewport = Viewport::new(
            room,
            board,
            abilities.usual_zoom(),
            &mut Camera::default(),
            Square::new(0, 0),
        );
        return viewport.draw(buffer, abilities, look);
    }
    // One pixel or character for a square, or for several.
    let per_line = if abilities.has_pictures() { 2 } else { 1 };
    let step = board.width().div_ceil(columns).max(board.height().div_ceil(per_line * lines));
    let (width, height) = (board.width().div_ceil(step), board.height().div_ceil(step * per_line));
    let area = room.centered(Constraint::Length(width as u16), Constraint::Length(height as u16));
    for position in area.positions() {
        let (x, y) =
            (usize::from(position.x - area.x), usize::from(position.y - area.y) * per_line);
        let sample =
            |y| Some(Square::new(x * step, y * step)).filter(|&at| board.contains(at)).map(&look);
        if abilities.has_pictures() {
            let [top, bottom] = [y, y + 1].map(|y| sample(y).map_or(Color::Reset, sprites::dot));
            set_pixels(&mut buffer[position], top, bottom);
        } else if let Some(look) = sample(y) {
            buffer[position].set_char(look.tile.symbol());
        }
    }
}

pub fn draw_square(
    buffer: &mut Buffer,
    area: Rect,
    abilities: Abilities,
    look: Look,
    is_odd: bool,
) {
    let (zoom, ground) = (area.height, sprites::ground(look, is_odd));
    let (sign, style) = (sign(look, abilities), style(look, ground, abilities));
    let is_picture = abilities.has_pictures() && zoom > 1;
    for position in area.positions() {
        let (x, y, cell) = (position.x - area.x, position.y - area.y, &mut buffer[position]);
        let is_centre = y == zoom / 2 && (zoom - 1..=zoom).contains(&x);
        if is_picture && !(is_centre && matches!(look.mark, Some(Mark::Hint(_) | Mark::Stuck))) {
            let [top, bottom] =
                [0, 1].map(|half| sprites::pixel(look, ground, zoom, x, 2 * y + half));
            set_pixels(cell, top, bottom);
        } else if is_centre || !matches!(look.tile, Tile::Floor | Tile::Goal) {
            cell.set_char(sign[usize::from(x >= zoom)]).set_style(style);
        } else {
            cell.set_char(' ').set_style(style);
        }
    }
}

/// The terminal's own background can only be a cell's background.
fn set_pixels(cell: &mut Cell, top: Color, bottom: Color) {
    match (top, bottom) {
        _ if top == bottom => cell.set_char(' ').set_bg(top),
        (Color::Reset, _) => cell.set_char('▄').set_fg(bottom).set_bg(top),
        _ => cell.set_char('▀').set_fg(top).set_bg(bottom),
    };
}

/// The two characters of a square. They tell everything apart without colour.
fn sign(look: Look, abilities: Abilities) -> [char; 2] {
    match (look.mark, look.tile) {
        (Some(Mark::Selected), _) => ['{', '}'],
        (Some(Mark::Stuck), _) => ['>', '<'],
        (Some(Mark::Hint(direction)), _) => {
            [['<', '-'], ['/', '\\'], ['-', '>'], ['\\', '/']][direction as usize]
        }
        (Some(Mark::Target), Tile::Floor) => [':', ':'],
        (Some(Mark::Target), Tile::Goal) => ['(', ')'],
        (_, Tile::Box) => ['[', ']'],
        (_, Tile::Wall) if abilities.has_pictures() => [' ', ' '],
        (_, Tile::Wall) if abilities.unicode => ['▒', '▒'],
        (_, Tile::Goal) if abilities.has_pictures() => ['╺', '╸'],
        (_, tile) => [tile.symbol(); 2],
    }
}

fn style(look: Look, ground: Color, abilities: Abilities) -> Style {
    let is_thing = look.tile.has_box() || look.tile.has_player();
    let style =
        Style::new().add_modifier(if is_thing { Modifier::BOLD } else { Modifier::empty() });
    match look.tile {
        _ if abilities.colours == 0 && look.tile.has_player() => {
            style.add_modifier(Modifier::REVERSED)
        }
        _ if abilities.colours == 0 => style,
        Tile::Wall => style.fg(palette::WALL_LIGHT).bg(palette::WALL),
        Tile::Floor => style.fg(palette::PAPER).bg(ground),
        Tile::Goal => style.fg(palette::GOAL).bg(ground),
        _ => style.fg(palette::INK).bg(sprites::dot(look)),
    }
}
