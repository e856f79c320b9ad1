//! Changes to a text, as spans to replace.

use std::ops::Range;

use similar::{Algorithm, DiffTag, capture_diff_slices};

use crate::Place;

/// Characters, counted from the start of a [`Document`].
pub(super) type Span = Range<usize>;

/// A decoded file. Its last line always has a line end.
pub(super) struct Document {
    characters: Vec<char>,
    line_starts: Vec<usize>,
}

impl Document {
    pub fn new(text: &str) -> Self {
        let mut characters: Vec<char> = text.chars().collect();
        characters.extend((!text.ends_with('\n')).then_some('\n'));
        let ends = characters.iter().zip(1..).filter(|(character, _)| **character == '\n');
        let line_starts = [0].into_iter().chain(ends.map(|(_, next)| next)).collect();
        Self { characters, line_starts }
    }

    pub fn whole(&self) -> Span {
        0..self.characters.len()
    }

    pub fn offset(&self, place: Place) -> usize {
        (self.line(place.line).start + place.column as usize - 1).min(self.characters.len() - 1)
    }

    /// Where `text` stands, if it begins at `place`.
    pub fn span(&self, place: Place, text: &str) -> Span {
        let start = self.offset(place);
        start..start + text.chars().count()
    }

    /// Without its line end. Lines count from 1.
    pub fn line(&self, number: u32) -> Span {
        let index = (number as usize - 1).min(self.line_starts.len() - 2);
        self.line_starts[index]..self.line_starts[index + 1] - 1
    }

    /// The line that has this character, without its line end.
    pub fn line_at(&self, offset: usize) -> Span {
        self.line(self.line_starts.partition_point(|&start| start <= offset) as u32)
    }

    pub fn text(&self, span: Span) -> String {
        self.characters[span].iter().collect()
    }

    pub fn characters(&self, span: Span) -> &[char] {
        &self.characters[span]
    }

    /// The span without the white space at its ends.
    pub fn trimmed(&self, span: Span) -> Span {
        let start = self.leading_space(span.clone()).end;
        start..self.trailing_space(start..span.end).start
    }

    pub fn leading_space(&self, span: Span) -> Span {
        let first = span.clone().find(|&at| !self.characters[at].is_whitespace());
        span.start..first.unwrap_or(span.end)
    }

    pub fn trailing_space(&self, span: Span) -> Span {
        let last = span.clone().rfind(|&at| !self.characters[at].is_whitespace());
        last.map_or(span.start, |last| last + 1)..span.end
    }

    /// The white space that begins the line with this character.
    pub fn indent(&self, offset: usize) -> String {
        self.text(self.leading_space(self.line_at(offset)))
    }

    /// The span with its whole line and line end, if nothing else stands on that line.
    pub fn with_line(&self, span: Span) -> Span {
        let lines = self.line_at(span.start).start..self.line_at(span.end).end;
        let inside = self.trimmed(lines.clone());
        let is_alone = inside.is_empty() || span.start <= inside.start && inside.end <= span.end;
        if is_alone { lines.start..lines.end + 1 } else { span }
    }
}

#[derive(Clone)]
pub(super) enum Piece {
    Copied(Span),
    New(String),
}

#[derive(Default)]
pub(super) struct Edits(Vec<(Span, Vec<Piece>)>);

impl Edits {
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn replace(&mut self, span: Span, text: impl Into<String>) {
        self.0.push((span, vec![Piece::New(text.into())]));
    }

    pub fn insert(&mut self, offset: usize, text: impl Into<String>) {
        self.replace(offset..offset, text);
    }

    pub fn remove(&mut self, span: Span) {
        self.0.push((span, Vec::new()));
    }

    /// Removes the line end before it too, since the one after it may be outside the level.
    pub fn remove_line(&mut self, Range { start, end }: Span) {
        self.remove(start.checked_sub(1).map_or(start..end + 1, |start| start..end));
    }

    pub fn put(&mut self, span: Span, pieces: Vec<Piece>) {
        self.0.push((span, pieces));
    }

