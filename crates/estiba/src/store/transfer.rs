//! Progress to and from SOK collections.

use estiba_formats::{Checked, Collection, Entry, Reading, Snapshot};
use estiba_rules::boxes::{Draft, Metric, Solution, Verdict};
use rusqlite::{Connection, OptionalExtension, params};

use super::levels::{add_solution, meet};
use super::{LevelInfo, Store, StoreError, StoreResult};

/// The name of the saved game that stands for the position to resume.
const RESUME: &str = "position to resume";

/// The note that says which set an exported level is from: `From: Quayside, level 3`.
const ORIGIN: &str = "From: ";
const ORIGIN_LEVEL: &str = ", level ";

#[derive(Clone, Copy, Default)]
pub struct Imported {
    pub solutions: usize,
    pub snapshots: usize,
    /// Already in the store.
    pub known: usize,
    /// Not kept, because they do not replay.
    pub refused: usize,
}

impl Store {
    /// Keeps every solution of a level that replays, and every saved game that is legal.
    pub fn import(
        &self,
        info: &LevelInfo,
        entry: &Entry,
        checked: &Checked,
    ) -> StoreResult<Imported> {
        let Some(level) = &checked.level else {
            let mut solutions = 0;
            for win in &checked.runs {
                solutions += usize::from(self.offer_run(info, win)?);
            }
            let (known, refused) =
                (checked.runs.len() - solutions, entry.snapshots.len() - checked.runs.len());
            return Ok(Imported { solutions, snapshots: 0, known, refused });
        };
        let mut solutions = checked.solutions.iter().peekable();
        let mut saved_games = Vec::new();
        for (index, snapshot) in entry.snapshots.iter().enumerate() {
            if solutions.next_if(|stored| stored.snapshot == index).is_none()
                && !snapshot.claims_to_solve()
                && let Ok(reading) = Reading::new(level, &snapshot.moves, None)
                && reading.replay.verdict == Verdict::Unfinished
            {
                saved_games
                    .push((snapshot.name().unwrap_or("Saved game"), reading.script.spell(None)));
            }
        }
        let usable = checked.solutions.len() + saved_games.len();
        let mut imported =
            Imported { refused: entry.snapshots.len() - usable, ..Imported::default() };
        if usable == 0 {
            return Ok(imported);
        }
        self.write(|connection| {
            meet(connection, &with_origin(info, entry))?;
            for stored in &checked.solutions {
                let is_new = keep_solution(
                    connection,
                    &info.id,
                    &entry.snapshots[stored.snapshot],
                    &stored.solution,
                )?;
                imported.solutions += usize::from(is_new);
            }
            for (name, moves) in &saved_games {
                imported.snapshots +=
                    usize::from(keep_saved_game(connection, &info.id, name, moves)?);
            }
            Ok(Imported { known: usable - imported.solutions - imported.snapshots, ..imported })
        })
    }

    /// Also counts the solved levels that SOK cannot hold: those of worlds and of sealed packs.
    pub fn export(&self) -> StoreResult<(Collection, usize)> {
        let (with_board, without): (Vec<_>, Vec<_>) =
            self.levels()?.into_iter().partition(|info| !info.board.is_empty());
        let mut collection = Collection::default();
        collection.title = Some("Estiba progress".to_owned());
        for info in with_board {
            let damaged =
                || StoreError::Damaged { path: self.path.clone(), cause: info.id.clone() };
            let draft = Draft::from_symbols(&info.board).ok_or_else(damaged)?;
            let mut entry = Entry::new(collection.entries.len() + 1, draft);
            for kept in self.solutions(&info.id, Metric::Moves)? {
                let title = if kept.name.is_empty() {
                    Snapshot::customary_title(kept.moves as usize, kept.pushes as usize)
                } else {
                    kept.name
                };
                let mut snapshot = Snapshot::new(Some(title), kept.lurd);
                snapshot.notes = kept.notes;
                entry.snapshots.push(snapshot);
            }
            let resume = self.resume(&info.id)?.map(|moves| (RESUME.to_owned(), moves));
            let saved_games = self.snapshots(&info.id)?.into_iter().chain(resume);
            entry
                .snapshots
                .extend(saved_games.map(|(name, moves)| Snapshot::of_saved_game(&name, moves)));
            entry.notes = info.collection.map_or_else(String::new, |set| {
                format!("{ORIGIN}{set}{ORIGIN_LEVEL}{}", info.number)
            });
            (entry.title, entry.author) = (info.title, info.author);
            if !entry.snapshots.is_empty() {
                collection.entries.push(entry);
            }
        }
        let solved = self.bests()?;
        Ok((collection, without.iter().filter(|info| solved.contains_key(&info.id)).count()))
    }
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

/// The same moves under another name are another solution, unless that name says nothing.
fn keep_solution(
    connection: &Connection,
    id: &str,
    snapshot: &Snapshot,
    solution: &Solution,
) -> rusqlite::Result<bool> {
    let customary = Snapshot::customary_title(solution.scores().moves, solution.scores().pushes);
    let name = snapshot.name().unwrap_or(&customary);
    let is_known = connection
        .prepare_cached("SELECT 1 FROM solutions WHERE level = ? AND lurd = ? AND (name = ? OR name = '' AND ?)")?
        .exists(params![id, solution.lurd(), name, name == customary && snapshot.notes.is_empty()])?;
    if !is_known {
        add_solution(connection, id, name, &snapshot.notes, solution)?;
    }
    Ok(!is_known)
}

/// Nothing is overwritten: another game of the same name gets a number.
fn keep_saved_game(
    connection: &Connection,
    id: &str,
    name: &str,
    moves: &str,
) -> rusqlite::Result<bool> {
    if name == RESUME {
        let resume: Option<String> =
            connection
                .query_row("SELECT resume FROM levels WHERE id = ?", [id], |row| row.get(0))?;
        if resume.as_ref().is_none_or(|resume| resume == moves) {
            connection.execute("UPDATE levels SET resume = ? WHERE id = ?", [moves, id])?;
            return Ok(resume.is_none());
        }
    }
    let mut find =
        connection.prepare_cached("SELECT moves FROM snapshots WHERE level = ? AND name = ?")?;
    let mut copy = 1;
    loop {
        let name = if copy == 1 { name.to_owned() } else { format!("{name} ({copy})") };
        match find.query_row([id, &name], |row| row.get::<_, String>(0)).optional()? {
            Some(kept) if kept == moves => return Ok(false),
            Some(_) => copy += 1,
            None => {
                return connection
                    .execute("INSERT INTO snapshots VALUES (?, ?, ?)", [id, &name, moves])
                    .map(|_| true);
            }
        }
    }
}
