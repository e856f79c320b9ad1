//! Pasted text: levels, moves, or the path of a file that was dropped on the terminal.

use std::path::Path;

use estiba_formats::progress::{FileKind, KeptFile};
use estiba_rules::{Message, msg};
use estiba_store::progress::Update;

use crate::app::App;
use crate::library::LevelSet;
use crate::state::Dialog;

impl App {
    pub fn paste_from_clipboard(&mut self) {
        match self.clipboard.text() {
            Some(text) => self.paste(&text),
            None => self.warn(msg!("notice.empty-clipboard")),
        }
    }

    pub fn paste(&mut self, text: &str) {
        if let Some(Dialog::Name { text: name }) = &mut self.dialog {
            return text.chars().for_each(|character| Dialog::type_into(name, character));
        }
        (self.dialog, self.notice) = (None, None);
        if let Err(message) = self.take_pasted(text) {
            self.warn(message);
        }
    }

    fn take_pasted(&mut self, text: &str) -> Result<(), Message> {
        let text =
            estiba_formats::decode(text.as_bytes(), None).map_err(|problem| problem.message)?;
        let path = text.trim().trim_matches(['"', '\'']);
        // Unix terminals escape the spaces of a dropped path. On Windows a backslash parts folders.
        let path = if cfg!(unix) { path.replace("\\ ", " ") } else { path.to_owned() };
        let sets = match estiba_formats::parse(&text) {
            Ok(collection) => {
                let name =
                    collection.title.unwrap_or_else(|| self.language.say(&msg!("pasted-set")));
                let (bytes, symbols) = (text.into(), String::new());
                Vec::from_iter(self.keep(KeptFile { kind: FileKind::Set, name, bytes, symbols }))
            }
            Err(problem) if problem.is_limit() => return Err(problem.message),
            Err(_) if Path::new(&path).is_absolute() => {
                LevelSet::all_at(Path::new(&path), &Default::default()).collect()
            }
            Err(_) if self.roaming.is_some() => return self.take_pasted_run(&text),
            Err(_) => return self.take_pasted_moves(&text),
        };
        if let [only] = &sets[..]
            && only.ids == [None]
        {
            return Err(only
                .errors(0)
                .next()
                .map_or_else(|| msg!("no-level"), |error| error.message.clone()));
        }
        let set = self.add_sets(sets, Default::default()).ok_or_else(|| msg!("no-level"))?;
        let at = self.entrance(set);
        self.open(at);
        Ok(())
    }

    /// Stores a set, under a name that no other has.
    pub fn keep(&mut self, file: KeptFile) -> Option<LevelSet> {
        let mut files = self.keeper.read(|store| store.files());
        let index = file.join(&mut files);
        let set = LevelSet::of_kept(files.swap_remove(index))?;
        if let Some(file) = set.kept.clone().filter(|_| set.ids.iter().any(Option::is_some)) {
            self.keeper.queue(Update::KeepFile(file));
        }
        Some(set)
    }

    fn take_pasted_run(&mut self, text: &str) -> Result<(), Message> {
        let roaming = self.roaming.as_mut().filter(|_| self.browser.is_none());
        let game = &mut roaming.ok_or_else(|| msg!("no-level"))?.game;
        let count = game.paste(text)?;
        let is_shown = game.is_watching();
        self.tell(if is_shown {
            msg!("notice.losing-run")
        } else {
            msg!("notice.pasted-moves", count = count)
        });
        Ok(())
    }

    fn take_pasted_moves(&mut self, text: &str) -> Result<(), Message> {
        let playing = self.playing.as_mut().filter(|_| self.browser.is_none());
        let count = playing.ok_or_else(|| msg!("no-level"))?.game.paste(text)?;
        self.tell(msg!("notice.pasted-moves", count = count));
        Ok(())
    }
}
