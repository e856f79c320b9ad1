//! The set, and its history.

use std::collections::HashMap;
use std::mem;
use std::rc::Rc;

use estiba_formats::{Collection, Entry, Format, Original, Problem, ReadOptions, world_text};

use crate::canvas::{Area, Canvas};
use crate::file::{File, FileContents};
use crate::finding::Finding;
use crate::page::Page;
use crate::state::State;
use crate::stroke::Stroke;

pub(crate) const NEW_MAP: &str = "[level]\n#######\n#@....#\n#.....#\n#....X#\n#######\n";

pub struct Editor {
    pub(crate) state: State,
    past: Vec<State>,
    future: Vec<State>,
    revisions: u32,
    /// The text that the last change typed into. More typing there is part of the same change.
    typing: Option<String>,
    pub(crate) stroke: Option<Stroke>,
    pub(crate) findings: HashMap<String, Finding>,
    pub(crate) file: Option<File>,
}

impl Editor {
    /// The levels of a text, whatever its mistakes. A world from any format is edited as `.world`.
    pub fn of_text(text: &str) -> Result<Self, Problem> {
        let original = Original::read(text.into(), ReadOptions::default(), None);
        match (original, estiba_formats::parse(text)) {
            (Ok(original), _) => {
                Self::of_set(original.collection().clone(), Some(&original), false)
            }
            (Err(problem), links) => Self::of_set(links.map_err(|_| problem)?, None, false),
        }
    }

    /// A file that [`save`](Self::save) gives back. An empty one is a new set.
    pub fn of_file(contents: FileContents) -> Result<Self, Problem> {
        let file = File::open(contents)?;
        let editor = match file.main.bytes() {
            [] if file.main.format() == Format::World => Self::of_text(estiba_game::NEW_WORLD),
            _ => Self::of_set(file.collection(), Some(&file.main), true),
        };
        Ok(Self { file: Some(file), ..editor? })
    }

    fn of_set(
        mut set: Collection,
        original: Option<&Original>,
        is_saved_there: bool,
    ) -> Result<Self, Problem> {
        let has_errors = set.entries.iter().any(Entry::has_errors);
        let written = original.filter(|_| has_errors).map_or_else(Vec::new, Original::written_rows);
        let page = |mut entry: Entry| {
            let rows = entry.origin.and_then(|index| written.get(index)).cloned();
            let rows = rows.unwrap_or_else(|| entry.rows()).into_iter().map(|row| row + "\n");
            entry.origin = entry.origin.filter(|_| is_saved_there);
            Page::as_read(entry, || rows.collect())
        };
        let mut pages: Vec<Page> = mem::take(&mut set.entries).into_iter().map(page).collect();
        if pages.is_empty() && world_text::header(&set).is_some() {
            pages.push(Page::of(world_text::read_level(&set, NEW_MAP)?));
        }
        Ok(Self::of_pages(set, pages, None))
    }

    pub(crate) fn of_pages(head: Collection, mut pages: Vec<Page>, file: Option<File>) -> Self {
        if pages.is_empty() {
            pages.push(Page::of(Entry::default()));
        }
        let state = State {
            head: head.into(),
            mistyped_header: None,
            current: 0,
            pages: pages.into_iter().map(Rc::new).collect(),
            selection: None,
            revision: 0,
        };
        let (past, future, findings) = Default::default();
        Self { state, past, future, revisions: 0, typing: None, stroke: None, findings, file }
    }

    /// What is wrong with the file as a whole, to be told on opening it.
    pub fn notices(&self) -> Vec<Problem> {
        self.file.as_ref().map_or_else(Vec::new, File::notices)
    }

    /// Those that the file was read with.
    pub fn symbols(&self) -> &str {
        self.file.as_ref().map_or("", |file| &file.contents.symbols)
    }

    pub(crate) fn forget_history(&mut self) {
        self.past.clear();
    }

    pub(crate) fn page(&self) -> &Page {
        &self.state.pages[self.state.current]
    }

    pub fn entry(&self) -> &Entry {
        &self.page().entry
    }

    pub fn entries(&self) -> impl ExactSizeIterator<Item = &Entry> {
        self.state.pages.iter().map(|page| &page.entry)
    }

    pub fn is_world(&self) -> bool {
        self.entry().map.is_some()
    }

    pub fn current(&self) -> usize {
        self.state.current
    }

    pub fn go_to(&mut self, index: usize) {
        self.cancel();
        (self.state.current, self.state.selection) = (index.min(self.state.pages.len() - 1), None);
        self.typing = None;
    }

    /// Names the contents. Undoing brings an earlier one back.
    pub fn revision(&self) -> u32 {
        self.state.revision
    }

    /// Whether there is something to undo, and to redo.
    pub fn history(&self) -> [bool; 2] {
        [!self.past.is_empty(), !self.future.is_empty()]
    }

    pub fn undo(&mut self) {
        self.travel(true);
    }

    pub fn redo(&mut self) {
        self.travel(false);
    }

    fn travel(&mut self, is_backward: bool) {
        self.cancel();
        self.typing = None;
        let (from, to) = if is_backward {
            (&mut self.past, &mut self.future)
        } else {
            (&mut self.future, &mut self.past)
        };
        if let Some(state) = from.pop() {
            // Redoing shows the level that changes, wherever the author was on undoing.
            let current = state.current.min(self.state.pages.len() - 1);
            let left = mem::replace(&mut self.state, state);
            let selection = left.selection.filter(|_| current == left.current);
            to.push(State { current, selection, ..left });
        }
    }

    /// Makes `next` the present, as a step that can be undone.
    pub(crate) fn commit(&mut self, next: State, typing: Option<String>) {
        self.cancel();
        self.revisions += 1;
        let before = mem::replace(&mut self.state, State { revision: self.revisions, ..next });
        if typing.is_none() || typing != self.typing {
            self.past.push(before);
        }
        self.typing = typing;
        self.future.clear();
    }

    pub(crate) fn commit_page(&mut self, index: usize, page: Page, typing: Option<String>) {
        self.cancel();
        let mut next = self.state.clone();
        next.selection =
            next.selection.filter(|_| page.canvas.grid() == next.pages[index].canvas.grid());
        next.pages[index] = page.into();
        self.commit(next, typing);
    }

    /// Gives the current level another board, and room to go on drawing.
    pub(crate) fn commit_canvas(
        &mut self,
        canvas: Canvas,
        selection: Option<Area>,
    ) -> Result<(), Problem> {
        self.commit_map(None, canvas, selection)
    }

    /// As [`commit_canvas`](Self::commit_canvas), with another text around the map of a world.
    pub(crate) fn commit_map(
        &mut self,
        section: Option<&str>,
        mut canvas: Canvas,
        selection: Option<Area>,
    ) -> Result<(), Problem> {
        let old = Area { corner: canvas.make_room(), size: canvas.grid() };
        let section = section.or(world_text::section(self.entry()));
        let page = self.page().repainted_under(&self.state.head, section, canvas)?;
        let before = self.page();
        if page.canvas != before.canvas || section != world_text::section(&before.entry) {
            self.commit_page(self.state.current, page, None);
        }
        self.state.selection =
            selection.map(|area| Area { corner: old.outward(area.corner), ..area });
        Ok(())
    }
}
