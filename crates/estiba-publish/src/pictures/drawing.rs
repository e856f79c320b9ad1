//! The format of vector skins: named sprites, each a list of shapes in a square of 64 units.

use std::collections::BTreeMap;

use estiba_game::picture::Rgb;
use serde::Deserialize;

pub const UNITS: f32 = 64.0;

#[derive(Deserialize)]
pub struct Drawings {
    /// What lies outside the walls in a picture.
    #[serde(default)]
    pub background: String,
    /// The colour of the outlines of shared sprites.
    #[serde(default)]
    pub ink: String,
    pub sprites: BTreeMap<String, Vec<Shape>>,
}

#[derive(Clone, Deserialize)]
pub struct Shape {
    #[serde(flatten)]
    pub form: Form,
    /// `#rrggbb`, `#rrggbbaa`, `tint` or `ink`.
    pub fill: Option<String>,
    pub stroke: Option<String>,
    #[serde(default)]
    pub width: f32,
}

#[derive(Clone, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Form {
    /// Left, top, width, height, and the radius of the corners.
    Rect([f32; 5]),
    /// The centre, and the two radii.
    Oval([f32; 4]),
    /// SVG's path data.
    Path(String),
    /// All the shapes of another sprite.
    Use(String),
}

/// A shape that is ready to draw. Strokes have round ends and corners.
pub struct Outline {
    pub path: String,
    pub fill: Option<[u8; 4]>,
    pub stroke: Option<([u8; 4], f32)>,
}

impl Form {
    pub fn path(&self) -> String {
        match *self {
            Self::Rect([x, y, width, height, 0.0]) => {
                format!("M{x} {y}h{width}v{height}h-{width}z")
            }
            Self::Rect([x, y, width, height, r]) => {
                let (across, down, arc) =
                    (width - 2.0 * r, height - 2.0 * r, format!("a{r} {r} 0 0 1"));
                format!(
                    "M{} {y}h{across}{arc} {r} {r}v{down}{arc} -{r} {r}h-{across}{arc} -{r} -{r}\
                     v-{down}{arc} {r} -{r}z",
                    x + r
                )
            }
            Self::Oval([x, y, rx, ry]) => {
                let (arc, span) = (format!("a{rx} {ry} 0 1 0"), 2.0 * rx);
                format!("M{} {y}{arc} {span} 0{arc} -{span} 0z", x - rx)
            }
            Self::Path(ref data) => data.clone(),
            Self::Use(_) => String::new(),
        }
    }
}

pub fn opaque([red, green, blue]: Rgb) -> [u8; 4] {
    [red, green, blue, u8::MAX]
}

pub fn parse_colour(text: &str) -> Option<[u8; 4]> {
    let digits = text.strip_prefix('#')?;
    let value = u32::from_str_radix(digits, 16).ok()?;
    match digits.len() {
        6 => Some((value << 8 | 0xff).to_be_bytes()),
        8 => Some(value.to_be_bytes()),
        _ => None,
    }
}

/// Rows of characters as one path of squares, for those characters that are `wanted`.
pub fn pixel_path(rows: &[String], wanted: char, [left, top, side]: [f32; 3]) -> String {
    let (width, height) =
        (side / rows.first().map_or(1, String::len) as f32, side / rows.len() as f32);
    let mut path = String::new();
    for (row, pixels) in rows.iter().enumerate() {
        for (column, _) in pixels.chars().enumerate().filter(|(_, pixel)| *pixel == wanted) {
            let (x, y) = (left + column as f32 * width, top + row as f32 * height);
            path += &Form::Rect([x, y, width, height, 0.0]).path();
        }
    }
    path
}
