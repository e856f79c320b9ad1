//! Keeping notes from being read back as anything else.
//!
//! A note that could pass for a board, moves or a key is written after `Note: `. The reader drops
//! that prefix from exactly such lines, and other programs see an ordinary note.

use std::borrow::Cow;

use super::lines::{self, LineKind};
use super::move_line;
use super::row::{Row, RowKind};
use crate::{Collection, magic, metadata};

const PREFIX: &str = "Note: ";

/// Where a line of text is to stand.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum NoteContext {
    Notes,
    /// The notes of a set that names no author.
    Header,
    CommentBlock,
    /// Alone, above a board or moves.
    Title,
}

impl NoteContext {
    pub fn of_header(set: &Collection) -> Self {
        if set.author.is_none() { Self::Header } else { Self::Notes }
    }
}

pub(crate) fn escaped(text: &str, context: NoteContext) -> Cow<'_, str> {
    if would_be_misread(text, context) { format!("{PREFIX}{text}").into() } else { text.into() }
}

pub(crate) fn unescaped(text: &str) -> &str {
    if is_escaped(text) { &text[PREFIX.len()..] } else { text }
}

pub(crate) fn is_escaped(text: &str) -> bool {
    let needs_it =
        |rest: &str| rest.starts_with(PREFIX) || would_be_misread(rest, NoteContext::Title);
    text.strip_prefix(PREFIX).is_some_and(needs_it)
}

/// Whatever would be misread anywhere would also be misread as a title.
pub(crate) fn would_be_misread(text: &str, context: NoteContext) -> bool {
    if text.is_empty() {
        return false;
    }
    let anywhere = lines::content(text) != (text, LineKind::Plain)
        || lines::unquoted(text) != text
        || text.trim_start().starts_with(['<', '['])
        || text.ends_with("=20")
        || text.matches('#').count() > 1
        || lines::is_blank_or_rule(text)
        || Row::of(text).is_some_and(|row| row.kind != RowKind::Floor)
        || move_line::resembles_moves(text.trim_start())
        || move_line::moves_after_key(text).is_some()
        || metadata::field(text).is_some()
        || context == NoteContext::Header && metadata::copyright_holder(text).is_some()
        || ["nivel_", "numniveles", magic::WORLD, magic::TERRAIN]
            .iter()
            .any(|name| text.to_ascii_lowercase().contains(name))
        || is_escaped(text);
    let marker = lines::comment_marker(text);
    anywhere
        || match context {
            NoteContext::Notes | NoteContext::Header => marker.is_some_and(|(opens, _)| !opens),
            NoteContext::CommentBlock => marker.is_some(),
            NoteContext::Title => {
                marker.is_some()
                    || text.trim_start().starts_with("//")
                    || metadata::is_known(text)
                    || metadata::heading(text).is_some()
                    || metadata::name_in_label(text).is_some()
                    || !text.contains(char::is_alphanumeric)
            }
        }
}
