//! What replacing one file of levels by another would lose.

use std::collections::{HashMap, HashSet};

use crate::moves::world_run::winning_run;
use crate::{Collection, Entry, Format, Reading, Snapshot, attach_solutions, spell_run};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct OverwriteLoss {
    pub levels: usize,
    /// Saved games count too.
    pub solutions: usize,
    /// Credits, notes, comments or code that would have nothing in their place.
    pub text: bool,
}

impl OverwriteLoss {
    /// Levels are compared by their ids, and moves by what they do.
    pub fn of_levels(old: &Collection, new: &Collection) -> Self {
        let mut copies: HashMap<_, Vec<&Entry>> = HashMap::new();
        new.entries.iter().for_each(|entry| copies.entry(entry.id()).or_default().push(entry));
        let credits = |set: &Collection| {
            [set.title.is_some(), set.email.is_some(), set.url.is_some(), !set.notes.is_empty()]
        };
        let mut loss = Self { text: lacks(&credits(old), &credits(new)), ..Self::default() };
        for entry in &old.entries {
            let Some(copies) = copies.get(&entry.id()) else {
                loss.levels += 1;
                loss.solutions += entry.snapshots.len();
                continue;
            };
            let text = |set: &Collection, it: &Entry| {
                let has_title =
                    it.title.is_some() && (it.name().is_some() || entry.name().is_some());
                [has_title, set.author_of(it).is_some(), !it.notes.is_empty()]
            };
            loss.text |= copies.iter().all(|copy| lacks(&text(old, entry), &text(new, copy)));
            let kept = || copies.iter().flat_map(|copy| &copy.snapshots);
            let mut missing = Vec::from_iter(&entry.snapshots);
            missing.retain(|it| kept().all(|other| other.moves != it.moves));
            if !missing.is_empty() {
                let kept: HashSet<String> = kept().map(|it| entry.plain_moves(it)).collect();
                missing.retain(|it| !kept.contains(&entry.plain_moves(it)));
            }
            loss.solutions += missing.len();
        }
        loss
    }

    /// As [`of_levels`](Self::of_levels), with what a reader skips. Each set comes with its text.
    pub fn of_file(
        (old, old_text): (&Collection, &str),
        (new, new_text): (&Collection, &str),
    ) -> Self {
        let comments = |set: &Collection, text: &str| match set.format {
            Some(Format::Sok) if set.holds_only_rows => usize::MAX,
            // It is a terrain map, and its game could not read what replaces it.
            None if set.is_world() => usize::MAX,
            Some(Format::World) => {
                text.lines().filter(|line| line.trim_start().starts_with(';')).count()
            }
            Some(Format::Slc) => {
                text.matches("<!").count() + text.matches("schemaLocation").count()
            }
            Some(Format::Js) => set.problems.iter().filter(|it| it.code() == "script").count(),
            Some(Format::Link) => text.split_whitespace().count().saturating_sub(set.entries.len()),
            _ => {
                let is_skipped =
                    |line: &&str| ["::", "```"].iter().any(|it| line.trim_start().starts_with(it));
                text.lines().filter(is_skipped).count()
            }
        };
        let mut loss = Self::of_levels(old, new);
        let kept = if old.format == new.format { comments(new, new_text) } else { 0 };
        loss.text |= comments(old, old_text) > kept || old.read_error().is_some();
        loss
    }

    /// For a list of solutions, which has each level's shortest. `None` if the text is no such list.
    pub fn of_list(old_text: &str, new: &Collection) -> Option<Self> {
        let mut listed = new.clone();
        listed.entries.iter_mut().for_each(|entry| entry.snapshots.clear());
        let problems = attach_solutions(&mut listed, old_text).ok()?;
        let lengths = |entry: &Entry| {
            let checked = entry.check(None);
            let moves = checked.solutions.iter().map(|it| it.solution.scores().moves);
            Vec::from_iter(moves.chain(checked.runs.iter().map(|it| it.run().inputs.len())))
        };
        let lost = |(old, new): (&Entry, &Entry)| {
            let shortest = lengths(new).into_iter().min().unwrap_or(usize::MAX);
            old.snapshots.len()
                - lengths(old).into_iter().filter(|&length| length >= shortest).count()
        };
        let pairs =
            listed.entries.iter().zip(&new.entries).filter(|(old, _)| !old.snapshots.is_empty());
        let unmatched = problems.iter().filter(|problem| problem.is_error()).count();
        let text = problems.len() > unmatched || old_text.contains([';', '#', '/']);
        Some(Self { levels: 0, solutions: pairs.map(lost).sum::<usize>() + unmatched, text })
    }
}

fn lacks(old: &[bool], new: &[bool]) -> bool {
    old.iter().zip(new).any(|(old, new)| *old && !new)
}

impl Entry {
    /// The same text for the same moves, however they are spelled.
    #[doc(hidden)]
    pub fn plain_moves(&self, snapshot: &Snapshot) -> String {
        let moves = &snapshot.moves;
        let steps = self.level().and_then(|level| Reading::new(&level, moves, None).ok());
        let run = || Some(spell_run(winning_run(&self.world()?, moves)?.run(), None));
        let spelled = steps.map(|reading| reading.moves.spell(None)).or_else(run);
        spelled.unwrap_or_else(|| crate::moves::lurd::without_spaces(moves))
    }
}
