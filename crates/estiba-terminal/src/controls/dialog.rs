//! The windows that open over a screen: what keys do in them.

use crossterm::event::{MouseEvent, MouseEventKind};
use estiba_formats::progress::{Change, KeptGame};
use estiba_game::boxes::{Recording, RecordingKind};
use estiba_game::{Action, Key};
use estiba_rules::{Direction, msg};
use estiba_store::settings;

use crate::app::App;
use crate::input;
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
                    self.save_snapshot(text.trim());
                    return None;
                }
                Key::Escape => return None,
                _ => {}
            },
            _ if matches!(action, Some(Action::Back | Action::Quit)) => return None,
            Dialog::Help { scroll } | Dialog::About { scroll } => {
                *scroll = input::list_row(action, *scroll, ANY_LENGTH)?
            }
            Dialog::Options { row } => {
                match (input::list_row(action, *row, settings::ALL.len()), action) {
                    (Some(next), _) => *row = next,
                    (_, Some(Action::Move { direction: Direction::Left, .. })) => {
                        self.change_setting(*row, false)
                    }
                    (_, Some(Action::Move { .. } | Action::Confirm | Action::Toggle)) => {
                        self.change_setting(*row, true)
                    }
                    (_, Some(Action::Options)) => return None,
                    _ => {}
                }
            }
            Dialog::Recordings { list, row, replays, deleted } => {
                match (input::list_row(action, *row, list.len().max(1)), action) {
                    (Some(next), _) => *row = next,
                    (
                        _,
                        Some(chosen @ (Action::Confirm | Action::Replay | Action::LoadSnapshot)),
                    ) => {
                        let replays =
                            chosen == Action::Replay || chosen == Action::Confirm && *replays;
                        self.use_recording(list.get(*row)?, replays);
                        return None;
                    }
                    (_, Some(Action::Undo(_))) if let Some((place, recording)) = deleted.pop() => {
                        let name = recording.snapshot_name().unwrap_or_default();
                        self.set_snapshot(name.to_owned(), Some(recording.game.kept()));
                        list.insert(place, recording);
                        *row = place;
                    }
                    _ if key == Key::Delete
                        && let Some(name) = list.get(*row).and_then(Recording::snapshot_name) =>
                    {
                        self.tell(msg!("notice.deleted", name = name));
                        self.set_snapshot(name.to_owned(), None);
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

    /// Opens the list of games to replay, or to go on from.
    pub fn list_recordings(&mut self, replays: bool) {
        let Some(playing) = &self.playing else { return };
        let entry = &self.library.sets[playing.at.set].collection.entries[playing.at.level];
        let progress = self.keeper.read(|store| store.progress(&playing.info.id));
        let mut list = playing.game.recordings(entry, &progress);
        list.retain(|recording| replays || recording.kind != RecordingKind::Current);
        match &list[..] {
            [] => self.warn(msg!("notice.no-recordings")),
            [only] if replays && only.game == playing.game.saved() => {
                self.use_recording(only, true)
            }
            _ => {
                self.dialog =
                    Some(Dialog::Recordings { list, row: 0, replays, deleted: Vec::new() })
            }
        }
    }

    fn use_recording(&mut self, recording: &Recording, replays: bool) {
        let Some(playing) = &mut self.playing else { return };
        if replays {
            playing.game.watch(&recording.game);
        } else {
            playing.game.load(&recording.game);
            self.tell(msg!("notice.loaded", name = self.language.say(&recording.name)));
        }
    }

    fn save_snapshot(&mut self, name: &str) {
        let Some(playing) = &self.playing else { return };
        let saved = playing.game.saved();
        if saved.steps.is_empty() {
            return self.warn(msg!("notice.no-moves"));
        }
        let kept = self.keeper.read(|store| store.progress(&playing.info.id)).snapshots;
        let is_taken = |name: &str| kept.iter().any(|(other, _)| other == name);
        let numbered =
            (1..).map(|number| self.language.say(&msg!("recording.numbered", number = number)));
        let name = if name.is_empty() {
            numbered.into_iter().find(|name| !is_taken(name)).unwrap_or_default()
        } else {
            name.to_owned()
        };
        self.tell(if is_taken(&name) {
            msg!("notice.replaced", name = name)
        } else {
            msg!("notice.saved", name = name)
        });
        self.set_snapshot(name, Some(saved.kept()));
    }

    fn set_snapshot(&mut self, name: String, game: Option<KeptGame>) {
        if let Some(playing) = &self.playing {
            self.keeper.change(&playing.info, Change::Snapshot { name, game });
        }
    }
}
