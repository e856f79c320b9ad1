//! Progress to and from SOK collections.

use std::ops::AddAssign;

use estiba_rules::boxes::{Draft, Verdict};
use estiba_rules::{Message, msg};
use serde::{Deserialize, Serialize};

use super::{KeptRun, KeptSolution, LevelInfo, LevelProgress};
use crate::{Checked, Collection, Entry, Reading, Snapshot};

/// The name of the saved game that stands for the position to resume.
const RESUME: &str = "position to resume";

/// The note that says which set an exported level is from: `From: Quayside, level 3`.
const ORIGIN: &str = "From: ";
const ORIGIN_LEVEL: &str = ", level ";

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Imported {
    pub solutions: usize,
    pub snapshots: usize,
    /// Already there.
    pub known: usize,
    /// Not kept, because they do not replay.
    pub refused: usize,
}

impl Imported {
    pub fn summary(self) -> Message {
        let Self { solutions, snapshots, known, refused } = self;
        msg!(
            "summary.import",
            solutions = solutions,
            snapshots = snapshots,
            known = known,
            refused = refused
        )
    }
}

impl AddAssign for Imported {
    fn add_assign(&mut self, other: Self) {
        self.solutions += other.solutions;
        self.snapshots += other.snapshots;
        self.known += other.known;
        self.refused += other.refused;
    }
}

impl LevelProgress {
    /// Every solution of an entry that replays and every saved game that is legal, if there is any,
    /// with the count of those that are passed over.
    pub fn of_entry(
        info: &LevelInfo,
        entry: &Entry,
        checked: &Checked,
    ) -> (Option<Self>, Imported) {
        let mut progress = Self { level: with_origin(info, entry), ..Self::default() };
        for win in &checked.runs {
            progress.offer_run(KeptRun::of(win));
        }
        let mut solutions = checked.solutions.iter().peekable();
        for (index, snapshot) in entry.snapshots.iter().enumerate() {
            if let Some(stored) = solutions.next_if(|stored| stored.snapshot == index) {
                let kept = KeptSolution::played(&stored.solution);
                let name = snapshot.name().map_or_else(|| kept.customary_name(), str::to_owned);
                progress.solutions.push(KeptSolution {
                    name,
                    notes: snapshot.notes.clone(),
                    ..kept
                });
            } else if let Some(level) =
                checked.level.as_ref().filter(|_| !snapshot.claims_to_solve())
                && let Ok(reading) = Reading::new(level, &snapshot.moves, None)
                && reading.replay.verdict() == Verdict::Unfinished
            {
                let name = snapshot.name().unwrap_or("Saved game");
                progress.snapshots.push((name.to_owned(), reading.script.spell(None)));
            }
        }
        let usable = progress.solutions.len() + progress.snapshots.len() + checked.runs.len();
        let passed_over = Imported {
            known: checked.runs.len().saturating_sub(1),
            refused: entry.snapshots.len() - usable,
            ..Imported::default()
        };
        ((usable > 0).then_some(progress), passed_over)
    }

    pub(super) fn merge(&mut self, other: Self) -> Imported {
        let offered =
            other.solutions.len() + other.snapshots.len() + usize::from(other.run.is_some());
        let mut imported = Imported::default();
        imported.solutions += usize::from(other.run.is_some_and(|run| self.offer_run(run)));
        for solution in other.solutions {
            if !self.solutions.iter().any(|kept| kept.stands_for(&solution)) {
                self.add_solution(solution);
                imported.solutions += 1;
            }
        }
        for (name, moves) in other.snapshots {
            imported.snapshots += usize::from(self.keep_saved_game(&name, moves));
        }
        Imported { known: offered - imported.solutions - imported.snapshots, ..imported }
    }

    /// Nothing is overwritten: another game of the same name gets a number.
    fn keep_saved_game(&mut self, name: &str, moves: String) -> bool {
        if name == RESUME && self.resume.as_ref().is_none_or(|resume| *resume == moves) {
            return self.resume.replace(moves).is_none();
        }
        let copy_number = |kept: &str| match kept.strip_prefix(name)? {
            "" => Some(1),
            number => number.strip_prefix(" (")?.strip_suffix(')')?.parse::<usize>().ok(),
        };
        let mut is_taken = vec![false; self.snapshots.len() + 2];
        for (kept_name, kept) in &self.snapshots {
            let Some(copy) = copy_number(kept_name) else { continue };
            if *kept == moves {
                return false;
            }
            if let Some(slot) = is_taken.get_mut(copy) {
                *slot = true;
            }
        }
        let copy = 1 + is_taken[1..].iter().take_while(|&&is_taken| is_taken).count();
        let name = if copy == 1 { name.to_owned() } else { format!("{name} ({copy})") };
        self.snapshots.push((name, moves));
        true
    }

    fn into_entry(self, number: usize) -> Option<Entry> {
        let level = self.level;
        let mut entry = Entry::new(number, Draft::from_symbols(&level.board)?);
        for kept in self.solutions {
            let title = if kept.name.is_empty() { kept.customary_name() } else { kept.name };
            let mut snapshot = Snapshot::new(Some(title), kept.lurd);
            snapshot.notes = kept.notes;
            entry.snapshots.push(snapshot);
        }
        let resume = self.resume.map(|moves| (RESUME.to_owned(), moves));
        for (name, moves) in self.snapshots.into_iter().chain(resume) {
            entry.snapshots.push(Snapshot::of_saved_game(&name, moves));
        }
        let origin = |set| format!("{ORIGIN}{set}{ORIGIN_LEVEL}{}", level.number);
        entry.notes = level.collection.as_ref().map_or_else(String::new, origin);
        (entry.title, entry.author) = (level.title, level.author);
        Some(entry)
    }
}

impl KeptSolution {
    fn customary_name(&self) -> String {
        Snapshot::customary_title(self.moves, self.pushes)
    }

    /// The same moves under another name are another solution, unless that name says nothing.
    fn stands_for(&self, other: &Self) -> bool {
        let says_nothing = || other.name == other.customary_name() && other.notes.is_empty();
        self.lurd == other.lurd
            && (self.name == other.name || self.name.is_empty() && says_nothing())
    }
}

/// Also counts the solved levels that SOK cannot hold: those of worlds and of sealed packs. The
/// error is the identity of a level whose board is damaged.
pub fn export(levels: Vec<LevelProgress>) -> Result<(Collection, usize), String> {
    let mut collection =
        Collection { title: Some("Estiba progress".to_owned()), ..Collection::default() };
    let mut left_out = 0;
    for progress in levels {
        if progress.level.board.is_empty() {
            left_out += usize::from(progress.is_solved());
            continue;
        }
        let id = progress.level.id.clone();
        let entry = progress.into_entry(collection.entries.len() + 1).ok_or(id)?;
        if !entry.snapshots.is_empty() {
            collection.entries.push(entry);
        }
    }
    Ok((collection, left_out))
}

fn with_origin(info: &LevelInfo, entry: &Entry) -> LevelInfo {
    let origin = || {
        let (set, number) =
            entry.notes.lines().next()?.strip_prefix(ORIGIN)?.rsplit_once(ORIGIN_LEVEL)?;
        Some(LevelInfo {
            collection: Some(set.to_owned()),
            number: number.parse::<u32>().ok()? as usize,
            ..info.clone()
        })
    };
    origin().unwrap_or_else(|| info.clone())
}
