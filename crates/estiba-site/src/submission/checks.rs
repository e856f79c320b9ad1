//! Reading a submitted set, and replaying its solutions within the site's limits.

use std::io::{self, Read};

use estiba_formats::{
    Collection, Entry, Playable, Problem, attach_solutions, decode, limit_lines, pack,
};
use estiba_rules::{Message, msg};
use flate2::read::MultiGzDecoder;

use crate::error::{HttpError, HttpResult, InputProblem};
use crate::limits;
use crate::score_replay::WORLD_SEED;

/// A damaged file can have a problem on every line, and a few of each level say enough.
const MAX_PROBLEMS_PER_LEVEL: usize = 5;
const MAX_PROBLEMS_PER_FILE: usize = 50;

/// Returns the set with its warnings.
pub fn read_and_replay(
    levels: &[u8],
    solutions: &[u8],
) -> HttpResult<(Collection, Vec<InputProblem>)> {
    let mut set = estiba_formats::parse(&bounded_text_of(levels)?)?;
    check_size(&set).map_err(Problem::error)?;
    let mut of_files = std::mem::take(&mut set.problems);
    if !solutions.trim_ascii().is_empty() {
        let text = bounded_text_of(solutions).map_err(in_solutions_file)?;
        match attach_solutions(&mut set, &text) {
            Ok(problems) => of_files.extend(problems),
            Err(problem) if problem.is_limit() => return Err(problem.into()),
            Err(problem) => of_files.push(problem),
        }
    }
    check_replay_work(&set).map_err(Problem::error)?;

    let mut problems = worst_of(of_files, None, MAX_PROBLEMS_PER_FILE);
    for entry in &set.entries {
        problems.extend(worst_of(problems_of(entry), Some(entry.number), MAX_PROBLEMS_PER_LEVEL));
    }
    let (errors, warnings): (Vec<_>, _) =
        problems.into_iter().partition(|it| it.problem.is_error());
    if errors.is_empty() {
        return Ok((set, warnings));
    }
    Err(HttpError::of_problems(msg!("refused", count = errors.len()), errors))
}

fn bounded_text_of(bytes: &[u8]) -> Result<String, Problem> {
    let text = text_of(bytes)?;
    limit_lines(&text, limits::FILE_LINES).map(|()| text)
}

pub fn text_of(bytes: &[u8]) -> Result<String, Problem> {
    // The site cannot tell that the sender is the author, who alone may unseal a pack.
    if pack::is_pack(bytes) || pack::passphrase::is_locked(bytes) {
        return Err(Problem::error(msg!("sealed")));
    }
    let mut unpacked = MultiGzDecoder::new(bytes).take(limits::BODY_BYTES as u64 + 1);
    // Bytes that are not valid gzip are left for `decode` to read or refuse.
    if io::copy(&mut unpacked, &mut io::sink()).is_ok() && unpacked.limit() == 0 {
        return Err(Problem::error(msg!("limit.file", limit = limits::BODY_BYTES >> 20)));
    }
    decode(bytes, None)
}

fn in_solutions_file(mut problem: Problem) -> Problem {
    problem.beside = true;
    problem
}

fn check_size(set: &Collection) -> Result<(), Message> {
    if set.entries.len() > limits::LEVELS {
        return Err(msg!("limit.levels", count = set.entries.len(), limit = limits::LEVELS));
    }
    let squares = |entry: &Entry| entry.grid().width() * entry.grid().height();
    if set.entries.iter().map(squares).sum::<usize>() > limits::SQUARES {
        return Err(msg!("limit.squares", limit = limits::SQUARES));
    }
    Ok(())
}

fn check_replay_work(set: &Collection) -> Result<(), Message> {
    let mut left = limits::SET_REPLAY;
    for entry in &set.entries {
        let Some(level) = Playable::of(entry) else { continue };
        for snapshot in &entry.snapshots {
            let rest = left.checked_sub(level.replay_work(&snapshot.moves));
            left = rest.ok_or_else(|| msg!("limit.replay", limit = limits::SET_REPLAY))?;
        }
    }
    Ok(())
}

fn problems_of(entry: &Entry) -> Vec<Problem> {
    let mut checked = entry.check(None);
    if !checked.is_proved(Some(WORLD_SEED)) && !checked.problems.iter().any(Problem::is_error) {
        let message = match checked.world {
            Some(_) => msg!("no-solution.run", seed = WORLD_SEED),
            None => msg!("no-solution"),
        };
        checked.problems.push(Problem::error(message).at(entry.place));
    }
    checked.problems
}

fn worst_of(
    mut problems: Vec<Problem>,
    level: Option<usize>,
    max_count: usize,
) -> Vec<InputProblem> {
    problems.sort_by_key(|problem| !problem.is_error());
    problems.truncate(max_count);
    problems.into_iter().map(|problem| InputProblem::of_file(level, problem)).collect()
}
