//! `estiba generate`

use std::ops::RangeInclusive;

use estiba_formats::{Collection, Entry, Format, Snapshot};
use estiba_rules::msg;
use estiba_solver::analysis::Difficulty;
use estiba_solver::{GeneratedLevel, Generator, GeneratorOptions};
use estiba_system::level_file::{Access, LevelFile};
use serde_json::json;

use crate::args::{Common, Output};
use crate::console::{Console, Exit};
use crate::interruption::stop_on_signal;
use crate::overwrite::Product;
use crate::record;
use crate::table::{Column, Table};

#[derive(clap::Args)]
pub struct Generate {
    /// How many levels
    #[arg(long, value_name = "N", default_value_t = 10, value_parser = clap::value_parser!(u32).range(1..=100_000))]
    count: u32,
    /// The boxes of each level, from 1 to 20
    #[arg(long, value_name = "N", default_value_t = 4, value_parser = |text: &str| within(text, GeneratorOptions::BOXES))]
    boxes: usize,
    /// The most columns and rows, from 5 to 50 with the walls
    #[arg(long, value_name = "WxH", default_value = "10x10", value_parser = size)]
    size: [usize; 2],
    /// From 1 to 10, as `check --solve` rates it [default: as hard as the effort allows]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u8).range(1..=i64::from(Difficulty::HIGHEST)))]
    difficulty: Option<u8>,
    /// Work this many times as long on each level
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = clap::value_parser!(u32).range(1..=10_000))]
    effort: u32,
    #[command(flatten)]
    output: Output,
}

fn within(text: &str, range: RangeInclusive<usize>) -> Result<usize, String> {
    let number = text.trim().parse().ok().filter(|number| range.contains(number));
    number.ok_or_else(|| format!("expected a number from {} to {}", range.start(), range.end()))
}

fn size(text: &str) -> Result<[usize; 2], String> {
    let (width, height) =
        text.split_once(['x', 'X', '×']).ok_or("expected columns and rows, such as 10x8")?;
    Ok([within(width, GeneratorOptions::SIDES)?, within(height, GeneratorOptions::SIDES)?])
}

pub fn run(console: &mut Console, common: &Common, args: &Generate) {
    let Generate { boxes, size, difficulty, effort, .. } = *args;
    let options = GeneratorOptions { seed: common.seed(), boxes, size, difficulty, effort };
    let output = &args.output;
    let format = output.format().unwrap_or(Format::Sok);
    let Some(mut generator) = Generator::new(options) else {
        return console.fail(msg!(
            "generate.no-room",
            boxes = boxes,
            width = size[0],
            height = size[1]
        ));
    };
    if !format.is_text() {
        return console.fail(msg!("output.sok-only"));
    }
    let mut set = empty_set(&options);
    let foreseen = earlier_run(output, &set, args.count as usize).unwrap_or_default();
    let Some(claim) = output.claim(console, Product::Levels(&foreseen)) else { return };
    let (mut table, stop) = (table(console), stop_on_signal());
    let (count, mut misses) = (args.count as usize, 0);
    while set.entries.len() < count
        && !console.is_closed()
        && !stop.load(std::sync::atomic::Ordering::Relaxed)
    {
        console.progress(set.entries.len(), count, || msg!("generate.working"));
        let Some(made) = generator.next() else { break };
        let mut entry = Entry::new(set.entries.len() + 1, made.level.draft().clone());
        entry.snapshots.push(Snapshot::of_solution(&made.solution));
        misses += usize::from(difficulty.is_some_and(|wanted| wanted != made.difficulty.rating()));
        if console.json {
            let file = output.path().map(|path| path.to_string_lossy());
            console.print_record(&record::merged([
                json!({ "file": file, "level": entry.number, "rows": entry.rows() }),
                json!({ "difficulty": made.difficulty.rating() }),
                record::of_steps(Some(made.solution.steps()), common.write_counts),
            ]));
        } else if output.path().is_some() {
            table.print(console, &cells(&entry, &made));
        }
        set.entries.push(entry);
    }
    console.end_progress();
    if !set.entries.is_empty() && (output.path().is_some() || !console.json) {
        let text = estiba_formats::write(&set, format, common.write_counts).text;
        // Only now is it known whether the earlier levels were all made again.
        let is_settled = claim.is_forced || foreseen.is_empty();
        let claim =
            if is_settled { Some(claim) } else { output.claim(console, Product::Levels(&text)) };
        if let Some(mut claim) = claim {
            claim.write(console, &text);
        }
    }
    if misses > 0 {
        console.warn(msg!("generate.missed", count = misses));
    }
    if set.entries.len() < count && !console.is_closed() {
        console.warn(msg!("generate.short", made = set.entries.len(), count = count));
        console.conclude(Exit::No);
    }
}

/// The text of the output, if the same recipe made it and it has nothing that this run will not.
fn earlier_run(output: &Output, set: &Collection, count: usize) -> Option<String> {
    let LevelFile { source, collection } =
        LevelFile::read(output.path().filter(|it| it.is_file())?, Access::default()).ok()?;
    (collection.notes == set.notes && collection.entries.len() <= count).then_some(source.text)
}

/// Its notes hold the command that makes it again.
fn empty_set(
    &GeneratorOptions { seed, boxes, size: [width, height], difficulty, effort }: &GeneratorOptions,
) -> Collection {
    let difficulty =
        difficulty.map_or_else(String::new, |rating| format!(" --difficulty {rating}"));
    let mut set = Collection::default();
    (set.title, set.author) = (Some(format!("Seed {seed}")), Some("Estiba's generator".to_owned()));
    set.notes = format!(
        "Made by Estiba {} with generate --seed {seed} --boxes {boxes} --size {width}x{height} --effort {effort}{difficulty}",
        env!("CARGO_PKG_VERSION")
    );
    set
}

fn table(console: &Console) -> Table {
    let headings = [
        msg!("heading.level"),
        msg!("heading.size"),
        msg!("heading.moves"),
        msg!("heading.pushes"),
        msg!("heading.box-lines"),
        msg!("heading.box-changes"),
        msg!("heading.difficulty"),
    ];
    Table::new(console, None, &headings.map(|heading| Column::Number(heading, 5)))
}

fn cells(entry: &Entry, made: &GeneratedLevel) -> Vec<String> {
    let (grid, scores) = (entry.grid(), made.solution.scores());
    let numbers = [
        scores.moves,
        scores.pushes,
        scores.box_lines,
        scores.box_changes,
        made.difficulty.rating().into(),
    ];
    let start = [entry.number.to_string(), format!("{}x{}", grid.width(), grid.height())];
    start.into_iter().chain(numbers.map(|number| number.to_string())).collect()
}
