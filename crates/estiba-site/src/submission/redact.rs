//! Taking e-mail addresses and solutions out of free text.

use std::ops::Range;

use estiba_formats::Playable;
use estiba_formats::spoilers::{GAP, Spoilers, replaced, words};

use crate::limits;

#[derive(Default)]
pub struct Redactor(Spoilers);

impl Redactor {
    pub fn text(&mut self, text: &str, levels: &[Playable]) -> String {
        self.0.hide(&replaced(text, addresses(text), GAP), levels)
    }

    pub fn notes(&mut self, notes: &str, levels: &[Playable]) -> String {
        let notes = replaced(notes, addresses(notes), GAP).replace(&format!(" <{GAP}>"), "");
        self.0.hide_in_notes(&notes, levels)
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
        Redactor::default().text(text, &[Playable::Boxes(level)])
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
        let notes =
            Redactor::default().notes("By Ana <a@example.org>\nAuthorMail: a@example.org", &[]);
        assert_eq!(notes, "By Ana");
        let name = Redactor::default().line(Some("Ana <ana@example.org>"), &[]);
        assert_eq!(name.as_deref(), Some("Ana"));
    }
}
