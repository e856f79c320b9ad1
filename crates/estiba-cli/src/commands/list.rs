//! `estiba list` prints the levels of files, valid or not.

use estiba_formats::{Entry, Problem};
use estiba_rules::boxes::Tile;
use estiba_rules::msg;
use serde_json::json;

use crate::files::input::Input;
use crate::options::global::GlobalOptions;
use crate::options::inputs::LevelFiles;
use crate::printing::console::Console;
use crate::printing::record;
use crate::printing::table::{Column, Table};

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    input: LevelFiles,
}

pub fn run(console: &mut Console, global: &GlobalOptions, args: &Args) {
    for path in &args.input.files {
        let input = Input::read(console, global, path, args.input.level.as_ref(), None);
        let Some(input) = console.or_fail(input) else { continue };
        let (collection, entries) = (&input.collection, &input.collection.entries);
        let authors = entries.iter().filter_map(|entry| collection.author_of(entry));
        let columns = vec![
            Column::fitting(msg!("heading.author"), authors),
            Column::Number(msg!("heading.size"), 7),
            Column::Number(msg!("heading.boxes"), 3),
            Column::Text(msg!("heading.problems"), 0),
        ];
        let mut table = Table::of_levels(console, &input, columns);
        for entry in entries {
            if console.is_stdout_closed() {
                return;
            }
            let limits = entry.problems.iter().filter(|problem| problem.is_limit());
            limits.for_each(|limit| input.report(console, entry, limit));
            if console.json {
                let fields = fields(&input, entry);
                let record = record::of_level(console, &input, entry, fields, &entry.problems);
                console.print_record(&record);
                continue;
            }
            let boxes = entry.map.is_none().then(|| entry.draft.find(Tile::has_box).count());
            let cells = [
                collection.author_of(entry).unwrap_or_default().to_owned(),
                format!("{}x{}", entry.grid().width(), entry.grid().height()),
                boxes.map_or_else(String::new, |count| count.to_string()),
                entry.problems.iter().map(Problem::code).collect::<Vec<_>>().join(", "),
            ];
            table.print_level(console, entry, &cells);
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
