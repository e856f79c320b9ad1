//! Rows in quotes or brackets, and which of them belong together.

use std::collections::HashMap;
use std::mem;
use std::ops::Range;

use crate::metadata;
use crate::text::lines::{Line, LineKind};
use crate::text::row::{Row, RowKind};

pub(super) const QUOTES: [char; 5] = ['"', '\'', '`', '“', '”'];

/// Punctuation that joins two rows into one board wherever it stands.
const ROW_SEPARATORS: &str = ",;+.&_\\|<-";

/// A row, or a blank line between boards.
#[derive(Clone, Copy)]
pub(super) struct ExtractedLine<'a> {
    pub line: Line<'a>,
    /// The index of the line that it is from.
    pub source: usize,
    pub wrapping: Wrapping,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Wrapping {
    None,
    Comment,
    Literal,
}

pub(super) fn is_code(line: &Line) -> bool {
    let has_marks = line.text.contains(['=', '[', '{', '(', '<', '`'])
        || ["\"\"", "/*"].iter().any(|mark| line.text.contains(mark))
        || opens_block(line);
    has_marks
        && !line.is_blank_or_rule()
        && !metadata::is_known(line.text)
        && line.clean_row().is_none()
}

pub(super) fn may_hold_rows(lines: &[Line]) -> bool {
    let opens_string = |line: &Line| {
        line.text.contains("\"\"")
            || line.text.ends_with(QUOTES)
            || line.text.ends_with(['\\', '[', '('])
            || opens_block(line)
    };
    lines.iter().any(|line| !literals(line).is_empty())
        || lines.windows(2).any(|pair| opens_string(&pair[0]) && pair[1].has_wall_run())
}

/// Whether these lines are all that a string of several lines holds.
pub(super) fn is_long_string(lines: &[Line], rows: Range<usize>) -> bool {
    let opening = lines[..rows.start].iter().rfind(|line| !line.is_blank());
    let closing = lines[rows.end..].iter().find(|line| !line.is_blank());
    let closes = |line: &Line| {
        let text = line.text.trim_start();
        let rest = text.trim_start_matches(|c| QUOTES.contains(&c) || "])".contains(c));
        rest.len() < text.len() && (rest.is_empty() || rest.starts_with([';', ',', '.', '#', '}']))
    };
    opening.is_some_and(|line| {
        let is_opening = line.text.contains(QUOTES) || line.text.contains('[');
        opens_block(line) || is_opening && closing.is_some_and(closes)
    })
}

/// A string that needs no quotes: `map: |` in YAML, or a shell's `<<END`.
fn opens_block(line: &Line) -> bool {
    let words = line.text.trim_end_matches(|c: char| c.is_ascii_digit() || "+-".contains(c));
    let is_scalar = words.strip_suffix(" |").is_some_and(|key| key.ends_with([':', '-']));
    let is_name = |rest: &str| {
        rest.trim_start_matches(['<', '~', '-', ' ', '"', '\'']).starts_with(char::is_uppercase)
    };
    is_scalar
        || !line.text.contains(">>") && line.text.split_once("<<").is_some_and(|it| is_name(it.1))
}

/// A row with the code before it.
struct Candidate<'a> {
    piece: ExtractedLine<'a>,
    /// The code since the last row, without spaces, digits, quotes and comments. `None` between
    /// boards.
    code_before: Option<String>,
}

/// All rows, with a blank line wherever a board ends.
pub(super) fn pieces<'a>(
    lines: &[Line<'a>],
    commented: &HashMap<usize, Line<'a>>,
) -> Vec<ExtractedLine<'a>> {
    let candidates = candidates(lines, commented);
    let mut pieces = Vec::new();
    for (index, Candidate { piece, code_before }) in candidates.iter().enumerate() {
        // Code such as `rows.add(…)` joins rows if it is the same between the next or the last two.
        let repeats =
            |other: usize| candidates.get(other).is_some_and(|it| it.code_before == *code_before);
        let joins = code_before.as_ref().is_some_and(|code| {
            // Two commas have an empty string between them, and two dashes begin a list in a list.
            code.chars().all(|c| ROW_SEPARATORS.contains(c)) && !code.contains(",,") && code != "--"
                || piece.wrapping == Wrapping::Literal
                    && (repeats(index.wrapping_sub(1)) || repeats(index + 1))
        });
        pieces.extend((!joins).then(|| ExtractedLine { line: piece.line.blank(), ..*piece }));
        pieces.push(*piece);
    }
    pieces
}

