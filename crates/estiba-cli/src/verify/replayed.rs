//! What one snapshot does on its level, whichever the kind.

use estiba_formats::{Entry, MovesError, Problem, Snapshot};
use estiba_rules::Message;
use serde_json::Value;

use crate::console::Console;

pub struct Replayed {
    /// Its name in JSON, and its words.
    pub verdict: (&'static str, Message),
    pub fields: Value,
    /// The moves, the pushes and the secondary scores, for the table.
    pub scores: [String; 3],
    pub details: Vec<Message>,
    /// What is wrong with the snapshot, as one that is stored.
    pub problem: Option<Problem>,
    pub unreadable: Option<MovesError>,
}

impl Replayed {
    pub fn cells(self, console: &Console, entry: &Entry, snapshot: &Snapshot) -> [String; 7] {
        let [moves, pushes, secondary] = self.scores;
        let details: Vec<String> = self.details.iter().map(|detail| console.say(detail)).collect();
        let name = snapshot.name().unwrap_or_default().to_owned();
        [
            entry.number.to_string(),
            name,
            console.say(&self.verdict.1),
            moves,
            pushes,
            secondary,
            details.join("; "),
        ]
    }
}
