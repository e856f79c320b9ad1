//! The set, and its history.

use std::collections::HashMap;
use std::mem;
use std::rc::Rc;

use estiba_formats::{Collection, Entry, Format, Problem, write};

use crate::canvas::{Area, Canvas};
use crate::finding::Finding;
use crate::page::Page;
use crate::state::State;
use crate::stroke::Stroke;

pub struct Editor {
    pub(crate) state: State,
    past: Vec<State>,
    future: Vec<State>,
    revisions: u32,
    /// The text that the last change typed into. More typing there is part of the same change.
    typing: Option<String>,
    pub(crate) stroke: Option<Stroke>,
    pub(crate) findings: HashMap<String, Finding>,
}

impl Editor {
    /// A world from any format is edited as `.world`.
    pub fn new(mut set: Collection) -> Result<Self, Problem> {
        if set.is_world() {
            set = estiba_formats::parse(&write(&set, Format::World, None).text)?;
        }
        let entries = mem::take(&mut set.entries);
        Ok(Self::of_pages(set, entries.into_iter().map(Page::of).collect(), 0))
    }

    pub(crate) fn of_pages(head: Collection, mut pages: Vec<Page>, current: usize) -> Self {
        if pages.is_empty() {
            pages.push(Page::of(Entry::default()));
        }
        let state = State {
            head: head.into(),
            current: current.min(pages.len() - 1),
            pages: pages.into_iter().map(Rc::new).collect(),
            selection: None,
            revision: 0,
        };
        let (past, future, findings) = Default::default();
        Self { state, past, future, revisions: 0, typing: None, stroke: None, findings }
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
        mut canvas: Canvas,
        selection: Option<Area>,
    ) -> Result<(), Problem> {
        let old = Area { corner: canvas.make_room(), size: canvas.grid() };
        let page = self.page().repainted(&self.state.head, canvas)?;
        if page.canvas != self.page().canvas {
            self.commit_page(self.state.current, page, None);
        }
        self.state.selection =
            selection.map(|area| Area { corner: old.outward(area.corner), ..area });
        Ok(())
    }
}
