//! What `estiba verify` says of moves on a Sokoban level.

use estiba_formats::{Counts, MoveSequence, MovesError, Reading, Snapshot};
use estiba_rules::boxes::{Level, Replay, Verdict};
use estiba_rules::msg;
use serde_json::json;

use super::replay_result::ReplayResult;
use crate::options::global::GlobalOptions;
use crate::printing::record;

pub fn replay(global: &GlobalOptions, level: Option<&Level>, snapshot: &Snapshot) -> ReplayResult {
    let reading = level.map(|level| Reading::new(level, &snapshot.moves, global.read_counts));
    let counts = reading.as_ref().and_then(|reading| reading.as_ref().ok()?.counts);
    // There is no replay if the level is invalid, or the moves are past a limit.
    let replay = level.zip(reading.as_ref()).and_then(|(level, reading)| match reading {
        Ok(reading) => Some(reading.as_played(level)),
        Err(error) => {
            (!error.is_limit()).then(|| replay_until_error(level, &snapshot.moves, error))
        }
    });
    let replay = replay.as_ref();
    let (verdict, step) = match replay.map(|replay| replay.verdict()) {
        Some(Verdict::Solved) => (("solved", msg!("verdict.solved")), None),
        Some(Verdict::Illegal { step }) => (("illegal", msg!("verdict.illegal")), Some(step)),
        Some(_) => (("unfinished", msg!("verdict.unfinished")), None),
        None => (("invalid", msg!("verdict.invalid")), None),
    };
    let outcome = json!({
        "step": step,
        "surplus": replay.map(|replay| replay.surplus()),
        "player": replay.map(|replay| [replay.player().column, replay.player().row]),
        "counts": counts.map(Counts::name),
    });
    let mut fields = record::merged([
        record::of_steps(replay.map(|replay| replay.steps()), global.write_counts),
        outcome,
    ]);
    if let Some(replay) =
        replay.filter(|replay| snapshot.is_reverse() && replay.verdict() != Verdict::Solved)
    {
        fields["lurd"] = MoveSequence { reverse: true, ..MoveSequence::forward(replay.steps()) }
            .spell(global.write_counts)
            .into();
    }
    let details = [
        step.map(|step| msg!("detail.step", step = step)),
        replay
            .filter(|replay| replay.surplus() > 0)
            .map(|replay| msg!("detail.surplus", count = replay.surplus())),
        counts.map(|counts| {
            if counts == Counts::Before {
                msg!("detail.counts-before")
            } else {
                msg!("detail.counts-after")
            }
        }),
    ];
    let scores = replay.map(Replay::scores).map(|scores| {
        let secondary =
            [scores.box_lines, scores.box_changes, scores.pushing_sessions, scores.player_lines];
        [
            scores.moves.to_string(),
            scores.pushes.to_string(),
            secondary.map(|score| score.to_string()).join("/"),
        ]
    });
    ReplayResult {
        verdict,
        fields,
        scores: scores.unwrap_or_default(),
        details: details.into_iter().flatten().collect(),
        problem: reading.as_ref().and_then(|reading| snapshot.problem_with_moves(reading)),
        unreadable: reading.and_then(Result::err),
    }
}

/// Moves that cannot be read are illegal at the step where that shows, if not before.
fn replay_until_error(level: &Level, moves: &str, error: &MovesError) -> Replay {
    let readable = Reading::new(level, &moves[..error.offset], None);
    readable.map_or_else(|_| level.replay([]), |reading| reading.replay).before_invalid_step()
}
