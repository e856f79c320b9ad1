//! Where a JavaScript set has its declarations, and how to change them there.

use super::board_style::{WrittenBoard, WrittenRow};
use super::edits::{Document, Edits, LineStyle, Span, locate};
use super::outline::{Outline, OutlineInput};
use crate::js::read::{KEYWORDS, decode_entities, level_number};
use crate::js::scan::{Scanner, Token};
use crate::js::write;
use crate::metadata::{self, Field};
use crate::{Collection, Entry};

pub(super) struct JsOutline<'a> {
    source: OutlineInput<'a>,
    tokens: Vec<(Token<'a>, Span)>,
    levels: Vec<JsLevel>,
}

struct JsLevel {
    span: Span,
    /// Where its statement begins, and its name.
    start: usize,
    /// Each `nivel_N`, of which `+=` makes several.
    names: Vec<Span>,
    comments: Vec<(Span, String)>,
    board: WrittenBoard,
}

impl<'a> JsOutline<'a> {
    pub fn new(source: OutlineInput<'a>) -> Self {
        let (document, mut scanner, mut tokens) =
            (source.document, Scanner::new(source.text), Vec::new());
        while let Some((token, place)) = scanner.next() {
            tokens.push((token, document.offset(place)..document.offset(scanner.place())));
        }
        let mut outline = Self { source, tokens, levels: Vec::new() };
        let places = source.collection.entries.iter().filter_map(|entry| entry.place);
        let name_at =
            |place| outline.tokens.partition_point(|it| it.1.start < document.offset(place));
        outline.levels = places.map(|place| outline.level(name_at(place))).collect();
        outline
    }

    fn is(&self, index: usize, wanted: &Token) -> bool {
        self.tokens.get(index).is_some_and(|it| it.0 == *wanted)
    }

    /// The index after the value that begins at this token, without the comments that follow it.
    fn value_end(&self, start: usize) -> usize {
        let is_part = |it: &&(Token, Span)| match it.0 {
            Token::Word(word) => word.bytes().all(|byte| byte.is_ascii_digit()),
            Token::Punctuation(mark) => "+()".contains(mark),
            _ => true,
        };
        let parts: Vec<_> =
            self.tokens[start.min(self.tokens.len())..].iter().take_while(is_part).collect();
        let last = parts.iter().rposition(|it| !matches!(it.0, Token::Comment(_)));
        start + last.map_or(0, |last| last + 1)
    }

    fn level(&self, name: usize) -> JsLevel {
        let (document, tokens) = (self.source.document, &self.tokens);
        let is_keyword = |it: &&(Token, Span)| {
            matches!(it.0, Token::Word(word) if metadata::is_one_of(word, KEYWORDS))
                || it.0 == Token::Punctuation('.')
        };
        let start = name - tokens[..name].iter().rev().take_while(is_keyword).count();
        let is_comment =
            |index: &usize| tokens.get(*index).is_some_and(|it| matches!(it.0, Token::Comment(_)));
        let is_on_same_line = |index: usize| {
            document.line_at(tokens[index].1.start) == document.line_at(tokens[index - 1].1.end)
        };
        let mut first = start - (0..start).rev().take_while(is_comment).count();
        first += (first..start).take_while(|&index| index > 0 && is_on_same_line(index)).count();
        let (mut names, mut end) = (Vec::new(), name);
        while self.is(end, &tokens[name].0)
            && (end == name || self.is(end + 1, &Token::Punctuation('+')))
        {
            names.push(tokens[end].1.clone());
            end = self.value_end(end + 2 + usize::from(self.is(end + 1, &Token::Punctuation('+'))));
            end += usize::from(self.is(end, &Token::Punctuation(';')));
            end += (end..).take_while(|index| is_comment(index) && is_on_same_line(*index)).count();
        }
        let own = &tokens[first..end.min(tokens.len())];
        let (rows, row_separator) = (rows(document, own), "|".to_owned());
        let board = WrittenBoard { rows, row_separator, is_padded: true, ..Default::default() };
        let span = own[0].1.start..own[own.len() - 1].1.end;
        JsLevel { span, start: tokens[start].1.start, names, comments: comment_lines(own), board }
    }

