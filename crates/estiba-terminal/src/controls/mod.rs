//! Turns keys, the mouse and the results of other threads into the controller's input.

mod dialog;
mod level_list;
mod mouse;
mod paste;
mod reload;

use crossterm::event::Event as TerminalEvent;
use estiba_game::controller::Input;
use estiba_game::{Action, Key};

use crate::app::App;
use crate::event::Event;
use crate::keys;

impl App {
    pub fn react(&mut self, event: Event) {
        match event {
            Event::Terminal(TerminalEvent::Key(event)) => {
                keys::key(event).into_iter().for_each(|key| self.press(key))
            }
            Event::Terminal(TerminalEvent::Mouse(event)) => self.point(event),
            Event::Terminal(TerminalEvent::Paste(text)) => self.paste(&text),
            Event::TerminalLost => self.quits = true,
            Event::SetLoaded(set) => self.send(Input::Add(set.into())),
            Event::Saved { file, set } => self.reload(&file, set),
            Event::Answer { search, answer } if search == self.search.latest => {
                self.send(Input::Answer(answer))
            }
            Event::Terminal(_) | Event::Answer { .. } => {}
        }
    }

    fn press(&mut self, key: Key) {
        self.notice = None;
        let action = self.keymap().action(key);
        let is_for_any_screen =
            matches!(action, Some(Action::Quit | Action::Help | Action::Options | Action::Paste));
        if key == Key::Control('c') {
            self.quits = true;
        } else if let Some(dialog) = self.dialog.take() {
            self.dialog = self.press_in_dialog(dialog, key, action);
        } else if self.list.is_some() && !is_for_any_screen {
            self.press_in_list(key, action);
        } else if let Some(action) = action {
            self.send(Input::Act(action));
        }
    }
}
