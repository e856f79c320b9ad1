//! The file of `solve -o`: the levels with all that they had, and the solutions found so far.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::ptr;
use std::time::{Duration, Instant};

use estiba_formats::{Collection, Entry, Format, RunReading, Snapshot, Spelling};
use estiba_rules::boxes::Metric;
use estiba_rules::msg;

use super::earlier::{Earlier, optimality_note};
use crate::cli::args::{Common, Output};
use crate::cli::console::Console;
use crate::cli::input::Input;
use crate::searching::Win;

/// Rewriting the file after each of many easy levels would take longer than solving them.
const SAVE_INTERVAL: Duration = Duration::from_millis(500);

/// The notes of a solution that was just found.
pub fn notes(optimal: Option<Metric>) -> String {
    let proof = optimal.map(|metric| format!("\n{}", optimality_note(metric)));
    format!("Solver: Estiba {}{}", env!("CARGO_PKG_VERSION"), proof.unwrap_or_default())
}

pub struct SolvedFile<'a> {
    collection: Collection,
    /// For each level of the batch, its index in the collection.
    indices: Vec<usize>,
    output: &'a Output,
    spelling: Spelling,
    next_save: Instant,
    has_news: bool,
}

impl<'a> SolvedFile<'a> {
    /// Holds the levels of the batch, the other levels of the inputs that an earlier run solved into
    /// the file, and all the levels of an input that the file replaces. Each has its earlier
    /// solutions from the start, since the first save replaces the old file.
    pub fn new(
        common: &Common,
        output: &'a Output,
        inputs: &[Input],
        batch: &[(usize, &Entry)],
        earlier: &Earlier,
    ) -> Self {
        let mut collection = match inputs {
            [only] if earlier.strays.is_empty() => only.collection.clone(),
            _ => Collection::default(),
        };
        collection.entries.clear();
        let positions: HashMap<*const Entry, usize> =
            batch.iter().map(|&(_, entry)| ptr::from_ref(entry)).zip(0..).collect();
        let (mut indices, mut carried) = (vec![0; batch.len()], Vec::new());
        for input in inputs {
            let keeps_all = output.replaces(Path::new(&input.source.name));
            for entry in input.all_entries() {
                let wins = earlier.wins(entry, None);
                match positions.get(&ptr::from_ref(entry)) {
                    Some(&position) => indices[position] = collection.entries.len(),
                    None if wins.is_empty() && !keeps_all => continue,
                    None => {}
                }
                carried.push(wins);
                let mut copy = entry.clone();
                copy.settle_counts(common.read_counts);
                if inputs.len() > 1 || !earlier.strays.is_empty() {
                    copy.author = input.collection.author_of(entry).map(str::to_owned);
                }
                collection.entries.push(copy);
            }
        }
        collection.entries.extend(earlier.strays.iter().cloned());
        let mut file = Self {
            collection,
            indices,
            output,
            spelling: common.write_counts,
            next_save: Instant::now(),
            has_news: false,
        };
        for (index, wins) in carried.into_iter().enumerate() {
            wins.into_iter().for_each(|(win, notes)| file.add_to_level(index, &win, notes));
        }
        file
    }

    /// Whether the file would hold the solutions, and destroy nothing. If not, says why.
    pub fn is_worth_writing(
        &self,
        console: &mut Console,
        paths: &[PathBuf],
        inputs: &[Input],
    ) -> bool {
        let is_whole = |path: &PathBuf| {
            let input = inputs.iter().find(|input| input.source.name == path.to_string_lossy());
            input.is_some_and(|input| {
                input.is_read_whole() && input.others.iter().all(Entry::is_read_whole)
            })
        };
        if !inputs.iter().all(|input| input.may_be_copied(console, self.output)) {
            return false;
        }
        let is_mixed =
            self.collection.entries.iter().any(|it| it.map.is_some() != self.collection.is_world());
        if console.json && self.output.path().is_none() {
            console.fail(msg!("output.records"));
        } else if is_mixed || !inputs.iter().all(|input| self.format().can_hold(&input.collection))
        {
            console.fail(msg!("output.other-kind"));
        } else if matches!(self.format(), Format::Slc | Format::Js | Format::Link | Format::Dat) {
            console.fail(msg!("output.no-solutions"));
        } else if self.format() == Format::Lurd && inputs.len() > 1 {
            console.fail(msg!("output.one-list"));
        } else if paths.iter().any(|path| {
            self.output.replaces(path) && (!is_whole(path) || self.format() == Format::Lurd)
        }) {
            console.fail(msg!("output.incomplete"));
        } else if self.indices.is_empty() {
            console.warn(msg!("output.empty"));
        } else {
            return true;
        }
        false
    }

    /// Adds a solution of the level at this position in the batch.
    pub fn add(&mut self, position: usize, win: &Win, notes: String) {
        self.add_to_level(self.indices[position], win, notes);
    }

    /// A solution that the level has already gains only what the notes say was proved of it.
    fn add_to_level(&mut self, index: usize, win: &Win, notes: String) {
        let entry = &mut self.collection.entries[index];
        let checked = entry.check(None);
        if let Win::Boxes(solution) = win
            && let Some(same) = checked.solutions.iter().find(|it| it.solution == *solution)
        {
            let known = &mut entry.snapshots[same.snapshot].notes;
            for proof in Metric::ALL.map(optimality_note) {
                if notes.contains(&proof) && !known.contains(&proof) {
                    *known = format!("{known}\n{proof}").trim_start().to_owned();
                    self.has_news = true;
                }
            }
            return;
        }
        let mut snapshot = match win {
            Win::Boxes(solution) => Snapshot::of_solution(solution),
            Win::World(run) if checked.runs.contains(run) => return,
            Win::World(run) => Snapshot::of_run(run),
        };
        snapshot.notes = notes;
        if let Some(world) = &checked.world {
            // Editing a map outdates its runs, which would fail every check from then on.
            let wins = |stored: &Snapshot| {
                RunReading::new(world, &stored.moves, None, None)
                    .map_or(true, |read| read.replay.into_win().is_some())
            };
            entry.snapshots.retain(wins);
        }
        entry.snapshots.push(snapshot);
        self.has_news = true;
    }

    pub fn save_if_due(&mut self, console: &mut Console) {
        if self.has_news && self.output.path().is_some() && Instant::now() >= self.next_save {
            self.save(console);
        }
    }

    pub fn save(&mut self, console: &mut Console) {
        let started = Instant::now();
        self.output.write(
            console,
            &estiba_formats::write(&self.collection, self.format(), self.spelling).text,
        );
        // A large file is saved less often, so that saving stays a small part of the work.
        (self.next_save, self.has_news) =
            (Instant::now() + SAVE_INTERVAL.max(started.elapsed() * 10), false);
    }

    fn format(&self) -> Format {
        self.output.format().unwrap_or(self.collection.own_format())
    }
}
