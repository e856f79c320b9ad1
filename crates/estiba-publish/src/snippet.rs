//! HTML that puts a level on someone else's page.

use html_escape::encode_double_quoted_attribute;
use serde::Deserialize;

#[derive(Deserialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[serde(tag = "kind", rename_all = "lowercase")]
pub enum Snippet {
    /// `<estiba-board>` with these attributes, after the light player from the address `script`.
    Element {
        script: String,
        attributes: Vec<(String, String)>,
    },
    /// `<estiba-board>` with these levels, and the whole text of the light player.
    Inline {
        script: String,
        board: String,
    },
    Frame {
        address: String,
        title: String,
    },
    /// A picture that links to the level.
    Picture {
        address: String,
        picture: String,
        title: String,
    },
}

impl Snippet {
    /// It has no blank line, since blog editors turn those into paragraphs.
    pub fn html(&self) -> String {
        match self {
            Self::Element { script, attributes } => {
                let board = attributes.iter().map(|(name, value)| attribute(name, value));
                let (source, board) = (attribute("src", script), String::from_iter(board));
                format!("<script{source}></script>\n<estiba-board{board}></estiba-board>")
            }
            Self::Inline { script, board } => format!(
                "<estiba-board{}></estiba-board>\n<script>{}</script>",
                attribute("board", board),
                script.trim()
            ),
            Self::Frame { address, title } => format!(
                "<iframe{}{} style=\"width:100%;height:560px;border:0;border-radius:14px\" \
                 loading=\"lazy\" allow=\"clipboard-write\"></iframe>",
                attribute("src", address),
                attribute("title", title)
            ),
            Self::Picture { address, picture, title } => format!(
                "<a{}><img{}{} style=\"max-width:100%;height:auto\"></a>",
                attribute("href", address),
                attribute("src", picture),
                attribute("alt", title)
            ),
        }
    }
}

fn attribute(name: &str, value: &str) -> String {
    format!(" {name}=\"{}\"", encode_double_quoted_attribute(value).replace('\n', "&#10;"))
}
