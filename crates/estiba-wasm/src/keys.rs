//! A browser's keys, and actions by name.

use estiba_game::{Action, Key, Keymap};
use estiba_rules::Direction;
use wasm_bindgen::prelude::*;

/// As `KeyboardEvent.key` has them. Tab is not here: it belongs to the page.
pub const NAMED_KEYS: [(&str, Key); 12] = [
    ("ArrowLeft", Key::Arrow(Direction::Left)),
    ("ArrowUp", Key::Arrow(Direction::Up)),
    ("ArrowRight", Key::Arrow(Direction::Right)),
    ("ArrowDown", Key::Arrow(Direction::Down)),
    ("Enter", Key::Enter),
    ("Escape", Key::Escape),
    ("Backspace", Key::Backspace),
    ("Home", Key::Home),
    ("End", Key::End),
    ("PageUp", Key::PageUp),
    ("PageDown", Key::PageDown),
    ("F1", Key::F1),
];

/// The name of what a key does. A move is named by its direction alone.
#[wasm_bindgen(js_name = actionOfKey)]
pub fn action_of_key(keymap: &str, key: &str, with_control: bool) -> Option<String> {
    let mut characters = key.chars();
    let key = match (characters.next()?, characters.next()) {
        (letter, None) if with_control => Key::Control(letter),
        (character, None) => Key::Char(character),
        _ if with_control => return None,
        _ => NAMED_KEYS.iter().find(|(name, _)| *name == key)?.1,
    };
    let action = match Keymap::named(keymap).unwrap_or_default().action(key)? {
        Action::Move { direction, .. } => Action::Move { direction, shifted: false },
        action => action,
    };
    name_of(action).map(str::to_owned)
}

pub fn name_of(action: Action) -> Option<&'static str> {
    Action::NAMED.iter().find(|named| named.1 == action).map(|named| named.0)
}

pub fn action_named(name: &str, shifted: bool) -> Option<Action> {
    Some(match Action::NAMED.iter().find(|named| named.0 == name)?.1 {
        Action::Move { direction, .. } => Action::Move { direction, shifted },
        action => action,
    })
}
