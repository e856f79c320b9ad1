//! One level of the set: its entry, and the canvas that it is drawn on.

use estiba_formats::{Collection, Entry, Problem, world_text};
use estiba_rules::boxes::{Draft, Tile};
use estiba_rules::worlds::{Kind, Start};
use estiba_rules::{Square, limits, msg};

use crate::brush::{Alphabet, tile};
use crate::canvas::{Area, BLANK, Canvas, MAP_SPACE};

#[derive(Clone)]
pub struct Page {
    pub entry: Entry,
    pub canvas: Canvas,
    /// The rows as the file has them, while the reader's errors in them stand.
    pub written: Option<String>,
    pub mistyped: Option<Mistyped>,
}

/// Text that the author has typed and that cannot be taken yet. Nothing is saved until it can.
#[derive(Clone)]
pub struct Mistyped {
    pub text: String,
    pub problem: Problem,
}

impl Page {
    pub fn of(entry: Entry) -> Self {
        let rows = entry.rows().join("\n") + "\n";
        Self::as_read(entry, || rows)
    }

    /// `rows` gives the board as its file has it.
    pub fn as_read(mut entry: Entry, rows: impl FnOnce() -> String) -> Self {
        let mut canvas = Canvas::of_rows(&entry.rows());
        if let Some(map) = &entry.map {
            canvas = canvas.with_symbols(|symbol| if symbol == BLANK { MAP_SPACE } else { symbol });
            if let Start::At(square) = map.settings.start {
                canvas.start = Some(square).filter(|&it| map.grid().contains(it));
            }
        } else {
            // The flaws of the board itself are found anew after each change.
            let flaws = entry.draft.validate().flaws;
            let is_flaw = |problem: &Problem| {
                flaws.iter().any(|flaw| problem.message.key.starts_with(flaw.message().key))
            };
            entry.problems.retain(|problem| problem.is_error() && !is_flaw(problem));
        }
        let written = (entry.map.is_none() && entry.has_errors()).then(rows);
        Self { canvas: canvas.framed(), entry, written, mistyped: None }
    }

    pub fn alphabet(&self) -> Alphabet<'_> {
        Alphabet(self.entry.map.as_deref())
    }

    /// Where the board's top left corner is on the canvas.
    pub fn corner(&self) -> Square {
        self.canvas.drawn().map_or(Square::new(0, 0), |area| area.corner)
    }

    /// The same level with another board. Its solutions stay, whether or not they still solve it.
    pub fn repainted(&self, head: &Collection, canvas: Canvas) -> Result<Self, Problem> {
        self.repainted_under(head, world_text::section(&self.entry), canvas)
    }

    /// `section` is the text of a world's level, which gets the canvas as its map.
    pub fn repainted_under(
        &self,
        head: &Collection,
        section: Option<&str>,
        mut canvas: Canvas,
    ) -> Result<Self, Problem> {
        if canvas.is_too_large() {
            return Err(Problem::error(msg!("limit.board", limit = limits::BOARD_SIDE)));
        }
        let mut entry = self.entry.clone();
        if let Some(section) = section {
            let area = canvas.drawn();
            let rows = area.map_or_else(Vec::new, |area| fill_map(&mut canvas, area));
            let mut section = world_text::with_rows(section, &rows);
            let start = canvas
                .start
                .zip(area)
                .filter(|(at, area)| area.contains(*at))
                .map(|(at, area)| area.inward(at));
            if let Some(start) =
                start.filter(|&at| entry.map.iter().any(|it| it.settings.start != Start::At(at)))
            {
                section = world_text::with_start(&section, start);
            }
            entry = self.reread(head, &section)?;
            entry.snapshots.clone_from(&self.entry.snapshots);
        } else {
            let rows: Vec<Vec<Tile>> =
                canvas.rows().iter().map(|row| row.chars().map(tile).collect()).collect();
            (entry.draft, entry.problems) = (Draft::trimmed(&rows).0, Vec::new());
        }
        Ok(Self { entry, canvas, written: None, mistyped: None })
    }

    /// The level of a world from another text of its section, or under another header.
    pub fn reread(&self, head: &Collection, section: &str) -> Result<Entry, Problem> {
        let mut entry = world_text::read_level(head, section)?;
        (entry.number, entry.origin) = (self.entry.number, self.entry.origin);
        Ok(entry)
    }

    /// Nothing of it would be missed.
    pub fn is_empty(&self) -> bool {
        let Entry { author, notes, snapshots, map, .. } = &self.entry;
        let has_words = self.entry.name().is_some() || author.is_some() || !notes.is_empty();
        let has_text = map.is_some() || self.written.is_some() || self.mistyped.is_some();
        self.canvas.drawn().is_none() && !has_words && !has_text && snapshots.is_empty()
    }
}

/// Makes floor of what is blank inside a map, and returns its rows. A space stays one, unless the map
/// would end or shrink there.
fn fill_map(canvas: &mut Canvas, area: Area) -> Vec<String> {
    let (width, height) = (area.size.width(), area.size.height());
    let map =
        canvas.part(area).with_symbols(|symbol| if symbol == BLANK { Kind::FLOOR } else { symbol });
    let is_space = |column, row| map.get(Square::new(column, row)) == MAP_SPACE;
    let empty_rows = (0..height).filter(|&row| (0..width).all(|column| is_space(column, row)));
    let last_column =
        (0..height).all(|row| is_space(width - 1, row)).then_some(Square::new(width - 1, 0));
    canvas.put(&map, area.corner);
    for square in empty_rows.map(|row| Square::new(0, row)).chain(last_column) {
        canvas.set(area.outward(square), Kind::FLOOR);
    }
    canvas
        .part(area)
        .rows()
        .iter()
        .map(|row| row.replace(MAP_SPACE, " ").trim_end().to_owned())
        .collect()
}
