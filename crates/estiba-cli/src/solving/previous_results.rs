//! What an earlier run left in the output file, so that a rerun loses none of it and need not
//! search for it again.

use std::collections::HashMap;

use estiba_formats::{Collection, Entry, Format, Snapshot, attach_solutions};
use estiba_rules::LevelId;
use estiba_system::level_file::{Access, Source};
use estiba_system::timed_search::Win;

use crate::files::input::Input;
use crate::files::output::Output;

#[derive(Default)]
pub struct PreviousResults {
    pub collection: Collection,
    indices: HashMap<LevelId, Vec<usize>>,
}

impl PreviousResults {
    /// A file that is missing, or that holds something else, has no results.
    pub fn read(output: &Output, inputs: &[Input]) -> Self {
        let from_file = || {
            let source =
                Source::read(output.path().filter(|path| path.is_file())?, Access::default())
                    .ok()?;
            if output.format() != Some(Format::Lurd) {
                return estiba_formats::parse(&source.text)
                    .ok()
                    .filter(|_| source.sealed_by.is_none());
            }
            let mut collection = Collection::default();
            collection.entries.extend(inputs.iter().flat_map(Input::all_entries).cloned());
            collection.entries.iter_mut().for_each(|entry| entry.snapshots.clear());
            attach_solutions(&mut collection, &source.text).ok().map(|_| collection)
        };
        let replaced_input = inputs.iter().find(|input| input.is_replaced_by(output));
        let replaced_input =
            replaced_input.and_then(|input| estiba_formats::parse(&input.source.text).ok());
        let (collection, mut indices) =
            (replaced_input.or_else(from_file).unwrap_or_default(), HashMap::<_, Vec<_>>::new());
        for (index, entry) in collection.entries.iter().enumerate() {
            indices.entry(entry.id()).or_default().push(index);
        }
        Self { collection, indices }
    }

    /// The copies of a level in the file.
    pub fn copies_of(&self, entry: &Entry) -> impl Iterator<Item = &Entry> {
        let indices = if self.indices.is_empty() { None } else { self.indices.get(&entry.id()) };
        indices.into_iter().flatten().map(|&index| &self.collection.entries[index])
    }

    /// The stored solutions that replay, oldest first, each with its notes. In a world, only those
    /// for `seed`.
    pub fn wins(&self, entry: &Entry, seed: u64) -> Vec<(Win, String)> {
        let replay = |snapshot: &Snapshot| {
            let mut trial = entry.clone();
            trial.snapshots = vec![snapshot.clone()];
            let mut checked =
                Some(trial.check(None)).filter(|checked| checked.is_proved(Some(seed)))?;
            let solution = checked.solutions.pop().map(|stored| Win::Boxes(stored.solution));
            Some((solution.or(checked.runs.pop().map(Win::World))?, snapshot.notes.clone()))
        };
        self.copies_of(entry).flat_map(|stored| &stored.snapshots).filter_map(replay).collect()
    }
}
