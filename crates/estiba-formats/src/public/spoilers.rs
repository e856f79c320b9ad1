//! Finding the moves in free text that replay on a level.

use std::ops::Range;

use estiba_rules::boxes::Verdict;

use super::words::words;
use crate::{Playable, Reading};

/// So many of l, u, r and d together are moves, since no word is spelled that way.
const MIN_MOVE_LETTERS: usize = 6;

/// The replay work that the candidates of one set may take, besides [`FREE_TRIES`].
const REPLAY_BUDGET: usize = 5_000_000;

/// How many short candidates are always tried on each level, or a large set would have "URL" masked.
const FREE_TRIES: usize = 16;

/// How many ordinary words may stand before moves, as in "dull: rrUL".
const LEADING_WORDS: usize = 6;

/// How many move letters may end a word that moves are joined to, as in "solvedrrUL".
const LEADING_LETTERS: usize = 3;

pub(super) struct SpoilerFinder<'a> {
    levels: &'a [Playable],
    budget: usize,
}

impl<'a> SpoilerFinder<'a> {
    pub fn new(levels: &'a [Playable]) -> Self {
        Self { levels, budget: REPLAY_BUDGET }
    }

    /// `own_levels` are the indices of the levels that the text belongs to. Moves too long to be a
    /// word are tried on the others too.
    pub fn find(&mut self, text: &str, own_levels: Range<usize>) -> Vec<Range<usize>> {
        let runs = runs_of_notation(text);
        if !runs.is_empty() {
            let one_try: usize =
                self.levels[own_levels.clone()].iter().map(|it| it.replay_work("lurd")).sum();
            self.budget = self.budget.saturating_add(one_try.saturating_mul(FREE_TRIES));
        }
        let seed = text.split_whitespace().find(|word| word.starts_with("seed="));
        let mut verdicts = std::collections::HashMap::new();
        let mut replays = |range: &Range<usize>| {
            // Dots before a run are waits.
            let moves = &text[text[..range.start].trim_end_matches('.').len()..range.end];
            *verdicts.entry(moves).or_insert_with(|| self.replays(moves, seed, own_levels.clone()))
        };
        let mut found = Vec::new();
        for run in runs {
            let is_line_start =
                |index: usize| text[run[index - 1].end..run[index].start].contains('\n');
            let starts =
                (0..run.len()).filter(|&index| index <= LEADING_WORDS || is_line_start(index));
            let tail =
                starts.filter_map(|index| moves_range(text, &run[index..])).find(&mut replays);
            let before =
                run.iter().filter(|word| tail.as_ref().is_none_or(|tail| word.end <= tail.start));
            found.extend(before.filter(|word| replays(word)).cloned());
            found.extend(tail);
        }
        for run in runs_inside_words(text) {
            let starts = (run.start..run.end).take(LEADING_LETTERS + 1);
            found.extend(starts.map(|start| start..run.end).find(&mut replays));
        }
        found
    }

    fn replays(&mut self, written: &str, seed: Option<&str>, own_levels: Range<usize>) -> bool {
        let letters = |word: &str| word.chars().filter(char::is_ascii_alphabetic).count();
        // A single letter may solve a tiny level by chance.
        if written.len() < 2 || letters(written) == 0 || are_initials(written) {
            return false;
        }
        let is_surely_moves = written
            .split(|it: char| !it.is_alphanumeric())
            .any(|it| letters(it) >= MIN_MOVE_LETTERS);
        let without = |kept: &str| {
            written.replace(|it: char| !it.is_ascii_alphanumeric() && !kept.contains(it), " ")
        };
        let (steps, ticks) = (without("()"), without("()."));
        let seeded = seed.map(|seed| format!("{seed} {ticks}"));
        let others =
            (0..self.levels.len()).filter(|index| is_surely_moves && !own_levels.contains(index));
        own_levels.clone().chain(others).any(|index| {
            let level = &self.levels[index];
            self.budget = self.budget.saturating_sub(level.replay_work(&ticks));
            match level {
                // Once the budget is spent, every candidate is masked untested.
                _ if self.budget == 0 => true,
                _ if level.spell_win(&steps).is_some() => true,
                Playable::World(_) => {
                    let runs = [Some(&ticks).filter(|&it| *it != steps), seeded.as_ref()];
                    runs.into_iter().flatten().any(|run| level.spell_win(run).is_some())
                }
                // Most of a solution gives it away too.
                Playable::Boxes(level) => {
                    is_surely_moves
                        && own_levels.contains(&index)
                        && Reading::new(level, &steps, None).is_ok_and(is_partial_solution)
                }
            }
        })
    }
}

fn is_partial_solution(Reading { replay, .. }: Reading) -> bool {
    replay.verdict() == Verdict::Unfinished && replay.scores().pushes > 0
}

fn is_of_notation(character: char) -> bool {
    character.is_ascii_digit() || "lurdLURD".contains(character)
}

/// Scripts without capitals, such as Chinese and Thai, may put no space around moves.
fn is_of_word(character: char) -> bool {
    character.is_ascii_digit() || character.is_lowercase() || character.is_uppercase()
}

/// As in "J. R. R. Tolkien".
fn are_initials(text: &str) -> bool {
    let letters = Vec::from_iter(text.split(". "));
    letters.len() <= 3 && letters.iter().all(|it| ["L", "U", "R", "D"].contains(it))
}

/// Too many move letters in a row to belong to the word that they are joined to.
fn runs_inside_words(text: &str) -> impl Iterator<Item = Range<usize>> {
    words(text, is_of_notation).filter(|run| {
        let (before, after) = (&text[..run.start], &text[run.end..]);
        (before.ends_with(is_of_word) || after.starts_with(is_of_word))
            && text[run.clone()].matches(char::is_alphabetic).count() >= MIN_MOVE_LETTERS
    })
}

/// Words in a row that are all move letters and counts, however they are spaced or wrapped.
fn runs_of_notation(text: &str) -> Vec<Vec<Range<usize>>> {
    let is_notation = |word: &Range<usize>| text[word.clone()].chars().all(is_of_notation);
    let words: Vec<_> = words(text, is_of_word).collect();
    let are_neighbours =
        |a: &Range<usize>, b: &Range<usize>| !text[a.end..b.start].contains(char::is_alphabetic);
    let runs = words.split(|word| !is_notation(word)).flat_map(|run| run.chunk_by(are_neighbours));
    runs.filter(|run| moves_range(text, run).is_some()).map(<[_]>::to_vec).collect()
}

/// The range of a run of such words. A number at either end is a year or a score, unless it counts a
/// group.
fn moves_range(text: &str, run: &[Range<usize>]) -> Option<Range<usize>> {
    let is_edge = |word: &&Range<usize>| {
        text[(*word).clone()].contains(char::is_alphabetic) || text[word.end..].starts_with('(')
    };
    let (start, end) = (run.iter().find(is_edge)?.start, run.iter().rfind(is_edge)?.end);
    let [opened, closed] = ['(', ')'].map(|mark| text[start..end].matches(mark).count());
    let start = start - usize::from(closed > opened && text[..start].ends_with('('));
    Some(start..end + usize::from(opened > closed && text[end..].starts_with(')')))
}
