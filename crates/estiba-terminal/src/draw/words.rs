//! Messages and the names of keys, ready for the screen.

use estiba_game::{Action, Key, Keymap, Language, Tone};
use estiba_rules::{Direction, Message, msg};
use estiba_system::printable::printable;
use ratatui::style::Style;
use ratatui::text::{Line, Span};
use unicode_width::UnicodeWidthStr;

use super::palette;

#[derive(Clone, Copy)]
pub struct Words {
    pub language: Language,
    pub keymap: Keymap,
}

impl Words {
    pub fn say(self, message: &Message) -> String {
        printable(&self.language.say(message))
    }

    pub fn key(self, key: Key) -> String {
        match key {
            Key::Char(' ') => self.say(&msg!("key.space")),
            Key::Char(character) => character.to_string(),
            Key::Control(letter) => format!("Ctrl-{}", letter.to_ascii_uppercase()),
            Key::Arrow(direction) | Key::ShiftArrow(direction) => arrow(direction).to_owned(),
            Key::Enter => self.say(&msg!("key.enter")),
            Key::Backspace => self.say(&msg!("key.backspace")),
            Key::Delete => self.say(&msg!("key.delete")),
            Key::Home => self.say(&msg!("key.home")),
            Key::End => self.say(&msg!("key.end")),
            Key::PageUp => self.say(&msg!("key.page-up")),
            Key::PageDown => self.say(&msg!("key.page-down")),
            Key::Escape => "Esc".to_owned(),
            Key::Tab => "Tab".to_owned(),
            Key::F1 => "F1".to_owned(),
        }
    }

    pub fn key_for(self, action: Action) -> String {
        action.key().map(|key| self.key(key)).unwrap_or_default()
    }

    pub fn movement_keys(self) -> String {
        self.keymap.label().to_owned()
    }

    /// Keys with what they do. Those before the last are dropped from the end until the line fits.
    pub fn prompts(self, prompts: &[(String, Message)], width: u16) -> Line<'static> {
        let mut prompts: Vec<(&String, String)> =
            prompts.iter().map(|(key, what)| (key, self.say(what))).collect();
        let length = |prompts: &[(&String, String)]| {
            prompts.iter().map(|(key, what)| key.width() + what.width() + 3).sum::<usize>()
        };
        while prompts.len() > 1 && length(&prompts) > usize::from(width) {
            prompts.remove(prompts.len() - 2);
        }
        let spans = |(key, what)| {
            [
                Span::styled(format!(" {key} "), palette::KEY),
                Span::styled(format!("{what} "), palette::QUIET),
            ]
        };
        prompts.into_iter().flat_map(spans).collect()
    }

    pub fn line(self, message: &Message, tone: Tone) -> Line<'static> {
        let style = match tone {
            Tone::Quiet => palette::QUIET,
            Tone::Strong => palette::STRONG,
            Tone::Notable => palette::KEY,
            Tone::Alarm => palette::ALARM,
        };
        Line::styled(self.say(message), style)
    }
}

pub fn arrow(direction: Direction) -> &'static str {
    ["←", "↑", "→", "↓"][direction as usize]
}

pub fn wrapped(text: &str, width: usize, style: Style) -> Vec<Line<'static>> {
    let text = printable(text);
    textwrap::wrap(&text, width).iter().map(|line| Line::styled(line.to_string(), style)).collect()
}
