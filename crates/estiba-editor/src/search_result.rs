//! The result of a solver's search, which the front end runs and reports to the editor.

use serde::{Deserialize, Serialize};

/// How a search ended.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(tag = "verdict", rename_all = "lowercase")]
pub enum SearchResult {
    /// The moves count only if they replay.
    Solved {
        moves: String,
    },
    Unsolvable,
    Unknown,
}
