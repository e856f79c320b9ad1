//! Checking a level together with the moves stored for it.

use std::collections::HashSet;

use estiba_rules::boxes::{Level, Metric, Solution, Verdict};
use estiba_rules::msg;
use estiba_rules::worlds::{Ending, WinningRun, World};

use crate::moves::lurd;
use crate::{Counts, Entry, MovesError, Playable, Problem, Reading, RunReading, Snapshot};

/// What [`Entry::check`] found.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Checked {
    /// Present unless the board itself has an error.
    pub level: Option<Level>,
    /// The board's problems, then those of its snapshots.
    pub problems: Vec<Problem>,
    /// The snapshots that solve the level, in their order.
    pub solutions: Vec<StoredSolution>,
    /// For a level of a world: present unless the map itself has an error.
    pub world: Option<World>,
    /// The stored runs that win.
    pub runs: Vec<WinningRun>,
}

/// A snapshot that solves its level.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct StoredSolution {
    /// The index into [`Entry::snapshots`].
    pub snapshot: usize,
    /// In forward play, even if the snapshot is in reverse.
    pub solution: Solution,
}

impl Checked {
    /// Whether something stored solves the level. A run must begin with no more lives than the level
    /// gives and, where `seed` is asked for and matters, with that seed.
    pub fn is_proved(&self, seed: Option<u64>) -> bool {
        let proves = |world: &World, win: &WinningRun| {
            let terms = win.run().terms;
            terms.lives <= world.map().settings.lives
                && (!world.uses_seed() || seed.is_none_or(|seed| seed == terms.seed))
        };
        !self.solutions.is_empty()
            || self.world.iter().any(|world| self.runs.iter().any(|win| proves(world, win)))
    }

    /// The stored run that wins in the fewest ticks.
    pub fn shortest_run(&self) -> Option<&WinningRun> {
        self.runs.iter().min_by_key(|win| win.run().inputs.len())
    }

    /// The stored solution that ranks first by a score.
    pub fn best(&self, metric: Metric) -> Option<&Solution> {
        let solutions = self.solutions.iter().map(|stored| &stored.solution);
        solutions.min_by_key(|solution| solution.scores().rank(metric))
    }
}

impl Entry {
    /// Expands the counts in the snapshots as `forced` says, so that a writer need not guess.
    #[doc(hidden)]
    pub fn expand_counts(&mut self, forced: Option<Counts>) {
        let Some(level) = forced.and_then(|_| self.level()) else { return };
        for snapshot in &mut self.snapshots {
            if let Ok(reading) = Reading::new(&level, &snapshot.moves, forced) {
                snapshot.moves = reading.moves.spell(None);
            }
        }
    }

    /// Drops each solution from a file of solutions that repeats an earlier one.
    #[doc(hidden)]
    pub fn drop_repeated_solutions(&mut self) {
        if self.snapshots.len() < 2 || !self.snapshots.iter().any(|it| it.beside) {
            return;
        }
        let (level, mut known) = (Playable::of(self), HashSet::new());
        self.snapshots.retain(|Snapshot { moves, beside, .. }| {
            let win = level.as_ref().and_then(|level| level.spell_win(moves));
            win.is_none_or(|win| known.insert(win) || !beside)
        });
    }

    /// Gives the runs that name no seed this one.
    #[doc(hidden)]
    pub fn set_default_seed(&mut self, seed: u64) {
        let lacks_seed = |it: &&mut Snapshot| self.map.is_some() && !it.moves.contains("seed=");
        for snapshot in self.snapshots.iter_mut().filter(lacks_seed) {
            snapshot.moves.insert_str(0, &format!("seed={seed}\n"));
            snapshot.places.splice(..0, snapshot.places.first().copied());
        }
    }

    /// Validates the board and replays every snapshot. `forced` says where the counts in moves stand;
    /// without it the board decides, as in [`Reading::new`].
    pub fn check(&self, forced: Option<Counts>) -> Checked {
        let (level, mut problems, mut solutions) =
            (self.level(), self.problems.clone(), Vec::new());
        if let Some(level) = &level {
            for (index, snapshot) in self.snapshots.iter().enumerate() {
                let reading = Reading::new(level, &snapshot.moves, forced);
                match reading.as_ref().ok().and_then(|reading| reading.solution(level)) {
                    Some(solution) => solutions.push(StoredSolution { snapshot: index, solution }),
                    None => problems.extend(snapshot.problem_with_moves(&reading)),
                }
            }
        }
        let (world, mut runs) = (self.world(), Vec::new());
        if let Some(world) = &world {
            for snapshot in &self.snapshots {
                let reading = RunReading::new(world, &snapshot.moves, None, forced);
                problems.extend(snapshot.problem_with_run(&reading));
                let Some(win) = reading.ok().and_then(|it| it.replay.into_win()) else { continue };
                let (lives, given) = (win.run().terms.lives, world.map().settings.lives);
                if lives > given {
                    let message = msg!("extra-lives", lives = lives, given = given);
                    let warning = Problem::warning(message).at(snapshot.place_of(0));
                    problems.push(Problem { beside: snapshot.beside, ..warning });
                }
                runs.push(win);
            }
        }
        Checked { level, problems, solutions, world, runs }
    }
}

impl Snapshot {
    /// What is wrong with a run, unless it wins.
    #[doc(hidden)]
    pub fn problem_with_run(&self, reading: &Result<RunReading, MovesError>) -> Option<Problem> {
        let (message, offset) = match reading {
            Err(error) if error.is_limit() || error.message.key.starts_with("newer") => {
                (error.message.clone(), error.offset)
            }
            Err(error) => (msg!("wrong-solution.unreadable-run"), error.offset),
            Ok(RunReading { replay, .. }) => match replay.ending() {
                Some(Ending::Won) => return None,
                Some(Ending::Lost) => {
                    (msg!("wrong-solution.lost", step = replay.run().inputs.len()), 0)
                }
                None => (msg!("wrong-solution.unfinished", moves = replay.run().inputs.len()), 0),
            },
        };
        Some(Problem { beside: self.beside, ..Problem::error(message).at(self.place_of(offset)) })
    }

    /// What is wrong with moves that do not solve their level, if anything is.
    #[doc(hidden)]
    pub fn problem_with_moves(&self, reading: &Result<Reading, MovesError>) -> Option<Problem> {
        let claimed = self.claims_to_solve();
        let (problem, offset) = match reading {
            Err(error) if error.is_limit() => (Problem::error(error.message.clone()), error.offset),
            Err(error) if claimed => {
                let character = self.moves[error.offset..].chars().next().unwrap_or(' ');
                let message = msg!("wrong-solution.unreadable", character = character);
                (Problem::error(message), error.offset)
            }
            Err(error) => (Problem::warning(error.message.clone()), error.offset),
            Ok(reading) => match reading.replay.verdict() {
                Verdict::Illegal { step } => {
                    let counts = reading.counts.unwrap_or(Counts::Before);
                    let problem = if claimed {
                        Problem::error(msg!("wrong-solution.illegal", step = step))
                    } else {
                        Problem::warning(msg!("illegal-snapshot", step = step))
                    };
                    (problem, lurd::offset_of_step(&self.moves, counts, step))
                }
                Verdict::Unfinished if claimed => {
                    let moves = reading.replay.steps().len();
                    let last = self.moves.trim_end().char_indices().last().map_or(0, |(at, _)| at);
                    (Problem::error(msg!("wrong-solution.unfinished", moves = moves)), last)
                }
                _ => return None,
            },
        };
        Some(Problem { beside: self.beside, ..problem.at(self.place_of(offset)) })
    }
}
