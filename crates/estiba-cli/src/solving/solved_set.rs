//! The levels of `solve -o` with all that they had, and the solutions found so far.

use std::collections::{HashMap, HashSet};
use std::ptr;

use estiba_formats::{Collection, Entry, RunReading, Snapshot};
use estiba_rules::boxes::Metric;
use estiba_system::searching::Win;

use super::earlier::{Earlier, optimality_note};
use crate::args::Common;
use crate::input::Input;

pub struct SolvedSet {
    pub collection: Collection,
    /// For each level of the batch, its index in the collection.
    indices: Vec<usize>,
}

/// What goes into the file besides the batch.
#[derive(Clone, Copy)]
pub struct Sources<'a> {
    pub inputs: &'a [Input],
    pub earlier: &'a Earlier,
    /// The input that is the file itself, with its levels as they stand there.
    pub own: Option<(&'a Input, &'a Collection)>,
    /// An input could not be read, and may have had any of the earlier levels.
    pub lacks_input: bool,
}

impl SolvedSet {
    /// Holds the levels of the batch, and the other levels of the inputs that the file has already.
    pub fn new(common: &Common, sources: Sources, batch: &[(usize, &Entry)]) -> Self {
        let Sources { inputs, earlier, own, lacks_input } = sources;
        let mut collection = match (own, inputs) {
            (Some((_, own)), _) => own.clone(),
            (None, [only]) if !lacks_input => only.collection.clone(),
            _ => Collection::default(),
        };
        if own.is_none() {
            collection.entries.clear();
            fill_credits(&mut collection, &earlier.collection);
        }
        let positions: HashMap<*const Entry, usize> =
            batch.iter().map(|&(_, entry)| ptr::from_ref(entry)).zip(0..).collect();
        let mut indices = vec![0; batch.len()];
        for input in inputs {
            let is_own = own.is_some_and(|(own, _)| ptr::eq(own, input));
            for entry in input.all_entries() {
                let (position, twin) =
                    (positions.get(&ptr::from_ref(entry)), earlier.twins(entry).next());
                let mut copy = entry.clone();
                copy.settle_counts(common.read_counts);
                let index = match twin.filter(|_| own.is_some()) {
                    Some(twin) => {
                        let index = if is_own { entry.number } else { twin.number } - 1;
                        let added = copy.snapshots.iter().filter(|it| it.beside || !is_own);
                        add_missing(&mut collection.entries[index], added);
                        index
                    }
                    None if position.is_none() && twin.is_none() => continue,
                    None => {
                        if input.collection.author != collection.author {
                            copy.author = input.collection.author_of(entry).map(str::to_owned);
                        }
                        earlier.twins(entry).for_each(|twin| inherit(&mut copy, twin));
                        collection.entries.push(copy);
                        collection.entries.len() - 1
                    }
                };
                position.into_iter().for_each(|&position| indices[position] = index);
            }
        }
        if lacks_input && own.is_none() {
            let known: HashSet<_> = collection.entries.iter().map(Entry::id).collect();
            collection.entries.extend(
                earlier.collection.entries.iter().filter(|it| !known.contains(&it.id())).cloned(),
            );
        }
        Self { collection, indices }
    }

    pub fn is_empty(&self) -> bool {
        self.indices.is_empty()
    }

    /// The set as it would be if every level of the batch were solved, with stand-ins for the moves.
    pub fn foreseen(&self) -> Collection {
        let mut set = self.collection.clone();
        for &index in &self.indices {
            let entry = &mut set.entries[index];
            drop_outdated_runs(entry);
            let mut snapshot = Snapshot::new(Some("Solution 1/1".to_owned()), "R".to_owned());
            snapshot.notes = notes(None);
            entry.snapshots.extend((!entry.has_errors()).then_some(snapshot));
        }
        set
    }

    /// Adds a solution of the level at this position in the batch. One that the level has already
    /// gains only what the notes say was proved of it. Returns whether anything has changed.
    pub fn add(&mut self, position: usize, win: &Win, notes: String) -> bool {
        let entry = &mut self.collection.entries[self.indices[position]];
        let checked = entry.check(None);
        if let Win::Boxes(solution) = win
            && let Some(same) = checked.solutions.iter().find(|it| it.solution == *solution)
        {
            return add_proofs(&mut entry.snapshots[same.snapshot].notes, &notes);
        }
        let mut snapshot = match win {
            Win::Boxes(solution) => Snapshot::of_solution(solution),
            Win::World(run) if checked.runs.contains(run) => return false,
            Win::World(run) => Snapshot::of_run(run),
        };
        snapshot.notes = notes;
        drop_outdated_runs(entry);
        entry.snapshots.push(snapshot);
        true
    }
}

/// The notes of a solution that was just found.
pub fn notes(optimal: Option<Metric>) -> String {
    let proof = optimal.map(|metric| format!("\n{}", optimality_note(metric)));
    format!("Solver: Estiba {}{}", env!("CARGO_PKG_VERSION"), proof.unwrap_or_default())
}

fn add_proofs(known: &mut String, notes: &str) -> bool {
    let proofs = Metric::ALL.map(optimality_note).into_iter();
    let new: Vec<String> = proofs.filter(|it| notes.contains(it) && !known.contains(it)).collect();
    new.iter().for_each(|proof| *known = format!("{known}\n{proof}").trim_start().to_owned());
    !new.is_empty()
}

/// Editing a map outdates its runs, which would fail every check from then on.
fn drop_outdated_runs(entry: &mut Entry) {
    let Some(world) = entry.world() else { return };
    entry.snapshots.retain(|stored| {
        RunReading::new(&world, &stored.moves, None, None)
            .map_or(true, |read| read.replay.into_win().is_some())
    });
}

fn add_missing<'a>(entry: &mut Entry, snapshots: impl Iterator<Item = &'a Snapshot>) {
    for snapshot in snapshots {
        let same = entry.snapshots.iter().position(|it| it.moves == snapshot.moves).or_else(|| {
            let moves = (!entry.snapshots.is_empty()).then(|| entry.plain_moves(snapshot))?;
            entry.snapshots.iter().position(|it| entry.plain_moves(it) == moves)
        });
        match same {
            Some(index) => drop(add_proofs(&mut entry.snapshots[index].notes, &snapshot.notes)),
            None => entry.snapshots.push(snapshot.clone()),
        }
    }
}

/// What the file has of a level stays, unless the input has something in its place.
fn inherit(entry: &mut Entry, twin: &Entry) {
    add_missing(entry, twin.snapshots.iter());
    if entry.name().is_none() && twin.name().is_some() {
        entry.title.clone_from(&twin.title);
    }
    entry.author = entry.author.take().or(twin.author.clone());
    if entry.notes.is_empty() {
        entry.notes.clone_from(&twin.notes);
    }
}

fn fill_credits(set: &mut Collection, earlier: &Collection) {
    let pairs = [
        (&mut set.title, &earlier.title),
        (&mut set.author, &earlier.author),
        (&mut set.email, &earlier.email),
        (&mut set.url, &earlier.url),
    ];
    pairs.into_iter().for_each(|(credit, old)| *credit = credit.take().or(old.clone()));
    if set.notes.is_empty() {
        set.notes.clone_from(&earlier.notes);
    }
}
