//! `estiba list` prints the levels of files, valid or not.

use std::path::PathBuf;

use estiba_formats::{Entry, Problem};
use estiba_rules::boxes::Tile;
use estiba_rules::msg;
use serde_json::json;

use crate::files::input::Input;
use crate::options::global::GlobalOptions;
use crate::options::selection::LevelSelection;
use crate::printing::console::Console;
use crate::printing::record;
use crate::printing::table::{Column, Table};

#[derive(clap::Args)]
pub struct Args {
    #[arg(value_name = "FILE", required = true)]
    files: Vec<PathBuf>,
    #[arg(long, value_name = "LEVELS")]
    level: Option<LevelSelection>,
}

pub fn run(console: &mut Console, global: &GlobalOptions, args: &Args) {
    for path in &args.files {
        let Some(input) = Input::read(console, global, path, args.level.as_ref(), None) else {
            continue;
        };
        let (collection, entries) = (&input.collection, &input.collection.entries);
        let columns = [
            Column::Number(msg!("heading.level"), 4),
            Column::titles(msg!("heading.title"), entries),
            Column::fitting(
                msg!("heading.author"),
                entries.iter().filter_map(|e| collection.author_of(e)),
            ),
            Column::Number(msg!("heading.size"), 7),
            Column::Number(msg!("heading.boxes"), 3),
            Column::Text(msg!("heading.problems"), 0),
        ];
        let mut table = Table::new(console, Some(&input.caption(console)), &columns);
        for entry in entries {
            if console.is_stdout_closed() {
                return;
            }
            entry
                .problems
                .iter()
                .filter(|p| p.is_limit())
                .for_each(|p| input.report(console, entry, p));
            if console.json {
                console.print_record(&record::of_level(
                    console,
                    &input,
                    entry,
                    fields(&input, entry),
                    &entry.problems,
                ));
                continue;
            }
            let cells = [
                entry.number.to_string(),
                entry.title.clone().unwrap_or_default(),
                collection.author_of(entry).unwrap_or_default().to_owned(),
                format!("{}x{}", entry.grid().width(), entry.grid().height()),
                if entry.map.is_some() {
                    String::new()
                } else {
                    entry.draft.find(Tile::has_box).count().to_string()
                },
                entry.problems.iter().map(Problem::code).collect::<Vec<_>>().join(", "),
            ];
            table.print(console, &cells);
        }
    }
}

fn fields(input: &Input, entry: &Entry) -> serde_json::Value {
    json!({
        "kind": if entry.map.is_some() { "world" } else { "boxes" },
        "id": entry.id().as_str(),
        "title": entry.title,
        "author": input.collection.author_of(entry),
        "collection": input.collection.title,
        "width": entry.grid().width(),
        "height": entry.grid().height(),
        "rows": entry.rows(),
        "notes": entry.notes,
    })
}
