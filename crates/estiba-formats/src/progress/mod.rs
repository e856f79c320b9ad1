//! A player's progress in one level, and the rules for changing it. The terminal's store and the
//! browser's both keep these, so that they cannot disagree on what a record is.

mod transfer;

use estiba_rules::boxes::{Metric, Scores, Solution};
use estiba_rules::worlds::WinningRun;
use serde::{Deserialize, Serialize};

pub use transfer::{Imported, export};

use crate::{Collection, Counts, Entry, Script, spell_run};

/// A level, and where it was first met.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct LevelInfo {
    pub id: String,
    /// Rows joined by `|`. Empty for a world, and for a sealed level, which is never stored in plain.
    pub board: String,
    pub title: Option<String>,
    pub author: Option<String>,
    pub collection: Option<String>,
    pub file: String,
    pub number: usize,
}

impl LevelInfo {
    pub fn new(file: &str, collection: &Collection, entry: &Entry, is_sealed: bool) -> Self {
        Self {
            id: entry.id().to_string(),
            board: if is_sealed { String::new() } else { entry.draft.rows().join("|") },
            title: entry.title.clone(),
            author: collection.author_of(entry).map(str::to_owned),
            collection: collection.title.clone(),
            file: file.to_owned(),
            number: entry.number,
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct KeptSolution {
    /// Empty for a record that was played, which stays only while it is one.
    pub name: String,
    pub notes: String,
    /// With capitals for pushes.
    pub lurd: String,
    pub moves: usize,
    pub pushes: usize,
}

impl KeptSolution {
    pub fn played(solution: &Solution) -> Self {
        let Scores { moves, pushes, .. } = solution.scores();
        Self { name: String::new(), notes: String::new(), lurd: solution.lurd(), moves, pushes }
    }

    pub fn scores(&self) -> Scores {
        Scores::of(&Script::parse(&self.lurd, Counts::Before).map_or(Vec::new(), |read| read.steps))
    }
}

/// The best win of a level of a world.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct KeptRun {
    pub run: String,
    pub points: u64,
    pub moves: usize,
}

impl KeptRun {
    pub fn of(win: &WinningRun) -> Self {
        let run = win.run();
        Self { run: spell_run(run, None), points: win.points(), moves: run.inputs.len() }
    }
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct LevelProgress {
    pub level: LevelInfo,
    /// The best by moves first, and the older on a tie.
    pub solutions: Vec<KeptSolution>,
    /// Names and moves, oldest first.
    pub snapshots: Vec<(String, String)>,
    pub resume: Option<String>,
    pub run: Option<KeptRun>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Change {
    /// Kept if it is the best by either metric, whoever set the old record.
    Record(KeptSolution),
    /// Kept if it has the most points, or as many in fewer moves.
    Run(KeptRun),
    Resume(Option<String>),
    /// Saves over any snapshot of that name, or with no moves deletes it.
    Snapshot {
        name: String,
        moves: Option<String>,
    },
    /// Adds what is new, and overwrites nothing.
    Import(Box<LevelProgress>),
}

impl LevelProgress {
    /// Notes a level. What is known of it already stays, since a pasted copy has no credits.
    pub fn meet(&mut self, level: &LevelInfo) {
        let known = &mut self.level;
        if known.id.is_empty() {
            return known.clone_from(level);
        }
        if known.board.is_empty() {
            known.board.clone_from(&level.board);
        }
        known.title = known.title.take().or_else(|| level.title.clone());
        known.author = known.author.take().or_else(|| level.author.clone());
        known.collection = known.collection.take().or_else(|| level.collection.clone());
    }

    /// Returns the counts of an import.
    pub fn apply(&mut self, change: Change) -> Imported {
        match change {
            Change::Record(solution) => self.offer_record(solution),
            Change::Run(run) => drop(self.offer_run(run)),
            Change::Resume(moves) => self.resume = moves,
            Change::Snapshot { name, moves } => {
                self.snapshots.retain(|snapshot| snapshot.0 != name);
                self.snapshots.extend(moves.map(|moves| (name, moves)));
            }
            Change::Import(other) => return self.merge(*other),
        }
        Imported::default()
    }

    /// The solution that ranks first by a score.
    pub fn best(&self, metric: Metric) -> Option<&KeptSolution> {
        self.best_index(metric).map(|index| &self.solutions[index])
    }

    fn best_index(&self, metric: Metric) -> Option<usize> {
        (0..self.solutions.len()).min_by_key(|&index| self.solutions[index].scores().rank(metric))
    }

    pub fn is_solved(&self) -> bool {
        !self.solutions.is_empty() || self.run.is_some()
    }

    fn offer_record(&mut self, solution: KeptSolution) {
        self.add_solution(solution);
        let by_pushes = self.best_index(Metric::Pushes);
        let mut indices = 0..;
        self.solutions.retain(|kept| {
            let index = indices.next();
            !kept.name.is_empty() || index == Some(0) || index == by_pushes
        });
    }

    fn add_solution(&mut self, solution: KeptSolution) {
        let rank = solution.scores().rank(Metric::Moves);
        let place =
            self.solutions.partition_point(|kept| kept.scores().rank(Metric::Moves) <= rank);
        self.solutions.insert(place, solution);
    }

    fn offer_run(&mut self, run: KeptRun) -> bool {
        let is_better = (self.run.as_ref())
            .is_none_or(|kept| (run.points, kept.moves) > (kept.points, run.moves));
        if is_better {
            self.run = Some(run);
        }
        is_better
    }
}
