//! The store as the player uses it: a failure is a warning, and a change waits until it can be made.

use std::time::{Duration, Instant};

use estiba_formats::progress::{self, KeptSolution};
use estiba_game::worlds::HighScore;
use estiba_rules::boxes::Solution;

use estiba_rules::{Message, msg};

use super::library::LevelSet;
use crate::store::{GameInfo, LevelInfo, Store, StoreResult};

/// Longer than another player needs for a write, and too short to feel like a freeze.
const PATIENCE_IN_PLAY: Duration = Duration::from_millis(150);
const PATIENCE_AT_EXIT: Duration = Duration::from_secs(10);
const RETRY_AFTER: Duration = Duration::from_secs(2);

pub enum Change {
    Level(LevelInfo, progress::Change),
    HighScore(GameInfo, HighScore),
    Resume(LevelInfo, Option<String>),

    Bookmark { file: String, number: usize },
    Remember { path: String, options: estiba_formats::ReadOptions },
    Forget { path: String },
}

pub struct Keeper {
    store: Store,
    waiting: Vec<Change>,
    failed_at: Option<Instant>,
    /// Each different failure, once.
    pub warnings: Vec<Message>,
}

impl Keeper {
    /// Without the player's store, progress lasts until the program ends.
    pub fn open() -> Result<Self, Message> {
        let (store, warnings) = match Store::open() {
            Ok(store) => (store, Vec::new()),
            Err(error) => {
                (Store::temporary().map_err(|error| error.message())?, vec![error.message()])
            }
        };
        store.set_patience(PATIENCE_IN_PLAY);
        Ok(Self { store, waiting: Vec::new(), failed_at: None, warnings })
    }

    pub fn read<T: Default>(&mut self, query: impl FnOnce(&Store) -> StoreResult<T>) -> T {
        self.flush();
        query(&self.store).unwrap_or_else(|error| {
            self.warn(error.message());
            T::default()
        })
    }

    pub fn queue(&mut self, change: Change) {
        if let Change::Resume(level, _) = &change {
            self.waiting
                .retain(|older| !matches!(older, Change::Resume(other, _) if other.id == level.id));
        }
        self.waiting.push(change);
    }

    pub fn offer_record(&mut self, level: &LevelInfo, solution: &Solution) {
        let record = progress::Change::Record(KeptSolution::played(solution));
        self.queue(Change::Level(level.clone(), record));
    }

    /// Notes the level that the player is at in a set.
    pub fn bookmark(&mut self, set: &LevelSet, number: usize) {
        if !set.is_passing() {
            self.queue(Change::Bookmark { file: set.file.clone(), number });
        }
    }

    pub fn flush(&mut self) {
        if self.failed_at.is_some_and(|at| at.elapsed() < RETRY_AFTER) {
            return;
        }
        while let Some(change) = self.waiting.first() {
            if let Err(error) = self.make(change) {
                self.failed_at = Some(Instant::now());
                return self.warn(error.message());
            }
            self.waiting.remove(0);
        }
    }

    /// Makes the last try. Returns the warnings, with any solution that would otherwise be lost.
    pub fn finish(mut self) -> Vec<Message> {
        self.store.set_patience(PATIENCE_AT_EXIT);
        let had_failed = self.failed_at.take().is_some();
        self.flush();
        if had_failed && self.waiting.is_empty() {
            self.warnings.clear();
        }
        for change in &self.waiting {
            if let Change::Level(level, progress::Change::Record(solution)) = change {
                self.warnings.push(msg!(
                    "store.unsaved",
                    level = level.number,
                    moves = solution.lurd
                ));
            }
        }
        self.warnings
    }

    fn make(&self, change: &Change) -> StoreResult<()> {
        match change {
            Change::Level(level, change) => self.store.apply(level, change.clone()).map(drop),
            Change::HighScore(game, score) => self.store.offer_high_score(game, *score),
            Change::Resume(level, moves) => self.store.set_resume(level, moves.as_deref()),

            Change::Bookmark { file, number } => self.store.set_bookmark(file, *number),
            Change::Remember { path, options } => self.store.remember(path, options),
            Change::Forget { path } => self.store.forget(path),
        }
    }

    fn warn(&mut self, warning: Message) {
        if !self.warnings.contains(&warning) {
            self.warnings.push(warning);
        }
    }
}
