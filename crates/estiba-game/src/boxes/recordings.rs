//! The games of a level that can be replayed or taken up: the player's, and those in its file.

use estiba_formats::Entry;
use estiba_formats::progress::LevelProgress;
use estiba_rules::boxes::Scores;
use estiba_rules::{Message, msg};

use super::{BoxGame, SavedGame};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Origin {
    Current,
    Snapshot,
    Solution,
    File,
}

pub struct Recording {
    pub name: Message,
    pub origin: Origin,
    pub game: SavedGame,
    pub scores: Scores,
}

impl Recording {
    fn new(name: Message, origin: Origin, game: SavedGame) -> Self {
        Self { name, origin, scores: Scores::of(&game.steps[..game.taken]), game }
    }

    pub fn origin_name(&self) -> Message {
        match self.origin {
            Origin::Current => msg!("origin.current"),
            Origin::Snapshot => msg!("origin.snapshot"),
            Origin::Solution => msg!("origin.solution"),
            Origin::File => msg!("origin.file"),
        }
    }

    /// The name under which the store has it, if it is the player's snapshot.
    pub fn snapshot_name(&self) -> Option<&str> {
        let (_, name) = self.name.arguments.first().filter(|_| self.origin == Origin::Snapshot)?;
        Some(name)
    }
}

impl BoxGame {
    pub fn recordings(&self, entry: &Entry, progress: &LevelProgress) -> Vec<Recording> {
        let named = |name: &str| msg!("recording.named", name = name);
        let recording = |name, origin, moves: &str| {
            Some(Recording::new(name, origin, SavedGame::read(self.level(), moves)?))
        };
        let mut all = Vec::new();
        if !self.attempt().steps().is_empty() {
            all.push(Recording::new(msg!("recording.current"), Origin::Current, self.saved()));
        }
        for (name, moves) in &progress.snapshots {
            all.extend(recording(named(name), Origin::Snapshot, moves));
        }
        for (index, kept) in progress.solutions.iter().enumerate() {
            let name = match index {
                _ if !kept.name.is_empty() => named(&kept.name),
                0 => msg!("recording.best-moves"),
                _ => msg!("recording.best-pushes"),
            };
            all.extend(recording(name, Origin::Solution, &kept.lurd));
        }
        for snapshot in &entry.snapshots {
            let name = named(snapshot.name().unwrap_or_default());
            all.extend(recording(name, Origin::File, &snapshot.moves));
        }
        all
    }
}
