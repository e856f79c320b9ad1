//! Where an SLC file has its elements, and how to change them there.

use html_escape::decode_html_entities;
use quick_xml::events::Event;

use super::board_style::{WrittenBoard, WrittenRow};
use super::edits::{Document, Edits, Span};
use super::outline::{Outline, OutlineInput};
use crate::slc::read::lenient_reader;
use crate::slc::write::{escaped, largest_size, opening_tag};
use crate::{Collection, Entry};

pub(super) struct SlcOutline<'a> {
    source: OutlineInput<'a>,
    /// The elements before the first level.
    header: Vec<Element>,
    levels: Vec<SlcLevel>,
}

struct Element {
    name: String,
    opening: Span,
    /// Empty, at the end of the opening tag, if there is no closing one.
    closing: Span,
}

struct SlcLevel {
    span: Span,
    opening: Span,
    board: WrittenBoard,
}

impl<'a> SlcOutline<'a> {
    pub fn new(source: OutlineInput<'a>) -> Self {
        let (document, usual) = (source.document, Document::new(source.text));
        let places = source.collection.entries.iter().filter_map(|entry| entry.place);
        let starts: Vec<usize> =
            places.map(|place| document.offset(place)).chain([document.whole().end]).collect();
        let level = |pair: &[usize]| {
            let all = elements(document, pair[0]..pair[1]);
            let inside = |document: &Document, row: &Element| {
                decode_html_entities(&document.text(row.opening.end..row.closing.start))
                    .into_owned()
            };
            let row = |row: &Element| WrittenRow {
                span: row.opening.start..row.closing.end,
                written: inside(document, row),
                text: inside(&usual, row),
            };
            let own = all.first().filter(|it| it.name == "level");
            let whole = document.trimmed(pair[0]..pair[1]);
            let end = own.filter(|it| !it.closing.is_empty()).map(|it| it.closing.end);
            // The reader skips rows that stand between two levels.
            let inner = all.iter().filter(|it| end.is_none_or(|end| it.opening.start < end));
            let rows: Vec<WrittenRow> = inner.filter(|it| it.name == "l").map(row).collect();
            let row_separator = format!("\n{}  ", document.indent(pair[0]));
            let span = pair[0]..end.or(rows.last().map(|row| row.span.end)).unwrap_or(whole.end);
            let opening = own.map_or(pair[0]..pair[0], |it| it.opening.clone());
            let wrapping = ["<L>", "</L>"];
            let board = WrittenBoard { rows, wrapping, row_separator, ..Default::default() };
            SlcLevel { span, opening, board }
        };
        let levels = starts.windows(2).map(level).collect();
        Self { source, header: elements(document, 0..starts[0]), levels }
    }

    /// The whole attribute with the space before it, and its value.
    fn attribute(&self, tag: &Span, name: &str) -> Option<(Span, Span)> {
        let characters = self.source.document.characters(tag.clone());
        let mut at = characters.iter().position(|it| it.is_whitespace())?;
        loop {
            let opening = at + characters[at..].iter().position(|it| ['"', '\''].contains(it))?;
            let length =
                characters[opening + 1..].iter().position(|it| *it == characters[opening])?;
            let key: String =
                characters[at..opening].iter().filter(|it| it.is_alphanumeric()).collect();
            let value = tag.start + opening + 1..tag.start + opening + 1 + length;
            if key.eq_ignore_ascii_case(name) {
                return Some((tag.start + at..value.end + 1, value));
            }
            at = opening + length + 2;
        }
    }

    fn set_attribute(&self, tag: &Span, name: &str, value: Option<&str>, edits: &mut Edits) {
        match (self.attribute(tag, name), value.map(escaped)) {
            (Some((_, old)), Some(value)) => edits.replace(old, value),
            (Some((whole, _)), None) => edits.remove(whole),
            (None, Some(value)) => {
                edits.insert(tag.end.saturating_sub(1), format!(" {name}=\"{value}\""))
            }
            (None, None) => {}
        }
    }

    /// Updates a size, if the file states it.
    fn set_size(&self, tag: &Span, name: &str, size: impl Fn(usize) -> usize, edits: &mut Edits) {
        let Some((_, span)) = self.attribute(tag, name) else { return };
        let stated = self.source.document.text(span.clone()).trim().parse().unwrap_or(0);
        if size(stated) != stated {
            edits.replace(span, size(stated).to_string());
        }
    }
}

