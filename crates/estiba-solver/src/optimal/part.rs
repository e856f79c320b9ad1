//! Runs searches that narrow the bounds, and answers once those meet.

use std::sync::{Arc, Mutex};

use estiba_rules::boxes::Metric;

use super::bounds::{Bounding, Bounds, Stage};
use crate::search::{Sliced, Splittable};
use crate::tree::lock;
use crate::{Limits, Outcome, Search};

/// Searches that run one after another.
pub(crate) struct Part {
    stages: Vec<Stage>,
    search: Option<Sliced<Box<dyn Bounding>>>,
    limits: Limits,
    nodes_before: u64,
    bounds: Arc<Mutex<Bounds>>,
}

impl Part {
    pub fn new(stages: Vec<Stage>, limits: Limits, bounds: &Arc<Mutex<Bounds>>) -> Self {
        Self { stages, search: None, limits, nodes_before: 0, bounds: Arc::clone(bounds) }
    }

    fn current(&mut self) -> &mut Sliced<Box<dyn Bounding>> {
        self.search.get_or_insert_with(|| {
            let nodes = self.limits.nodes.saturating_sub(self.nodes_before);
            Sliced::new(self.stages.remove(0)(self.limits.with_nodes(nodes)))
        })
    }
}

impl Search for Part {
    fn run(&mut self, work: u64) -> Outcome {
        let (mut outcome, mut bounds) = (self.current().run(work), lock(&self.bounds));
        self.search.iter_mut().for_each(|sliced| sliced.search.report(&mut bounds));
        if matches!(outcome, Outcome::Stopped(_)) && !self.stages.is_empty() {
            (self.nodes_before, self.search, outcome) = (self.nodes(), None, Outcome::Paused);
        }
        let Some(shortest) = &bounds.shortest else { return outcome };
        let pushes = shortest.scores().pushes;
        match outcome {
            Outcome::Exhausted => Outcome::Bug,
            _ if pushes < bounds.lower => Outcome::Bug,
            // A push takes its box to the other colour of a chessboard, so the pushes of two
            // solutions differ by an even number.
            Outcome::Paused | Outcome::Stopped(_) if pushes <= bounds.lower + 1 => {
                Outcome::Solved { solution: shortest.clone(), optimal: Some(Metric::Pushes) }
            }
            outcome => outcome,
        }
    }

    fn nodes(&self) -> u64 {
        self.nodes_before + self.search.as_ref().map_or(0, Search::nodes)
    }
}

impl Splittable for Part {
    fn split_off(&mut self, parts: usize) -> Option<Box<dyn Splittable>> {
        let sliced = Some(self.current()).filter(|it| !it.is_over())?;
        let (stage, limits) = sliced.search.split_off(parts)?;
        Some(Box::new(Self::new(vec![stage], limits, &self.bounds)))
    }
}
