//! What an earlier run left in the output file, so that a rerun need not search for it again.

use std::collections::HashMap;

use estiba_formats::{Collection, Entry, Format, Snapshot, attach_solutions};
use estiba_rules::LevelId;
use estiba_rules::boxes::Metric;

use crate::cli::args::{Common, Output};
use crate::cli::console::Console;
use crate::cli::input::Input;
use crate::level_file::Source;
use crate::searching::Win;

/// The line of a solution's notes that says what was proved of it.
pub fn optimality_note(metric: Metric) -> String {
    format!("Optimality: fewest {}", metric.name())
}

#[derive(Default)]
pub struct Earlier {
    snapshots: HashMap<LevelId, Vec<Snapshot>>,
}

impl Earlier {
    /// A file that is missing, or that holds something else, has no results.
    pub fn read(console: &Console, common: &Common, output: &Output, inputs: &[Input]) -> Self {
        let path = output.path().filter(|path| path.is_file());
        let source = path.and_then(|path| Source::read(path, common.access(console.language)).ok());
        let collection = source.and_then(|source| {
            if output.format() != Some(Format::Lurd) {
                return estiba_formats::parse(&source.text).ok();
            }
            let mut collection = Collection::default();
            collection.entries.extend(inputs.iter().flat_map(Input::all_entries).cloned());
            collection.entries.iter_mut().for_each(|entry| entry.snapshots.clear());
            attach_solutions(&mut collection, &source.text).ok().map(|_| collection)
        });
        let mut earlier = Self::default();
        for entry in collection.into_iter().flat_map(|collection| collection.entries) {
            if !entry.snapshots.is_empty() {
                earlier.snapshots.entry(entry.id()).or_default().extend(entry.snapshots);
            }
        }
        earlier
    }

    /// The stored solutions that replay, oldest first, each with its notes.
    pub fn wins(&self, entry: &Entry, seed: u64) -> Vec<(Win, String)> {
        if self.snapshots.is_empty() {
            return Vec::new();
        }
        let replay = |snapshot: &Snapshot| {
            let mut trial = entry.clone();
            trial.snapshots = vec![snapshot.clone()];
            let mut checked =
                Some(trial.check(None)).filter(|checked| checked.is_proved(Some(seed)))?;
            let solution = checked.solutions.pop().map(|stored| Win::Boxes(stored.solution));
            Some((solution.or(checked.runs.pop().map(Win::World))?, snapshot.notes.clone()))
        };
        self.snapshots.get(&entry.id()).into_iter().flatten().filter_map(replay).collect()
    }
}
