//! What keys, the mouse and other threads do, on whichever screen is open.

mod browser;
mod dialog;
mod paste;
mod playing;
mod roaming;

use crossterm::event::{Event as TerminalEvent, MouseEvent};
use estiba_game::boxes::Answer;
use estiba_game::{Action, Key};
use estiba_rules::msg;

use super::app::App;
use super::input;
use super::state::Dialog;
use super::stimulus::Stimulus;

impl App {
    pub fn react(&mut self, stimulus: Stimulus) {
        match stimulus {
            Stimulus::Terminal(TerminalEvent::Key(event)) => {
                input::key(event).into_iter().for_each(|key| self.press(key))
            }
            Stimulus::Terminal(TerminalEvent::Mouse(event)) => self.point(event),
            Stimulus::Terminal(TerminalEvent::Paste(text)) => self.paste(&text),
            Stimulus::Terminal(_) => {}
            Stimulus::TerminalLost => self.quits = true,
            Stimulus::Set(set) => drop(self.library.add(*set)),
            Stimulus::Saved { file, version } => self.reload(&file, version),
            Stimulus::Answer { search, answer } => self.hear(search, &answer),
            Stimulus::Shortened { search, solutions } => {
                let playing = self.playing.as_mut().filter(|_| self.adviser.is_waiting_for(search));
                playing
                    .map(|it| it.game.take_shortened(&solutions))
                    .into_iter()
                    .for_each(|it| self.tell(it));
            }
        }
        self.carry_out_events();
    }

    fn press(&mut self, key: Key) {
        self.notice = None;
        let action = self.keymap().action(key);
        if key == Key::Control('c') {
            self.quits = true;
        } else if let Some(dialog) = self.dialog.take() {
            self.dialog = self.press_in_dialog(dialog, key, action);
        } else {
            match action {
                Some(Action::Quit) => self.quits = true,
                Some(Action::Help) => self.dialog = Some(Dialog::Help { scroll: 0 }),
                Some(Action::Options) => self.dialog = Some(Dialog::Options { row: 0 }),
                Some(Action::Paste) => self.paste_from_clipboard(),
                _ if self.browser.is_some() => self.press_in_browser(key, action),
                Some(action) if self.roaming.is_some() => self.act_in_world(action),
                Some(action) => self.act_in_game(action),
                None => {}
            }
        }
    }

    fn point(&mut self, event: MouseEvent) {
        if let Some(dialog) = self.dialog.take() {
            self.dialog = self.point_in_dialog(dialog, event);
        } else if self.browser.is_some() {
            self.point_in_browser(event);
        } else {
            self.point_in_game(event);
        }
    }

    fn hear(&mut self, search: u64, answer: &Answer) {
        let Some(playing) = self.playing.as_mut().filter(|_| self.adviser.is_waiting_for(search))
        else {
            return;
        };
        playing.game.answer(answer);
        match answer {
            Answer::Solved(_) => {}
            Answer::Unsolvable => self.warn(msg!("notice.unsolvable")),
            Answer::Unknown => self.warn(msg!("notice.unknown")),
        }
    }
}
