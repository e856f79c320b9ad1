//! The file of `solve -o`, which is saved as the solutions come.

use std::time::{Duration, Instant};

use estiba_formats::{Collection, Entry, Format, Original, Problem, Spelling};
use estiba_rules::{Message, msg};
use estiba_system::searching::Win;

use super::earlier::Earlier;
use super::solved_set::{SolvedSet, Sources};
use crate::args::{Common, Output};
use crate::console::Console;
use crate::input::Input;
use crate::output::Claim;
use crate::overwrite::Product;

/// Rewriting the file after each of many easy levels would take longer than solving them.
const SAVE_INTERVAL: Duration = Duration::from_millis(200);

pub struct SolvedFile {
    set: SolvedSet,
    /// The input that the file is, if it is one.
    original: Option<Original>,
    format: Format,
    spelling: Spelling,
    claim: Claim,
    is_on_disk: bool,
    next_save: Instant,
    has_news: bool,
    has_failed: bool,
}

impl SolvedFile {
    /// `None`, with the reason told, if the file could not hold the solutions or would destroy something.
    pub fn open(
        console: &mut Console,
        common: &Common,
        output: &Output,
        sources: Sources,
        batch: &[(usize, &Entry)],
    ) -> Option<Self> {
        let Sources { inputs, .. } = sources;
        inputs.iter().all(|input| input.may_be_copied(console, output)).then_some(())?;
        let input = inputs
            .iter()
            .find(|input| input.is_replaced_by(output) && output.format() != Some(Format::Lurd));
        let original =
            input.and_then(|_| Input::original_at(common, output)).filter(Original::holds_moves);
        let own = input.zip(original.as_ref().map(Original::collection));
        let set = SolvedSet::new(common, Sources { own, ..sources }, batch);
        let format = original
            .as_ref()
            .map(Original::format)
            .or(output.format())
            .unwrap_or(set.collection.own_format());
        if let Some(refusal) = refusal(console, output, inputs, &set.collection, format) {
            console.fail(refusal);
            return None;
        } else if set.is_empty() {
            console.warn(msg!("output.empty"));
            return None;
        }
        let (foreseen, spelling) = (set.foreseen(), common.write_counts);
        let claim = match &original {
            Some(original) => {
                original.save(&foreseen, spelling).map_err(|it| console.refuse(None, &it)).ok()?;
                output.claim(console, Product::Edit(original.collection(), &foreseen))
            }
            None if format == Format::Lurd => output.claim(console, Product::List(&set.collection)),
            None => {
                let text = output
                    .path()
                    .filter(|it| it.exists())
                    .map(|_| estiba_formats::write(&foreseen, format, None).text);
                output.claim(console, Product::Levels(&text.unwrap_or_default()))
            }
        }?;
        let (is_on_disk, next_save) = (output.path().is_some(), Instant::now());
        Some(Self {
            set,
            original,
            format,
            spelling,
            claim,
            is_on_disk,
            next_save,
            has_news: false,
            has_failed: false,
        })
    }

    /// Adds a solution of the level at this position in the batch.
    pub fn add(&mut self, position: usize, win: &Win, notes: String) {
        self.has_news |= self.set.add(position, win, notes);
    }

    /// Whether results may be shown: every solution is in the file, or the file is given up.
    pub fn save_if_due(&mut self, console: &mut Console) -> bool {
        if self.has_news && self.is_on_disk && Instant::now() >= self.next_save {
            self.save(console);
        }
        !self.has_news || !self.is_on_disk
    }

    pub fn has_failed(&self) -> bool {
        self.has_failed
    }

    pub fn save(&mut self, console: &mut Console) {
        let started = Instant::now();
        if !self.has_failed {
            let bytes = self.bytes().map_err(|problem| console.refuse(None, &problem));
            self.has_failed = !bytes.is_ok_and(|bytes| self.claim.write(console, bytes));
        }
        // A large file is saved less often, so that saving stays a small part of the work.
        (self.next_save, self.has_news) =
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

impl<'a> Sources<'a> {
    pub fn new(inputs: &'a [Input], earlier: &'a Earlier, named: usize) -> Self {
        Self { inputs, earlier, own: None, lacks_input: inputs.len() < named }
    }
}

fn refusal(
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