    /// The value of the last declaration of this name.
    fn value_of(&self, name: &str) -> Option<Span> {
        let is_name = |index: &usize| {
            matches!(self.tokens[*index].0, Token::Word(word) if word.eq_ignore_ascii_case(name))
                && self.is(index + 1, &Token::Punctuation('='))
        };
        let start = (0..self.tokens.len()).rfind(is_name)? + 2;
        let value = self.tokens.get(start..self.value_end(start))?;
        Some(value.first()?.1.start..value.last()?.1.end)
    }

    /// The N of `nivel_N` at a position. Each position keeps its number, and new ones continue from
    /// the last.
    fn number_at(&self, position: usize) -> usize {
        let old = &self.source.collection.entries;
        let known = position.min(old.len().saturating_sub(1));
        old.get(known).map_or(1, |entry| entry.number).saturating_add(position - known)
    }

    fn edit_comments(
        &self,
        lines: &[(Span, String)],
        old: &str,
        new: &str,
        above: usize,
        edits: &mut Edits,
    ) {
        let (document, located) = (self.source.document, locate(old, lines));
        let prefix = document.indent(above) + "// ";
        if located.iter().all(|line| line.0.is_none()) {
            let added = new.lines().filter(|line| !old.lines().any(|known| known == *line));
            return added.for_each(|line| {
                edits.insert(above, write::comment(&format!("{line}\n")) + &document.indent(above))
            });
        }
        let lines = LineStyle { document, prefix, spell: &write::html, end: above };
        edits.edit_lines(&lines, &located, &Vec::from_iter(new.lines()));
    }
}

