//! Keeping notes from being read back as anything else.
//!
//! A note that could pass for a board, moves or a key is written after `Note: `. The reader drops
//! that prefix from exactly such lines, and other programs see an ordinary note.

use std::borrow::Cow;

use super::lines::{self, Kind};
use super::move_line;
use super::row::{Row, Shape};
use crate::keys;
use crate::signatures;

const PREFIX: &str = "Note: ";

/// Where a line of text is to stand.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Context {
    Notes,
    /// The notes of a set that names no author.
    Header,
    CommentBlock,
    /// Alone, above a board or moves.
    Title,
}

pub(crate) fn escaped(text: &str, context: Context) -> Cow<'_, str> {
    if is_misread(text, context) { format!("{PREFIX}{text}").into() } else { text.into() }
}

pub(crate) fn unescaped(text: &str) -> &str {
    if is_escaped(text) { &text[PREFIX.len()..] } else { text }
}

pub(crate) fn is_escaped(text: &str) -> bool {
    let needs_it = |rest: &str| rest.starts_with(PREFIX) || is_misread(rest, Context::Title);
    text.strip_prefix(PREFIX).is_some_and(needs_it)
}

/// A title forbids all that any other context does.
pub(crate) fn is_misread(text: &str, context: Context) -> bool {
    if text.is_empty() {
        return false;
    }
    let anywhere = lines::content(text) != (text, Kind::Plain)
        || lines::unquoted(text) != text
        || text.trim_start().starts_with(['<', '['])
        || text.ends_with("=20")
        || text.matches('#').count() > 1
        || lines::is_filler(text)
        || Row::of(text).is_some_and(|row| row.shape != Shape::Floor)
        || move_line::resembles_moves(text.trim_start())
        || move_line::moves_after_key(text).is_some()
        || keys::field(text).is_some()
        || context == Context::Header && keys::copyright_holder(text).is_some()
        || ["nivel_", "numniveles", signatures::WORLD, signatures::TERRAIN]
            .iter()
            .any(|name| text.to_ascii_lowercase().contains(name))
        || is_escaped(text);
    let marker = lines::comment_marker(text);
    anywhere
        || match context {
            Context::Notes | Context::Header => marker.is_some_and(|(opens, _)| !opens),
            Context::CommentBlock => marker.is_some(),
            Context::Title => {
                marker.is_some()
                    || text.trim_start().starts_with("//")
                    || keys::is_known(text)
                    || keys::heading(text).is_some()
                    || keys::name_in_label(text).is_some()
                    || !text.contains(char::is_alphanumeric)
            }
        }
}
