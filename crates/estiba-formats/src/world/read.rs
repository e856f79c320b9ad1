//! Reading `.world`: a header of settings and legend, then a `[level]` section for each map.

use std::sync::Arc;

use estiba_rules::worlds::{Legend, Terrain, TileKind};
use estiba_rules::{limits, msg};

use super::text_slice::TextSlice;
use super::{defaults, entry, legend, settings};
use crate::budget::Budget;
use crate::magic::WORLD;
use crate::{Collection, Entry, Format, Place, Problem, Snapshot, metadata};

pub(crate) const CREDITS: [&str; 5] = ["title", "author", "email", "url", "note"];

/// About the bytes that one symbol of a legend takes, charged as that many squares.
const COPIED_SYMBOL_COST: usize = 256;

/// The version of `.world` that is written, and the newest that is read.
pub(crate) const VERSION: u32 = 1;

/// The lines that are neither blank nor comments, trimmed.
fn content_lines(source: &str) -> impl Iterator<Item = TextSlice<'_>> {
    TextSlice::lines(source)
        .map(TextSlice::trim)
        .filter(|line| !line.text.is_empty() && !is_comment(line))
}

/// What follows `estiba world`, if the line begins with that.
fn version_in(line: TextSlice) -> Option<TextSlice> {
    let (name, rest) = line.first_word();
    let (format, version) = rest.first_word();
    (WORLD.split_once(' ') == Some((&name.normalized(), &format.normalized()))).then_some(version)
}

/// It begins with `estiba world`, or has a level and a legend and lacks only that line.
pub(crate) fn is_world_file(source: &str) -> bool {
    let defines_symbol = |line| {
        split_legend_line(line)
            .is_some_and(|(symbol, definition)| legend::read(symbol, definition).is_ok())
    };
    content_lines(source).next().and_then(version_in).is_some()
        || content_lines(source).any(|line| line.text == "[level]")
            && content_lines(source).any(defines_symbol)
}

pub(crate) fn read(source: &str) -> Result<Collection, Problem> {
    let bad_header = |place| Problem::error(msg!("bad-header", version = VERSION)).at(place);
    let first = content_lines(source).next().filter(|_| is_world_file(source));
    let first = first.ok_or_else(|| bad_header(Place::START))?;
    let version = version_in(first).ok_or_else(|| bad_header(first.place))?;
    match version.first_word().0.text.parse() {
        Ok(1..=VERSION) => read_sections(source, first.place.line, None),
        Ok(newer @ 1..) => Err(version.error(msg!("newer.world", version = newer))),
        _ => Err(bad_header(version.place)),
    }
}

/// As [`read`], but a bad first line is a mistake of the header like any other.
pub(crate) fn read_leniently(source: &str) -> Result<Collection, Problem> {
    let mistake = match read(source) {
        Err(problem) if problem.code() == "bad-header" => problem,
        read => return read,
    };
    let first = content_lines(source).next().filter(|line| !line.text.contains([':', '=', '[']));
    read_sections(source, first.map_or(0, |line| line.place.line), Some(mistake))
}

fn read_sections(
    source: &str,
    version_line: u32,
    mistake: Option<Problem>,
) -> Result<Collection, Problem> {
    let lines: Vec<TextSlice> = TextSlice::lines(source).collect();
    let mut sections = sections_of(&lines).into_iter();
    let (mut collection, mut budget) = (Collection::default(), Budget::new());
    let mut header = SectionParser { legend: Arc::new(defaults::legend()), ..Default::default() };
    header.problems.extend(mistake);
    let header_lines = sections.next().unwrap_or_default();
    header_lines.iter().filter(|it| it.place.line > version_line).for_each(|&it| header.add(it));
    if let Some(row) = header.rows.first().copied().or(header.runs.first().map(|_| header_lines[0]))
    {
        header.problems.push(row.error(msg!("stray-line.header")));
    }
    header.check_ground();
    for (lines, number) in sections.zip(1..) {
        let (legend, settings) = (Arc::clone(&header.legend), header.settings);
        let mut level = SectionParser { legend, settings, ..Default::default() };
        let (whole, lines) =
            (lines, &lines[lines.iter().take_while(|line| is_comment(line)).count()..]);
        level.add_heading(lines[0]);
        lines[1..].iter().for_each(|&line| level.add(line));
        if let Some(heading) = lines[1..].iter().find(|line| {
            line.text.trim_start().starts_with('[')
                && level.rows.first().is_some_and(|row| row.place < line.place)
        }) {
            level.problems.push(Problem::warning(msg!("stray-line.legend")).at(heading.place));
        }
        // A level may depend on any line of the header, so an error there invalidates every level.
        if let Some(mistake) = header.problems.iter().find(|problem| problem.is_error()) {
            let line = mistake.place.map_or(0, |at| at.line);
            level.problems.push(lines[0].error(msg!("bad-header.inherited", line = line)));
        }
        let entry = level.finish(whole, lines[0].place, &mut budget)?;
        collection.entries.push(Entry { number, ..entry });
    }
    [collection.title, collection.author, collection.email, collection.url] = header.credits;
    (collection.notes, collection.problems) = (header.notes, header.problems);
    collection.format = Some(Format::World);
    collection.verbatim = Some(verbatim(header_lines, &[]));
    Ok(collection)
}

