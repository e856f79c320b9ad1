//! One level of the set: its entry, and the canvas that it is drawn on.

use estiba_formats::{Collection, Entry, Problem, world_text};
use estiba_rules::boxes::{Draft, Tile};
use estiba_rules::worlds::Kind;
use estiba_rules::{Square, limits, msg};

use crate::brush::{Alphabet, tile};
use crate::canvas::{BLANK, Canvas};

#[derive(Clone)]
pub struct Page {
    pub entry: Entry,
    pub canvas: Canvas,
}

impl Page {
    pub fn of(mut entry: Entry) -> Self {
        let rows = match &entry.map {
            // In a map a space is floor, and here it is the margin.
            Some(map) => with_floor(&Canvas::of_rows(&map.rows()).rows()),
            None => {
                entry.problems.clear();
                entry.rows()
            }
        };
        Self { canvas: Canvas::of_rows(&rows).framed(), entry }
    }

    pub fn alphabet(&self) -> Alphabet<'_> {
        Alphabet(self.entry.map.as_deref())
    }

    /// Where the board's top left corner is on the canvas.
    pub fn corner(&self) -> Square {
        self.canvas.drawn().map_or(Square::new(0, 0), |area| area.corner)
    }

    /// The same level with another board. Its solutions stay, whether or not they still solve it.
    pub fn repainted(&self, head: &Collection, mut canvas: Canvas) -> Result<Self, Problem> {
        if canvas.is_too_large() {
            return Err(Problem::error(msg!("limit.board", limit = limits::BOARD_SIDE)));
        }
        let mut entry = self.entry.clone();
        if let Some(section) = world_text::section(&self.entry) {
            let rows = with_floor(&canvas.drawn_rows());
            canvas.put(
                &Canvas::of_rows(&rows),
                canvas.drawn().map_or(self.corner(), |area| area.corner),
            );
            entry = self.reread(head, &world_text::with_rows(section, &rows))?;
        } else {
            let rows: Vec<Vec<Tile>> =
                canvas.rows().iter().map(|row| row.chars().map(tile).collect()).collect();
            entry.draft = Draft::trimmed(&rows).0;
        }
        Ok(Self { entry, canvas })
    }

    /// The level of a world from another text of its section, or under another header.
    pub fn reread(&self, head: &Collection, section: &str) -> Result<Entry, Problem> {
        let mut entry = world_text::read_level(head, section)?;
        // The text is read again at each keystroke, with any run that was pasted into it.
        let kept = &self.entry.snapshots;
        entry.snapshots.retain(|run| kept.iter().all(|known| known.moves != run.moves));
        entry.snapshots.splice(..0, kept.iter().cloned());
        Ok(entry)
    }

    /// Nothing of it would be missed.
    pub fn is_empty(&self) -> bool {
        let Entry { author, notes, snapshots, .. } = &self.entry;
        let has_words = self.entry.name().is_some() || author.is_some() || !notes.is_empty();
        self.canvas.drawn().is_none() && !has_words && snapshots.is_empty()
    }
}

fn with_floor(rows: &[String]) -> Vec<String> {
    rows.iter().map(|row| row.replace(BLANK, &Kind::FLOOR.to_string())).collect()
}
