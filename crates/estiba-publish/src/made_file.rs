//! Telling the pages and pictures that Estiba has made from other people's.

/// A text chunk that names the program, with its length and its checksum.
pub(crate) const PNG_MARK: &[u8] = b"\0\0\0\x0ftEXtSoftware\0Estiba\xfe\xde\xc1\xd4";

/// Where the chunk after a PNG file's header begins.
pub(crate) const PNG_HEADER: usize = 33;

/// The comment in a GIF.
pub(crate) const GIF_MARK: &[u8] = b"Made by Estiba";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum MadeFile {
    Page,
    Report,
    /// The light player.
    Script,
    Png,
    Gif,
    Svg,
}

impl MadeFile {
    pub const ALL: [Self; 6] =
        [Self::Page, Self::Report, Self::Script, Self::Png, Self::Gif, Self::Svg];

    pub fn is_kind_of(self, file: &[u8]) -> bool {
        let has = |length: usize, part: &[u8]| {
            file[..length.min(file.len())].windows(part.len()).any(|it| it == part)
        };
        let is_html = file.starts_with(b"<!doctype html>\n<html");
        match self {
            Self::Page => is_html && has(100, b" data-estiba>\n<head>\n"),
            Self::Report => {
                is_html
                    && has(100, b"\">\n<meta charset")
                    && has(10_000, b"</style>\n<header>\n<h1>")
                    && file.ends_with(b"</article>\n</main>\n</html>\n")
            }
            Self::Script => file.starts_with(b"/*! Estiba"),
            Self::Png => file.get(PNG_HEADER..).is_some_and(|rest| rest.starts_with(PNG_MARK)),
            Self::Gif => file.starts_with(b"GIF") && has(1_000, GIF_MARK),
            Self::Svg => {
                file.starts_with(b"<svg xmlns=\"http://www.w3.org/2000/svg\" role=\"img\" width=")
                    && has(
                        300,
                        b"\"none\" stroke-linecap=\"round\" stroke-linejoin=\"round\">\n<title>",
                    )
            }
        }
    }
}
