//! Standard output for results, standard error for everything else, and the exit status.

use std::env;
use std::io::{self, IsTerminal, Write};
use std::process::ExitCode;
use std::time::{Duration, Instant};

use estiba_formats::Problem;
use estiba_game::Language;
use estiba_rules::{Message, Severity, msg};
use estiba_system::level_file::Source;
use estiba_system::printable::{is_unprintable, printable};
use indicatif::{ProgressBar, ProgressStyle};
use serde_json::Value;

use super::diagnostic::Diagnostic;

/// Work that ends sooner than this never shows a progress bar.
const QUICK: Duration = Duration::from_millis(300);

/// After this many, problems take one line each.
const MOST_EXCERPTS: usize = 200;

/// The exit status. A later one outranks an earlier one.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Exit {
    Yes,
    No,
    Failed,
}

pub struct Console {
    pub language: Language,
    pub json: bool,
    exit: Exit,
    is_closed: bool,
    reported: usize,
    started: Instant,
    bar: Option<ProgressBar>,
}

pub fn wants_colour(stream: &impl IsTerminal) -> bool {
    stream.is_terminal()
        && env::var_os("NO_COLOR").is_none_or(|value| value.is_empty())
        && env::var_os("TERM").is_none_or(|term| term != "dumb")
}

impl Console {
    pub fn new(language: Language, json: bool) -> Self {
        Self {
            language,
            json,
            exit: Exit::Yes,
            is_closed: false,
            reported: 0,
            started: Instant::now(),
            bar: None,
        }
    }

    pub fn say(&self, message: &Message) -> String {
        printable(&self.language.say(message))
    }

    pub fn conclude(&mut self, exit: Exit) {
        self.exit = self.exit.max(exit);
    }

    /// Nobody reads the results any more, so there is no point in making them.
    pub fn is_closed(&self) -> bool {
        self.is_closed
    }

    pub fn finish(mut self) -> ExitCode {
        self.end_progress();
        ExitCode::from(self.exit as u8)
    }

    pub fn print(&mut self, text: &str) {
        if self.is_closed {
            return;
        }
        let write = || io::stdout().write_all(text.as_bytes()).and_then(|()| io::stdout().flush());
        let written = match &self.bar {
            Some(bar) if io::stdout().is_terminal() => bar.suspend(write),
            _ => write(),
        };
        if let Err(error) = written {
            self.is_closed = true;
            if error.kind() != io::ErrorKind::BrokenPipe {
                self.fail(msg!("unwritable", path = "-", cause = error));
            }
        }
    }

    /// A line for people, which JSON output leaves out.
    pub fn print_line(&mut self, message: &Message) {
        if !self.json {
            self.print(&format!("{}\n", self.say(message)));
        }
    }

    /// A line for programs, which only JSON output has.
    pub fn print_record(&mut self, record: &Value) {
        if !self.json {
            return;
        }
        let mut line = String::new();
        for character in record.to_string().chars() {
            // JSON allows some control characters unescaped, and a terminal would obey them.
            if is_unprintable(character) {
                line += &format!("\\u{:04x}", character as u32)
            } else {
                line.push(character)
            }
        }
        self.print(&(line + "\n"));
    }

    /// Shows a problem with its place. A limit means that the job was not done.
    pub fn report(&mut self, source: Option<&Source>, level: Option<usize>, problem: &Problem) {
        self.reported += 1;
        let diagnostic = Diagnostic { language: self.language, source, level, problem };
        let text = if self.reported <= MOST_EXCERPTS && problem.severity != Severity::Advice {
            diagnostic.with_excerpt(wants_colour(&io::stderr()))
        } else {
            diagnostic.one_line()
        };
        self.print_aside(&text);
        if problem.is_limit() {
            self.conclude(Exit::Failed);
        }
    }

    pub fn warn(&mut self, message: Message) {
        self.report(None, None, &Problem::warning(message));
    }

    /// Reports why the job cannot be done.
    pub fn fail(&mut self, message: Message) {
        self.refuse(None, &Problem::error(message));
    }

    pub fn refuse(&mut self, source: Option<&Source>, problem: &Problem) {
        self.report(source, None, problem);
        self.conclude(Exit::Failed);
    }

    /// Asks for a yes or a no. `None` where nobody is at a terminal to answer.
    pub fn ask(&mut self, question: &Message) -> Option<bool> {
        (io::stdin().is_terminal() && io::stderr().is_terminal()).then_some(())?;
        self.end_progress();
        write!(io::stderr(), "{} ", self.say(question)).ok()?;
        let mut answer = String::new();
        io::stdin().read_line(&mut answer).ok()?;
        let (answer, yes) = (answer.trim().to_lowercase(), self.say(&msg!("word.yes")));
        Some(
            !answer.is_empty()
                && [&yes[..], "yes", "si"].iter().any(|word| word.starts_with(&answer)),
        )
    }

    fn print_aside(&self, text: &str) {
        // With standard error closed there is nowhere left to complain.
        let write = || drop(writeln!(io::stderr(), "{text}"));
        self.bar.as_ref().map_or_else(write, |bar| bar.suspend(write));
    }

    /// Shows how far long work has come, if standard error is a terminal.
    pub fn progress(&mut self, done: usize, total: usize, detail: impl FnOnce() -> Message) {
        if self.started.elapsed() < QUICK || self.bar.as_ref().is_some_and(ProgressBar::is_hidden) {
            return;
        }
        let detail = self.say(&detail());
        let bar = self.bar.get_or_insert_with(|| {
            let style =
                ProgressStyle::with_template("{bar:30.cyan/blue} {pos}/{len} {elapsed} {wide_msg}");
            ProgressBar::no_length()
                .with_style(style.unwrap_or_else(|_| ProgressStyle::default_bar()))
        });
        bar.update(|state| {
            state.set_len(total as u64);
            state.set_pos(done as u64);
        });
        bar.set_message(detail);
    }

    pub fn end_progress(&mut self) {
        if let Some(bar) = self.bar.take() {
            bar.finish_and_clear();
        }
    }
}