impl Outline for SlcOutline<'_> {
    fn levels(&self) -> Vec<Span> {
        self.levels.iter().map(|level| level.span.clone()).collect()
    }

    fn rows(&self, level: usize) -> Vec<String> {
        self.levels[level].board.rows.iter().map(|row| row.text.clone()).collect()
    }

    fn edit_set(&self, old: &Collection, new: &Collection, _: usize, edits: &mut Edits) {
        let document = self.source.document;
        let find = |name: &str| self.header.iter().rfind(|it| it.name.eq_ignore_ascii_case(name));
        let Some(list) = find("LevelCollection").map(|it| &it.opening) else { return };
        let notes = |set: &Collection| Some(set.notes.clone());
        // In the order that the schema asks for.
        let credits = [
            ("Title", old.title.clone(), new.title.clone()),
            ("Description", notes(old), notes(new)),
            ("Email", old.email.clone(), new.email.clone()),
            ("Url", old.url.clone(), new.url.clone()),
        ];
        for (index, (name, before, after)) in
            credits.iter().enumerate().filter(|(_, it)| it.1 != it.2)
        {
            let value = escaped(after.as_deref().unwrap_or_default());
            let element = format!("<{name}>{value}</{name}>");
            match find(name) {
                Some(it) if it.closing.is_empty() => edits.replace(it.opening.clone(), element),
                Some(it) => {
                    // The indent of a description's first line is part of it.
                    let mut inside = document.trimmed(it.opening.end..it.closing.start);
                    let before = before.as_deref().unwrap_or_default();
                    let indent = before.chars().take_while(|it| it.is_whitespace()).count();
                    inside.start = inside.start.saturating_sub(indent).max(it.opening.end);
                    edits.replace(inside, value)
                }
                None => {
                    let next = credits[index..].iter().find_map(|it| find(it.0));
                    let start = next.map_or(list.start, |it| it.opening.start);
                    edits.insert(start, format!("{element}\n{}", document.indent(start)))
                }
            }
        }
        if old.author != new.author {
            self.set_attribute(list, "Copyright", new.author.as_deref(), edits);
        }
        let (before, after) = (largest_size(&old.entries), largest_size(&new.entries));
        for (side, name) in ["MaxWidth", "MaxHeight"].into_iter().enumerate() {
            if after[side] > before[side] {
                self.set_size(list, name, |stated| stated.max(after[side]), edits);
            }
        }
    }

    fn edit_level(&self, old: &Entry, new: &Entry, position: usize, edits: &mut Edits) {
        let SlcLevel { opening, board, .. } = &self.levels[old.file_index.unwrap_or(0)];
        if old.title != new.title {
            let id = new.title.clone().unwrap_or_else(|| (position + 1).to_string());
            self.set_attribute(opening, "Id", Some(&id), edits);
        }
        if old.author != new.author {
            self.set_attribute(opening, "Copyright", new.author.as_deref(), edits);
        }
        let widths = ("Width", old.draft.width(), new.draft.width());
        let heights = ("Height", old.draft.height(), new.draft.height());
        for (name, before, after) in [widths, heights].into_iter().filter(|it| it.1 != it.2) {
            // A stated size may include empty rows or a margin, which stay.
            self.set_size(opening, name, |stated| stated.max(before) - before + after, edits);
        }
        board.edit(self.source, old, new, edits);
    }

    fn new_level(&self, entry: &Entry, position: usize, _: usize) -> Option<String> {
        let document = self.source.document;
        let model = self.levels.iter().find(|it| !it.board.rows.is_empty())?;
        let (first, last) = (model.board.rows.first()?, model.board.rows.last()?);
        let gap = |span: Span| document.text(document.leading_space(span));
        Some(format!(
            "{}{}{}{}</Level>",
            opening_tag(&Entry { number: position + 1, ..entry.clone() }),
            gap(model.opening.end..first.span.start),
            model.board.write_in_same_style(self.source, entry),
            gap(last.span.end..model.span.end),
        ))
        .filter(|_| entry.is_read_whole())
    }

    fn separator(&self) -> String {
        let first = self.levels.first().map_or(0, |it| it.span.start);
        format!("\n{}", self.source.document.indent(first))
    }
}

/// The elements that begin in a stretch of the file, as far as it is well-formed.
fn elements(document: &Document, span: Span) -> Vec<Element> {
    let (text, mut found) = (document.text(span.clone()), Vec::<Element>::new());
    let mut reader = lenient_reader(&text);
    let (mut byte, mut offset) = (0, span.start);
    while let Some(event) = reader.read_event().ok().filter(|it| *it != Event::Eof) {
        let end = text.floor_char_boundary(reader.buffer_position() as usize).max(byte);
        let tag = offset..offset + text[byte..end].chars().count();
        (byte, offset) = (end, tag.end);
        match event {
            Event::Start(it) | Event::Empty(it) => {
                let name = it.local_name().as_ref().to_ascii_lowercase();
                found.push(Element { name, closing: tag.end..tag.end, opening: tag })
            }
            Event::End(it) => {
                let name = it.local_name().as_ref().to_ascii_lowercase();
                if let Some(element) = found.iter_mut().rfind(|it| it.name == name) {
                    element.closing = tag;
                }
            }
            _ => {}
        }
    }
    found
}