fn candidates<'a>(lines: &[Line<'a>], commented: &HashMap<usize, Line<'a>>) -> Vec<Candidate<'a>> {
    let strings: Vec<Vec<Range<usize>>> = lines.iter().map(literals).collect();
    let is_plain = |index: usize| {
        strings.get(index).is_some_and(Vec::is_empty) && lines[index].row().is_some()
    };
    let (mut found, mut code_before, mut walled_until) = (Vec::new(), None::<String>, 0);
    let add_code = |code_before: &mut Option<String>, code: &str| {
        let end = ["//", "/*", "--", "#"].iter().filter_map(|mark| code.find(mark)).min();
        let counts = |c: &char| !c.is_whitespace() && !c.is_ascii_digit() && !QUOTES.contains(c);
        code_before.iter_mut().for_each(|code_before| {
            code_before.extend(code[..end.unwrap_or(code.len())].chars().filter(counts))
        });
    };
    for (source, line) in lines.iter().enumerate() {
        let mut add = |line, wrapping, code_before: &mut Option<String>| {
            let code_before = code_before.replace(String::new());
            found.push(Candidate { piece: ExtractedLine { line, source, wrapping }, code_before });
        };
        // A `+` or a `.` on a line of its own is code, unless it touches a row with walls.
        if is_plain(source) && !is_plain(source.wrapping_sub(1)) {
            let mut block = (source..).take_while(|&index| is_plain(index));
            let has_walls = block.clone().any(|index| lines[index].text.contains(['#', 'W']));
            walled_until = block.by_ref().last().filter(|_| has_walls).map_or(0, |last| last + 1);
        }
        if let Some(&row) = commented.get(&source) {
            add(row, Wrapping::Comment, &mut code_before);
        } else if source < walled_until {
            add(*line, Wrapping::None, &mut code_before);
        } else if line.is_blank() || commented.contains_key(&source.wrapping_sub(1)) {
            code_before = None;
        } else if line.kind == LineKind::Plain {
            let (mut done, mut place) = (0, line.place);
            let mut take = |range: Range<usize>| {
                let skipped = &line.text[mem::replace(&mut done, range.start)..range.start];
                place = place.after(skipped);
                Line { text: &line.text[range], place, kind: LineKind::Plain }
            };
            let mut code_start = 0;
            for string in &strings[source] {
                add_code(&mut code_before, &line.text[code_start..string.start]);
                code_start = string.end;
                let text = &line.text[string.clone()];
                let parts = parts_of(text);
                let has_rows = parts.iter().filter(|it| !it.is_empty()).count() > 1
                    || text.trim_matches('|').contains('|');
                let ends_in_break = text.ends_with('|') || parts.last().is_none_or(Range::is_empty);
                // A string with several rows is a board of its own, unless it ends in a break.
                let continues = line.text[..string.start].trim().is_empty();
                for (index, part) in parts.iter().enumerate() {
                    let row = take(string.start + part.start..string.start + part.end);
                    if row.row().is_some() && !part.is_empty() {
                        add(row, Wrapping::Literal, &mut code_before);
                    } else if !part.is_empty() || (1..parts.len() - 1).contains(&index) {
                        code_before = None;
                    }
                }
                let is_open = string.end == line.text.trim_end_matches('\\').len();
                let ends_long_string =
                    string.start == 0 && line.text[string.end..].starts_with(QUOTES);
                if has_rows && !ends_in_break && !is_open && !continues || ends_long_string {
                    code_before = None;
                }
            }
            add_code(&mut code_before, &line.text[code_start..]);
        }
    }
    found
}

/// The stretches between escaped line ends or zero bytes.
fn parts_of(text: &str) -> Vec<Range<usize>> {
    let mut start = 0;
    let range = |part: &str| {
        let range = start..start + part.trim_end_matches("\\r").len();
        start += part.len() + 2;
        range
    };
    text.split("\\n").flat_map(|part| part.split("\\0")).map(range).collect()
}

