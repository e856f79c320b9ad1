//! A skin: vector drawings, and perhaps an image that replaces some of them.

use std::io::Cursor;
use std::sync::LazyLock;

use estiba_game::picture::{Art, Sheet, Stamp};
use estiba_rules::{Message, msg};
use font8x8::UnicodeFonts;
use image::{ImageError, ImageReader, RgbaImage, imageops};

use super::drawing::{Drawings, Form, Outline, opaque, parse_colour, pixel_path};

/// The first is the default.
pub const BUILT_IN_SKINS: [(&str, &str); 5] = [
    ("harbour", include_str!("../../skins/harbour.json")),
    ("garden", include_str!("../../skins/garden.json")),
    ("neon", include_str!("../../skins/neon.json")),
    ("paper", include_str!("../../skins/paper.json")),
    ("contrast", include_str!("../../skins/contrast.json")),
];

/// The sprites that any skin has unless it draws its own.
static SHARED: LazyLock<[Drawings; 3]> = LazyLock::new(|| {
    [
        include_str!("../../skins/shared/marks.json"),
        include_str!("../../skins/shared/remarks.json"),
        include_str!("../../skins/shared/worlds.json"),
    ]
    .map(parse)
});

const WHITE: [u8; 4] = [255; 4];
const BLACK: [u8; 4] = [0, 0, 0, 255];

pub struct Skin {
    drawings: Drawings,
    sheet: Option<(Sheet, RgbaImage)>,
}

/// How to draw a stamp.
pub(super) enum Look {
    Outlines(Vec<Outline>),
    Image(RgbaImage),
}

impl Default for Skin {
    fn default() -> Self {
        Self { drawings: parse(BUILT_IN_SKINS[0].1), sheet: None }
    }
}

impl Skin {
    pub fn built_in(name: &str) -> Option<Self> {
        let (_, json) = BUILT_IN_SKINS.iter().find(|skin| skin.0.eq_ignore_ascii_case(name))?;
        Some(Self { drawings: parse(json), sheet: None })
    }

    /// Reads a PNG or BMP in the Common Sokoban Skin Format.
    pub fn of_image(bytes: &[u8]) -> Result<Self, Message> {
        let reader = || ImageReader::new(Cursor::new(bytes)).with_guessed_format().ok();
        let unreadable = || msg!("skin.unreadable");
        // The size is judged before any pixel is unpacked.
        let (width, height) = match reader().ok_or_else(unreadable)?.into_dimensions() {
            Ok(size) => size,
            Err(ImageError::Limits(_)) => (u32::MAX, u32::MAX),
            Err(_) => return Err(unreadable()),
        };
        let sheet = Sheet::of_image(width, height)?;
        let image = reader().and_then(|it| it.decode().ok()).ok_or_else(unreadable)?;
        Ok(Self { sheet: Some((sheet, image.into_rgba8())), ..Self::default() })
    }

    /// The width at which the skin was drawn, if it is an image.
    pub fn own_size(&self) -> Option<u32> {
        self.sheet.as_ref().map(|(sheet, _)| sheet.cell[0])
    }

    pub(super) fn height_for(&self, width: u32) -> u32 {
        let [across, down] = self.sheet.as_ref().map_or([1, 1], |(sheet, _)| sheet.cell);
        (width * down).div_ceil(across)
    }

    pub(super) fn background(&self) -> [u8; 4] {
        match self.cell("background") {
            Some(cell) => imageops::thumbnail(&cell, 1, 1).get_pixel(0, 0).0,
            None => parse_colour(&self.drawings.background).unwrap_or(WHITE),
        }
    }

    pub(super) fn look(&self, stamp: &Stamp) -> Look {
        let tint = stamp.tint.map_or(WHITE, opaque);
        let filled = |path, colour| Outline { path, fill: Some(colour), stroke: None };
        Look::Outlines(match &stamp.art {
            Art::Sprite(name) => match self.cell(name) {
                Some(cell) => return Look::Image(cell),
                None => self.outlines(name, tint),
            },
            Art::Pixels(rows) => [('x', tint), ('o', WHITE), ('k', BLACK)]
                .map(|(pixel, colour)| filled(pixel_path(rows, pixel, [0.0, 0.0, 64.0]), colour))
                .into(),
            Art::Glyph(glyph) => {
                let path = glyph_path(*glyph, [14.0, 14.0, 40.0]);
                let edge =
                    Outline { path: path.clone(), fill: None, stroke: Some((self.ink(), 4.0)) };
                vec![edge, filled(path, tint)]
            }
            Art::Label(letter) => {
                let mut outlines = self.outlines("label", tint);
                outlines.push(filled(glyph_path(*letter, [43.0, 43.0, 16.0]), BLACK));
                outlines
            }
        })
    }

    fn ink(&self) -> [u8; 4] {
        parse_colour(&self.drawings.ink).unwrap_or(BLACK)
    }

    fn cell(&self, name: &str) -> Option<RgbaImage> {
        let (Sheet { cell: [width, height], sprites, turned }, image) = self.sheet.as_ref()?;
        let &(_, [column, row]) = sprites.iter().find(|sprite| sprite.0 == name)?;
        let crop = |column| {
            imageops::crop_imm(image, column * width, row * height, *width, *height).to_image()
        };
        let cell = crop(column);
        if turned.contains(&[column, row]) && cell.pixels().all(|pixel| pixel[3] == 0) {
            return Some((0..column).fold(crop(0), |cell, _| imageops::rotate270(&cell)));
        }
        Some(cell)
    }

    fn outlines(&self, name: &str, tint: [u8; 4]) -> Vec<Outline> {
        let mut sources = [&self.drawings].into_iter().chain(&*SHARED);
        let Some(shapes) = sources.find_map(|drawings| drawings.sprites.get(name)) else {
            return name.rsplit_once('-').map_or(Vec::new(), |(stem, _)| self.outlines(stem, tint));
        };
        let colour = |text: &Option<String>| match text.as_deref()? {
            "tint" => Some(tint),
            "ink" => Some(self.ink()),
            text => parse_colour(text),
        };
        let mut outlines = Vec::new();
        for shape in shapes {
            match &shape.form {
                Form::Use(other) => outlines.extend(self.outlines(other, tint)),
                form => outlines.push(Outline {
                    path: form.path(),
                    fill: colour(&shape.fill),
                    stroke: colour(&shape.stroke).map(|colour| (colour, shape.width)),
                }),
            }
        }
        outlines
    }
}

fn parse(json: &str) -> Drawings {
    serde_json::from_str(json).expect("a test reads every built-in skin")
}

/// From a bitmap font, so that a picture needs none of the system's.
fn glyph_path(glyph: char, square: [f32; 3]) -> String {
    use font8x8::{BASIC_FONTS, BLOCK_FONTS, BOX_FONTS, GREEK_FONTS, LATIN_FONTS};
    const UNKNOWN: [u8; 8] = [0x7e, 0x42, 0x42, 0x42, 0x42, 0x42, 0x7e, 0];
    let bitmap = (BASIC_FONTS.get(glyph))
        .or_else(|| LATIN_FONTS.get(glyph))
        .or_else(|| GREEK_FONTS.get(glyph))
        .or_else(|| BOX_FONTS.get(glyph))
        .or_else(|| BLOCK_FONTS.get(glyph));
    let row = |bits: u8| (0..8).map(|bit| if bits >> bit & 1 == 1 { 'x' } else { '.' }).collect();
    pixel_path(&bitmap.unwrap_or(UNKNOWN).map(row), 'x', square)
}
