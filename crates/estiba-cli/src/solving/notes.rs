//! The notes that a written solution gets: what found it, and what was proved of it.

use estiba_rules::boxes::Metric;

const PROGRAM: &str = concat!("Estiba ", env!("CARGO_PKG_VERSION"));

pub fn solver_notes(optimal: Option<Metric>) -> String {
    let proof = optimal.map(|metric| format!("\n{}", optimality_note(metric)));
    format!("Solver: {PROGRAM}{}", proof.unwrap_or_default())
}

pub fn optimizer_notes() -> String {
    format!("Optimizer: {PROGRAM}")
}

/// The line of a solution's notes that says what was proved of it.
pub fn optimality_note(metric: Metric) -> String {
    format!("Optimality: fewest {}", metric.name())
}

/// Adds the proofs in `notes` to `known`, and returns whether any was new.
pub fn add_proofs(known: &mut String, notes: &str) -> bool {
    let proofs = Metric::ALL.map(optimality_note).into_iter();
    let new: Vec<String> = proofs.filter(|it| notes.contains(it) && !known.contains(it)).collect();
    new.iter().for_each(|proof| *known = format!("{known}\n{proof}").trim_start().to_owned());
    !new.is_empty()
}
