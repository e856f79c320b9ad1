//! The file of `solve -o` and `optimize -o`, which is saved as the solutions come.

use std::time::{Duration, Instant};

use estiba_formats::{Collection, Entry, Format, OriginalFile, Problem, Spelling};
use estiba_rules::{Message, msg};
use estiba_system::timed_search::Win;

use super::results_set::{ResultsSet, ResultsSources};
use crate::files::input::Input;
use crate::files::output::{Output, WritePermit};
use crate::files::overwrite::NewContent;
use crate::options::global::GlobalOptions;
use crate::printing::console::Console;

/// Rewriting the file after each of many easy levels would take longer than solving them.
const SAVE_INTERVAL: Duration = Duration::from_millis(200);

pub struct ResultsFile {
    set: ResultsSet,
    /// The file as it was read, if it is also an input.
    original: Option<OriginalFile>,
    format: Format,
    spelling: Spelling,
    permit: WritePermit,
    is_on_disk: bool,
    next_save: Instant,
    has_unsaved: bool,
    has_failed: bool,
}

impl ResultsFile {
    /// Says why and returns `None` if the file could not hold the solutions,
    /// or if writing it would lose something.
    pub fn open(
        console: &mut Console,
        global: &GlobalOptions,
        output: &Output,
        sources: ResultsSources,
        batch: &[(usize, &Entry)],
    ) -> Option<Self> {
        let ResultsSources { inputs, .. } = sources;
        inputs.iter().all(|input| input.may_be_copied(console, output)).then_some(())?;
        let input = inputs
            .iter()
            .find(|input| input.is_replaced_by(output) && output.format() != Some(Format::Lurd));
        let original = input
            .and_then(|_| Input::original_at(global, output))
            .filter(OriginalFile::holds_moves);
        let replaced_input = input.zip(original.as_ref().map(OriginalFile::collection));
        let set = ResultsSet::new(global, ResultsSources { replaced_input, ..sources }, batch);
        let format = original
            .as_ref()
            .map(OriginalFile::format)
            .or(output.format())
            .unwrap_or(set.collection.native_format());
        if let Some(reason_to_refuse) =
            reason_to_refuse(console, output, inputs, &set.collection, format)
        {
            console.fail(reason_to_refuse);
            return None;
        } else if set.is_empty() {
            console.warn(msg!("output.empty"));
            return None;
        }
        let (fully_solved, spelling) = (set.fully_solved(), global.write_counts);
        let permit = match &original {
            Some(original) => {
                original
                    .save(&fully_solved, spelling)
                    .map_err(|it| console.fail_with(None, &it))
                    .ok()?;
                output.permit(console, NewContent::Edit(original.collection(), &fully_solved))
            }
            None if format == Format::Lurd => {
                output.permit(console, NewContent::SolutionList(&set.collection))
            }
            None => {
                let text = output
                    .path()
                    .filter(|it| it.exists())
                    .map(|_| estiba_formats::write(&fully_solved, format, None).text);
                output.permit(console, NewContent::Levels(&text.unwrap_or_default()))
            }
        }?;
        let (is_on_disk, next_save) = (output.path().is_some(), Instant::now());
        Some(Self {
            set,
            original,
            format,
            spelling,
            permit,
            is_on_disk,
            next_save,
            has_unsaved: false,
            has_failed: false,
        })
    }

    /// Adds a solution of the level at this position in the batch.
    pub fn add(&mut self, position: usize, win: &Win, notes: String) {
        self.has_unsaved |= self.set.add(position, win, notes);
    }

    /// Whether results may be shown: every solution is in the file, or saving has failed.
    pub fn save_if_due(&mut self, console: &mut Console) -> bool {
        if self.has_unsaved && self.is_on_disk && Instant::now() >= self.next_save {
            self.save(console);
        }
        !self.has_unsaved || !self.is_on_disk
    }

    pub fn has_failed(&self) -> bool {
        self.has_failed
    }

    pub fn save(&mut self, console: &mut Console) {
        let started = Instant::now();
        if !self.has_failed {
            let bytes = self.bytes().map_err(|problem| console.fail_with(None, &problem));
            self.has_failed = !bytes.is_ok_and(|bytes| self.permit.write(console, bytes));
        }
        // A large file is saved less often, so that saving stays a small part of the work.
        (self.next_save, self.has_unsaved) =
            (Instant::now() + SAVE_INTERVAL.max(started.elapsed() * 4), false);
    }

    fn bytes(&self) -> Result<Vec<u8>, Problem> {
        match &self.original {
            Some(original) => original.save(&self.set.collection, self.spelling),
            None => Ok(estiba_formats::write(&self.set.collection, self.format, self.spelling)
                .text
                .into_bytes()),
        }
    }
}

fn reason_to_refuse(
    console: &Console,
    output: &Output,
    inputs: &[Input],
    set: &Collection,
    format: Format,
) -> Option<Message> {
    let is_mixed = set.entries.iter().any(|it| it.map.is_some() != set.is_world());
    Some(if console.json && output.path().is_none() {
        msg!("output.records")
    } else if is_mixed || !inputs.iter().all(|input| format.can_hold(&input.collection)) {
        msg!("output.other-kind")
    } else if matches!(format, Format::Slc | Format::Js | Format::Link | Format::Dat) {
        msg!("output.no-solutions")
    } else if format == Format::Lurd && inputs.len() > 1 {
        msg!("output.one-list")
    } else {
        return None;
    })
}
