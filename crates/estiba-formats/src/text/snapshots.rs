//! Finding solutions and saved games in the lines after a board.

use std::cell::OnceCell;

use estiba_rules::boxes::{Level, Verdict};

use super::lines::{Line, LineKind};
use super::move_line::{LONGEST_WORD, WRAP, is_moves, is_word, moves_after_key, resembles_moves};
use super::{escape, titles};
use crate::budget::Budget;
use crate::moves::lurd;
use crate::{Entry, Problem, Reading, Snapshot, metadata};

/// A snapshot, and the text from its end to whatever comes next.
pub(crate) struct FoundSnapshot<'a> {
    pub snapshot: Snapshot,
    /// It was written as `Solution: moves`, among the level's own keys.
    pub is_key: bool,
    /// Its title, if it has one, and its moves.
    pub lines: &'a [Line<'a>],
    pub following: &'a [Line<'a>],
}

/// Returns the text before the first snapshot, and the snapshots.
pub(crate) fn find<'a>(
    entry: &Entry,
    gap: &'a [Line<'a>],
    before_board: bool,
    budget: &mut Budget,
) -> Result<(&'a [Line<'a>], Vec<FoundSnapshot<'a>>), Problem> {
    let finder = SnapshotFinder { entry, level: OnceCell::new(), gap, before_board };
    let (mut first_text, mut found) = (gap, Vec::<FoundSnapshot>::new());
    let (mut text_start, mut index) = (0, 0);
    while index < gap.len() {
        let Some((start, snapshot, is_key)) = finder.snapshot_at(text_start, index, budget)? else {
            index += 1;
            continue;
        };
        *found.last_mut().map_or(&mut first_text, |last| &mut last.following) =
            &gap[text_start..start];
        index += snapshot.places.len();
        text_start = index;
        let (lines, following) = gap[start..].split_at(index - start);
        found.push(FoundSnapshot { snapshot, is_key, lines, following });
    }
    Ok((first_text, found))
}

struct SnapshotFinder<'a> {
    entry: &'a Entry,
    level: OnceCell<Option<Level>>,
    gap: &'a [Line<'a>],
    before_board: bool,
}

