//! What an earlier run left in the output file, so that a rerun need not search for it again.

use std::collections::{HashMap, HashSet};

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
    /// The levels of the file that no input has, if an input could not be read and may have had them.
    pub strays: Vec<Entry>,
}

impl Earlier {
    /// A file that is missing, or that holds something else, has no results.
    pub fn read(
        console: &Console,
        common: &Common,
        output: &Output,
        inputs: &[Input],
        lacks_input: bool,
    ) -> Self {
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
        let (mut earlier, entries) = (Self::default(), collection.unwrap_or_default().entries);
        if lacks_input {
            let known: HashSet<_> =
                inputs.iter().flat_map(Input::all_entries).map(Entry::id).collect();
            earlier.strays.extend(entries.iter().filter(|it| !known.contains(&it.id())).cloned());
        }
        for entry in entries {
            if !entry.snapshots.is_empty() {
                earlier.snapshots.entry(entry.id()).or_default().extend(entry.snapshots);
            }
        }
        earlier
    }

    /// The stored solutions that replay, oldest first, each with its notes. In a world, only those
    /// for `seed`, if that is given.
    pub fn wins(&self, entry: &Entry, seed: Option<u64>) -> Vec<(Win, String)> {
        if self.snapshots.is_empty() {
            return Vec::new();
        }
        let replay = |snapshot: &Snapshot| {
            let mut trial = entry.clone();
            trial.snapshots = vec![snapshot.clone()];
            let mut checked = Some(trial.check(None)).filter(|checked| checked.is_proved(seed))?;
            let solution = checked.solutions.pop().map(|stored| Win::Boxes(stored.solution));
            Some((solution.or(checked.runs.pop().map(Win::World))?, snapshot.notes.clone()))
        };
        self.snapshots.get(&entry.id()).into_iter().flatten().filter_map(replay).collect()
    }
}
