//! Collects the characters of one board, and reports its flaws at their places in the file.

use estiba_rules::boxes::{Draft, Tile, Validation};
use estiba_rules::{Flaw, Square, limits, msg};

use super::{alphabet, diagnosis};
use crate::budget::Budget;
use crate::{Entry, Place, Problem};

pub(crate) const TAB_WIDTH: usize = 8;

/// More characters than the largest board could have, even with a generous margin.
pub(crate) const MAX_SYMBOLS: usize = 4 * limits::BOARD_SIDE * limits::BOARD_SIDE;

pub(crate) struct BoardBuilder {
    start: Place,
    rows: Vec<Vec<Tile>>,
    places: Vec<Vec<Place>>,
    symbols: usize,
    /// Some floor was written as `-` or `_`, so no web page can have collapsed it.
    visible_floor: bool,
    /// Some of it was written with `p`, `b` or `W`.
    uses_letters: bool,
    /// The column of the first visible character, and the step that all others are from it.
    spacing: Option<(usize, usize)>,
    /// The row, column and place of each tab.
    tabs: Vec<(usize, usize, Place)>,
    problems: Vec<Problem>,
    refusal: Option<Problem>,
}

impl BoardBuilder {
    pub fn new(start: Place) -> Self {
        Self {
            start,
            rows: vec![Vec::new()],
            places: vec![Vec::new()],
            symbols: 0,
            visible_floor: false,
            uses_letters: false,
            spacing: None,
            tabs: Vec::new(),
            problems: Vec::new(),
            refusal: None,
        }
    }

    /// Whether `symbols` more could still belong to a board. If not, the board is refused.
    pub fn has_room_for(&mut self, symbols: usize) -> bool {
        if self.symbols.saturating_add(symbols) > MAX_SYMBOLS {
            self.refuse(too_large().at(self.start));
        }
        self.refusal.is_none()
    }

    /// Rejects the board. `reason` replaces all its other problems.
    pub fn refuse(&mut self, reason: Problem) {
        self.refusal.get_or_insert(reason);
    }

    pub fn report(&mut self, problem: Problem) {
        if self.problems.iter().all(|known| known.message.key != problem.message.key) {
            self.problems.push(problem);
        }
    }

    pub fn put(&mut self, symbol: char, place: Place) {
        if alphabet::is_invisible(symbol) || !self.has_room_for(1) {
            return;
        }
        let tile = alphabet::tile(symbol).unwrap_or_else(|| {
            // An escape in a link or a script can spell a control character that decoding never saw.
            let shown = if symbol.is_control() { char::REPLACEMENT_CHARACTER } else { symbol };
            self.report(Problem::error(msg!("unknown-character", character = shown)).at(place));
            Tile::Floor
        });
        self.visible_floor |= matches!(symbol, '-' | '_');
        let last = self.rows.len() - 1;
        let mut width = self.rows[last].len() + 1;
        self.uses_letters |= symbol.is_ascii_alphabetic();
        if !symbol.is_whitespace() {
            let (first, step) = self.spacing.get_or_insert((width - 1, 0));
            if *step != 1 {
                *step = diagnosis::gcd(*step, first.abs_diff(width - 1));
            }
        }
        if symbol == '\t' {
            width = width.next_multiple_of(TAB_WIDTH);
            self.tabs.push((last, self.rows[last].len(), place));
        }
        self.symbols += width - self.rows[last].len();
        self.rows[last].resize(width, tile);
        self.places[last].resize(width, place);
    }

    pub fn end_row(&mut self) {
        if self.has_room_for(1) {
            self.symbols += 1;
            self.rows.push(Vec::new());
            self.places.push(Vec::new());
        }
    }

    /// Whether validation would find anything in the board as it is so far.
    pub fn has_flaws(&self) -> bool {
        let (width, height) = self.size();
        width.max(height) > limits::BOARD_SIDE
            || !Draft::trimmed(&self.rows).0.validate().flaws.is_empty()
    }