fn opens_comment(code: &str) -> bool {
    ["//", "/*", "# ", "-- "].iter().any(|mark| code.starts_with(mark))
}

/// The insides of a line's strings, as far as they hold rows.
fn literals(line: &Line) -> Vec<Range<usize>> {
    let (text, mut found) = (line.text, Vec::new());
    let is_delimiter = |c: char| QUOTES.contains(&c) || "[]{}()<>\\,".contains(c);
    if line.kind != LineKind::Plain || !text.contains(is_delimiter) || line.clean_row().is_some() {
        return found;
    }
    if metadata::is_known(text) && text.starts_with(char::is_uppercase) {
        return found;
    }
    let shapes = |inside: &str| -> Vec<Option<RowKind>> {
        let parts = parts_of(inside).into_iter().filter(|part| !part.is_empty());
        parts.map(|part| Row::of(&inside[part]).map(|row| row.kind)).collect()
    };
    let is_walled = |inside: &str| {
        let shapes = shapes(inside);
        !shapes.is_empty() && shapes.iter().all(|it| *it == Some(RowKind::Walled))
    };
    let ends_in_wall =
        |inside: &str| inside.trim_end_matches("\\n").trim_end().ends_with(['#', '*', '\u{200b}']);
    // The line may begin inside a string or a bracket. If it ends in a wall, the delimiter is a
    // typo.
    let mut at = text
        .find(|c: char| c != '\\' && is_delimiter(c))
        .unwrap_or(text.trim_end_matches('\\').len());
    if is_walled(&text[..at])
        && ends_in_wall(&text[..at])
        && !text[at..].trim_end_matches(';').replace("\"#", "").contains('#')
        && !text.ends_with('#')
    {
        found.push(0..at);
        at = text.ceil_char_boundary(at + 1);
    } else {
        at = 0;
    }
    let mut unclosed = Vec::new();
    while let Some(opening) = text[at..].chars().next() {
        // A string in a comment is no row.
        let is_first = text[..at].trim().is_empty();
        if (is_first || !found.is_empty())
            && opens_comment(&text[at..])
            && text[at..].contains(QUOTES)
        {
            let is_quoted = text[at + 2..].trim_start().starts_with(QUOTES);
            if !is_first || is_quoted {
                break;
            }
        }
        at += opening.len_utf8();
        let rest = &text[at..];
        let is_quote = QUOTES.contains(&opening);
        let closing = match opening {
            _ if unclosed.contains(&opening) => continue,
            '“' => rest.find('”'),
            _ if is_quote => closing_quote(rest, opening),
            '[' | '{' | '(' | '>' => rest.find(|c: char| c != '\\' && is_delimiter(c)),
            _ => continue,
        };
        let inside = &rest[..closing.unwrap_or(rest.trim_end_matches('\\').len())];
        let is_closed_quote = is_quote && closing.is_some();
        let is_row = match is_closed_quote {
            true => shapes(inside).iter().any(Option::is_some),
            // Any other delimiter opens a row only if walls follow, and the line is not itself a
            // row.
            false => {
                is_walled(inside)
                    && !text[..at].trim_start().starts_with('#')
                    && !rest[inside.len()..].starts_with(QUOTES)
            }
        };
        found.extend(is_row.then_some(at..at + inside.len()));
        unclosed.extend(closing.is_none().then_some(opening));
        if is_closed_quote || is_row {
            at = text.ceil_char_boundary(at + inside.len() + usize::from(is_closed_quote));
        }
    }
    let has_wall = found.iter().any(|range| text[range.clone()].contains('#'));
    let is_slip = text.trim_start().starts_with('#') && text.ends_with('#');
    found.retain(|_| !is_slip && (has_wall || !text.contains('#')));
    found
}

fn closing_quote(text: &str, quote: char) -> Option<usize> {
    let mut is_escaped = false;
    text.find(|character| {
        let closes = character == quote && !is_escaped;
        is_escaped = character == '\\' && !is_escaped;
        closes
    })
}
