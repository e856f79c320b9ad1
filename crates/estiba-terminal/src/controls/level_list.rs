//! What keys and the mouse do in the list of sets and levels.

use std::rc::Rc;

use crossterm::event::{MouseButton, MouseEvent, MouseEventKind};
use estiba_game::controller::{Input, LevelSet, Location};
use estiba_game::{Action, Key};
use estiba_rules::{Direction, msg};

use crate::app::App;
use crate::keys;
use crate::state::LevelList;

impl App {
    pub fn press_in_list(&mut self, key: Key, action: Option<Action>) {
        let Some(list) = &mut self.list else { return };
        let sets = self.controller.sets();
        let (set, level, in_sets) = (Rc::clone(&sets[list.set]), list.level, list.in_sets);
        let (row, count) = row_and_count(list, sets, in_sets);
        if let Some(row) = keys::list_row(action, row, count) {
            return self.select_row(in_sets, row);
        }
        match action {
            _ if let Some(direction) = action.and_then(Action::direction) => {
                list.in_sets = direction == Direction::Left
            }
            Some(Action::Confirm) if in_sets => list.in_sets = false,
            Some(Action::Confirm) => self.open_from_list(set, level),
            Some(Action::NextUnsolved) => match self.controller.next_unsolved(&set, level) {
                Some((set, level)) => {
                    self.select_row(true, self.index_of(&set));
                    self.select_row(false, level);
                }
                None => self.tell(msg!("notice.all-solved")),
            },
            Some(Action::Back) if self.controller.game().is_some() => self.list = None,
            Some(Action::Undo | Action::UndoPush) => self.bring_back(),
            _ if key == Key::Delete && in_sets => {
                if matches!(set.location, Location::Stored) {
                    self.forgotten.push(Rc::clone(&set));
                }
                self.send(Input::Forget(set));
                self.select_row(true, row.min(self.controller.sets().len() - 1));
            }
            _ => {}
        }
    }

    pub fn point_in_list(&mut self, event: MouseEvent) {
        let Some(list) = &self.list else { return };
        let (sets, set_row) = (self.controller.sets(), list.sets.row_at(event));
        let Some(row) = set_row.or(list.levels.row_at(event)) else { return };
        let in_sets = set_row.is_some();
        let (selected, count) = row_and_count(list, sets, in_sets);
        match event.kind {
            MouseEventKind::Down(MouseButton::Left) if !in_sets && row == selected => {
                self.open_from_list(Rc::clone(&sets[list.set]), row)
            }
            MouseEventKind::Down(MouseButton::Left) if row < count => self.select_row(in_sets, row),
            MouseEventKind::ScrollUp => self.select_row(in_sets, selected.saturating_sub(1)),
            MouseEventKind::ScrollDown => self.select_row(in_sets, (selected + 1).min(count - 1)),
            _ => {}
        }
    }

    fn select_row(&mut self, in_sets: bool, row: usize) {
        let Some(list) = &mut self.list else { return };
        (list.in_sets, list.level) = (in_sets, row);
        if in_sets {
            let set = Rc::clone(&self.controller.sets()[row]);
            (list.set, list.level) = (row, self.controller.level_to_resume(&set));
        }
    }

    /// The level being played is returned to as it is, with all its history.
    fn open_from_list(&mut self, set: Rc<LevelSet>, level: usize) {
        match self.controller.place() {
            Some(place) if place.set.is_same_file(&set) && place.index == level => self.list = None,
            _ => self.send(Input::Open(set, Some(level))),
        }
    }

    fn bring_back(&mut self) {
        let Some(old) = self.forgotten.pop() else { return };
        if let Some(set) = self.keep(old.name.clone(), old.bytes.clone(), old.symbols.clone()) {
            self.send(Input::Add(Rc::clone(&set)));
            self.select_row(true, self.index_of(&set));
        }
    }
}

/// The chosen row of one of the two panes, and how many it has.
fn row_and_count(list: &LevelList, sets: &[Rc<LevelSet>], in_sets: bool) -> (usize, usize) {
    if in_sets { (list.set, sets.len()) } else { (list.level, sets[list.set].entries().len()) }
}
