//! The settings in which one feature space search differs from another.

use estiba_rules::boxes::MoveMode;

use crate::features::Feature;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(in crate::portfolio) enum ObjectiveKind {
    Targets,
    /// The targets, in a packing order.
    PackingOrder,
    /// The best position of the search before, which came from the other end.
    TargetBoard,
}

/// The settings of one feature space search.
#[derive(Clone, Copy)]
pub(in crate::portfolio) struct FessSettings {
    pub mode: MoveMode,
    pub objective: ObjectiveKind,
    /// The features that make a cell, and those that order its moves. The first matters most.
    pub cell: &'static [Feature],
    pub rank: &'static [Feature],
    /// Those that choose its best position, for the next search to head for.
    pub handover: &'static [Feature],
    /// Each of these features has an advisor.
    pub advisors: &'static [Feature],
}
