//! Pasted text: the path of a file that was dropped on the terminal, or else for the controller.

use std::path::Path;

use estiba_game::controller::Input;
use estiba_rules::msg;

use crate::app::App;
use crate::files;
use crate::state::Dialog;

impl App {
    pub fn paste(&mut self, text: &str) {
        if let Some(Dialog::Name { text: name }) = &mut self.dialog {
            return text.chars().for_each(|character| Dialog::type_into(name, character));
        }
        (self.dialog, self.notice) = (None, None);
        let path = text.trim().trim_matches(['"', '\'']);
        // Unix terminals escape the spaces of a dropped path. On Windows a backslash parts folders.
        let path = if cfg!(unix) { path.replace("\\ ", " ") } else { path.to_owned() };
        if Path::new(&path).is_absolute() && !path.contains(['\n', '\r']) {
            let sets = files::sets_at(path.as_ref(), path.as_ref(), &Default::default()).collect();
            match self.add_sets(sets) {
                Some(set) => self.send(Input::Open(set, None)),
                None => self.warn(msg!("no-level")),
            }
        } else {
            // Moves must not be played on a board that cannot be seen.
            self.list.take_if(|_| self.controller.game().is_some());
            self.send(Input::Paste(text.to_owned()));
        }
    }
}
