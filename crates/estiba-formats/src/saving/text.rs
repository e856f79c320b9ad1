//! Where a text file has its levels, titles, notes and moves, and how to change them there.

use super::board_style::{WrittenBoard, WrittenRow};
use super::edits::{Document, Edits, LineStyle, Span, locate};
use super::outline::{Outline, OutlineInput};
use crate::metadata::{self, Field};
use crate::text::escape::{self, NoteContext};
use crate::text::lines::{Line, LineKind};
use crate::text::notes;
use crate::text::read::{FileLines, LevelLines, with_separators_blanked};
use crate::text::write;
use crate::{Collection, Entry, Format, Problem, Snapshot, board, decode};

pub(super) struct TextOutline<'a> {
    source: OutlineInput<'a>,
    header: NoteLines,
    /// The header's line that names the set without a key.
    name: Option<Span>,
    levels: Vec<TextLevel>,
}

/// The lines of notes and keys of the set, a level or a snapshot.
#[derive(Default)]
struct NoteLines {
    /// Each line with its unescaped text.
    lines: Vec<(Span, String)>,
    kinds: Vec<LineKind>,
    /// The values of keys.
    fields: Vec<(Field, Span)>,
}

struct TextLevel {
    span: Span,
    board: WrittenBoard,
    /// The lines of the board.
    rows: Span,
    /// The title in its label.
    label: Option<Span>,
    notes: NoteLines,
    /// Where its own text ends, before any snapshot.
    text_end: usize,
    snapshots: Vec<SnapshotSpans>,
}

struct SnapshotSpans {
    /// It begins where the text before it ends.
    span: Span,
    moves: Vec<Span>,
    notes: NoteLines,
}

impl<'a> TextOutline<'a> {
    pub fn new(source: OutlineInput<'a>) -> Result<Self, Problem> {
        let (document, text) = (source.document, with_separators_blanked(source.text));
        let lines = FileLines::of(&text);
        let parts = lines.parts()?;
        let header = if parts.sections.is_empty() { &lines.all } else { &parts.header };
        let name = notes::name_in_header(header).map(|index| &header[index]);
        let name = name.map(|line| span_of(document, line, line.text.trim()));
        let level = |section| TextLevel::new(document, section, lines.embedded.holds_only_rows);
        let levels = parts.sections.iter().map(level).collect();
        Ok(Self { source, header: NoteLines::new(document, header), name, levels })
    }

    fn edit_title(&self, level: &TextLevel, old: &Entry, new: &Entry, edits: &mut Edits) {
        let (document, title) = (self.source.document, one_line(&new.title));
        let fits_label =
            title.as_ref().is_none_or(|it| !escape::would_be_misread(it, NoteContext::Title));
        let key = level.notes.field(document, Field::Title, &old.title);
        let is_numbered =
            |entry: &Entry| entry.title.as_deref().is_some_and(metadata::is_bare_label);
        let is_label_needed = |label: &Span| {
            label.start > level.rows.start || self.source.collection.entries.iter().any(is_numbered)
        };
        let number = |label: &Span, edits: &mut Edits| {
            let line = document.line_at(label.start);
            let marks =
                document.characters(line.clone()).iter().take_while(|it| ";> ".contains(**it));
            edits.replace(line.start + marks.count()..line.end, old.number.to_string())
        };
        let label = level.label.clone().filter(|_| old.title.is_some() && fits_label);
        match (key, label, title) {
            (Some(value), _, None) => level.clear_key(document, value, edits),
            (None, Some(label), None) if is_label_needed(&label) => number(&label, edits),
            (Some(value), _, title) | (None, Some(value), title) => {
                replace_value(document, value, title, edits)
            }
            (None, None, Some(title)) => {
                if let Some(label) = level.label.as_ref().filter(|_| !is_numbered(old)) {
                    number(label, edits);
                }
                let model = self.levels.iter().filter(|_| level.label.is_none()).find_map(|it| {
                    let label = it.label.as_ref().filter(|_| fits_label);
                    Some((it, it.notes.first_value(Field::Title).or(label)?))
                });
                match model.map(|(model, value)| model.line_like(document, value, &title)) {
                    Some((true, line)) => edits.insert(level.span.start, line),
                    Some((false, line)) => edits.insert(level.rows.end, line),
                    None => edits.insert(level.keys_start(document), format!("\nTitle: {title}")),
                }
            }
            (None, None, None) => {}
        }
    }

