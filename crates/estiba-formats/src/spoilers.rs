//! Keeping solutions out of what others will read. Authors also write them into their notes.

use std::collections::HashMap;
use std::ops::Range;
use std::slice;

use crate::{Collection, Playable};

/// What stands in place of something hidden.
pub const GAP: &str = "…";

const LONGEST_KEY: usize = 24;

/// No word, and no phrase, is spelled with so many of l, u, r and d alone.
const NO_WORD: usize = 6;
const NO_PHRASE: usize = 10;

/// The replay work that the short candidates of one set may take, besides [`FREE_TRIES`].
const FUEL: usize = 5_000_000;

/// So many are tried on each level whatever the size of the set, or a large one would lose "URL".
const FREE_TRIES: usize = 8;

pub struct Spoilers {
    fuel: usize,
}

impl Default for Spoilers {
    fn default() -> Self {
        Self { fuel: FUEL }
    }
}

impl Spoilers {
    /// Hides what is plainly moves, and whatever else solves one of `levels`.
    pub fn hide(&mut self, text: &str, levels: &[Playable]) -> String {
        let (mut moves, mut verdicts) = (stretches(text), HashMap::new());
        if !moves.is_empty() {
            let one_try: usize = levels.iter().map(|level| level.replay_work("lurd")).sum();
            self.fuel = self.fuel.saturating_add(one_try.saturating_mul(FREE_TRIES));
        }
        moves.retain(|at| {
            *verdicts.entry(&text[at.clone()]).or_insert_with_key(|it| self.is_moves(it, levels))
        });
        replaced(text, moves, GAP)
    }

    /// As [`hide`](Self::hide), less the lines that are only a key and its hidden value.
    pub fn hide_in_notes(&mut self, notes: &str, levels: &[Playable]) -> String {
        let is_emptied = |line: &str| {
            let value = line.rsplit_once(':').map_or(line, |(_, value)| value);
            line.len() < LONGEST_KEY && value.trim() == GAP
        };
        let text = self.hide(notes, levels);
        text.lines().filter(|line| !is_emptied(line)).collect::<Vec<_>>().join("\n")
    }

    /// Whether there was anything to hide in the notes, or in the comments of a `.world` file.
    fn clean(&mut self, notes: &mut String, verbatim: Option<&str>, levels: &[Playable]) -> bool {
        let lines = verbatim.unwrap_or_default().lines();
        let comments: Vec<_> = lines.filter_map(|line| Some(line.split_once(';')?.1)).collect();
        let text = format!("{notes}\n{}", comments.join("\n"));
        let is_spoiled = self.hide(&text, levels) != text;
        if is_spoiled {
            *notes = self.hide_in_notes(notes, levels);
        }
        is_spoiled
    }

    fn is_moves(&mut self, stretch: &str, levels: &[Playable]) -> bool {
        let letters = |text: &str| text.chars().filter(char::is_ascii_alphabetic).count();
        let spaced = stretch.replace([',', ';', ':', '-'], " ");
        let words = spaced.split_whitespace();
        if letters(stretch) >= NO_PHRASE || words.clone().any(|word| letters(word) >= NO_WORD) {
            return true;
        }
        // A single letter may solve a tiny level by chance.
        words.chain([&*spaced]).filter(|moves| moves.len() > 1).any(|moves| {
            // What there is no fuel left to ask about is hidden.
            levels.iter().any(|level| {
                self.fuel = self.fuel.saturating_sub(level.replay_work(moves));
                self.fuel == 0 || level.is_solved_by(moves)
            })
        })
    }
}

impl Collection {
    /// Drops the snapshots, and hides the moves in notes. Returns whether there were any.
    #[doc(hidden)]
    pub fn leave_out_solutions(&mut self) -> bool {
        let (mut spoilers, mut has_snapshots, mut is_spoiled) = (Spoilers::default(), false, false);
        let has_notes = !self.notes.is_empty() || self.verbatim.is_some();
        let mut levels = Vec::new();
        for entry in &mut self.entries {
            has_snapshots |= !std::mem::take(&mut entry.snapshots).is_empty();
            let Some(level) = Playable::of(entry) else { continue };
            let verbatim = entry.verbatim.as_deref();
            is_spoiled |= spoilers.clean(&mut entry.notes, verbatim, slice::from_ref(&level));
            levels.extend(has_notes.then_some(level));
        }
        is_spoiled |= spoilers.clean(&mut self.notes, self.verbatim.as_deref(), &levels);
        // A world is then written from what it means, and not in its author's words.
        self.verbatim.take_if(|_| is_spoiled);
        has_snapshots || is_spoiled
    }
}

pub fn replaced(text: &str, ranges: impl IntoIterator<Item = Range<usize>>, gap: &str) -> String {
    let (mut result, mut done) = (String::new(), 0);
    for range in ranges {
        result.extend([&text[done..range.start], gap]);
        done = range.end;
    }
    result + &text[done..]
}

/// The longest runs of characters that pass a test.
pub fn words(text: &str, is_part: fn(char) -> bool) -> impl Iterator<Item = Range<usize>> {
    let mut start = 0;
    let ranges = text.split_inclusive(move |character| !is_part(character)).map(move |piece| {
        let word = start..start + piece.trim_end_matches(|character| !is_part(character)).len();
        start += piece.len();
        word
    });
    ranges.filter(|word| !word.is_empty())
}

/// Runs of words that are all move letters and counts, however they are spaced or wrapped.
fn stretches(text: &str) -> Vec<Range<usize>> {
    let is_notation = |word: &Range<usize>| {
        text[word.clone()].chars().all(|it| it.is_ascii_digit() || "lurdLURD".contains(it))
    };
    // A number at either end is a year or a score, unless it counts a group.
    let is_edge = |word: &&Range<usize>| {
        text[(*word).clone()].contains(char::is_alphabetic) || text[word.end..].starts_with('(')
    };
    let words: Vec<_> = words(text, char::is_alphanumeric).collect();
    let stretch = |run: &[Range<usize>]| {
        let (start, end) = (run.iter().find(is_edge)?.start, run.iter().rfind(is_edge)?.end);
        let [opened, closed] = ['(', ')'].map(|mark| text[start..end].matches(mark).count());
        let start = start - usize::from(closed > opened && text[..start].ends_with('('));
        Some(start..end + usize::from(opened > closed && text[end..].starts_with(')')))
    };
    words.split(|word| !is_notation(word)).filter_map(stretch).collect()
}
