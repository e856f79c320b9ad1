//! The store as the player uses it: a failure is a warning, and a change waits until it can be made.

use std::time::{Duration, Instant};

use estiba_formats::progress::{Change, LevelInfo};
use estiba_rules::{Message, msg};
use estiba_store::progress::{Store, StoreResult, Update};

use super::library::LevelSet;

/// Longer than another player needs for a write, and too short to feel like a freeze.
const PATIENCE_IN_PLAY: Duration = Duration::from_millis(150);
const PATIENCE_AT_EXIT: Duration = Duration::from_secs(10);
const RETRY_AFTER: Duration = Duration::from_secs(2);

pub struct Keeper {
    store: Store,
    waiting: Vec<Update>,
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

    pub fn queue(&mut self, update: Update) {
        self.waiting.push(update);
    }

    pub fn change(&mut self, info: &LevelInfo, change: Change) {
        if let Change::Games(next) = &change
            && let Some(Update::Level { level, change: Change::Games(last) }) =
                self.waiting.last_mut()
            && level.id == info.id
            && last.absorb(next)
        {
            return;
        }
        self.queue(Update::Level { level: info.clone().into(), change });
    }

    /// Notes the level that the player is at in a set.
    pub fn bookmark(&mut self, set: &LevelSet, number: usize) {
        if !set.is_passing() {
            self.queue(Update::Bookmark { file: set.file.clone(), number });
        }
    }

    pub fn flush(&mut self) {
        if self.failed_at.is_some_and(|at| at.elapsed() < RETRY_AFTER) {
            return;
        }
        while let Some(change) = self.waiting.first() {
            if let Err(error) = self.store.update(change.clone()) {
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
            if let Update::Level { level, change: Change::Win(solution) } = change {
                self.warnings.push(msg!(
                    "store.unsaved",
                    level = level.number,
                    moves = solution.lurd
                ));
            }
        }
        self.warnings
    }

    fn warn(&mut self, warning: Message) {
        if !self.warnings.contains(&warning) {
            self.warnings.push(warning);
        }
    }
}