    /// Old snapshots are changed in place or removed, and new ones go at the end.
    fn edit_snapshots(&self, level: &TextLevel, old: &Entry, new: &Entry, edits: &mut Edits) {
        let (document, mut wanted) = (self.source.document, new.snapshots.iter().peekable());
        for (stored, before) in level.snapshots.iter().zip(&old.snapshots) {
            let lengths = |it: &Snapshot| Vec::from_iter(it.moves.lines().map(str::len));
            let is_it = |it: &&Snapshot| {
                it.title == before.title
                    && (it.moves == before.moves
                        || it.notes == before.notes && lengths(it) == lengths(before))
            };
            let Some(after) = wanted.next_if(is_it) else {
                edits.remove(stored.span.clone());
                continue;
            };
            let lines = stored.moves.iter().zip(before.moves.lines().zip(after.moves.lines()));
            lines
                .filter(|(_, (old, new))| old != new)
                .for_each(|(span, (_, new))| edits.replace(span.clone(), new));
            let notes = [&before.notes[..], &after.notes];
            stored.notes.edit(document, notes, stored.span.end, NoteContext::Notes, edits);
        }
        let added = &new.snapshots[new.snapshots.len() - wanted.len()..];
        if !added.is_empty() {
            let text = write::snapshots(new, added, self.source.spelling);
            edits.insert(level.span.end, format!("\n\n{}", text.trim_end()));
        }
    }
}

