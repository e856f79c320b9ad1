//! Deciding whether text between two boards is a note of the first or the title of the second.

use super::escape;
use super::lines::{Line, LineKind};
use crate::metadata::{self, Field};

/// The text around the boards of a file.
#[derive(Default)]
pub(crate) struct TextAroundBoards<'a> {
    /// For each board, the text directly before it.
    pub before: Vec<&'a [Line<'a>]>,
    /// For each board, the text directly after it.
    pub after: Vec<&'a [Line<'a>]>,
    /// For each board, whether it has a `Title:` anywhere before the next board.
    pub titled: Vec<bool>,
    /// There is an `Author:` after the last board.
    pub ends_with_author: bool,
}

/// Where a file puts its titles. It is decided once, since a single gap often reads both ways.
pub(crate) struct TitleConventions {
    titles_before: bool,
    authors_before: bool,
    first_has_label: bool,
    labels_after: bool,
    comment_labels: bool,
}

impl TitleConventions {
    pub fn of(file: &TextAroundBoards) -> Self {
        let gaps = &file.before[1..];
        let commented = gaps
            .iter()
            .filter(|gap| last_text(gap).is_some_and(|i| gap[i].kind == LineKind::Comment));
        Self {
            titles_before: file.titled.last() == Some(&false) && stands_before(file, is_title_key),
            authors_before: !file.ends_with_author
                && !gaps.is_empty()
                && stands_before(file, is_author_key)
                && file.before.iter().all(|gap| is_in_last_paragraph(gap, is_author_key)),
            first_has_label: ends_in_label(file.before[0]),
            labels_after: labels_stand_after(file),
            comment_labels: commented.count() * 2 > gaps.len(),
        }
    }

    /// The line of the text after a board that is its label.
    pub fn label_after(&self, text: &[Line]) -> Option<usize> {
        first_text(text).filter(|&index| self.labels_after && could_be_label(&text[index]))
    }

    /// Where the keys of the next board begin, in a file that puts them first.
    fn leading_keys(&self, gap: &[Line], is_header: bool) -> Option<usize> {
        let last = |is_key: fn(&Line) -> bool, applies: bool| {
            gap.iter().rposition(is_key).filter(|_| applies)
        };
        let key =
            last(is_title_key, self.titles_before).or(last(is_author_key, self.authors_before))?;
        let start = paragraph_start(gap, key);
        let touches_previous_board = start == 0
            && !is_header
            && !(self.authors_before && gap[..key].iter().all(is_author_key));
        let begins_at_key = touches_previous_board || gap[start..key].iter().any(is_title_key);
        Some(if begins_at_key { key } else { start })
    }

    /// The line from which the text before a board belongs to that board.
    pub fn lines_above(&self, gap: &[Line], is_header: bool, board_is_titled: bool) -> usize {
        let Some(last) = last_text(gap) else { return gap.len() };
        if let Some(start) = self.leading_keys(gap, is_header) {
            return start;
        }
        if self.labels_after {
            return gap.len();
        }
        if let Some(number) =
            last_text(&gap[..last]).filter(|&it| names_number(&gap[it], &gap[last]))
        {
            return number;
        }
        let start = paragraph_start(gap, last);
        let (paragraph, touches_board) = (&gap[start..=last], last + 1 == gap.len());
        let is_detached = start > 0 || is_header;
        let label = paragraph.iter().rposition(|line| {
            line.kind != LineKind::BlockComment && metadata::is_label(line.text.trim())
        });
        if let Some(label) = label.map(|label| start + label)
            && (label == last
                || label == start && is_detached
                || gap[label].kind == LineKind::Comment && touches_board)
        {
            return label;
        }
        let only_keys =
            |lines: &[Line]| lines.iter().all(|line| metadata::split(line.text).is_some());
        if start > 0
            && !is_header
            && touches_board
            && could_be_label(&gap[start])
            && only_keys(&paragraph[1..])
        {
            return start;
        }
        let is_comment_label = gap[last].kind == LineKind::Comment && self.comment_labels;
        let is_only_text = only_keys(&gap[start..last])
            && (!only_keys(&gap[last..=last])
                || self.first_has_label && touches_board && last == 0)
            && (touches_board || start == last && !board_is_titled);
        let is_title = could_be_label(&gap[last])
            && (start == last && is_detached || is_comment_label || is_only_text);
        if is_title { last } else { gap.len() }
    }
}

/// The line of `text` that is the title of the moves after it.
pub(crate) fn of_moves(text: &[Line]) -> Option<usize> {
    let last = last_text(text).filter(|&last| could_be_label(&text[last]))?;
    let stands_alone = text[..last]
        .last()
        .map_or(metadata::split(text[last].text).is_none(), |above| !is_text(above));
    (stands_alone || metadata::names_moves(text[last].text)).then_some(last)
}