impl Outline for JsOutline<'_> {
    fn levels(&self) -> Vec<Span> {
        self.levels.iter().map(|level| level.span.clone()).collect()
    }

    fn rows(&self, level: usize) -> Vec<String> {
        self.levels[level].board.rows.iter().map(|row| row.text.clone()).collect()
    }

    fn edit_set(&self, old: &Collection, new: &Collection, _: usize, edits: &mut Edits) {
        let first_level = self.levels.iter().map(|level| level.span.start).min().unwrap_or(0);
        if old.notes != new.notes {
            let is_free = |line: &(Span, String)| {
                !self.levels.iter().any(|level| level.span.contains(&line.0.start))
            };
            let lines: Vec<_> = comment_lines(&self.tokens).into_iter().filter(is_free).collect();
            self.edit_comments(&lines, &old.notes, &new.notes, 0, edits);
        }
        for ((name, before), (_, after)) in write::credits(old).into_iter().zip(write::credits(new))
        {
            let value = format!("\"{}\"", write::string(after.as_deref().unwrap_or_default()));
            match self.value_of(name) {
                _ if before == after => {}
                Some(span) if self.source.document.text(span.clone()).starts_with('\'') => {
                    edits.replace(span, value.replace('\'', "\\'").replace('"', "'"))
                }
                Some(span) => edits.replace(span, value),
                None => edits.insert(first_level, format!("var {name} = {value};\n")),
            }
        }
        if let Some(count) =
            self.value_of("numNiveles").filter(|_| old.entries.len() != new.entries.len())
        {
            edits.replace(count, new.entries.len().to_string());
        }
    }

    fn edit_level(&self, old: &Entry, new: &Entry, position: usize, edits: &mut Edits) {
        let (document, level) = (self.source.document, &self.levels[old.file_index.unwrap_or(0)]);
        let number = self.number_at(position);
        let is_stale = |name: &&Span| level_number(&document.text((*name).clone())) != Some(number);
        for name in level.names.iter().filter(is_stale) {
            edits.replace(name.start + "nivel_".len()..name.end, number.to_string());
        }
        let credits = [
            (Field::Title, "Title", &old.title, &new.title),
            (Field::Author, "Author", &old.author, &new.author),
        ];
        for (field, key, before, after) in credits.into_iter().filter(|it| it.2 != it.3) {
            let stated = before.as_deref().map(|value| (field, value));
            let has_it =
                |line: &&(Span, String)| stated.is_some() && metadata::field(&line.1) == stated;
            let line = after.as_ref().map(|value| format!("{key}: {value}"));
            match (level.comments.iter().find(has_it), line) {
                (Some((span, _)), Some(line)) => edits.replace(span.clone(), write::html(&line)),
                (Some((span, _)), None) => {
                    let mark = span.start.saturating_sub(3)..span.end;
                    let is_line = document.text(mark.clone()).starts_with("// ");
                    edits.remove(if is_line { document.with_line(mark) } else { span.clone() })
                }
                (None, Some(line)) => {
                    edits.insert(level.start, write::comment(&line) + &document.indent(level.start))
                }
                (None, None) => {}
            }
        }
        if old.notes != new.notes {
            let [before, after] =
                [old, new].map(|entry| write::note_lines(&entry.notes).join("\n"));
            self.edit_comments(&level.comments, &before, &after, level.start, edits);
        }
        level.board.edit(self.source, old, new, edits);
    }

    fn new_level(&self, entry: &Entry, position: usize, attempt: usize) -> Option<String> {
        let (document, number) = (self.source.document, self.number_at(position));
        let is_simple = |level: &&JsLevel| {
            level.names.len() == 1
                && level.board.rows.len() > 1
                && level.comments.iter().all(|it| it.0.end < level.start)
        };
        let Some(model) = self.levels.iter().find(is_simple).filter(|_| attempt == 0) else {
            return Some(write::level(entry, number).trim().to_owned())
                .filter(|_| entry.is_read_whole());
        };
        let (name, rows) = (&model.names[0], &model.board.rows);
        let parts = [
            write::level_comments(entry),
            document.text(model.start..name.start),
            format!("nivel_{number}"),
            document.text(name.end..rows[0].span.start),
            model.board.write_in_same_style(self.source, entry),
            document.text(rows[rows.len() - 1].span.end..model.span.end),
        ];
        Some(parts.concat())
    }
}

/// Each line of each comment, without its marks.
fn comment_lines(tokens: &[(Token, Span)]) -> Vec<(Span, String)> {
    let mut lines = Vec::new();
    for (token, span) in tokens {
        let Token::Comment(text) = token else { continue };
        let mut start = span.start + 2;
        for line in text.split('\n') {
            let inner = line.strip_prefix(' ').unwrap_or(line);
            let first = start + line.len() - inner.len();
            let inner = inner.trim_end();
            lines.push((first..first + inner.chars().count(), decode_entities(inner)));
            start += line.chars().count() + 1;
        }
    }
    lines
}

/// The rows in a level's strings.
fn rows(document: &Document, tokens: &[(Token, Span)]) -> Vec<WrittenRow> {
    let (mut rows, mut previous) = (Vec::new(), '|');
    let mut open: Option<WrittenRow> = None;
    for (token, span) in tokens {
        let Token::Quoted(characters) = token else { continue };
        let ends = characters.iter().skip(1).map(|it| document.offset(it.1)).chain([span.end - 1]);
        for (&(symbol, place), end) in characters.iter().zip(ends) {
            let start = document.offset(place);
            let empty =
                || WrittenRow { span: start..start, written: String::new(), text: String::new() };
            match symbol {
                '\n' if previous == '|' => {}
                '|' | '\n' => rows.push(open.take().unwrap_or_else(empty)),
                _ => {
                    let row = open.get_or_insert_with(empty);
                    row.span.end = end;
                    row.text.push(symbol);
                    let written = document.characters(start..end.max(start));
                    row.written.push(if let [only] = written { *only } else { symbol });
                }
            }
            previous = symbol;
        }
    }
    rows.extend(open);
    rows
}