    /// What `whole` becomes. Insertions at one place keep their order.
    pub fn pieces(mut self, whole: Span) -> Vec<Piece> {
        self.0.sort_by_key(|(span, _)| (span.start, !span.is_empty()));
        let (mut pieces, mut done) = (Vec::new(), whole.start);
        for (span, replacement) in self.0 {
            pieces.push(Piece::Copied(done..span.start.clamp(done, whole.end.max(done))));
            pieces.extend(replacement);
            done = done.max(span.end).min(whole.end);
        }
        pieces.push(Piece::Copied(done..whole.end));
        pieces
    }

    /// Changes the lines `old` into `new`, and leaves alone those that are in both. An old line has
    /// no span if it is not in the text as such. Lines with no neighbour go on new lines after
    /// `end`.
    pub fn edit_lines(&mut self, lines: &LineStyle, old: &[(Option<Span>, &str)], new: &[&str]) {
        let texts: Vec<&str> = old.iter().map(|line| line.1).collect();
        let document = lines.document;
        for (from, to) in changes(&texts, new) {
            let spans: Vec<Span> =
                old[from.clone()].iter().filter_map(|line| line.0.clone()).collect();
            let mut added = new[to].iter();
            for span in &spans {
                match added.next() {
                    Some(text) if !span.is_empty() && !text.is_empty() => {
                        self.replace(span.clone(), (lines.spell)(text))
                    }
                    Some(text) => self.replace(document.line_at(span.start), lines.line(text)),
                    None => self.remove_line(document.line_at(span.start)),
                }
            }
            let line_of = |line: &(Option<Span>, _)| Some(document.line_at(line.0.as_ref()?.start));
            let above = old[..from.end].iter().rev().find_map(line_of);
            let below = old[from.end..].iter().find_map(line_of);
            for line in added.map(|text| lines.line(text)) {
                match (&above, &below) {
                    (Some(above), _) => self.insert(above.end, format!("\n{line}")),
                    (None, Some(below)) => self.insert(below.start, line + "\n"),
                    (None, None) => self.insert(lines.end, format!("\n{line}")),
                }
            }
        }
    }
}

/// How lines of free text are written.
pub(super) struct LineStyle<'a> {
    pub document: &'a Document,
    /// What begins each line, such as the mark of a comment.
    pub prefix: String,
    pub spell: &'a dyn Fn(&str) -> String,
    pub end: usize,
}

impl LineStyle<'_> {
    fn line(&self, text: &str) -> String {
        let line = self.prefix.clone() + &(self.spell)(text);
        if text.is_empty() { line.trim_end().to_owned() } else { line }
    }
}

/// The ranges of `old` that differ, each with the range of `new` that takes its place.
pub(super) fn changes<T: Eq + std::hash::Hash + Ord>(
    old: &[T],
    new: &[T],
) -> Vec<(Range<usize>, Range<usize>)> {
    let (mut changes, mut from, mut to) = (Vec::new(), 0, 0);
    let steps = capture_diff_slices(Algorithm::Myers, old, new);
    let same = steps.iter().filter(|step| step.tag() == DiffTag::Equal);
    let ends = [(old.len()..old.len(), new.len()..new.len())];
    for (kept, copy) in same.map(|step| (step.old_range(), step.new_range())).chain(ends) {
        changes.extend(
            (from < kept.start || to < copy.start).then_some((from..kept.start, to..copy.start)),
        );
        (from, to) = (kept.end, copy.end);
    }
    changes
}

/// Finds each line of `notes` among `lines`, in order.
pub(super) fn locate<'a>(notes: &'a str, lines: &[(Span, String)]) -> Vec<(Option<Span>, &'a str)> {
    let mut next = 0;
    let find = |note: &'a str| {
        let found = lines[next..].iter().position(|line| line.1.trim() == note.trim());
        let span = found.map(|offset| lines[next + offset].0.clone());
        next += found.map_or(0, |offset| offset + 1);
        (span, note)
    };
    notes.lines().map(find).collect()
}
