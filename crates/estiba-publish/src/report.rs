//! The page of `check --report`: each level with its picture and what was found.

use base64::prelude::{BASE64_STANDARD, Engine};
use estiba_game::picture::{DraftPicture, Drawable};
use html_escape::{encode_double_quoted_attribute, encode_text};

use crate::pictures::{Picture, Skin};

const STYLE: &str = include_str!("report.css");

/// In pixels: the width of a square, and the longer side of a board that is too large for that.
const SQUARE: usize = 32;
const LONGEST_SIDE: usize = 1_000;

/// Any text in it stays text.
#[derive(Default)]
pub struct Report {
    html: String,
    skin: Skin,
}

pub struct Card {
    pub heading: String,
    pub board: DraftPicture,
    pub facts: Vec<(String, String)>,
    /// The severity by its name and in words, and the message.
    pub problems: Vec<(&'static str, String, String)>,
}

impl Report {
    pub fn add_heading(&mut self, text: &str) {
        self.html += &format!("<h2>{}</h2>\n", encode_text(text));
    }

    pub fn add_card(&mut self, Card { heading, board, facts, problems }: &Card) {
        self.html += &format!("<article>\n<h3>{}</h3>\n", encode_text(heading));
        let side = board.grid().width().max(board.grid().height());
        let size = LONGEST_SIDE.checked_div(side).map(|size| size.clamp(2, SQUARE) as u32 & !1);
        if let Some(mut picture) = size.and_then(|size| Picture::new(board, &self.skin, size).ok())
        {
            let name = encode_double_quoted_attribute(heading);
            let png = BASE64_STANDARD.encode(picture.png(board));
            self.html += &format!(
                "<figure><img alt=\"{name}\" src=\"data:image/png;base64,{png}\"></figure>\n"
            );
        }
        let fact = |(name, value): &(String, String)| {
            format!("<div><dt>{}</dt><dd>{}</dd></div>", encode_text(name), encode_text(value))
        };
        self.html += &format!("<dl>{}</dl>\n", facts.iter().map(fact).collect::<String>());
        for (class, severity, message) in problems {
            let (severity, message) = (encode_text(severity), encode_text(message));
            self.html += &format!("<p class=\"{class}\"><b>{severity}</b> {message}</p>\n");
        }
        self.html += "</article>\n";
    }

    pub fn page(&self, lang: &str, title: &str, introduction: &[String]) -> String {
        let lines: String =
            introduction.iter().map(|line| format!("<p>{}</p>\n", encode_text(line))).collect();
        let (title, html) = (encode_text(title), &self.html);
        format!(
            "<!doctype html>\n<html lang=\"{lang}\">\n<meta charset=\"utf-8\">\n\
             <meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n\
             <title>{title}</title>\n<style>\n{STYLE}</style>\n\
             <header>\n<h1>{title}</h1>\n{lines}</header>\n<main>\n{html}</main>\n</html>\n"
        )
    }
}
