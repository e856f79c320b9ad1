//! The games of a level that can be replayed or taken up: the player's, and those in its file.

use estiba_formats::{Entry, Reading, Script};
use estiba_game::Language;
use estiba_game::boxes::{BoxGame, SavedGame};
use estiba_rules::boxes::{Handling, Level, Metric, Scores, Verdict};
use estiba_rules::{Message, msg};

use super::keeper::Keeper;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Origin {
    Current,
    Snapshot,
    Solution,
    File,
}

pub struct Recording {
    pub name: String,
    pub origin: Origin,
    pub game: SavedGame,
    pub scores: Scores,
}

impl Recording {
    fn new(name: String, origin: Origin, game: SavedGame) -> Self {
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
}

pub fn script(game: &SavedGame) -> Script {
    let reverse = game.handling == Handling::Pull;
    Script { steps: game.steps.clone(), star: Some(game.taken), reverse }
}

/// The part of a reading that is legal and comes before the win.
pub fn game_of(reading: Reading) -> SavedGame {
    let handling = if reading.script.reverse { Handling::Pull } else { Handling::Push };
    let taken = reading.script.played().len().min(reading.replay.steps.len());
    SavedGame { steps: reading.replay.steps, taken, handling }
}

pub fn read(level: &Level, moves: &str) -> Option<Reading> {
    Reading::new(level, moves, None)
        .ok()
        .filter(|reading| !matches!(reading.replay.verdict, Verdict::Illegal { .. }))
}

pub fn all(
    game: &BoxGame,
    entry: &Entry,
    id: &str,
    keeper: &mut Keeper,
    language: Language,
) -> Vec<Recording> {
    let recording = |name: String, origin, moves: &str| {
        Some(Recording::new(name, origin, game_of(read(game.level(), moves)?)))
    };
    let mut all = Vec::new();
    if !game.run().steps().is_empty() {
        all.push(Recording::new(
            language.say(&msg!("recording.current")),
            Origin::Current,
            game.saved(),
        ));
    }
    let snapshots = keeper.read(|store| store.snapshots(id));
    all.extend(
        snapshots.into_iter().filter_map(|(name, moves)| recording(name, Origin::Snapshot, &moves)),
    );
    for (index, kept) in
        keeper.read(|store| store.solutions(id, Metric::Moves)).into_iter().enumerate()
    {
        let record =
            if index == 0 { msg!("recording.best-moves") } else { msg!("recording.best-pushes") };
        let name = if kept.name.is_empty() { language.say(&record) } else { kept.name };
        all.extend(recording(name, Origin::Solution, &kept.lurd));
    }
    for snapshot in &entry.snapshots {
        all.extend(recording(
            snapshot.name().unwrap_or_default().to_owned(),
            Origin::File,
            &snapshot.moves,
        ));
    }
    all
}
