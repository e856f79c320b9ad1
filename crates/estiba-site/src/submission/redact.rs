//! Taking e-mail addresses and solutions out of free text.

use std::ops::Range;

use crate::limits;
use crate::playable::Playable;

const GAP: &str = "…";

const LONGEST_KEY: usize = 24;

/// No word, and no phrase, is spelled with so many of l, u, r and d alone.
const NO_WORD: usize = 6;
const NO_PHRASE: usize = 10;

/// The replay work that all the short candidates of one set may take.
const FUEL: usize = 5_000_000;

pub struct Redactor {
    fuel: usize,
}

impl Redactor {
    pub fn new() -> Self {
        Self { fuel: FUEL }
    }

    /// Hides what is plainly moves, and whatever else solves one of `levels`.
    pub fn text(&mut self, text: &str, levels: &[Playable]) -> String {
        let text = replaced(text, addresses(text), GAP);
        let moves =
            stretches(&text).into_iter().filter(|at| self.is_moves(&text[at.clone()], levels));
        replaced(&text, moves, GAP)
    }

    /// As [`text`](Self::text), less the lines that were only a key and its hidden value.
    pub fn notes(&mut self, notes: &str, levels: &[Playable]) -> String {
        let is_emptied = |line: &str| {
            let value = line.rsplit_once(':').map_or(line, |(_, value)| value);
            line.len() < LONGEST_KEY && value.trim() == GAP
        };
        let text = self.text(notes, levels).replace(&format!(" <{GAP}>"), "");
        text.lines().filter(|line| !is_emptied(line)).collect::<Vec<_>>().join("\n")
    }

    /// A title or a name, in which an address leaves no gap. `None` if nothing remains.
    pub fn line(&mut self, text: Option<&str>, levels: &[Playable]) -> Option<String> {
        let text = replaced(text?, addresses(text?), "");
        let text =
            ["mailto:", "<>", "()", "[]"].iter().fold(text, |text, rest| text.replace(rest, ""));
        let text = self.text(&text, levels).split_whitespace().collect::<Vec<_>>().join(" ");
        let is_cut = text.chars().count() > limits::LINE;
        let mut line: String = text.chars().take(limits::LINE - usize::from(is_cut)).collect();
        line.extend(is_cut.then_some(GAP));
        Some(line).filter(|line| !line.is_empty() && line != GAP)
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
                self.fuel == 0 || level.judge(moves).is_ok()
            })
        })
    }
}

fn replaced(text: &str, ranges: impl IntoIterator<Item = Range<usize>>, gap: &str) -> String {
    let (mut result, mut done) = (String::new(), 0);
    for range in ranges {
        result.extend([&text[done..range.start], gap]);
        done = range.end;
    }
    result + &text[done..]
}

/// The longest runs of characters that pass a test.
fn words(text: &str, is_part: fn(char) -> bool) -> impl Iterator<Item = Range<usize>> {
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

fn addresses(text: &str) -> impl Iterator<Item = Range<usize>> {
    let is_part = |character: char| character.is_alphanumeric() || "@._+-%'".contains(character);
    words(text, is_part).filter_map(|word| {
        let address = text[word.clone()].trim_end_matches(|it: char| !it.is_alphanumeric());
        is_address(address).then_some(word.start..word.start + address.len())
    })
}

pub fn first_address(text: &str) -> Option<&str> {
    addresses(text).map(|range| &text[range]).find(|address| address.len() <= limits::LINE)
}

pub fn is_address(text: &str) -> bool {
    let Some((name, host)) = text.rsplit_once('@') else { return false };
    name.contains(char::is_alphanumeric)
        && host.starts_with(char::is_alphanumeric)
        && host.contains('.')
        && !text.contains(char::is_whitespace)
}

#[cfg(test)]
mod tests {
    use estiba_rules::boxes::Level;

    use super::*;

    fn redacted(text: &str) -> String {
        let level = Level::from_symbols("#######|#@$  .#|#######").unwrap();
        Redactor::new().text(text, &[Playable::Boxes(level)])
    }

    #[test]
    fn moves_are_hidden_in_any_spelling() {
        let spellings =
            ["RRR", "r3", "3R", "3(r)", "r r r", "ulld\nrrUU\nld", "r, l, r, r, r", "dlluuR"];
        for moves in spellings {
            assert_eq!(redacted(&format!("Best in 2003: {moves}!")), "Best in 2003: …!");
        }
    }

    #[test]
    fn prose_and_pieces_of_boards_stay() {
        for text in ["Dr. Ruud's set, in 3D", "A dull URL", "Start at #@$.# or @.", "½ ñ 日本"]
        {
            assert_eq!(redacted(text), text);
        }
    }

    #[test]
    fn an_address_leaves_a_gap_only_in_a_sentence() {
        assert_eq!(redacted("Write to a.b+c@example.org."), "Write to ….");
        let notes = Redactor::new().notes("By Ana <a@example.org>\nAuthorMail: a@example.org", &[]);
        assert_eq!(notes, "By Ana");
        let name = Redactor::new().line(Some("Ana <ana@example.org>"), &[]);
        assert_eq!(name.as_deref(), Some("Ana"));
    }
}
