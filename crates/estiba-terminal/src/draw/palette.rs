//! The colours: a quay at dusk. Each is one of the 256 standard ones, with its nearest of 16.

use ratatui::style::{Color, Modifier, Style};

macro_rules! palette {
    ($($name:ident = $index:literal or $basic:ident,)*) => {
        $(pub const $name: Color = Color::Indexed($index);)*

        pub fn basic(colour: Color) -> Color {
            match colour {
                $($name => Color::$basic,)*
                other => other,
            }
        }
    };
}

palette! {
    INK = 16 or Black,
    PAPER = 255 or White,
    MUTED = 245 or DarkGray,
    BAR = 24 or Blue,
    ACCENT = 38 or Cyan,
    WARNING = 203 or LightRed,
    SUCCESS = 35 or Green,
    FLOOR = 236 or Black,
    OTHER_FLOOR = 237 or Black,
    WALL = 60 or Blue,
    WALL_LIGHT = 103 or Blue,
    WALL_DARK = 59 or Blue,
    GOAL = 114 or LightGreen,
    BOX = 214 or Yellow,
    BOX_EDGE = 130 or Yellow,
    PLACED = 77 or Green,
    PLACED_EDGE = 28 or Green,
    STUCK = 196 or Red,
    STUCK_EDGE = 88 or Red,
    PICKED = 229 or White,
    PICKED_EDGE = 220 or White,
    HINTED = 213 or Magenta,
    HINTED_EDGE = 127 or Magenta,
    TARGET = 25 or Magenta,
    HELMET = 226 or LightYellow,
    SKIN = 223 or White,
    OVERALLS = 45 or Cyan,
}

pub const TITLE_BAR: Style = Style::new().fg(PAPER).bg(BAR);
pub const QUIET: Style = Style::new().fg(MUTED);
pub const KEY: Style = Style::new().fg(ACCENT).add_modifier(Modifier::BOLD);
pub const STRONG: Style = Style::new().add_modifier(Modifier::BOLD);
pub const ALARM: Style = Style::new().fg(WARNING).add_modifier(Modifier::BOLD);
pub const SOLVED: Style = Style::new().fg(SUCCESS);
pub const WON: Style = Style::new().fg(INK).bg(PLACED);
pub const CHOSEN: Style = Style::new().fg(INK).bg(ACCENT);