impl SnapshotFinder<'_> {
    /// The snapshot whose moves begin on line `index`, with the line of its title.
    fn snapshot_at(
        &self,
        text_start: usize,
        index: usize,
        budget: &mut Budget,
    ) -> Result<Option<(usize, Snapshot, bool)>, Problem> {
        let line = &self.gap[index];
        // In `Saved game: R2` above a line of moves, R2 is the game's name.
        let is_title = line.text.starts_with(metadata::SAVED_GAME)
            && line.text.len() < WRAP - 10
            && self.gap.get(index + 1).is_some_and(|next| is_moves(next.text));
        let key =
            moves_after_key(line.text).filter(|_| line.kind != LineKind::BlockComment && !is_title);
        if key.is_none() && !(line.kind == LineKind::Plain && resembles_moves(line.text)) {
            return Ok(None);
        }
        let moves = key.map_or(line.text.trim_start(), |(_, moves)| moves);
        let mut snapshot = Snapshot::new(key.map(|(name, _)| name.to_owned()), String::new());
        snapshot.add_line(moves, line.place_of_end(moves));
        let text = &self.gap[text_start..index];
        let title = if key.is_none() { titles::of_moves(text) } else { None };
        let is_announced = title.is_some_and(|title| metadata::names_moves(text[title].text));
        let is_touched = title.is_some_and(|title| title + 1 == text.len());
        let may_be_damaged = is_announced && (is_touched || moves.len() > LONGEST_WORD);
        let is_claimed = key.is_some() || is_announced && is_touched;
        if key.is_none() && !is_moves(moves) && !may_be_damaged
            || !is_claimed && self.has_impossible_count(moves)
        {
            return Ok(None);
        }
        for (at, next) in self.gap.iter().enumerate().skip(index + 1) {
            let text = next.text.trim_start();
            if next.kind != LineKind::Plain || !self.continues(&snapshot.moves, at, text, budget)? {
                break;
            }
            snapshot.add_line(text, next.place_of_end(text));
        }
        budget.spend_on_moves(&snapshot.moves, &self.entry.draft, line.place)?;
        let end = index + snapshot.places.len();
        if key.is_none() && !self.is_likely_moves(&snapshot.moves, end, is_announced, is_touched) {
            return Ok(None);
        }
        if let Some(title) = title {
            let title = escape::unescaped(text[title].text);
            snapshot.title =
                metadata::one_line(if is_announced { title.trim_end_matches(':') } else { title });
        }
        Ok(Some((title.map_or(index, |title| text_start + title), snapshot, key.is_some())))
    }

    /// Whether a line continues the moves above it. The last line of wrapped moves may be as short
    /// as half a number, and so may look like a note or a title.
    fn continues(
        &self,
        moves: &str,
        index: usize,
        text: &str,
        budget: &mut Budget,
    ) -> Result<bool, Problem> {
        let is_notation = text.chars().all(lurd::is_notation);
        if self.has_impossible_count(text) {
            return Ok(false);
        }
        if text.len() > LONGEST_WORD && !is_word(text) {
            return Ok(is_notation || resembles_moves(text));
        }
        let touches_board = self.before_board && index + 1 == self.gap.len();
        let goes_on = self.gap.get(index + 1).is_some_and(|next| is_moves(next.text));
        let was_wrapped = self.gap[index - 1].text.trim().len() >= WRAP - 10;
        // Each doubtful line replays all the moves before it, so each is charged to the budget.
        let mut solves = |moves: &str| {
            let place = self.gap[index].place;
            budget.spend(moves.len(), place)?;
            budget.spend_on_moves(moves, &self.entry.draft, place)?;
            Ok::<_, Problem>(self.verdict(moves) == Some(Verdict::Solved))
        };
        if !is_notation || goes_on {
            return Ok(is_notation);
        }
        if touches_board || !is_moves(text) && !was_wrapped {
            return Ok(!solves(moves)? && solves(&format!("{moves}{text}"))?);
        }
        Ok(was_wrapped || !is_word(text) || !solves(moves)?)
    }

    /// "Dull" and "3D" are made of move letters, so short lines need their context or the board.
    fn is_likely_moves(
        &self,
        moves: &str,
        end: usize,
        is_announced: bool,
        is_touched: bool,
    ) -> bool {
        if is_announced && is_touched || moves.len() > LONGEST_WORD && !is_word(moves) {
            return true;
        }
        let could_be_title =
            self.before_board && self.gap[end..].iter().all(Line::is_blank_or_rule);
        let is_word = is_word(moves) || !is_moves(moves) || moves.contains(',');
        if !is_word && (is_announced || is_touched || !could_be_title) {
            return true;
        }
        match self.verdict(moves) {
            Some(Verdict::Solved) => true,
            Some(Verdict::Unfinished) => is_announced && !could_be_title,
            _ => false,
        }
    }

    /// A title such as `R2024001` has a count that no run of steps on this board could have.
    fn has_impossible_count(&self, text: &str) -> bool {
        let side = self.entry.draft.width().max(self.entry.draft.height());
        let is_too_long = |piece: &str| {
            let digits = piece.trim_end_matches(|c: char| !c.is_ascii_digit());
            digits.len() > 2
                && !piece.ends_with('(')
                && !digits.parse().is_ok_and(|count: usize| count <= side)
        };
        text.len() < WRAP - 10
            && text.split_inclusive(|c: char| !c.is_ascii_digit()).any(is_too_long)
    }

    fn verdict(&self, moves: &str) -> Option<Verdict> {
        let level = self.level.get_or_init(|| self.entry.level()).as_ref()?;
        Some(Reading::new(level, moves, None).ok()?.replay.verdict())
    }
}
