//! Games to and from text: saving, resuming, copying and pasting.

use estiba_formats::progress::{KeptSolution, LevelProgress};
use estiba_formats::{Collection, Entry, Format, Reading, Script, Spelling};
use estiba_rules::boxes::{Handling, Level, Verdict, lurd};
use estiba_rules::{Message, msg};

use super::{BoxGame, Records, SavedGame};

impl SavedGame {
    /// `None` unless every step is legal.
    pub fn read(level: &Level, moves: &str) -> Option<Self> {
        legal_reading(level, moves).map(Self::of_reading)
    }

    pub fn script(&self) -> Script {
        let reverse = self.handling == Handling::Pull;
        Script { steps: self.steps.clone(), star: Some(self.taken), reverse }
    }

    /// The part of a reading that is legal and comes before the win.
    pub fn of_reading(reading: Reading) -> Self {
        let handling = if reading.script.reverse { Handling::Pull } else { Handling::Push };
        let taken = reading.script.played().len().min(reading.replay.steps().len());
        Self { steps: reading.replay.steps().to_vec(), taken, handling }
    }
}

impl Records {
    /// The best of those solutions that replay.
    pub fn of(level: &Level, solutions: &[KeptSolution]) -> Self {
        let mut records = Self::default();
        for kept in solutions {
            if let Some(solution) = legal_reading(level, &kept.lurd).and_then(|r| r.solution(level))
            {
                records.offer(&solution);
            }
        }
        records
    }
}

impl BoxGame {
    /// The level with the player's records, as it was left.
    pub fn resumed(level: Level, progress: &LevelProgress) -> Self {
        let left = progress.resume.as_ref().and_then(|moves| SavedGame::read(&level, moves));
        let records = Records::of(&level, &progress.solutions);
        let mut game = Self::new(level, records);
        if let Some(left) = left {
            game.load(&left);
            game.take_events();
        }
        game
    }

    /// The steps taken on screen, if there are any.
    pub fn spell(&self, spelling: Spelling) -> Option<String> {
        let mut saved = self.saved();
        saved.steps.truncate(saved.taken);
        (saved.taken > 0).then(|| saved.script().spell_for(self.level(), spelling))
    }

    /// The board as it is now, with the credits of its level.
    pub fn board_text(&self, set: &Collection, entry: &Entry) -> String {
        let mut copy = Entry::new(entry.number, self.board());
        (copy.title, copy.author) = (entry.title.clone(), set.author_of(entry).map(str::to_owned));
        let mut collection = Collection::default();
        collection.entries.push(copy);
        estiba_formats::write(&collection, Format::Xsb, None).text
    }

    /// Plays moves that are a whole game, or go on from here. Returns how many are new.
    pub fn paste(&mut self, text: &str) -> Result<usize, Message> {
        let reading = self.best_reading(&moves_in(self.level(), text))?;
        let (pasted, played) = (SavedGame::of_reading(reading), self.saved());
        let is_continued = pasted.steps.starts_with(&played.steps[..played.taken]);
        self.load(&pasted);
        Ok(pasted.taken - if is_continued { played.taken.min(pasted.taken) } else { 0 })
    }

    /// A win decides between the two meanings, and then legality.
    fn best_reading(&self, moves: &str) -> Result<Reading, Message> {
        let level = self.level();
        let whole = Reading::new(level, moves, None).map_err(|error| {
            if error.is_limit() { error.message } else { msg!("notice.unknown-paste") }
        })?;
        if whole.script.steps.is_empty() {
            return Err(msg!("notice.unknown-paste"));
        }
        let goes_on =
            self.handling() == Handling::Push && !whole.script.reverse && self.win().is_none();
        let continued = goes_on
            .then(|| legal_reading(level, &(lurd(self.attempt().taken()) + moves)))
            .flatten();
        match (whole.replay.verdict(), continued) {
            (Verdict::Solved, _) | (Verdict::Unfinished, None) => Ok(whole),
            (_, Some(continued)) => Ok(continued),
            (_, None) => Err(msg!("notice.illegal-paste", step = whole.replay.steps().len() + 1)),
        }
    }
}

fn legal_reading(level: &Level, moves: &str) -> Option<Reading> {
    Reading::new(level, moves, None)
        .ok()
        .filter(|reading| !matches!(reading.replay.verdict(), Verdict::Illegal { .. }))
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
