//! A picture as SVG: each tile is defined once, and used on its squares.

use std::collections::BTreeSet;

use base64::prelude::{BASE64_STANDARD, Engine};
use estiba_game::picture::{Drawable, NOTHING, Quarter, TileLayer};
use html_escape::encode_text;

use super::Picture;
use super::raster::encode_png;
use super::skin::Graphic;
use crate::vector_skin::Outline;

impl Picture<'_> {
    pub fn svg(&mut self, drawable: &dyn Drawable, title: &str) -> String {
        let (stacks, grid, [width, height]) =
            (self.stacks(drawable), self.mapper.grid(), self.size());
        let mut svg = format!(
            "<svg xmlns=\"http://www.w3.org/2000/svg\" role=\"img\" width=\"{width}\" \
             height=\"{height}\" viewBox=\"0 0 {} {}\" preserveAspectRatio=\"none\" \
             stroke-linecap=\"round\" stroke-linejoin=\"round\">\n<title>{}</title>\n<defs>\n",
            64 * grid.width(),
            64 * grid.height(),
            encode_text(title),
        );
        let used: BTreeSet<_> = stacks.iter().flatten().filter(|&&tile| tile != NOTHING).collect();
        let mut sprites: Vec<TileLayer> = Vec::new();
        for &tile in used {
            let mut uses = String::new();
            for layer in &self.mapper.tile_set.tiles()[tile as usize] {
                let whole = TileLayer { quarter: None, ..layer.clone() };
                let index = sprites.iter().position(|known| *known == whole).unwrap_or_else(|| {
                    svg += &self.sprite_element(sprites.len(), &whole);
                    sprites.push(whole);
                    sprites.len() - 1
                });
                uses += &placed(index, layer.quarter);
            }
            svg += &format!("<g id=\"t{tile}\">{uses}</g>\n");
        }
        let background = colour(self.skin.background());
        svg += &format!("</defs>\n<rect width=\"100%\" height=\"100%\" fill=\"{background}\"/>\n");
        for (square, stack) in grid.squares().zip(stacks) {
            let (x, y) = (64 * square.column, 64 * square.row);
            for tile in stack.into_iter().filter(|&tile| tile != NOTHING) {
                svg += &format!("<use href=\"#t{tile}\" x=\"{x}\" y=\"{y}\"/>\n");
            }
        }
        svg + "</svg>\n"
    }

    fn sprite_element(&self, index: usize, layer: &TileLayer) -> String {
        let inside = match self.skin.graphic(layer) {
            Graphic::Outlines(outlines) => outlines.iter().map(path_element).collect(),
            Graphic::Image(cell) => format!(
                "<image width=\"64\" height=\"64\" preserveAspectRatio=\"none\" \
                 href=\"data:image/png;base64,{}\"/>",
                BASE64_STANDARD.encode(encode_png(&cell))
            ),
        };
        format!("<g id=\"s{index}\">{inside}</g>\n")
    }
}

fn placed(sprite: usize, quarter: Option<Quarter>) -> String {
    let whole = format!("<use href=\"#s{sprite}\"/>");
    let Some(Quarter { from, to }) = quarter else { return whole };
    let corner = |quarter: u8| (32 * (quarter % 2), 32 * (quarter / 2));
    let ((left, top), (x, y)) = (corner(from), corner(to));
    format!(
        "<svg x=\"{x}\" y=\"{y}\" width=\"32\" height=\"32\" viewBox=\"{left} {top} 32 32\">{whole}</svg>"
    )
}

fn path_element(Outline { path, fill, stroke }: &Outline) -> String {
    let stroke = stroke.map_or(String::new(), |(stroke, width)| {
        format!(" stroke=\"{}\" stroke-width=\"{width}\"", colour(stroke))
    });
    format!("<path d=\"{path}\" fill=\"{}\"{stroke}/>", fill.map_or("none".to_owned(), colour))
}

fn colour([red, green, blue, alpha]: [u8; 4]) -> String {
    match alpha {
        u8::MAX => format!("#{red:02x}{green:02x}{blue:02x}"),
        _ => format!("rgba({red},{green},{blue},{:.2})", f32::from(alpha) / 255.0),
    }
}
