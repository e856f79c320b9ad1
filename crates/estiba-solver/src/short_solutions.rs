//! An upper bound on the pushes: it solves the level and shortens the solution, again and again.
//! The optimizer stays near the solution that it is given, so each round starts from another.

use estiba_rules::boxes::{Level, Metric, Position, Solution};

use crate::any_solution::any_solution;
use crate::optimal::{Bounding, Bounds};
use crate::search::{Splittable, Stepwise};
use crate::{Limit, Limits, Optimizer, Outcome};

const STEP: u64 = 50_000;

/// The work that the optimizer may do without a gain in the first round. Later ones get more.
const FIRST_PATIENCE: u64 = 300_000_000;

enum Phase {
    Solving(Box<dyn Splittable>),
    /// With the work since its last gain.
    Shortening(Box<Optimizer>, u64),
}

struct ShortSolutions {
    level: Level,
    from: Position,
    limits: Limits,
    phase: Option<Phase>,
    round: usize,
    /// The number of its first portfolio.
    first_order: usize,
    /// Not yet reported.
    found: Option<Solution>,
    nodes_before: u64,
}

pub(crate) fn short_solutions(
    level: &Level,
    from: &Position,
    first_order: usize,
    limits: Limits,
) -> Box<dyn Bounding> {
    let (level, from) = (level.clone(), from.clone());
    Box::new(ShortSolutions {
        level,
        from,
        first_order,
        limits,
        phase: None,
        round: 0,
        found: None,
        nodes_before: 0,
    })
}

impl ShortSolutions {
    fn change_phase(&mut self, phase: Option<Phase>) {
        (self.nodes_before, self.phase) = (self.nodes(), phase);
    }
}

impl Stepwise for ShortSolutions {
    fn step(&mut self) -> Result<u64, Outcome> {
        if self.nodes() >= self.limits.nodes {
            return Err(Outcome::Stopped(Limit::Nodes));
        }
        match &mut self.phase {
            None => {
                let limits = self.limits.with_nodes(self.limits.nodes - self.nodes_before);
                let order = self.first_order + 2 * self.round;
                self.phase =
                    Some(Phase::Solving(any_solution(&self.level, &self.from, order, limits)));
                self.round += 1;
            }
            Some(Phase::Solving(solver)) => match solver.run(STEP) {
                Outcome::Paused => {}
                Outcome::Solved { solution, .. } => {
                    self.found = Some(solution.clone());
                    let optimizer =
                        Optimizer::from_position(&self.level, &self.from, solution, Metric::Pushes);
                    let optimizer = optimizer.with_memory(self.limits.memory);
                    self.change_phase(Some(Phase::Shortening(optimizer.into(), 0)));
                }
                outcome => return Err(outcome),
            },
            Some(Phase::Shortening(optimizer, idle)) => {
                let before = optimizer.best().scores().pushes;
                let has_more = optimizer.run(STEP).map_err(|_| Outcome::Bug)?;
                *idle += STEP;
                if optimizer.best().scores().pushes < before {
                    (*idle, self.found) = (0, Some(optimizer.best().clone()));
                }
                if !has_more || *idle > FIRST_PATIENCE * self.round as u64 {
                    self.change_phase(None);
                }
            }
        }
        Ok(STEP)
    }

    /// The optimizer cannot stop at a certain node, so the few past the limit do not count.
    fn nodes(&self) -> u64 {
        match &self.phase {
            Some(Phase::Solving(solver)) => self.nodes_before + solver.nodes(),
            Some(Phase::Shortening(optimizer, _)) => {
                self.limits.nodes.min(self.nodes_before + optimizer.nodes())
            }
            None => self.nodes_before,
        }
    }
}

impl Bounding for ShortSolutions {
    fn report(&mut self, bounds: &mut Bounds) {
        if let Some(found) = self.found.take()
            && bounds.shortest.as_ref().is_none_or(|it| found.scores().pushes < it.scores().pushes)
        {
            bounds.shortest = Some(found);
        }
    }
}

#[test]
fn the_limit_on_nodes_ends_the_shortening_too() {
    use crate::Search;

    let level = "#########|#   #   #|# $ $ $ #|#  # #  #|#@....$ #|#       #|#########";
    let (level, limits) = (Level::from_symbols(level).unwrap(), Limits::default());
    let search = short_solutions(&level, level.start(), 0, limits.with_nodes(20_000));
    let mut search = crate::search::Sliced::new(search);
    assert_eq!((search.run(50_000_000), search.nodes()), (Outcome::Stopped(Limit::Nodes), 20_000));
}