impl Outline for TextOutline<'_> {
    fn levels(&self) -> Vec<Span> {
        self.levels.iter().map(|level| level.span.clone()).collect()
    }

    fn rows(&self, level: usize) -> Vec<String> {
        let visible = |row: &WrittenRow| row.text.replace(board::is_invisible, "");
        self.levels[level].board.rows.iter().map(visible).collect()
    }

    fn edit_set(&self, old: &Collection, new: &Collection, attempt: usize, edits: &mut Edits) {
        let (document, header) = (self.source.document, &self.header);
        let first_level = self.levels.first().map_or(0, |level| level.span.start);
        let mut texts =
            header.lines.iter().filter(|line| line.0.start < first_level || self.levels.is_empty());
        let line_of = |line: &(Span, String)| document.line_at(line.0.start);
        let first = texts.next().map(line_of);
        let last = texts.rfind(|line| !line.1.is_empty()).map(line_of).or(first.clone());
        if old.holds_only_rows {
            return;
        }
        let Some((first, last)) = first.zip(last).filter(|_| attempt == 0) else {
            let text = write::header(new, Format::Sok);
            let start = header.lines.first().map_or(first_level, |line| line_of(line).start);
            if attempt > 0 || !text.is_empty() {
                let end = if self.levels.is_empty() { document.whole().end } else { first_level };
                edits
                    .replace(start.min(end)..end, if text.is_empty() { text } else { text + "\n" });
            }
            return;
        };
        let credits = write::credits(old).into_iter().zip(write::credits(new));
        for ((field, key, before), (.., after)) in credits.filter(|(old, new)| old != new) {
            let name = || header.field(document, Field::Title, before).or(self.name.clone());
            let value = header
                .field(document, field, before)
                .or_else(|| name().filter(|_| field == Field::Collection));
            let neighbour = header.fields.last().map(|it| &it.1).or(self.name.as_ref());
            match (value, one_line(after), neighbour) {
                (Some(value), after, _) => replace_value(document, value, after, edits),
                (None, Some(after), Some(neighbour)) => {
                    let line = document.line_at(neighbour.start);
                    let mark = if document.text(line.clone()).starts_with(';') { "; " } else { "" };
                    edits.insert(line.end, format!("\n{mark}{key}: {after}"))
                }
                (None, Some(after), None) => edits.insert(first.start, format!("{key}: {after}\n")),
                (None, None, _) => {}
            }
        }
        let context = NoteContext::of_header(new);
        header.edit(document, [&old.notes, &new.notes], last.end, context, edits);
    }

    fn edit_level(&self, old: &Entry, new: &Entry, _: usize, edits: &mut Edits) {
        let (document, level) = (self.source.document, &self.levels[old.file_index.unwrap_or(0)]);
        level.board.edit(self.source, old, new, edits);
        if self.source.collection.holds_only_rows {
            return;
        }
        if old.title != new.title {
            self.edit_title(level, old, new, edits);
        }
        if old.author != new.author {
            let title = level.notes.field(document, Field::Title, &old.title);
            let title = title.filter(|_| new.title.is_some());
            match (level.notes.field(document, Field::Author, &old.author), one_line(&new.author)) {
                (Some(value), None) => level.clear_key(document, value, edits),
                (Some(value), author) => replace_value(document, value, author, edits),
                (None, Some(author)) => {
                    let end = title
                        .map_or(level.keys_start(document), |it| document.line_at(it.start).end);
                    edits.insert(end, format!("\nAuthor: {author}"))
                }
                (None, None) => {}
            }
        }
        let notes = [&old.notes[..], &new.notes];
        level.notes.edit(document, notes, level.text_end, NoteContext::Notes, edits);
        self.edit_snapshots(level, old, new, edits);
    }

    fn new_level(&self, entry: &Entry, position: usize, attempt: usize) -> Option<String> {
        let (source, document) = (self.source, self.source.document);
        if source.collection.holds_only_rows {
            return None;
        }
        let own = entry.file_index.and_then(|file_index| self.levels.get(file_index));
        // For a level that is already in the file, the first attempt was the edit in place.
        let attempt = attempt.saturating_sub(usize::from(own.is_some()));
        let model = own.or(self.levels.get(position.saturating_sub(1))).or(self.levels.last());
        let entry = Entry { number: position + 1, ..entry.clone() };
        let rows = model.map(|model| {
            let start = model.board.rows[0].span.start;
            document.text(model.rows.start..start)
                + &model.board.write_in_same_style(source, &entry)
        });
        // A board that was not read whole is copied from the file, since its draft lacks part of it.
        let damaged = own.filter(|_| !entry.is_read_whole());
        let rows = damaged.map(|own| document.text(own.rows.clone())).or(rows);
        let Some((model, rows)) = model.zip(rows.clone()).filter(|_| attempt == 0) else {
            let format = if attempt < 2 { Format::Sok } else { Format::Xsb };
            let text =
                write::level(&entry, rows.map(|rows| rows + "\n"), format, source.spelling, true);
            return Some(text.trim_end().to_owned());
        };
        let key = |field| model.notes.first_value(field);
        let (title, number) = (one_line(&entry.title), Some(entry.number.to_string()));
        let fits_label = key(Field::Title).is_none()
            && model.label.is_some()
            && title.as_ref().is_none_or(|it| !escape::would_be_misread(it, NoteContext::Title));
        let label = title.clone().filter(|_| fits_label).or(number);
        let values = [
            (model.label.as_ref(), "", model.label.as_ref().and(label)),
            (key(Field::Title), "Title", title.filter(|_| !fits_label)),
            (key(Field::Author), "Author", one_line(&entry.author)),
        ];
        let (mut above, mut below) = (String::new(), String::new());
        for (model_value, key, value) in values {
            let Some(value) = value else { continue };
            match model_value.map(|it| model.line_like(document, it, &value)) {
                Some((true, line)) => above += &line,
                Some((false, line)) => below += &line,
                None => below += &format!("\n{key}: {value}"),
            }
        }
        let paragraphs = [
            above + &rows + &below,
            write::note_lines(&entry.notes, NoteContext::Notes).join("\n"),
            write::snapshots(&entry, &entry.snapshots, source.spelling),
        ];
        let paragraphs = paragraphs.iter().map(|it| it.trim_end()).filter(|it| !it.is_empty());
        Some(paragraphs.collect::<Vec<_>>().join("\n\n"))
    }
}

