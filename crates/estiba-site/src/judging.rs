//! What the moves that a player sends are worth.

use estiba_formats::{
    Counts, Playable, Problem, Reading, RunReading, Script, Snapshot, spell_run, without_carried,
};
use estiba_rules::boxes::Level;
use estiba_rules::msg;
use estiba_rules::worlds::{DEFAULT_SEED, World};

use crate::limits;

/// Every score of a world is played with this seed, so that all have the same layout.
pub const SEED: u64 = DEFAULT_SEED;

/// What a replay has shown. Only [`judge`] makes one.
pub struct Win {
    pub moves: usize,
    pub pushes: usize,
    /// Only in a world.
    pub points: Option<u64>,
    /// Never served.
    pub solution: String,
}

pub fn judge(level: &Playable, moves: &str) -> Result<Win, Problem> {
    if level.replay_work(moves) > limits::SCORE_REPLAY {
        return Err(Problem::error(msg!("limit.replay", limit = limits::SCORE_REPLAY)));
    }
    match level {
        Playable::Boxes(level) => judge_solution(level, moves),
        Playable::World(world) => judge_run(world, moves),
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
    let run = without_carried(run);
    let reading = RunReading::new(world, &run, Some(SEED), None);
    let shortfall = claim(&run).shortfall_of_run(&reading);
    let replay = reading.ok().map(|reading| reading.replay);
    if world.uses_seed() && replay.as_ref().is_some_and(|replay| replay.run().terms.seed != SEED) {
        return Err(Problem::error(msg!("wrong-solution.seed", seed = SEED)));
    }
    let win =
        replay.and_then(|replay| replay.into_win()).ok_or_else(|| or_unfinished(shortfall))?;
    let solution = spell_run(win.run(), Some(Counts::Before));
    Ok(Win { moves: win.run().inputs.len(), pushes: 0, points: Some(win.points()), solution })
}