/// The lines of a section that are its map, from 1.
pub(crate) fn row_lines(section: &str) -> Vec<u32> {
    let mut level = SectionParser { legend: Arc::new(defaults::legend()), ..Default::default() };
    TextSlice::lines(section).for_each(|line| level.add(line));
    level.rows.iter().map(|row| row.place.line).collect()
}

/// The header, and then each level with the comments right above it.
pub(crate) fn sections_of<'a, 'text>(
    mut lines: &'a [TextSlice<'text>],
) -> Vec<&'a [TextSlice<'text>]> {
    let mut sections = Vec::new();
    while let Some(heading) = lines.iter().rposition(|&line| opens_level(line)) {
        let comments = lines[..heading].iter().rev().take_while(|line| is_comment(line)).count();
        sections.push(&lines[heading - comments..]);
        lines = &lines[..heading - comments];
    }
    sections.push(lines);
    sections.reverse();
    sections
}

/// The words that may stand before a colon, with the credits first.
fn keys() -> impl Iterator<Item = &'static str> {
    CREDITS.into_iter().chain(["solution"]).chain(settings::NAMES)
}

/// The key that begins a line whose colon was forgotten.
fn key_without_colon(line: TextSlice) -> Option<&'static str> {
    let words = line.normalized();
    keys().find(|key| words.strip_prefix(key).is_some_and(|rest| rest.starts_with(' ')))
}

fn is_comment(line: &TextSlice) -> bool {
    line.text.trim_start().starts_with(';')
}

fn opens_level(line: TextSlice) -> bool {
    let heading = line.text.trim_start().strip_prefix('[');
    heading.is_some_and(|heading| !heading.trim_start().to_ascii_lowercase().starts_with("legend"))
}

pub(crate) fn split_legend_line(line: TextSlice<'_>) -> Option<(char, TextSlice<'_>)> {
    let symbol = line.text.chars().next()?;
    let rest = line.skip(symbol.len_utf8()).trim();
    (rest.text.starts_with('=') && !rest.text.starts_with("=="))
        .then(|| (symbol, rest.skip(1).trim()))
}

/// The lines as they were written, less those of the runs, which a writer adds itself.
fn verbatim(lines: &[TextSlice], runs: &[Snapshot]) -> String {
    let mut of_runs = runs.iter().flat_map(|run| &run.places).map(|place| place.line).peekable();
    let kept: String = lines
        .iter()
        .filter(|line| of_runs.next_if_eq(&line.place.line).is_none())
        .flat_map(|line| [line.text, "\n"])
        .collect();
    kept.trim_end().to_owned() + "\n"
}

/// The header, or one level.
#[derive(Default)]
struct SectionParser<'a> {
    legend: Arc<Legend>,
    settings: settings::RawSettings<'a>,
    credits: [Option<String>; 4],
    notes: String,
    rows: Vec<TextSlice<'a>>,
    runs: Vec<Snapshot>,
    problems: Vec<Problem>,
    /// The symbols that this section has given a meaning.
    defined: Vec<(char, Place)>,
    /// The last line was part of a run, which the next may continue.
    is_in_run: bool,
    /// A blank line has followed the rows.
    is_map_closed: bool,
}

impl<'a> SectionParser<'a> {
    /// `[level]`, with or without a title inside or after the brackets.
    fn add_heading(&mut self, line: TextSlice<'a>) {
        let inside = line.trim().skip(1);
        let unclosed = (inside, inside.skip(inside.text.len()));
        let (inside, after) = inside.split_once(|character| character == ']').unwrap_or(unclosed);
        let (word, title) = inside.first_word();
        let title =
            if title.text.is_empty() && !after.text.starts_with(';') { after } else { title };
        let word = TextSlice { text: word.text.trim_end_matches(':'), ..word };
        self.problems.extend(word.one_of(&["level", "legend"]).err());
        self.credits[0] = metadata::one_line(title.text);
    }

    fn add(&mut self, line: TextSlice<'a>) {
        let (trimmed, was_in_run) = (line.trim(), std::mem::take(&mut self.is_in_run));
        let added = if trimmed.text.is_empty() || trimmed.text.starts_with([';', '[']) {
            self.is_map_closed |= trimmed.text.is_empty() && !self.rows.is_empty();
            Ok(())
        } else if let Some((symbol, definition)) = split_legend_line(trimmed) {
            self.define(symbol, trimmed, definition)
        } else if let Some((name, value)) = trimmed.split_once(|character| character == ':') {
            self.set(name, value)
        } else if let Some((name, _)) = trimmed.split_once(|character| character == '=') {
            Err(name.error(if name.one_of(&settings::NAMES).is_ok() {
                msg!("stray-line.colon", name = name.text)
            } else {
                msg!("bad-legend.symbol")
            }))
        } else if let Some(name) = key_without_colon(trimmed) {
            Err(trimmed.error(msg!("stray-line.colon", name = name)))
        } else if let Some(run) =
            self.runs.last_mut().filter(|_| was_in_run && !trimmed.text.contains(['#', '@']))
        {
            run.add_line(trimmed.text, trimmed.place);
            self.is_in_run = true;
            Ok(())
        } else if std::mem::take(&mut self.is_map_closed) {
            Err(trimmed.error(msg!("stray-line.second-map")))
        } else {
            self.rows.push(TextSlice { text: line.text.trim_end(), ..line });
            Ok(())
        };
        self.problems.extend(added.err());
    }

