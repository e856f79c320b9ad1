//! The life of one member of the team: it runs a few searches in a row, and then starts afresh.
//!
//! The time that a search needs varies wildly with small changes to its order, so several short
//! tries solve more than one long one. Each try is more patient than the last, and the deadlocks
//! that it has learned stay.

use std::sync::Arc;

use estiba_rules::boxes::Handling;

use super::commons::Commons;
use super::end::End;
use super::fess::Fess;
use super::greedy::Greedy;
use super::guide::{Bearing, Guide};
use super::kit::Kits;
use super::planner::Planner;
use super::style::{Aim, Method, Style};
use super::tree::Tree;
use crate::board::State;
use crate::features::Plan;

/// The work that a search of the first try may do without getting to a better cell.
const FIRST_PATIENCE: u64 = 3_000_000;
const PATIENCE_GROWTH_PERCENT: u64 = 25;

/// The last search of a try is the one that can finish, and has this many times the patience.
const FINISHING_PATIENCE: u64 = 2;

enum Phase<const N: usize> {
    Idle,
    Planning(&'static Style, Box<Planner<N>>),
    Searching(&'static Style, Box<Fess<N>>),
    Racing(Handling, Box<Greedy<N>>),
}

pub(super) struct Member<const N: usize> {
    method: Method,
    /// Its part of the work, beside the shares of the others.
    pub share: u64,
    seed: u64,
    phase: Phase<N>,
    /// The finished searches of this try, which stay for others to meet.
    trees: Vec<Tree<N>>,
    /// The best position of the last of them.
    outpost: Option<State<N>>,
    patience: u64,
    /// How far the phase has got, and the work that was spent when it got there.
    milestone: (u64, u64),
    pub spent: u64,
    /// The bytes that the commons know of.
    pub accounted: usize,
}

impl<const N: usize> Member<N> {
    pub fn new(method: Method, share: u64, seed: u64) -> Self {
        Self {
            method,
            share,
            seed,
            phase: Phase::Idle,
            trees: Vec::new(),
            outpost: None,
            patience: FIRST_PATIENCE,
            milestone: (u64::MAX, 0),
            spent: 0,
            accounted: 0,
        }
    }

    pub fn bytes(&self) -> usize {
        let current = match &self.phase {
            Phase::Idle => 0,
            Phase::Planning(_, planner) => planner.bytes(),
            Phase::Searching(_, search) => search.bytes(),
            Phase::Racing(_, search) => search.bytes(),
        };
        current + self.trees.iter().map(Tree::bytes).sum::<usize>()
    }

    pub fn trees(&self) -> impl Iterator<Item = &Tree<N>> {
        self.trees.iter().chain(match &self.phase {
            Phase::Idle | Phase::Planning(..) => None,
            Phase::Searching(_, search) => Some(&search.tree),
            Phase::Racing(_, search) => Some(&search.tree),
        })
    }

    /// Does the next small piece of work.
    pub fn step(&mut self, kits: &mut Kits<N>, commons: &Arc<Commons<N>>) -> Result<(), End<N>> {
        match &mut self.phase {
            Phase::Idle => self.begin(kits, commons),
            Phase::Racing(handling, search) => return search.step(&mut kits[*handling as usize]),
            Phase::Planning(style, planner) => {
                let (style, unpacking) = (*style, &mut kits[style.handling.opposite() as usize]);
                if !planner.step(unpacking) {
                    let (placements, kit) =
                        (planner.placements(&unpacking.course), &mut kits[style.handling as usize]);
                    let plan = Plan::new(&kit.course, &mut kit.hauler, &placements);
                    self.search(style, Bearing::Plan(plan), kits, commons);
                }
            }
            Phase::Searching(style, search) => {
                match search.step(&mut kits[style.handling as usize]) {
                    // Its batches rest on scores that may saturate, so the proof is left to a plainer search.
                    Err(End::Exhausted) => {
                        (self.method, self.phase) = (Method::Greedy(style.handling), Phase::Idle);
                    }
                    Err(path) => return Err(path),
                    Ok(()) => {
                        let progress = search.progress();
                        self.watch(progress);
                    }
                }
            }
        }
        Ok(())
    }

    fn begin(&mut self, kits: &mut Kits<N>, commons: &Arc<Commons<N>>) {
        let style = match self.method {
            Method::Greedy(handling) => {
                self.phase = Phase::Racing(
                    handling,
                    Box::new(Greedy::new(&kits[handling as usize], commons)),
                );
                return;
            }
            Method::Relay(styles) => &styles[self.trees.len()],
        };
        match (style.aim, self.outpost.take()) {
            (Aim::Plan, _) => {
                let kit = &mut kits[style.handling.opposite() as usize];
                self.phase = Phase::Planning(style, Box::new(Planner::new(kit, self.seed)));
            }
            (Aim::Outpost, Some(outpost)) => {
                let kit = &mut kits[style.handling as usize];
                let course = kit.course.diverted_to(&mut kit.hauler, &outpost);
                self.search(style, Bearing::Outpost(course), kits, commons);
            }
            _ => self.search(style, Bearing::Targets, kits, commons),
        }
    }

    fn search(
        &mut self,
        style: &'static Style,
        bearing: Bearing<N>,
        kits: &Kits<N>,
        commons: &Arc<Commons<N>>,
    ) {
        let kit = &kits[style.handling as usize];
        let guide = Guide::new(style, &kit.course, bearing, self.seed);
        self.phase = Phase::Searching(style, Box::new(Fess::new(style, guide, kit, commons)));
        self.milestone = (u64::MAX, self.spent);
    }

    /// Ends the search if it has made no progress for too long.
    fn watch(&mut self, progress: u64) {
        if progress < self.milestone.0 || progress == u64::MAX {
            self.milestone = (progress, self.spent);
        }
        let is_last =
            matches!(self.method, Method::Relay(styles) if styles.len() == self.trees.len() + 1);
        if self.spent - self.milestone.1
            < self.patience * if is_last { FINISHING_PATIENCE } else { 1 }
        {
            return;
        }
        let phase = std::mem::replace(&mut self.phase, Phase::Idle);
        if is_last {
            self.trees.clear();
            self.patience += self.patience * PATIENCE_GROWTH_PERCENT / 100;
            self.seed += 1;
        } else if let Phase::Searching(_, search) = phase {
            self.outpost = search.best.map(|(_, state)| state);
            self.trees.push(search.tree);
        }
    }
}