impl TextLevel {
    fn new(document: &Document, section: &LevelLines, is_embedded: bool) -> Self {
        let end_of = |lines: &[Line]| {
            lines.iter().rfind(|it| !it.is_blank()).map(|it| document.line(it.place.line).end)
        };
        let (first, last) = (section.rows[0], section.rows[section.rows.len() - 1]);
        let rows = document.line(first.place.line).start..document.line(last.place.line).end;
        let text_end = end_of(section.text).unwrap_or(rows.end);
        let (label, mut own) = section.label_and_text();
        let (mut snapshots, mut end) = (Vec::new(), text_end);
        for found in &section.snapshots {
            let (start, moves) = (end, found.snapshot.moves.lines().zip(&found.snapshot.places));
            let moves = moves.map(|(text, &place)| document.span(place, text)).collect();
            let moves_end = end_of(found.lines).unwrap_or(end);
            end = end_of(found.following).unwrap_or(moves_end);
            // What follows `Solution: moves` is the level's, and so may be a title after moves.
            let is_of_level =
                |line: &&Line| found.is_key || crate::text::titles::is_title_key(line);
            own.extend(found.following.iter().filter(is_of_level));
            let notes = NoteLines::new(document, if found.is_key { &[] } else { found.following });
            let span = start..if found.is_key { moves_end } else { end };
            snapshots.push(SnapshotSpans { span, moves, notes });
        }
        let start = section.lines_above.iter().find(|it| !it.is_blank());
        let board = WrittenBoard {
            rows: section.rows.iter().map(|line| written_row(document, line)).collect(),
            row_separator: "\n".to_owned(),
            fills_empty_rows: true,
            ..Default::default()
        };
        let mut notes = NoteLines::new(document, &own);
        let label = label.map(|label| span_of(document, &label, notes::title_in(&label)));
        // Beside a `Title:`, a label that says something is the first note.
        if let Some(label) = label.clone().filter(|_| notes.first_value(Field::Title).is_some()) {
            notes.lines.insert(0, (label.clone(), document.text(label)));
            notes.kinds.insert(0, LineKind::Plain);
        }
        let span = match is_embedded {
            true => board.rows[0].span.start..board.rows[board.rows.len() - 1].span.end,
            false => start.map_or(rows.start, |it| document.line(it.place.line).start)..end,
        };
        Self { span, board, rows, label, notes, text_end, snapshots }
    }

    /// A key above the board only loses its value, because the reader uses it to tell which level
    /// the other keys there belong to.
    fn clear_key(&self, document: &Document, value: Span, edits: &mut Edits) {
        if value.start < self.rows.start {
            let key = document.trimmed(document.line_at(value.start).start..value.start);
            edits.remove(key.end..value.end);
        } else {
            replace_value(document, value, None, edits);
        }
    }

    /// Keys go under the board, and under its label if that is there.
    fn keys_start(&self, document: &Document) -> usize {
        self.label.as_ref().map_or(0, |label| document.line_at(label.start).end).max(self.rows.end)
    }

    /// A line like the one with this value, and whether it goes above a board.
    fn line_like(&self, document: &Document, model: &Span, value: &str) -> (bool, String) {
        let line = document.line_at(model.start);
        let (before, after) =
            (document.text(line.start..model.start), document.text(model.end..line.end));
        // A label with a number and a quoted name is not copied, since the number would be wrong.
        let is_plain = !before.contains(|it: char| it.is_ascii_digit()) && after.trim().is_empty();
        let marks = before.chars().take_while(|it| is_plain || "; ".contains(*it));
        let text = String::from_iter(marks) + value;
        let is_above = line.start < self.rows.start;
        let gap = if is_above { line.end..self.rows.start } else { self.rows.end..line.start };
        let gap = document.text(gap);
        let gap = if gap.trim().is_empty() { gap } else { "\n".to_owned() };
        (is_above, if is_above { text + &gap } else { gap + &text })
    }
}

