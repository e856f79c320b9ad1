//! Verifying the moves that a player sends, by replaying them to get their score.

use estiba_formats::{
    Counts, MoveSequence, Playable, Problem, Reading, RunReading, Snapshot, spell_run,
    without_lives_and_score,
};
use estiba_rules::boxes::Level;
use estiba_rules::msg;
use estiba_rules::worlds::{DEFAULT_SEED, World};

use crate::limits;

/// Every score of a world is played with this seed, so that all have the same layout.
pub const WORLD_SEED: u64 = DEFAULT_SEED;

/// A score that a replay has proved. Only [`verify`] makes one.
pub struct VerifiedWin {
    pub moves: usize,
    pub pushes: usize,
    /// Only in a world.
    pub points: Option<u64>,
    /// The moves, which are stored but never served.
    pub solution: String,
}

pub fn verify(level: &Playable, moves: &str) -> Result<VerifiedWin, Problem> {
    if level.replay_work(moves) > limits::SCORE_REPLAY {
        return Err(Problem::error(msg!("limit.replay", limit = limits::SCORE_REPLAY)));
    }
    match level {
        Playable::Boxes(level) => verify_solution(level, moves),
        Playable::World(world) => verify_run(world, moves),
    }
}

fn as_solution(moves: &str) -> Snapshot {
    Snapshot::new(Some("Solution".to_owned()), moves.to_owned())
}

fn or_no_solution(problem: Option<Problem>) -> Problem {
    problem.unwrap_or_else(|| Problem::error(msg!("no-solution")))
}

fn verify_solution(level: &Level, moves: &str) -> Result<VerifiedWin, Problem> {
    let reading = Reading::new(level, moves, None);
    let solution = reading.as_ref().ok().and_then(|reading| reading.solution(level));
    let solution =
        solution.ok_or_else(|| or_no_solution(as_solution(moves).problem_with_moves(&reading)))?;
    let scores = solution.scores();
    let solution = MoveSequence::forward(solution.steps()).spell(Some(Counts::Before));
    Ok(VerifiedWin { moves: scores.moves, pushes: scores.pushes, points: None, solution })
}

/// Lives and points that were carried over from earlier levels are only a claim, and do not count.
fn verify_run(world: &World, run: &str) -> Result<VerifiedWin, Problem> {
    let run = without_lives_and_score(run);
    let reading = RunReading::new(world, &run, Some(WORLD_SEED), None);
    let shortfall = as_solution(&run).problem_with_run(&reading);
    let replay = reading.ok().map(|reading| reading.replay);
    if world.uses_seed()
        && replay.as_ref().is_some_and(|replay| replay.run().terms.seed != WORLD_SEED)
    {
        return Err(Problem::error(msg!("wrong-solution.seed", seed = WORLD_SEED)));
    }
    let win =
        replay.and_then(|replay| replay.into_win()).ok_or_else(|| or_no_solution(shortfall))?;
    let solution = spell_run(win.run(), Some(Counts::Before));
    let (moves, points) = (win.run().inputs.len(), Some(win.points()));
    Ok(VerifiedWin { moves, pushes: 0, points, solution })
}
