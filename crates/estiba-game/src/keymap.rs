//! What the keys do. One table serves both the input and the help screen.

use estiba_rules::Direction;

use crate::Stride;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Key {
    Char(char),
    Control(char),
    Arrow(Direction),
    ShiftArrow(Direction),
    Enter,
    Escape,
    Tab,
    Backspace,
    Delete,
    Home,
    End,
    PageUp,
    PageDown,
    F1,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Action {
    /// With `shifted`, reverse play does the opposite of its grip: it lets go of a box, or takes it.
    Move {
        direction: Direction,
        shifted: bool,
    },
    Undo(Stride),
    Redo(Stride),
    Restart,
    /// In a world, lets a turn go by.
    Wait,
    Hint,
    Solve,
    /// Looks for shorter solutions than the one that has just won.
    Optimize,
    SaveSnapshot,
    LoadSnapshot,
    Replay,
    Reverse,
    NextArea,
    /// Pauses a replay, or changes the grip in reverse play.
    Toggle,
    Turn,
    Mirror,
    /// Zooms in, or speeds a replay up.
    More,
    Less,
    CopyMoves,
    CopyBoard,
    Paste,
    NextLevel,
    PreviousLevel,
    NextUnsolved,
    ToStart,
    ToEnd,
    Confirm,
    Back,
    Options,
    Help,
    Quit,
}

pub struct Binding {
    /// The first key is the one that prompts show.
    pub keys: &'static [Key],
    pub action: Action,
}

const fn bind(keys: &'static [Key], action: Action) -> Binding {
    Binding { keys, action }
}

/// No command uses a letter that any keymap moves with.
pub const BINDINGS: &[Binding] = {
    use Key::{Backspace, Char, Control, End, Enter, Escape, F1, Home, PageDown, PageUp, Tab};
    &[
        bind(&[Char('u'), Char('z'), Backspace, Control('z')], Action::Undo(Stride::Move)),
        bind(&[Char('U'), Char('Z')], Action::Undo(Stride::Push)),
        bind(&[Char('y'), Control('y')], Action::Redo(Stride::Move)),
        bind(&[Char('Y')], Action::Redo(Stride::Push)),
        bind(&[Home], Action::ToStart),
        bind(&[End], Action::ToEnd),
        bind(&[Char('r')], Action::Restart),
        bind(&[Char('.')], Action::Wait),
        bind(&[Char('i')], Action::Hint),
        bind(&[Char('f')], Action::Solve),
        bind(&[Char('O')], Action::Optimize),
        bind(&[Char('m')], Action::SaveSnapshot),
        bind(&[Char('g')], Action::LoadSnapshot),
        bind(&[Char('p')], Action::Replay),
        bind(&[Char('b')], Action::Reverse),
        bind(&[Char('x')], Action::NextArea),
        bind(&[Char(' ')], Action::Toggle),
        bind(&[Char('t')], Action::Turn),
        bind(&[Char('T')], Action::Mirror),
        bind(&[Char('+'), Char('=')], Action::More),
        bind(&[Char('-')], Action::Less),
        bind(&[Char('c')], Action::CopyMoves),
        bind(&[Char('C')], Action::CopyBoard),
        bind(&[Char('v'), Control('v')], Action::Paste),
        bind(&[Char(']'), PageDown], Action::NextLevel),
        bind(&[Char('['), PageUp], Action::PreviousLevel),
        bind(&[Tab], Action::NextUnsolved),
        bind(&[Enter], Action::Confirm),
        bind(&[Escape], Action::Back),
        bind(&[Char('o')], Action::Options),
        bind(&[Char('?'), F1], Action::Help),
        bind(&[Char('q'), Control('c')], Action::Quit),
    ]
};

/// The letters that move the player. The arrow keys always do.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Keymap {
    #[default]
    Arrows,
    Wasd,
    Vi,
    Compass,
}

impl Keymap {
    pub const ALL: [Self; 4] = [Self::Arrows, Self::Wasd, Self::Vi, Self::Compass];

    pub fn name(self) -> &'static str {
        ["arrows", "wasd", "vi", "compass"][self as usize]
    }

    pub fn named(name: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|keymap| keymap.name() == name)
    }

    /// The keys that move, in the order that people name them.
    pub fn label(self) -> &'static str {
        ["←↑→↓", "wasd", "hjkl", "nesw"][self as usize]
    }

    /// The letters for left, up, right and down.
    pub fn letters(self) -> &'static str {
        ["", "awds", "hklj", "wnes"][self as usize]
    }

    pub fn action(self, key: Key) -> Option<Action> {
        let (direction, shifted) = match key {
            Key::Arrow(direction) => (Some(direction), false),
            Key::ShiftArrow(direction) => (Some(direction), true),
            Key::Char(letter) => {
                let index = self.letters().find(letter.to_ascii_lowercase());
                (index.map(|index| Direction::ALL[index]), letter.is_ascii_uppercase())
            }
            _ => (None, false),
        };
        let command =
            || BINDINGS.iter().find(|binding| binding.keys.contains(&key)).map(|b| b.action);
        direction.map(|direction| Action::Move { direction, shifted }).or_else(command)
    }
}

impl Action {
    /// For a face that is not written in Rust.
    pub const NAMED: [(&str, Self); 36] = {
        use Action::*;
        const fn step(direction: Direction) -> Action {
            Move { direction, shifted: false }
        }
        [
            ("left", step(Direction::Left)),
            ("up", step(Direction::Up)),
            ("right", step(Direction::Right)),
            ("down", step(Direction::Down)),
            ("undo", Undo(Stride::Move)),
            ("undo-push", Undo(Stride::Push)),
            ("redo", Redo(Stride::Move)),
            ("redo-push", Redo(Stride::Push)),
            ("restart", Restart),
            ("wait", Wait),
            ("hint", Hint),
            ("solve", Solve),
            ("optimize", Optimize),
            ("save-snapshot", SaveSnapshot),
            ("load-snapshot", LoadSnapshot),
            ("replay", Replay),
            ("reverse", Reverse),
            ("next-area", NextArea),
            ("toggle", Toggle),
            ("turn", Turn),
            ("mirror", Mirror),
            ("more", More),
            ("less", Less),
            ("copy-moves", CopyMoves),
            ("copy-board", CopyBoard),
            ("paste", Paste),
            ("next-level", NextLevel),
            ("previous-level", PreviousLevel),
            ("next-unsolved", NextUnsolved),
            ("to-start", ToStart),
            ("to-end", ToEnd),
            ("confirm", Confirm),
            ("back", Back),
            ("options", Options),
            ("help", Help),
            ("quit", Quit),
        ]
    };

    /// Whether it does anything in a world, or else in Sokoban.
    pub fn applies(self, in_world: bool) -> bool {
        use Action::*;
        match self {
            Wait => in_world,
            Undo(Stride::Push) | Redo(Stride::Push) | ToStart | ToEnd | Solve | SaveSnapshot => {
                !in_world
            }
            Reverse | NextArea | Turn | Mirror | CopyBoard | Optimize => !in_world,
            _ => true,
        }
    }
    /// The key that prompts show for this action.
    pub fn key(self) -> Option<Key> {
        BINDINGS.iter().find(|binding| binding.action == self).map(|binding| binding.keys[0])
    }
}
