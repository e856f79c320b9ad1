//! Adding solutions to levels and removing them.

use estiba_formats::{Entry, Problem, Reading, RunReading, Snapshot, attach_solutions};
use estiba_rules::{Message, msg};

use crate::edited_level::EditedLevel;
use crate::editor::Editor;
use crate::state::State;

impl Editor {
    /// Stores moves with a level, if they solve it and it does not have them yet.
    pub fn attach(&mut self, index: usize, moves: &str) -> bool {
        self.cancel();
        let level = self.state.levels.get(index).and_then(|level| with_solution(level, moves));
        level.map(|level| self.commit_level(index, level, None)).is_some()
    }

    pub fn remove_solution(&mut self, snapshot: usize) {
        self.cancel();
        let mut level = self.level().clone();
        if snapshot < level.entry.snapshots.len() {
            level.entry.snapshots.remove(snapshot);
            self.commit_level(self.state.current, level, None);
        }
    }

    /// Attaches the solutions of a list, one a line. Returns how many there were.
    fn attach_list(&mut self, text: &str) -> Result<usize, Problem> {
        self.cancel();
        let (mut set, mut levels) = (self.collection(|_| true), self.state.levels.clone());
        if let Some(error) = attach_solutions(&mut set, text)?.into_iter().find(Problem::is_error) {
            return Err(error);
        }
        let mut count = 0;
        for (level, Entry { snapshots, .. }) in levels.iter_mut().zip(set.entries) {
            for listed in snapshots.into_iter().filter(|snapshot| snapshot.beside) {
                let moves = level.entry.plain_moves(&listed);
                if level.entry.snapshots.iter().any(|known| level.entry.plain_moves(known) == moves)
                {
                    continue;
                }
                // One that is wrong is kept too, and shown as broken.
                let mut copy = EditedLevel::clone(level);
                copy.entry.snapshots.push(Snapshot::new(Some("Solution".to_owned()), listed.moves));
                (*level, count) = (copy.into(), count + 1);
            }
        }
        if count > 0 {
            self.commit(State { levels, ..self.state.clone() }, None);
        }
        Ok(count)
    }

    /// Levels if the text holds any, and otherwise solutions. Says what was added.
    pub fn import_text(&mut self, text: &str) -> Result<Message, Problem> {
        match estiba_formats::parse(text) {
            Ok(set) => match set.read_error() {
                Some(problem) => Err(problem.clone()),
                None => Ok(msg!("editor.imported", count = self.import(set)?)),
            },
            Err(problem) if problem.message.key != "no-level" => Err(problem),
            Err(_) => Ok(msg!("editor.imported-solutions", count = self.attach_list(text)?)),
        }
    }
}

pub(crate) fn with_solution(level: &EditedLevel, moves: &str) -> Option<EditedLevel> {
    let checked = level.entry.check(None);
    let snapshot = if let Some(level) = &checked.level {
        let solution = Reading::new(level, moves, None).ok()?.solution(level)?;
        let is_new = checked.solutions.iter().all(|stored| stored.solution != solution);
        is_new.then(|| Snapshot::of_solution(&solution))
    } else {
        let win =
            RunReading::new(checked.world.as_ref()?, moves, None, None).ok()?.replay.into_win()?;
        (!checked.runs.contains(&win)).then(|| Snapshot::of_run(&win))
    };
    let mut level = level.clone();
    level.entry.snapshots.push(snapshot?);
    Some(level)
}