impl NoteLines {
    fn new(document: &Document, lines: &[Line]) -> Self {
        let mut notes = Self::default();
        for line in lines {
            let field = line.field().map(|(field, value)| (field, span_of(document, line, value)));
            notes.fields.extend(field);
            let text = escape::unescaped(line.text).to_owned();
            notes.lines.push((document.span(line.place, line.text), text));
            notes.kinds.push(line.kind);
        }
        notes
    }

    fn first_value(&self, field: Field) -> Option<&Span> {
        self.fields.iter().find(|it| it.0 == field).map(|it| &it.1)
    }

    /// The value of the key that has `value`, or that is empty if `value` is `None`.
    fn field(&self, document: &Document, field: Field, value: &Option<String>) -> Option<Span> {
        let has_it =
            |span: &Span| document.text(span.clone()) == value.as_deref().unwrap_or_default();
        self.fields.iter().find(|it| it.0 == field && has_it(&it.1)).map(|it| it.1.clone())
    }

    /// Where there are no notes yet, they go after `end`.
    fn edit(
        &self,
        document: &Document,
        [old, new]: [&str; 2],
        end: usize,
        context: NoteContext,
        edits: &mut Edits,
    ) {
        if old == new {
            return;
        }
        let (located, new) = (locate(old, &self.lines), decode::clean(new));
        let last = located.iter().rev().find_map(|line| line.0.as_ref());
        let kind =
            self.lines.iter().position(|line| Some(&line.0) == last).map(|it| self.kinds[it]);
        let context =
            if kind == Some(LineKind::BlockComment) { NoteContext::CommentBlock } else { context };
        let spell = |line: &str| escape::escaped(line, context).into_owned();
        let prefix = if kind == Some(LineKind::Comment) { "; " } else { "" }.to_owned();
        // Prose right under a board could pass for its title.
        if old.is_empty() && new.lines().next().is_some_and(|line| !metadata::is_known(line)) {
            edits.insert(end, "\n");
        }
        let lines: Vec<&str> = new.lines().map(str::trim_end).collect();
        edits.edit_lines(&LineStyle { document, prefix, spell: &spell, end }, &located, &lines);
    }
}

/// Where a part of a line stands.
fn span_of(document: &Document, line: &Line, part: &str) -> Span {
    let start =
        (part.as_ptr() as usize).wrapping_sub(line.text.as_ptr() as usize).min(line.text.len());
    document.span(line.part(start..start).place, part)
}

fn one_line(text: &Option<String>) -> Option<String> {
    metadata::clean_line(text.as_deref()?)
}

/// Replaces a key's value, or removes its line if there is no new one.
fn replace_value(document: &Document, span: Span, value: Option<String>, edits: &mut Edits) {
    let line = document.line_at(span.start);
    match value {
        Some(value) if span.is_empty() && span.end == line.end => {
            edits.replace(span, format!(" {value}"))
        }
        Some(value) => edits.replace(span, value),
        None => edits.remove_line(line),
    }
}

/// A row with its trailing spaces, and without the invisible padding around it.
fn written_row(document: &Document, line: &Line) -> WrittenRow {
    let has_margin =
        line.text.trim().trim_end_matches('|').contains('|') && !line.text.trim().contains(' ');
    let text = if has_margin { line.text.trim_start() } else { line.text };
    let inner = text.trim_start_matches(board::is_invisible);
    let inner = if text.contains("\u{200b}\u{200b}\u{200b}\u{200b}\u{200b} ") {
        inner
    } else {
        inner.trim_end_matches(board::is_invisible)
    };
    let mut span = span_of(document, line, inner);
    let rest = document.characters(span.end..document.line_at(span.end).end);
    let padding = if rest.iter().all(|&it| it == ' ') { rest.len() } else { 0 };
    span.end += padding;
    let text = inner.to_owned() + &" ".repeat(padding);
    WrittenRow { written: document.text(span.clone()), text, span }
}
