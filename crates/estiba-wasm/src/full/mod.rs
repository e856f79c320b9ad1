//! What the full player has and the light one lacks.

mod files;
mod hints;
mod page;
mod progress;
mod searches;
mod session;
mod workbench;
mod workbench_view;
mod worlds;

use estiba_rules::msg;
use serde::de::DeserializeOwned;

/// What a phone can spare for a search.
const MEMORY: usize = 256 << 20;

fn from_json<T: DeserializeOwned>(json: &str) -> Result<T, String> {
    serde_json::from_str(json)
        .map_err(|error| crate::json::refuse(msg!("storage.damaged", cause = error)))
}
