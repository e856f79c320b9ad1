//! The browser of sets and levels: what keys and the mouse do there.

use crossterm::event::{MouseButton, MouseEvent, MouseEventKind};
use estiba_game::{Action, Key};
use estiba_rules::{Direction, msg};
use estiba_store::progress::Update;

use crate::app::App;
use crate::input;
use crate::library::{Address, LevelSet};

impl App {
    pub fn press_in_browser(&mut self, key: Key, action: Option<Action>) {
        let Some(browser) = &mut self.browser else { return };
        let (at, in_sets) = (browser.at, browser.in_sets);
        let (row, count) = if in_sets {
            (at.set, self.library.sets.len())
        } else {
            (at.level, self.library.sets[at.set].ids.len())
        };
        if let Some(row) = input::list_row(action, row, count) {
            return self.select_row(in_sets, row);
        }
        match action {
            Some(Action::Move { direction, .. }) => browser.in_sets = direction == Direction::Left,
            Some(Action::Confirm) if in_sets => browser.in_sets = false,
            Some(Action::Confirm) => self.open_from_browser(at),
            Some(Action::NextUnsolved) => match self.library.next_unsolved(at) {
                Some(next) => (browser.at, browser.in_sets) = (next, false),
                None => self.tell(msg!("notice.all-solved")),
            },
            Some(Action::Back) if self.address().is_some() => self.browser = None,
            Some(Action::Undo(_)) => self.bring_back(),
            _ if key == Key::Delete && in_sets => self.forget(at.set),
            _ => {}
        }
    }

    pub fn point_in_browser(&mut self, event: MouseEvent) {
        let Some(browser) = &mut self.browser else { return };
        let (at, set_row) = (browser.at, browser.sets.row_at(event));
        let Some(row) = set_row.or(browser.levels.row_at(event)) else { return };
        let in_sets = set_row.is_some();
        let (selected, count) = if in_sets {
            (at.set, self.library.sets.len())
        } else {
            (at.level, self.library.sets[at.set].ids.len())
        };
        match event.kind {
            MouseEventKind::Down(MouseButton::Left) if !in_sets && row == selected => {
                self.open_from_browser(at)
            }
            MouseEventKind::Down(MouseButton::Left) if row < count => self.select_row(in_sets, row),
            MouseEventKind::ScrollUp => self.select_row(in_sets, selected.saturating_sub(1)),
            MouseEventKind::ScrollDown => self.select_row(in_sets, (selected + 1).min(count - 1)),
            _ => {}
        }
    }

    fn select_row(&mut self, in_sets: bool, row: usize) {
        let entrance = in_sets.then(|| self.entrance(row));
        if let Some(browser) = &mut self.browser {
            browser.at = entrance.unwrap_or(Address { level: row, ..browser.at });
            browser.in_sets = in_sets;
        }
    }

    /// The level being played is returned to as it is, with all its history.
    fn open_from_browser(&mut self, at: Address) {
        if self.address() == Some(at) {
            self.browser = None;
        } else {
            self.open(at);
        }
    }

    /// Takes a remembered file or folder, or a pasted set, off the list. Files and progress stay.
    fn forget(&mut self, set: usize) {
        let LevelSet { source, file, name, .. } = &self.library.sets[set];
        let (source, file, name) = (source.clone(), file.clone(), name.clone());
        if !self.library.sets[set].is_remembered() {
            return self.warn(msg!("notice.not-remembered"));
        }
        let is_kept =
            |set: &LevelSet| if source.is_some() { set.source != source } else { set.file != file };
        let new_index = |set: usize| {
            is_kept(&self.library.sets[set])
                .then(|| self.library.sets[..set].iter().filter(|set| is_kept(set)).count())
        };
        match self.address().and_then(|at| new_index(at.set)) {
            Some(set) => {
                self.playing.iter_mut().for_each(|playing| playing.at.set = set);
                self.roaming.iter_mut().for_each(|roaming| roaming.set = set);
            }
            None => (self.playing, self.roaming) = (None, None),
        }
        let gone = self.library.sets.extract_if(.., |set| !is_kept(set));
        self.forgotten.extend(gone.filter(|set| set.kept.is_some()));
        self.select_row(true, set.min(self.library.sets.len() - 1));
        if let Some(path) = source {
            self.tell(msg!("notice.forgotten", path = path));
            self.keeper.queue(Update::ForgetSource(path));
        } else {
            self.tell(msg!("notice.deleted", name = name));
            self.keeper.queue(Update::ForgetFile(file));
        }
    }

    fn bring_back(&mut self) {
        let Some(set) = self.forgotten.pop().and_then(|set| self.keep(set.kept?)) else { return };
        let index = self.library.add(set);
        self.select_row(true, index);
    }
}