    pub fn finish(mut self, budget: &mut Budget) -> Result<Entry, Problem> {
        let was_spaced = self.remove_cell_spacing();
        let (width, height) = self.size();
        if width.max(height) > limits::BOARD_SIDE {
            self.refuse(too_large().at(self.start));
        }
        let mut entry = Entry { place: Some(self.start), ..Entry::default() };
        if let Some(refusal) = self.refusal {
            budget.spend_on_level(self.symbols, self.start)?;
            entry.problems.push(refusal);
            return Ok(entry);
        }
        budget.spend_on_level((width * height).max(self.symbols / 2), self.start)?;
        let (draft, origin) = Draft::trimmed(&self.rows);
        self.check_tabs(origin.column);
        // After a read error, validation would only report its consequences.
        if !self.problems.iter().any(Problem::is_error) {
            self.validate(&draft, origin);
        }
        // If the board is open without its spacing, the spaces may have been floor after all.
        if was_spaced && self.problems.iter().any(|problem| problem.code() == "open") {
            self.problems = vec![Problem::error(msg!("spaced-cells")).at(self.start)];
        }
        Ok(Entry { draft, problems: self.problems, ..entry })
    }

    /// Removes the spaces or tabs that stand between all cells, and says whether there were any.
    fn remove_cell_spacing(&mut self) -> bool {
        let Some((first, step @ 2..)) = self.spacing else { return false };
        let walls = |row: &&Vec<Tile>| row.iter().filter(|&&tile| tile == Tile::Wall).count() > 1;
        if self.rows.iter().filter(walls).count() < 2 {
            return false;
        }
        for (row, places) in self.rows.iter_mut().zip(&mut self.places) {
            *row = row.iter().copied().skip(first % step).step_by(step).collect();
            *places = places.iter().copied().skip(first % step).step_by(step).collect();
        }
        (self.tabs, self.visible_floor) = (Vec::new(), true);
        true
    }

    fn size(&self) -> (usize, usize) {
        let (columns, rows) = Draft::bounds(&self.rows);
        (columns.len(), rows.len())
    }

    /// Tabs are harmless in the indent of the whole board. Inside it their width is a guess.
    fn check_tabs(&mut self, left_edge: usize) {
        let ends: Vec<usize> =
            self.rows.iter().map(|row| diagnosis::extent(row).map_or(0, |x| x.end)).collect();
        let inside =
            self.tabs.iter().find(|(row, column, _)| (left_edge..ends[*row]).contains(column));
        if let Some(&(_, _, place)) = inside {
            self.report(Problem::warning(msg!("tab", width = TAB_WIDTH)).at(place));
        }
    }

    fn validate(&mut self, draft: &Draft, origin: Square) {
        let Validation { flaws, boxes, goals, .. } = draft.validate();
        let place = |square: Square| {
            let (row, column) =
                (&self.places[origin.row + square.row], origin.column + square.column);
            let past_the_end = || Some(row.last()?.shifted(1));
            row.get(column).copied().or_else(past_the_end).unwrap_or(self.start)
        };
        let cause = if flaws.is_empty() {
            None
        } else if diagnosis::is_hexagonal(draft) {
            Some(Problem::error(msg!("unsupported-grid", game = "Hexoban")).at(self.start))
        } else {
            let leak = diagnosis::collapsed_spaces(draft).filter(|_| !self.visible_floor);
            leak.map(|(square, is_sure)| match is_sure {
                true => Problem::error(msg!("collapsed-spaces")).at(place(square)),
                false => Problem::warning(msg!("collapsed-spaces.perhaps")).at(place(square)),
            })
        };
        self.problems.extend(cause);
        for Flaw { severity, mut message, square } in flaws {
            // Letters, or far more goals than boxes, may be another program's alphabet.
            let has_no_box = || draft.find(|tile| tile == Tile::Box).next().is_none();
            if cfg!(feature = "all-formats")
                && message.key == "box-goal-mismatch"
                && (self.uses_letters || goals > boxes + 2 || has_no_box())
            {
                message = msg!("box-goal-mismatch.symbols", boxes = boxes, goals = goals);
            }
            let place = square.map_or(self.start, place);
            self.problems.push(Problem::new(severity, message).at(place));
        }
    }
}

pub(crate) fn too_large() -> Problem {
    Problem::error(msg!("limit.board", limit = limits::BOARD_SIDE))
}
