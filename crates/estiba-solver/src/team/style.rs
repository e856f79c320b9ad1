//! The ways in which a member of the team can search.

use estiba_rules::boxes::Handling;

use crate::features::Feature;

#[derive(Clone, Copy)]
pub(super) enum Method {
    Greedy(Handling),
    /// Feature-space searches in a row, each of which may head for the best position of the last.
    Relay(&'static [Style]),
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Aim {
    Targets,
    /// The targets, in the order of a packing plan.
    Plan,
    /// The best position of the search before, which came from the other end.
    Outpost,
}

/// The settings of one feature-space search.
#[derive(Clone, Copy)]
pub(super) struct Style {
    pub handling: Handling,
    pub aim: Aim,
    /// The features that make a cell, and those that order its moves. The first matters most.
    pub cell: &'static [Feature],
    pub rank: &'static [Feature],
    /// Each of these features has an advisor.
    pub advisors: &'static [Feature],
    pub explores: bool,
    pub seeks_novelty: bool,
    /// Whether boxes that the packed ones cut off count against the packing.
    pub minds_supply: bool,
}
