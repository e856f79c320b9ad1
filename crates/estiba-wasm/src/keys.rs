//! A browser's keys.

use estiba_game::Key;
use estiba_rules::Direction;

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

pub fn key_named(name: &str, with_control: bool, with_shift: bool) -> Option<Key> {
    let mut characters = name.chars();
    Some(match (characters.next()?, characters.next()) {
        (letter, None) if with_control => Key::Control(letter),
        (character, None) => Key::Char(character),
        _ if with_control => return None,
        _ => match NAMED_KEYS.iter().find(|named| named.0 == name)?.1 {
            Key::Arrow(direction) if with_shift => Key::ShiftArrow(direction),
            key => key,
        },
    })
}
