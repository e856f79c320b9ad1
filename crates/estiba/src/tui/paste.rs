//! Pasted text: levels, moves, or the path of a file that was dropped on the terminal.

use std::path::Path;

use estiba_formats::{Collection, Reading, RunReading};
use estiba_game::boxes::BoxGame;
use estiba_rules::boxes::{Handling, Level, Verdict, lurd};
use estiba_rules::{Message, msg};

use super::app::App;
use super::dialog::Dialog;
use super::library::LevelSet;
use super::recordings;

impl App {
    pub(super) fn paste_from_clipboard(&mut self) {
        match self.clipboard.text() {
            Some(text) => self.paste(&text),
            None => self.warn(msg!("notice.empty-clipboard")),
        }
    }

    pub(super) fn paste(&mut self, text: &str) {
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
        let path = text.trim().trim_matches(['"', '\'']).replace("\\ ", " ");
        let sets = match estiba_formats::parse(&text) {
            Ok(collection) => {
                vec![LevelSet::passing(&self.language.say(&msg!("pasted-set")), collection)]
            }
            Err(problem) if problem.is_limit() => return Err(problem.message),
            Err(_) if Path::new(&path).is_absolute() => {
                LevelSet::all_at(Path::new(&path), None).collect()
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
        let set = self.add_sets(sets, None).ok_or_else(|| msg!("no-level"))?;
        let at = self.entrance(set);
        self.open(at);
        Ok(())
    }

    fn take_pasted_run(&mut self, text: &str) -> Result<(), Message> {
        let roaming = self.roaming.as_mut().filter(|_| self.browser.is_none());
        let game = &mut roaming.ok_or_else(|| msg!("no-level"))?.game;
        let reading = RunReading::new(game.world(), text, Some(self.seed), None).ok();
        let run = reading
            .map(|reading| reading.replay.run)
            .filter(|run| !run.inputs.is_empty())
            .ok_or_else(|| msg!("notice.unknown-paste"))?;
        if run.terms.seed != self.seed && game.world().uses_seed() {
            return Err(msg!("notice.other-seed", seed = run.terms.seed));
        }
        game.play_inputs(&run.inputs);
        self.tell(msg!("notice.pasted-moves", count = run.inputs.len()));
        Ok(())
    }

    fn take_pasted_moves(&mut self, text: &str) -> Result<(), Message> {
        let playing = self.playing.as_mut().filter(|_| self.browser.is_none());
        let game = &mut playing.ok_or_else(|| msg!("no-level"))?.game;
        let reading = best_reading(game, &moves_in(game.level(), text))?;
        let (pasted, played) = (recordings::game_of(reading), game.saved());
        let is_continued =
            played.taken > 0 && pasted.steps.starts_with(&played.steps[..played.taken]);
        let count = pasted.taken - if is_continued { played.taken.min(pasted.taken) } else { 0 };
        game.load(&pasted);
        self.tell(msg!("notice.pasted-moves", count = count));
        Ok(())
    }
}

/// The moves of a text, without the title or notes that were copied along with them.
fn moves_in(level: &Level, text: &str) -> String {
    let in_a_file = || {
        let rows: Vec<String> = level.draft().rows().into_iter().map(|row| row + "-").collect();
        let Collection { entries, .. } =
            estiba_formats::parse(&format!("{}\n\n{text}", rows.join("\n"))).ok()?;
        Some(entries.into_iter().next()?.snapshots.into_iter().next()?.moves)
    };
    Reading::new(level, text, None)
        .err()
        .and_then(|_| in_a_file())
        .unwrap_or_else(|| text.to_owned())
}

/// Moves may be a whole game, or go on from the current position. A win decides, then legality.
fn best_reading(game: &BoxGame, moves: &str) -> Result<Reading, Message> {
    let level = game.level();
    let whole = Reading::new(level, moves, None).map_err(|error| {
        if error.is_limit() { error.message } else { msg!("notice.unknown-paste") }
    })?;
    if whole.script.steps.is_empty() {
        return Err(msg!("notice.unknown-paste"));
    }
    let goes_on =
        game.handling() == Handling::Push && !whole.script.reverse && game.win().is_none();
    let continued =
        goes_on.then(|| recordings::read(level, &(lurd(game.run().taken()) + moves))).flatten();
    match (whole.replay.verdict, continued) {
        (Verdict::Solved, _) | (Verdict::Unfinished, None) => Ok(whole),
        (_, Some(continued)) => Ok(continued),
        (_, None) => Err(msg!("notice.illegal-paste", step = whole.replay.steps.len() + 1)),
    }
}
