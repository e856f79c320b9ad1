//! What `estiba verify` says of a run in a world.

use estiba_formats::{Counts, Entry, MovesError, RunReading, Snapshot};
use estiba_rules::msg;
use estiba_rules::worlds::{Ending, RunReplay, World};
use serde_json::{Value, json};

use super::replay_result::ReplayResult;
use crate::options::global::GlobalOptions;
use crate::printing::record;

pub fn replay(
    global: &GlobalOptions,
    entry: &Entry,
    world: Option<&World>,
    snapshot: &Snapshot,
) -> ReplayResult {
    let reading =
        world.map(|world| RunReading::new(world, &snapshot.moves, global.seed, global.read_counts));
    let problem = reading.as_ref().and_then(|reading| snapshot.problem_with_run(reading));
    let unreadable: Option<MovesError> =
        reading.as_ref().and_then(|reading| reading.as_ref().err().cloned());
    let Some(Ok(RunReading { counts, replay, .. })) = reading else {
        let is_illegal = unreadable.as_ref().is_some_and(|error| !error.is_limit());
        let verdict = if is_illegal {
            ("illegal", msg!("verdict.illegal"))
        } else {
            ("invalid", msg!("verdict.invalid"))
        };
        return ReplayResult {
            verdict,
            fields: fields(entry, None, None, global),
            scores: Default::default(),
            details: Vec::new(),
            problem,
            unreadable,
        };
    };
    let verdict = match replay.ending() {
        Some(Ending::Won) => ("solved", msg!("verdict.solved")),
        Some(Ending::Lost) => ("lost", msg!("verdict.lost")),
        None => ("unfinished", msg!("verdict.unfinished")),
    };
    let mut details = vec![msg!(
        "detail.run",
        score = replay.score(),
        lives = replay.lives(),
        seed = replay.run().terms.seed
    )];
    details
        .extend((replay.surplus() > 0).then(|| msg!("detail.surplus", count = replay.surplus())));
    ReplayResult {
        verdict,
        fields: fields(entry, Some(&replay), counts, global),
        scores: [replay.run().inputs.len().to_string(), String::new(), String::new()],
        details,
        problem,
        unreadable,
    }
}

/// Without a replay they are all null.
fn fields(
    entry: &Entry,
    replay: Option<&RunReplay>,
    counts: Option<Counts>,
    global: &GlobalOptions,
) -> Value {
    let player = replay.map(|replay| entry.grid().square(replay.state().player()));
    let outcome = json!({
        "step": null,
        "surplus": replay.map(RunReplay::surplus),
        "player": player.map(|player| [player.column, player.row]),
        "counts": counts.map(Counts::name),
        "points": replay.map(RunReplay::points),
        "score": replay.map(RunReplay::score),
        "lives": replay.map(RunReplay::lives),
        "prizes_left": replay.map(|replay| replay.state().prizes_left()),
    });
    record::merged([record::of_run(replay.map(RunReplay::run), global.write_counts), outcome])
}
