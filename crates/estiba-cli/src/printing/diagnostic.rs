//! A problem as people read it: its cause, its place, and the line itself.

use annotate_snippets::{AnnotationKind, Group, Level, Origin, Renderer, Snippet};
use estiba_formats::{Place, Problem};
use estiba_game::Language;
use estiba_rules::msg;
use estiba_system::level_file::Source;
use estiba_system::printable::printable;

/// Of a longer line, only this many characters around the place are shown.
const MAX_EXCERPT_LENGTH: usize = 400;

pub struct Diagnostic<'a> {
    pub language: Language,
    pub source: Option<&'a Source>,
    pub level: Option<usize>,
    pub problem: &'a Problem,
}

impl Diagnostic<'_> {
    pub fn one_line(&self) -> String {
        let mut place =
            self.source.map_or_else(String::new, |source| format!("{}:", printable(&source.name)));
        place.extend(self.problem.place.map(|Place { line, column }| format!("{line}:{column}:")));
        let line =
            format!("{place} {}[{}]: {}", self.severity(), self.problem.code(), self.cause());
        line.trim_start().to_owned()
    }

    pub fn with_excerpt(&self) -> String {
        let (severity, cause) = (self.severity(), self.cause());
        let level = if self.problem.is_error() { Level::ERROR } else { Level::WARNING }
            .with_name(severity.as_str());
        let renderer = Renderer::styled();
        let name = self.source.map(|source| printable(&source.name));
        let Some((name, place)) = name.as_ref().zip(self.problem.place) else {
            let title = name.map_or_else(|| cause.clone(), |name| format!("{name}: {cause}"));
            return renderer.render(&[Group::with_title(level.primary_title(title))]);
        };
        let mut group = Group::with_title(level.primary_title(cause).id(self.problem.code()));
        let line = self.source.and_then(|source| source.line(place.line));
        let column = place.column as usize - 1;
        let skipped = if column > MAX_EXCERPT_LENGTH { column - MAX_EXCERPT_LENGTH / 2 } else { 0 };
        if line.is_none() || skipped > 0 {
            group =
                group.element(Origin::path(name).line(place.line as usize).char_column(column + 1));
        }
        if let Some(line) = line {
            let excerpt: String = line.chars().skip(skipped).take(2 * MAX_EXCERPT_LENGTH).collect();
            // The place may be just past the end of its row.
            let excerpt = printable(&excerpt) + " ";
            let mut characters = excerpt.char_indices();
            let (start, found) =
                characters.nth(column - skipped).unwrap_or((excerpt.len() - 1, ' '));
            let snippet = Snippet::source(excerpt)
                .line_start(place.line as usize)
                .path((skipped == 0).then_some(name))
                .annotation(AnnotationKind::Primary.span(start..start + found.len_utf8()));
            group = group.element(snippet);
        }
        renderer.render(&[group])
    }

    fn severity(&self) -> String {
        self.language.say(&self.problem.severity.word())
    }

    fn cause(&self) -> String {
        let cause = self.language.say(&self.problem.message);
        printable(&match self.level {
            Some(level) => self.language.say(&msg!("of-level", level = level, problem = cause)),
            None => cause,
        })
    }
}