/// Whether a line gives a name, in quotes, to the mere number above it.
pub(crate) fn names_number(number: &Line, name: &Line) -> bool {
    [number, name].iter().all(|line| line.kind != LineKind::BlockComment)
        && metadata::is_bare_label(number.text.trim())
        && metadata::quoted(name.text).is_some()
}

pub(crate) fn could_be_label(line: &Line) -> bool {
    let comment = line.text.trim_start().strip_prefix("//");
    line.kind != LineKind::BlockComment
        && !line.is_blank_or_rule()
        && comment.is_none_or(|comment| metadata::is_label(comment.trim()))
        && (escape::is_escaped(line.text) || !metadata::is_known(line.text))
}

pub(crate) fn is_title_key(line: &Line) -> bool {
    matches!(line.field(), Some((Field::Title, _)))
}

pub(crate) fn is_author_key(line: &Line) -> bool {
    matches!(line.field(), Some((Field::Author, _)))
}

fn is_text(line: &Line) -> bool {
    !line.is_blank_or_rule() || line.kind == LineKind::BlockComment
}

pub(crate) fn first_text(lines: &[Line]) -> Option<usize> {
    lines.iter().position(is_text)
}

fn last_text(lines: &[Line]) -> Option<usize> {
    lines.iter().rposition(is_text)
}

fn paragraph_start(lines: &[Line], index: usize) -> usize {
    lines[..index].iter().rposition(|line| !is_text(line)).map_or(0, |filler| filler + 1)
}

/// Whether a key that does not follow the last board stands before its boards. The first board must
/// have one before it, none may touch the board above, and either most boards have one or one
/// touches the board below.
fn stands_before(file: &TextAroundBoards, is_key: fn(&Line) -> bool) -> bool {
    let (header, gaps) = (file.before[0], &file.before[1..]);
    let touches_board_above = |gap: &&[Line]| {
        gap.iter().take_while(|l| is_text(l)).any(is_key) && !gap.iter().all(is_text)
    };
    let touches_board_below = |gap: &&[Line]| {
        gap.iter().rev().take_while(|l| is_text(l)).any(is_key) && !gap.iter().all(is_text)
    };
    let keyed = gaps.iter().filter(|gap| gap.iter().any(is_key)).count();
    header.iter().any(is_key)
        && !gaps.iter().any(touches_board_above)
        && if gaps.is_empty() {
            !ends_in_label(header)
        } else {
            keyed * 2 > gaps.len() || gaps.iter().any(touches_board_below)
        }
}

/// Whether the last such key, if there is any, is in the last paragraph.
fn is_in_last_paragraph(gap: &[Line], is_key: fn(&Line) -> bool) -> bool {
    let last_paragraph = last_text(gap).map_or(0, |last| paragraph_start(gap, last));
    gap.iter().rposition(is_key).is_none_or(|key| key >= last_paragraph)
}

fn ends_in_label(text: &[Line]) -> bool {
    last_text(text).is_some_and(|last| {
        could_be_label(&text[last])
            && (paragraph_start(text, last) == last || metadata::is_label(text[last].text.trim()))
    })
}

/// Labels stand after their boards if nearly every board has one there, the last included, and the
/// first board has none before it.
fn labels_stand_after(file: &TextAroundBoards) -> bool {
    let label = |text: &[Line]| {
        first_text(text).is_some_and(|first| {
            let line = &text[first];
            let is_alone = text
                .get(first + 1)
                .is_none_or(|next| !is_text(next) || metadata::is_known(next.text));
            could_be_label(line)
                && (line.kind == LineKind::Comment
                    || first == 0 && is_alone && metadata::split(line.text).is_none())
        })
    };
    let labelled = file.after.iter().filter(|text| label(text)).count();
    // Two labels in a gap, one after a board and one before the next, leave the second as the title.
    let has_second_label = |gap: &&[Line]| {
        ends_in_label(gap)
            && (first_text(gap) != last_text(gap) || !gap.first().is_some_and(is_text))
    };
    let header = file.before[0];
    let all_touch = file.after.iter().all(|text| text.first().is_some_and(is_text));
    labelled * 4 > file.after.len() * 3
        && file.after.last().is_some_and(|text| label(text))
        && (!ends_in_label(header)
            || all_touch
                && (file.after.len() > 1 || metadata::is_label(file.after[0][0].text.trim()))
                && !file.before[1..].iter().any(has_second_label)
                && !last_text(header).is_some_and(|i| metadata::is_label(header[i].text.trim())))
}
