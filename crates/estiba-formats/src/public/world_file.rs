//! The free text in the lines of a `.world` file: comments, credits, notes and signs.

use std::ops::Range;

use crate::metadata;
use crate::world::read::CREDITS;
use crate::world::text_slice::QUOTES;

/// The text with everything but its free text blanked out. Every byte stays in its place.
pub(super) fn free_text(section: &str) -> String {
    let only_free = |line: &str| {
        let Range { start, end } = free_part(line.trim_end());
        let blank = |length| " ".repeat(length);
        let rest = line.trim_end_matches('\n').len() - end;
        blank(start) + &line[start..end] + &blank(rest) + &line[end + rest..]
    };
    section.split_inclusive('\n').map(only_free).collect()
}

fn free_part(line: &str) -> Range<usize> {
    let after = |mark: char| line.find(mark).map(|at| at + 1..line.len());
    let is_credit =
        metadata::split(line).is_some_and(|(key, _)| metadata::is_one_of(key, &CREDITS));
    let heading = line.trim_start().get(..6).filter(|it| it.eq_ignore_ascii_case("[level"));
    let first_mark = line.char_indices().find(|(_, it)| *it == ';' || QUOTES.contains(it));
    let part = match first_mark {
        _ if is_credit => after(':'),
        _ if heading.is_some() => line.find('[').map(|at| at + 6..line.len()),
        Some((at, mark)) => Some(at + mark.len_utf8()..line.len()),
        None => None,
    };
    part.unwrap_or(0..0)
}

/// Without its `email:` line, or with `contact` in it.
pub(super) fn with_contact(header: &str, contact: Option<&str>) -> String {
    let is_email = |line: &&str| metadata::value_in(line, &["email"]).is_some();
    let mut lines: Vec<String> =
        header.split_inclusive('\n').filter(|it| !is_email(it)).map(str::to_owned).collect();
    let opening = lines.iter().position(|line| crate::world::read::is_world_file(line));
    if let Some((opening, contact)) = opening.zip(contact) {
        lines[opening] = format!("{}\nemail: {contact}\n", lines[opening].trim_end());
    }
    lines.concat()
}
