//! The windows that open over a screen: what keys do in them.

use crossterm::event::{MouseEvent, MouseEventKind};
use estiba_game::boxes::RecordingKind;
use estiba_game::controller::Input;
use estiba_game::{Action, Key};
use estiba_rules::Direction;
use estiba_store::settings;

use crate::app::App;
use crate::keys;
use crate::state::Dialog;

/// Drawing brings a scroll position back within its text.
const ANY_LENGTH: usize = u16::MAX as usize;

impl App {
    /// Returns the dialog if it stays open.
    pub fn press_in_dialog(
        &mut self,
        mut dialog: Dialog,
        key: Key,
        action: Option<Action>,
    ) -> Option<Dialog> {
        match &mut dialog {
            Dialog::Name { text } => match key {
                Key::Char(character) => Dialog::type_into(text, character),
                Key::Backspace => drop(text.pop()),
                Key::Enter => {
                    self.send(Input::SaveSnapshot(text.clone()));
                    return None;
                }
                Key::Escape => return None,
                _ => {}
            },
            _ if matches!(action, Some(Action::Back | Action::Quit)) => return None,
            Dialog::Help { scroll } | Dialog::About { scroll } => {
                *scroll = keys::list_row(action, *scroll, ANY_LENGTH)?
            }
            Dialog::Options { row } => {
                match (keys::list_row(action, *row, settings::ALL.len()), action) {
                    (Some(next), _) => *row = next,
                    (_, Some(Action::Left)) => self.change_setting(*row, false),
                    (_, Some(Action::Right | Action::Confirm | Action::Toggle)) => {
                        self.change_setting(*row, true)
                    }
                    (_, Some(Action::Options)) => return None,
                    _ => {}
                }
            }
            Dialog::Recordings { list, row, replays, deleted } => {
                let language = self.controller.host.language;
                let chosen =
                    list.get(*row).map(|it| (language.say(&it.name), it.game.clone(), it.kind));
                match (keys::list_row(action, *row, list.len().max(1)), action) {
                    (Some(next), _) => *row = next,
                    (_, Some(how @ (Action::Confirm | Action::Replay | Action::LoadSnapshot))) => {
                        let (name, game, _) = chosen?;
                        let replays = how == Action::Replay || how == Action::Confirm && *replays;
                        let input =
                            if replays { Input::Replay(game) } else { Input::Load { name, game } };
                        self.send(input);
                        return None;
                    }
                    (_, Some(Action::Undo)) if let Some((old_row, snapshot)) = deleted.pop() => {
                        let (name, game) = (language.say(&snapshot.name), snapshot.game.clone());
                        self.send(Input::RestoreSnapshot { name, game });
                        list.insert(old_row, snapshot);
                        *row = old_row;
                    }
                    _ if let (Key::Delete, Some((name, _, RecordingKind::Snapshot))) =
                        (key, chosen) =>
                    {
                        self.send(Input::DeleteSnapshot(name));
                        deleted.push((*row, list.remove(*row)));
                        *row = (*row).min(list.len().saturating_sub(1));
                    }
                    _ => {}
                }
            }
        }
        Some(dialog)
    }

    pub fn point_in_dialog(&mut self, dialog: Dialog, event: MouseEvent) -> Option<Dialog> {
        let key = match event.kind {
            MouseEventKind::ScrollUp => Key::Arrow(Direction::Up),
            MouseEventKind::ScrollDown => Key::Arrow(Direction::Down),
            _ => return Some(dialog),
        };
        self.press_in_dialog(dialog, key, self.settings.keymap.action(key))
    }

    fn change_setting(&mut self, row: usize, forward: bool) {
        settings::ALL[row].cycle(&mut self.settings, forward);
        self.apply_setting(&settings::ALL[row]);
    }
}
