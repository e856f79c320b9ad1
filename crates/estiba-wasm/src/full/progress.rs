//! The rules of progress, for the page's storage to apply.

use estiba_formats::Format;
use estiba_formats::progress::{self, Change, Imported, LevelInfo, LevelProgress};
use estiba_game::worlds::HighScore;
use estiba_rules::boxes::Metric;
use estiba_rules::msg;
use serde_json::json;
use wasm_bindgen::prelude::*;

use super::from_json;
use crate::json::{Said, refuse, to_json};
use crate::set::LevelSet;

/// Returns the new progress, and the counts of an import.
#[wasm_bindgen(js_name = applyChange)]
pub fn apply_change(stored: Option<String>, level: &str, change: &str) -> Result<String, String> {
    let mut progress: LevelProgress = stored.map_or(Ok(Default::default()), |it| from_json(&it))?;
    progress.meet(&from_json(level)?);
    let imported = progress.apply(from_json::<Change>(change)?);
    Ok(to_json(&(progress, imported)))
}

/// The best solution by moves and that by pushes, if there is any.
#[wasm_bindgen(js_name = recordsOf)]
pub fn records_of(progress: &str) -> Result<String, String> {
    let progress: LevelProgress = from_json(progress)?;
    let [moves, pushes] = Metric::ALL.map(|metric| progress.best(metric));
    Ok(to_json(&json!({ "moves": moves, "pushes": pushes })))
}

/// Returns the text, how many levels it holds, and how many solved ones it cannot.
#[wasm_bindgen(js_name = exportProgress)]
pub fn export_progress(levels: &str) -> Result<String, String> {
    let (collection, left_out) = progress::export(from_json(levels)?)
        .map_err(|id| refuse(msg!("storage.damaged", cause = id)))?;
    let written = estiba_formats::write(&collection, Format::Sok, None);
    Ok(to_json(&(written.text, written.levels, left_out)))
}

/// Returns those that are kept, the best first, each with how far its game got.
#[wasm_bindgen(js_name = rankHighScores)]
pub fn rank_high_scores(scores: &str) -> Result<String, String> {
    let ranked = HighScore::ranked(from_json(scores)?).into_iter();
    Ok(to_json(&ranked.map(|high| (high, Said::from(high.extent()))).collect::<Vec<_>>()))
}

#[wasm_bindgen]
impl LevelSet {
    /// The progress in this file, and the counts of what is passed over.
    #[wasm_bindgen(js_name = progressIn)]
    pub fn progress_in(&self, file: &str) -> String {
        let (set, is_sealed) =
            (&self.contents.collection, self.contents.origin.sealed_by.is_some());
        let (mut levels, mut total) = (Vec::new(), Imported::default());
        for entry in set.entries.iter().filter(|entry| !entry.snapshots.is_empty()) {
            let info = LevelInfo::new(file, set, entry, is_sealed);
            let (found, passed_over) = LevelProgress::of_entry(&info, entry, &entry.check(None));
            levels.extend(found);
            total += passed_over;
        }
        to_json(&(levels, total))
    }
}
