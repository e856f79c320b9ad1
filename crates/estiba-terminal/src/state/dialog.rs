//! The state of the open dialog.

use estiba_game::boxes::Recording;
use estiba_system::printable::is_unprintable;

const LONGEST_NAME: usize = 40;

pub enum Dialog {
    Help {
        scroll: usize,
    },
    /// The credits, notes and problems of the level.
    About {
        scroll: usize,
    },
    Options {
        row: usize,
    },
    /// Asks for the name of a snapshot.
    Name {
        text: String,
    },
    Recordings {
        list: Vec<Recording>,
        row: usize,
        replays: bool,
        /// The snapshots that undo can bring back, each with its row.
        deleted: Vec<(usize, Recording)>,
    },
}

impl Dialog {
    pub fn type_into(name: &mut String, character: char) {
        if !is_unprintable(character) && name.chars().count() < LONGEST_NAME {
            name.push(character);
        }
    }
}
