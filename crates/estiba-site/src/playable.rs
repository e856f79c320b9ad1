//! A valid level of either kind, and what a replay on it costs and is worth.

use estiba_formats::{
    Counts, Entry, Problem, Reading, RunReading, Script, Snapshot, most_steps_in, spell_run,
};
use estiba_rules::boxes::Level;
use estiba_rules::msg;
use estiba_rules::worlds::{DEFAULT_SEED, World};

use crate::limits;

/// Every score of a world is played with this seed, so that all have the same layout.
pub const SEED: u64 = DEFAULT_SEED;

pub enum Playable {
    Boxes(Level),
    World(World),
}

/// What a replay has shown. Only [`Playable::judge`] makes one.
pub struct Win {
    pub moves: usize,
    pub pushes: usize,
    /// Only in a world.
    pub points: Option<u64>,
    /// Never served.
    pub solution: String,
}

impl Playable {
    pub fn of(entry: &Entry) -> Option<Self> {
        entry.level().map(Self::Boxes).or_else(|| entry.world().map(Self::World))
    }

    /// Steps and enemy moves, and a share for setting the board up. Nothing is expanded to know it.
    pub fn replay_work(&self, moves: &str) -> usize {
        let (per_step, grid) = match self {
            Self::Boxes(level) => (1, level.floor().grid()),
            Self::World(world) => (1 + world.tick_cost(), world.map().grid()),
        };
        most_steps_in(moves).saturating_mul(per_step).saturating_add(grid.cell_count())
    }

    pub fn judge(&self, moves: &str) -> Result<Win, Problem> {
        if self.replay_work(moves) > limits::SCORE_REPLAY {
            return Err(Problem::error(msg!("limit.replay", limit = limits::SCORE_REPLAY)));
        }
        match self {
            Self::Boxes(level) => judge_solution(level, moves),
            Self::World(world) => judge_run(world, moves),
        }
    }
}

fn claim(moves: &str) -> Snapshot {
    Snapshot::new(Some("Solution".to_owned()), moves.to_owned())
}

fn or_unfinished(problem: Option<Problem>) -> Problem {
    problem.unwrap_or_else(|| Problem::error(msg!("no-solution")))
}

fn judge_solution(level: &Level, moves: &str) -> Result<Win, Problem> {
    let reading = Reading::new(level, moves, None);
    let solution = reading.as_ref().ok().and_then(|reading| reading.solution(level));
    let solution = solution.ok_or_else(|| or_unfinished(claim(moves).shortfall(&reading)))?;
    let scores = solution.scores();
    let solution = Script::forward(solution.steps()).spell(Some(Counts::Before));
    Ok(Win { moves: scores.moves, pushes: scores.pushes, points: None, solution })
}

/// Lives and points that were carried over from earlier levels are only a claim, and do not count.
fn judge_run(world: &World, run: &str) -> Result<Win, Problem> {
    let is_carried = |word: &&str| word.starts_with("lives=") || word.starts_with("score=");
    let run = run.split_whitespace().filter(|word| !is_carried(word)).collect::<Vec<_>>().join(" ");
    let reading = RunReading::new(world, &run, Some(SEED), None);
    let shortfall = claim(&run).shortfall_of_run(&reading);
    let replay = reading.ok().map(|reading| reading.replay);
    if world.uses_seed() && replay.as_ref().is_some_and(|replay| replay.run.terms.seed != SEED) {
        return Err(Problem::error(msg!("wrong-solution.seed", seed = SEED)));
    }
    let win =
        replay.and_then(|replay| replay.into_win()).ok_or_else(|| or_unfinished(shortfall))?;
    let solution = spell_run(win.run(), Some(Counts::Before));
    Ok(Win { moves: win.run().inputs.len(), pushes: 0, points: Some(win.points()), solution })
}