    fn define(
        &mut self,
        symbol: char,
        line: TextSlice,
        definition: TextSlice,
    ) -> Result<(), Problem> {
        if legend::RESERVED.contains(&symbol) {
            return Err(line.error(msg!("bad-legend.symbol")));
        }
        if self.legend.len() >= limits::LEGEND_SYMBOLS && !self.legend.contains_key(&symbol) {
            return Err(line.error(msg!("limit.legend", limit = limits::LEGEND_SYMBOLS)));
        }
        if self.defined.iter().any(|&(known, _)| known == symbol) {
            self.problems.push(Problem::warning(msg!("redefined", symbol = symbol)).at(line.place));
        }
        self.defined.retain(|&(known, _)| known != symbol);
        self.defined.push((symbol, line.place));
        let kind = legend::read(symbol, definition);
        // Even a broken line defines its symbol, or each use of it would be a further error.
        let placeholder = || defaults::kind(symbol, Terrain::default(), None);
        Arc::make_mut(&mut self.legend)
            .insert(symbol, kind.clone().unwrap_or_else(|_| placeholder()));
        kind.map(drop)
    }

    fn set(&mut self, name: TextSlice, value: TextSlice<'a>) -> Result<(), Problem> {
        let names = Vec::from_iter(keys());
        let index = name.one_of(&names)?;
        match names[index] {
            "note" => metadata::add_note(&mut self.notes, value.text),
            "solution" => {
                let mut run = Snapshot::new(Some("Solution".to_owned()), String::new());
                run.add_line(value.text, value.place);
                self.runs.push(run);
                self.is_in_run = true;
            }
            _ if index < self.credits.len() => self.credits[index] = metadata::one_line(value.text),
            name => self.settings.set(name, value),
        }
        Ok(())
    }

    /// Reports the things that stand `on` something other than ground.
    fn check_ground(&mut self) {
        let is_ground =
            |symbol| self.legend.get(&symbol).is_some_and(|kind: &TileKind| kind.thing.is_none());
        let mut grounds = self.defined.iter().map(|&(it, place)| (self.legend[&it].on, place));
        if let Some((on, place)) = grounds.find(|&(on, _)| on != TileKind::FLOOR && !is_ground(on))
        {
            self.problems.push(Problem::error(msg!("bad-legend.on", symbol = on)).at(place));
        }
    }

    fn finish(
        mut self,
        lines: &[TextSlice],
        start: Place,
        budget: &mut Budget,
    ) -> Result<Entry, Problem> {
        self.check_ground();
        // Every level reads the header's settings again, and one with its own symbols has
        // a copy of the legend.
        let symbol_cost = if self.defined.is_empty() { 1 } else { COPIED_SYMBOL_COST };
        budget.spend(self.settings.bytes() + self.legend.len() * symbol_cost, start)?;
        let settings = self.settings.read(&self.legend, &mut self.problems);
        self.problems
            .extend(self.rows.is_empty().then(|| Problem::error(msg!("no-map")).at(start)));
        self.problems.extend(unknown_symbol(&self.rows, &self.legend));

        let mut entry =
            entry::of_rows(&self.rows, start, (self.legend, settings), self.problems, budget)?;
        budget.spend_on_snapshots(&self.runs, &entry)?;
        let [title, author, ..] = self.credits;
        (entry.title, entry.author, entry.notes) = (title, author, self.notes);
        (entry.verbatim, entry.snapshots) = (Some(verbatim(lines, &self.runs)), self.runs);
        Ok(entry)
    }
}

fn unknown_symbol(rows: &[TextSlice], legend: &Legend) -> Option<Problem> {
    let is_unknown = |symbol| symbol != ' ' && !legend.contains_key(&symbol);
    let (symbol, place) = entry::find_symbol(rows, is_unknown)?;
    let look_alike = match symbol {
        '0' => 'O',
        'O' | 'o' if legend.contains_key(&'0') => '0',
        _ if symbol.is_ascii_lowercase() => symbol.to_ascii_uppercase(),
        _ => symbol.to_ascii_lowercase(),
    };
    let message = if symbol.is_whitespace() {
        msg!("unknown-symbol.blank")
    } else if legend::RESERVED.contains(&symbol) {
        msg!("unknown-symbol.reserved", symbol = symbol)
    } else if legend.contains_key(&look_alike) {
        msg!("unknown-symbol.near", symbol = symbol, suggestion = look_alike)
    } else {
        msg!("unknown-symbol", symbol = symbol)
    };
    Some(Problem::error(message).at(place))
}
