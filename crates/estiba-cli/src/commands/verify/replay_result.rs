//! The result of replaying one snapshot, on either kind of level.

use estiba_formats::{Entry, MovesError, Problem, Snapshot};
use estiba_rules::Message;
use serde_json::Value;

use crate::printing::console::Console;

pub struct ReplayResult {
    /// Its name in JSON, and its words.
    pub verdict: (&'static str, Message),
    pub fields: Value,
    /// The moves, the pushes and the secondary scores, for the table.
    pub scores: [String; 3],
    pub details: Vec<Message>,
    /// What to report if the snapshot comes from a file.
    pub problem: Option<Problem>,
    pub unreadable: Option<MovesError>,
}

impl ReplayResult {
    pub fn cells(self, console: &Console, entry: &Entry, snapshot: &Snapshot) -> [String; 7] {
        let [moves, pushes, secondary] = self.scores;
        let details: Vec<String> = self.details.iter().map(|detail| console.say(detail)).collect();
        let name = snapshot.name().unwrap_or_default().to_owned();
        let verdict = console.say(&self.verdict.1);
        [entry.number.to_string(), name, verdict, moves, pushes, secondary, details.join("; ")]
    }
}
