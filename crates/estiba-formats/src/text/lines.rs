//! The lines of a text file, less whatever a mail program or a web page put around them.

use std::borrow::Cow;
use std::ops::Range;

use super::row::{Row, RowKind};
use crate::metadata::{self, Field};
use crate::{Place, board};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum LineKind {
    /// Stands for a whole run of blank lines.
    Blank,
    Plain,
    /// The text after a `;`.
    Comment,
    /// Inside `Comment:` … `Comment-End:`, where everything is a note.
    BlockComment,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Line<'a> {
    pub text: &'a str,
    pub place: Place,
    pub kind: LineKind,
}

impl<'a> Line<'a> {
    /// Strips comment marks and tags from `text`, which begins at `place`.
    pub fn new(text: &'a str, place: Place) -> Self {
        let (inner, kind) = content(text);
        let skipped = inner.as_ptr() as usize - text.as_ptr() as usize;
        Self { text: inner, place: place.after(&text[..skipped]), kind }
    }

    pub fn part(self, bytes: Range<usize>) -> Self {
        let place = self.place.after(&self.text[..bytes.start]);
        Self { text: &self.text[bytes], place, ..self }
    }

    /// Where `end` begins, which is the last part of the line.
    pub fn place_of_end(&self, end: &str) -> Place {
        self.place.after(&self.text[..self.text.len() - end.len()])
    }

    pub fn blank(self) -> Self {
        Self { text: "", kind: LineKind::Blank, ..self }
    }

    /// The line as a row with no foreign character, if it is one.
    pub fn clean_row(&self) -> Option<Row> {
        self.row().filter(|row| !matches!(row.kind, RowKind::Damaged | RowKind::Banner))
    }

    /// Whether it has a stretch of wall that is neither in a note nor the mark of a heading.
    pub fn has_wall_run(&self) -> bool {
        self.kind == LineKind::Plain
            && self.text.contains("###")
            && metadata::heading(self.text).is_none()
            && !metadata::is_known(self.text)
    }

    /// Its key and value, unless it is in a block of comment.
    pub fn field(&self) -> Option<(Field, &'a str)> {
        metadata::field(self.text).filter(|_| self.kind != LineKind::BlockComment)
    }

    /// Whether it has this key, even in a block of comment.
    pub fn has_key(&self, key: Field) -> bool {
        metadata::field(self.text).is_some_and(|(field, _)| field == key)
    }

    pub fn is_blank(&self) -> bool {
        self.kind == LineKind::Blank
    }

    /// Blank, or a rule of dashes or the like.
    pub fn is_blank_or_rule(&self) -> bool {
        is_blank_or_rule(self.text)
    }

    /// The line as a row of a board, if it could be one.
    pub fn row(&self) -> Option<Row> {
        if self.kind == LineKind::Plain { Row::of(self.text) } else { None }
    }
}

const OPENING_TAGS: [&str; 6] = ["[quote]", "[code]", "<pre>", "<code>", "[pre]", "[soko]"];
const CLOSING_TAGS: [&str; 9] =
    ["[/quote]", "[/code]", "</pre>", "</code>", "[/pre]", "[/soko]", "<br>", "<br/>", "<br />"];

pub(crate) fn split(source: &str) -> Vec<Line<'_>> {
    // Reply marks and `=20` are stripped only in a file that has them on a row of a board.
    let any_row_loses = |strip: fn(&str) -> &str| {
        source.lines().any(|line| {
            strip(line).len() < line.len()
                && is_wall_row(without_comment(without_encoded_end(unquoted(line))))
        })
    };
    let is_quoted = any_row_loses(unquoted);
    let is_encoded = cfg!(feature = "all-formats") && any_row_loses(without_encoded_end);
    let mut lines: Vec<Line> = Vec::new();
    for (raw, number) in source.lines().zip(1..) {
        let inner = if is_quoted { unquoted(raw) } else { raw };
        let place = Place { line: number, column: 1 }.after(&raw[..raw.len() - inner.len()]);
        let line = Line::new(if is_encoded { without_encoded_end(inner) } else { inner }, place);
        if !line.is_blank() || lines.last().is_some_and(|last| !last.is_blank()) {
            lines.push(line);
        }
        // `</pre>` ends a board, and the next line may begin another.
        if cfg!(feature = "all-formats")
            && raw.trim_end().ends_with("</pre>")
            && !raw.contains("<pre")
            && line.row().is_some()
        {
            lines.push(line.blank());
        }
    }
    mark_comment_blocks(&mut lines);
    remove_double_spacing(&mut lines);
    lines
}

pub(crate) fn is_blank_or_rule(text: &str) -> bool {
    text.chars().all(|c| c.is_whitespace() || "-=_~:".contains(c))
}

fn is_wall_row(text: &str) -> bool {
    Row::of(text).is_some_and(|row| row.kind == RowKind::Walled)
}

/// What follows the marks of a reply: `>`, or `AB>` with the initials of whoever is quoted.
pub(crate) fn unquoted(mut line: &str) -> &str {
    let is_initials =
        |mark: &str| mark.len() <= 3 && mark.bytes().all(|byte| byte.is_ascii_alphabetic());
    while let Some((_, rest)) = line.split_once('>').filter(|(mark, _)| is_initials(mark.trim())) {
        line = rest;
    }
    line
}

