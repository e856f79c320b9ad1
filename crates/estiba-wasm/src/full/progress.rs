//! The rules of progress, for the page's storage to apply.

use estiba_formats::Format;
use estiba_formats::progress::{self, Backup, Change, HighScore, Imported, LevelProgress};
use estiba_rules::boxes::Metric;
use serde_json::json;
use wasm_bindgen::prelude::*;

use super::from_json;
use crate::json::{Said, refusal, refuse, to_json};
use crate::set::LevelSet;

/// Stored progress of any release, as this one has it. Throws if it is damaged.
#[wasm_bindgen(js_name = readProgress)]
pub fn read_progress(stored: &str) -> Result<String, String> {
    Ok(to_json(&from_json::<LevelProgress>(stored)?))
}

#[wasm_bindgen(js_name = applyChange)]
pub fn apply_change(stored: Option<String>, level: &str, change: &str) -> Result<String, String> {
    let mut progress: LevelProgress = stored.map_or(Ok(Default::default()), |it| from_json(&it))?;
    progress.meet(&from_json(level)?);
    progress.apply(from_json::<Change>(change)?);
    Ok(to_json(&progress))
}

/// The player's own best solution by moves and that by pushes, if there is any.
#[wasm_bindgen(js_name = recordsOf)]
pub fn records_of(progress: &str) -> Result<String, String> {
    let progress: LevelProgress = from_json(progress)?;
    let [moves, pushes] = Metric::ALL.map(|metric| progress.best(metric));
    Ok(to_json(&json!({ "moves": moves, "pushes": pushes })))
}

/// Returns the text, how many levels it holds, and how many solved ones it cannot.
#[wasm_bindgen(js_name = progressAsSok)]
pub fn progress_as_sok(levels: &str) -> Result<String, String> {
    let (collection, left_out) = progress::export(from_json(levels)?).map_err(refuse)?;
    let written = estiba_formats::write(&collection, Format::Sok, None);
    Ok(to_json(&(written.text, written.levels, left_out)))
}

/// Returns those that are kept, the best first, each with how far its game got.
#[wasm_bindgen(js_name = rankHighScores)]
pub fn rank_high_scores(scores: &str) -> Result<String, String> {
    let ranked = HighScore::ranked(from_json(scores)?).into_iter();
    Ok(to_json(&ranked.map(|high| (high, Said::from(high.extent()))).collect::<Vec<_>>()))
}

#[wasm_bindgen(js_name = isBackup)]
pub fn is_backup(bytes: &[u8]) -> bool {
    Backup::is_in(bytes)
}

/// Returns what replays of it, and the counts of what does not.
#[wasm_bindgen(js_name = readBackup)]
pub fn read_backup(bytes: &[u8]) -> Result<String, String> {
    let mut backup = Backup::read(bytes).map_err(|problem| refusal(&problem))?;
    let refused = backup.drop_unsound();
    Ok(to_json(&(backup, Imported { refused, ..Imported::default() })))
}

#[wasm_bindgen(js_name = writeBackup)]
pub fn write_backup(contents: &str) -> Result<String, String> {
    Ok(from_json::<Backup>(contents)?.write())
}

/// Returns both as one, and the counts of what the second has added.
#[wasm_bindgen(js_name = mergeBackups)]
pub fn merge_backups(own: &str, other: &str) -> Result<String, String> {
    let mut backup: Backup = from_json(own)?;
    let imported = backup.merge(from_json(other)?);
    Ok(to_json(&(backup, imported)))
}

#[wasm_bindgen(js_name = freeName)]
pub fn free_name(name: &str, taken: Vec<String>) -> String {
    progress::free_name(name, |name| taken.iter().any(|it| it == name))
}

#[wasm_bindgen]
impl LevelSet {
    /// The progress in this file as a backup, and the counts of what is passed over.
    #[wasm_bindgen(js_name = progressIn)]
    pub fn progress_in(&self, file: &str, date: &str) -> String {
        let set = (file, &self.contents.collection, self.contents.origin.protection);
        let (mut backup, mut total) = (Backup::default(), Imported::default());
        for entry in set.1.entries.iter().filter(|entry| !entry.snapshots.is_empty()) {
            let (found, passed_over) =
                LevelProgress::of_entry(set, entry, &entry.check(None), date);
            backup.levels.extend(found);
            total += passed_over;
        }
        to_json(&(backup, total))
    }
}
