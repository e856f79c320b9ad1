//! `estiba verify`

use estiba_formats::{Counts, Entry, MovesError, Place, Problem, Reading, Script, Snapshot};
use estiba_rules::boxes::{Level, Replay, Verdict};
use estiba_rules::{Message, msg};
use serde_json::json;

use super::args::{Common, Verify};
use super::console::{Console, Exit};
use super::input::Input;
use super::record;
use super::table::{Column, Table};
use crate::level_file::Source;

pub fn run(console: &mut Console, common: &Common, args: &Verify) {
    let solutions = args.beside.solutions.as_deref();
    let Some(input) = Input::read(console, common, &args.file, &args.levels, solutions) else {
        return;
    };
    let entries = &input.collection.entries;
    let given = args.moves.clone().map(|moves| Snapshot::new(None, moves));
    if given.is_some() && args.levels.level.is_none() && entries.len() > 1 {
        return console.fail(msg!("verify.which-level", count = entries.len()));
    }
    let is_wanted = |snapshot: &&Snapshot| {
        if solutions.is_some() { snapshot.beside } else { !snapshot.is_reverse() }
    };
    let mut table = table(console, &input);
    let (mut count, mut solved, mut without) = (0, 0, 0);
    for (done, entry) in entries.iter().enumerate() {
        console.progress(done, entries.len(), || msg!("working.file", file = input.source.name));
        let snapshots: Vec<&Snapshot> = given.as_ref().map_or_else(
            || entry.snapshots.iter().filter(is_wanted).collect(),
            |given| vec![given],
        );
        without += usize::from(snapshots.is_empty());
        if !snapshots.is_empty() || entry.problems.iter().any(Problem::is_limit) {
            input.report_errors(console, entry);
        }
        let level = if snapshots.is_empty() { None } else { entry.level() };
        for snapshot in snapshots {
            let reading = level
                .as_ref()
                .map(|level| Reading::new(level, &snapshot.moves, common.read_counts));
            if let (Some(given), Some(Err(error))) = (&given, &reading) {
                return refuse_given(console, &given.moves, error);
            }
            let mut problems = entry.problems.clone();
            if let Some(problem) =
                reading.as_ref().filter(|_| given.is_none()).and_then(|r| snapshot.shortfall(r))
            {
                input.report(console, entry, &problem);
                problems.push(problem);
            }
            let outcome = Outcome::new(level.as_ref(), snapshot, reading);
            count += 1;
            solved += usize::from(outcome.is_solved());
            if console.json {
                let fields = outcome.fields(snapshot, common);
                console.print_record(&record::of_level(console, &input, entry, fields, &problems));
            } else {
                let cells = outcome.cells(console, entry, snapshot);
                table.print(console, &cells);
            }
        }
        if console.is_closed() {
            return;
        }
    }
    console.conclude(if solved == count && !input.is_damaged() { Exit::Yes } else { Exit::No });
    if count == 0 {
        console.refuse(Some(&input.source), &Problem::error(msg!("verify.nothing")));
    } else if solutions.is_some() && without > 0 {
        console.warn(msg!("verify.without", count = without));
    }
    if count > 1 {
        console.print_line(&msg!("summary.verify", count = count, solved = solved));
    }
}

fn refuse_given(console: &mut Console, moves: &str, error: &MovesError) {
    let place = Place { line: 1, column: moves[..error.offset].chars().count() as u32 + 1 };
    let source = Source::new("--moves", moves.replace(['\n', '\r'], " "));
    console.refuse(Some(&source), &Problem::error(error.message.clone()).at(place));
}

fn table(console: &Console, input: &Input) -> Table {
    let snapshots = input.collection.entries.iter().flat_map(|entry| &entry.snapshots);
    let columns = [
        Column::Number(msg!("heading.level"), 4),
        Column::fitting(msg!("heading.name"), snapshots.filter_map(Snapshot::name)),
        Column::Text(msg!("heading.verdict"), 12),
        Column::Number(msg!("heading.moves"), 5),
        Column::Number(msg!("heading.pushes"), 5),
        Column::Text(msg!("heading.secondary"), 16),
        Column::Text(msg!("heading.details"), 0),
    ];
    Table::new(console, Some(&input.caption()), &columns)
}

/// What one snapshot does on its level.
struct Outcome {
    /// `None` if the level is invalid, or the moves are past a limit.
    replay: Option<Replay>,
    counts: Option<Counts>,
    is_reverse: bool,
}