/// Quoted-printable mail writes the spaces at the end of a line as `=20`.
fn without_encoded_end(line: &str) -> &str {
    line.trim_end_matches("=20")
}

/// A row without the `; comment` after it. A `;` between two walls is a typo, to be reported.
fn without_comment(line: &str) -> &str {
    match line.split_once(';') {
        Some((row, comment)) if row.trim_end().ends_with(['#', '*']) && !comment.ends_with('#') => {
            row.trim_end()
        }
        _ => line,
    }
}

/// A line without its comment marks and tags, and its kind.
pub(crate) fn content(line: &str) -> (&str, LineKind) {
    let line = line.trim_start_matches(board::is_invisible).trim_end();
    let start = line.trim_start();
    if start.starts_with(';') {
        let text = start.trim_start_matches(';');
        return (text.strip_prefix(' ').unwrap_or(text), LineKind::Comment);
    }
    let is_fence = (start.starts_with("```") || start.starts_with("~~~"))
        && start.trim_start_matches(['`', '~']).chars().all(char::is_alphanumeric);
    let inner = without_comment(without_tags(line));
    if is_fence || start.starts_with("::") || inner.trim().is_empty() {
        return (&line[..0], LineKind::Blank);
    }
    (if inner.len() < line.len() && is_wall_row(inner) { inner } else { line }, LineKind::Plain)
}

/// A line without the tags of a forum around it.
fn without_tags(line: &str) -> &str {
    let mut text = line;
    let is_tag = |part: Option<&str>, tag: &str| part.is_some_and(|p| p.eq_ignore_ascii_case(tag));
    while let Some(tag) = OPENING_TAGS.iter().find(|tag| is_tag(text.get(..tag.len()), tag)) {
        text = &text[tag.len()..];
    }
    while let Some(tag) = CLOSING_TAGS
        .iter()
        .find(|tag| is_tag(text.get(text.len().saturating_sub(tag.len())..), tag))
    {
        text = &text[..text.len() - tag.len()];
    }
    text
}

/// Whether a line opens (`true`) or closes a block of comment, and the text after its colon.
pub(crate) fn comment_marker(text: &str) -> Option<(bool, &str)> {
    let (name, value) = metadata::split(text).unwrap_or((text.trim(), ""));
    if metadata::is_one_of(name, &["comment-end", "comment_end", "comment end", "commentend"]) {
        return Some((false, value));
    }
    (name.eq_ignore_ascii_case("comment") && text.contains(':')).then_some((true, value))
}

/// A `Comment:` opens a block only if that is closed before the next one. Otherwise it is a key.
fn mark_comment_blocks(lines: &mut [Line]) {
    let mut opened = None;
    for index in 0..lines.len() {
        match comment_marker(lines[index].text) {
            Some((true, _)) => opened = Some(index),
            Some((false, _)) => {
                let start = opened.take().filter(|&start| !contains_level(&lines[start..index]));
                let Some(start) = start else { continue };
                for marker in [start, index] {
                    let (line, text) = (lines[marker], lines[marker].text);
                    let value = comment_marker(text).map_or("", |marker| marker.1);
                    lines[marker] = line.part(text.len() - value.len()..text.len());
                }
                lines[start..=index].iter_mut().for_each(|line| line.kind = LineKind::BlockComment);
            }
            None => {}
        }
    }
}

/// A one-line comment and a stray `Comment-End:` much later must not hide the levels between them.
fn contains_level(block: &[Line]) -> bool {
    comment_marker(block[0].text).is_some_and(|(_, text)| !text.is_empty())
        && block.iter().any(|line| line.row().is_some_and(|row| row.players > 0))
        && block.iter().any(|line| line.has_key(Field::Title))
}

/// Replaces `&nbsp;` in rows copied from HTML. The padding keeps every character in its column.
pub(crate) fn without_space_entities(source: &str) -> Cow<'_, str> {
    const ENTITIES: [&str; 2] = ["&nbsp;", "&#160;"];
    const SPACE: &str = " \u{200b}\u{200b}\u{200b}\u{200b}\u{200b}";
    if !ENTITIES.iter().any(|entity| source.contains(entity)) {
        return source.into();
    }
    let replace_entities = |line: &str| {
        let spaced = line.replace(ENTITIES[0], SPACE).replace(ENTITIES[1], SPACE);
        if is_wall_row(content(unquoted(&spaced)).0) { spaced } else { line.to_owned() }
    };
    source.split_inclusive('\n').map(replace_entities).collect()
}

/// Some web pages paste with a blank line after every line.
fn remove_double_spacing(lines: &mut Vec<Line>) {
    let is_row = |line: &Line| line.row().is_some_and(|row| row.kind == RowKind::Walled);
    if lines.windows(2).any(|pair| pair.iter().all(is_row)) {
        return;
    }
    let is_part = |line: &Line| is_row(line) && !line.row().is_some_and(|row| row.is_whole_board());
    let is_part_or_middle = |line: &Line| is_row(line) && !line.text.contains('|');
    let mut keep = vec![true; lines.len()];
    for (index, three) in lines.windows(3).enumerate() {
        let [above, between, below] = three else { continue };
        keep[index + 1] = !(between.is_blank()
            && below.place.line == above.place.line + 2
            && [above, below].into_iter().all(is_part_or_middle)
            && [above, below].into_iter().any(is_part));
    }
    let mut keep = keep.into_iter();
    lines.retain(|_| keep.next().unwrap_or(true));
}