impl Outcome {
    fn new(
        level: Option<&Level>,
        snapshot: &Snapshot,
        reading: Option<Result<Reading, MovesError>>,
    ) -> Self {
        let (replay, counts) = match level.zip(reading) {
            Some((level, Ok(reading))) => {
                let forward = if reading.script.reverse { reading.solution(level) } else { None };
                let replay = match forward {
                    Some(solution) => {
                        level.replay(solution.steps().iter().map(|step| step.direction))
                    }
                    None => reading.replay_to_star(level),
                };
                (Some(replay), reading.counts)
            }
            Some((level, Err(error))) if !error.is_limit() => {
                (Some(up_to_the_fault(level, &snapshot.moves, &error)), None)
            }
            _ => (None, None),
        };
        let is_reverse =
            snapshot.is_reverse() && replay.as_ref().is_some_and(|r| r.verdict != Verdict::Solved);
        Self { replay, counts, is_reverse }
    }

    fn is_solved(&self) -> bool {
        self.replay.as_ref().is_some_and(|replay| replay.verdict == Verdict::Solved)
    }

    fn illegal_step(&self) -> Option<usize> {
        if let Verdict::Illegal { step } = self.replay.as_ref()?.verdict {
            Some(step)
        } else {
            None
        }
    }

    fn verdict(&self) -> (&'static str, Message) {
        match self.replay.as_ref().map(|replay| replay.verdict) {
            Some(Verdict::Solved) => ("solved", msg!("verdict.solved")),
            Some(Verdict::Unfinished) => ("unfinished", msg!("verdict.unfinished")),
            Some(_) => ("illegal", msg!("verdict.illegal")),
            None => ("invalid", msg!("verdict.invalid")),
        }
    }

    fn fields(&self, snapshot: &Snapshot, common: &Common) -> serde_json::Value {
        let replay = self.replay.as_ref();
        let mut fields = record::merged([
            json!({ "name": snapshot.name(), "verdict": self.verdict().0 }),
            record::of_steps(replay.map(|replay| &replay.steps[..]), common.write_counts),
            json!({
                "step": self.illegal_step(),
                "surplus": replay.map(|replay| replay.surplus),
                "player": replay.map(|replay| [replay.player.column, replay.player.row]),
                "counts": self.counts.map(Counts::name),
            }),
        ]);
        if let Some(replay) = replay.filter(|_| self.is_reverse) {
            fields["lurd"] = Script { reverse: true, ..Script::forward(&replay.steps) }
                .spell(common.write_counts)
                .into();
        }
        fields
    }

    fn cells(&self, console: &Console, entry: &Entry, snapshot: &Snapshot) -> [String; 7] {
        let scores = self.replay.as_ref().map(Replay::scores).unwrap_or_default();
        let surplus =
            self.replay.as_ref().map(|replay| replay.surplus).filter(|&surplus| surplus > 0);
        let details = [
            self.illegal_step().map(|step| msg!("detail.step", step = step)),
            surplus.map(|count| msg!("detail.surplus", count = count)),
            self.counts.map(|counts| {
                if counts == Counts::Before {
                    msg!("detail.counts-before")
                } else {
                    msg!("detail.counts-after")
                }
            }),
        ];
        [
            entry.number.to_string(),
            snapshot.name().unwrap_or_default().to_owned(),
            console.say(&self.verdict().1),
            scores.moves.to_string(),
            scores.pushes.to_string(),
            format!(
                "{}/{}/{}/{}",
                scores.box_lines, scores.box_changes, scores.pushing_sessions, scores.player_lines
            ),
            details
                .iter()
                .flatten()
                .map(|detail| console.say(detail))
                .collect::<Vec<_>>()
                .join("; "),
        ]
    }
}

/// Moves that cannot be read are illegal at the step where that shows, if not before.
fn up_to_the_fault(level: &Level, moves: &str, error: &MovesError) -> Replay {
    let readable = Reading::new(level, &moves[..error.offset], None);
    let mut replay = readable.map_or_else(|_| level.replay([]), |reading| reading.replay);
    if !matches!(replay.verdict, Verdict::Illegal { .. }) {
        replay.verdict =
            Verdict::Illegal { step: replay.steps.len() + std::mem::take(&mut replay.surplus) + 1 };
    }
    replay
}
