//! Searching a world for a winning run, enemies and all.
//!
//! Every input is tried in every state, and states are compared in full. So running out of them
//! proves that the level cannot be won with this seed. Wanderers depend on the clock, and give a
//! level with no time limit endless states: such a search can only win or be stopped.

use std::collections::{BTreeMap, BTreeSet};
use std::hash::{DefaultHasher, Hash, Hasher};

use estiba_rules::boxes::Metric;
use estiba_rules::worlds::{Ending, Run, SeededWorld, Simulator, State, Terms, WinningRun, World};
use estiba_rules::{Cell, CellMap, Direction};

use crate::frontier::{Frontier, Priority};
use crate::{Limit, Limits, Outcome, Search};

const INPUTS: [Option<Direction>; 5] = [
    None,
    Some(Direction::Left),
    Some(Direction::Up),
    Some(Direction::Right),
    Some(Direction::Down),
];

/// What the tables of the world and of this search take for each cell.
const BYTES_PER_CELL: usize = 64;

// The weights of the greedy order, in ticks.
const PER_STEP_TO_GO: u32 = 3;
const PER_THING_TAKEN: u32 = 600;
const PER_LIFE_LOST: u32 = 900;
/// For each earlier visit to the same square with the same progress. It ends pacing near enemies.
const PER_VISIT: u32 = 3;
/// The steps to go when nothing is within reach, before those that would open a gate.
const STUCK: u32 = 100;

struct Node {
    state: State,
    parent: u32,
    input: Option<Direction>,
    ticks: u32,
}

/// The search of one level of a world, for one seed.
pub struct WorldSolver {
    simulator: Simulator,
    terms: Terms,
    /// Breadth first, which proves that no run is shorter.
    is_optimal: bool,
    limits: Limits,
    nodes: Vec<Node>,
    /// By hash, and then by order of arrival. Unlike a hash table, a tree never pauses to grow.
    known: BTreeSet<(u64, u32)>,
    visits: BTreeMap<u64, u32>,
    frontier: Frontier,
    steps: CellMap<u32>,
    flooded: Vec<Cell>,
    bytes: usize,
    expanded: u64,
    credit: i64,
    outcome: Outcome<WinningRun>,
}

impl WorldSolver {
    /// Only the fewest moves can be proved in a world. Any other `optimal` finds any run.
    pub fn new(world: &World, terms: Terms, optimal: Option<Metric>, limits: Limits) -> Self {
        let (seeded, grid) = (SeededWorld::new(world, terms.seed), world.map().grid());
        let start = State::new(&seeded, terms.lives, terms.score);

        let mut solver = Self {
            simulator: Simulator::new(seeded),
            terms,
            is_optimal: optimal == Some(Metric::Moves),
            limits,
            nodes: Vec::new(),
            known: BTreeSet::new(),
            visits: BTreeMap::new(),
            frontier: Frontier::default(),
            steps: CellMap::new(grid, 0),
            flooded: Vec::new(),
            bytes: grid.cell_count() * BYTES_PER_CELL,
            expanded: 0,
            credit: 0,
            outcome: if world.goal().is_none() { Outcome::Exhausted } else { Outcome::Paused },
        };
        solver.add(Node { state: start, parent: 0, input: None, ticks: 0 });
        solver
    }

    fn step(&mut self) -> Result<(), Outcome<WinningRun>> {
        let parent = self.frontier.pop().ok_or(Outcome::Exhausted)?;
        if self.expanded >= self.limits.nodes {
            return Err(Outcome::Stopped(Limit::Nodes));
        }
        if self.bytes + self.frontier.bytes() > self.limits.memory
            || self.nodes.len() > u32::MAX as usize - INPUTS.len()
        {
            return Err(Outcome::Stopped(Limit::Memory));
        }
        self.expanded += 1;
        for input in INPUTS {
            let (mut state, ticks) =
                (self.nodes[parent as usize].state.clone(), self.nodes[parent as usize].ticks + 1);
            self.simulator.tick(&mut state, input);
            self.credit -= 200 + 16 * self.simulator.seeded().world().tick_cost() as i64;
            match state.ending() {
                Some(Ending::Won) => return Err(self.solution(parent, input)),
                Some(Ending::Lost) => {}
                None => self.add(Node { state, parent, input, ticks }),
            }
        }
        Ok(())
    }

    fn add(&mut self, node: Node) {
        let (hash, id) = (hash_of(&node.state), self.nodes.len() as u32);
        let mut same_hash = self.known.range((hash, 0)..=(hash, id));
        if same_hash.any(|&(_, other)| self.nodes[other as usize].state == node.state) {
            return;
        }
        self.known.insert((hash, id));
        let priority = if self.is_optimal { (node.ticks, 0) } else { self.greedy_priority(&node) };
        self.frontier.push(priority, id);
        self.bytes += node.state.bytes() + 2 * size_of::<Node>();
        self.nodes.push(node);
    }

    fn greedy_priority(&mut self, Node { state, ticks, .. }: &Node) -> Priority {
        let to_go = self.steps_to_go(state);
        let situation =
            hash_of(&(state.player(), state.fixtures_gone(), state.boxes().collect::<Vec<_>>()));
        let visits = self.visits.entry(situation).or_insert(0);
        *visits += 1;
        let costs = [
            (to_go, PER_STEP_TO_GO),
            (state.deaths(), PER_LIFE_LOST),
            (*visits, PER_VISIT),
            (*ticks, 1),
        ];
        let cost = costs.iter().fold(u32::MAX / 2, |sum, (count, weight)| {
            sum.saturating_add(count.saturating_mul(*weight))
        });
        (cost.saturating_sub(state.fixtures_gone().saturating_mul(PER_THING_TAKEN)), to_go)
    }

    /// The steps to the nearest thing worth having, or else how far the boxes are from the plates.
    fn steps_to_go(&mut self, state: &State) -> u32 {
        let seeded = self.simulator.seeded();
        self.flooded.drain(..).for_each(|cell| self.steps[cell] = 0);
        self.flooded.push(state.player());
        self.steps[state.player()] = 1;
        let mut done = 0;
        while let Some(&cell) = self.flooded.get(done) {
            (done, self.credit) = (done + 1, self.credit - 16);
            if state.is_worth_visiting(seeded, cell) {
                return self.steps[cell] - 1;
            }
            let step = |direction| state.safe_step(seeded, cell, direction);
            for next in Direction::ALL.into_iter().filter_map(step) {
                if self.steps[next] == 0 {
                    self.steps[next] = self.steps[cell] + 1;
                    self.flooded.push(next);
                }
            }
        }
        let grid = seeded.world().map().grid();
        let apart = |a: Cell, b: Cell| grid.square(a).distance(grid.square(b)) as u32;
        let plate_cost = |plate: Cell| {
            self.credit -= state.boxes().count() as i64;
            let costs =
                state.boxes().map(|at| 3 * apart(at, plate) + apart(at, state.player()) / 2);
            10 + costs.min().unwrap_or(0)
        };
        state.empty_plates(seeded).take(64).map(plate_cost).sum::<u32>() + STUCK
    }

    fn solution(&self, mut id: u32, last: Option<Direction>) -> Outcome<WinningRun> {
        let mut inputs = vec![last];
        while id != 0 {
            inputs.push(self.nodes[id as usize].input);
            id = self.nodes[id as usize].parent;
        }
        inputs.reverse();
        let win = self.simulator.seeded().world().replay(&Run::new(self.terms, inputs)).into_win();
        Outcome::of_replay(win, self.is_optimal.then_some(Metric::Moves))
    }
}

impl Search<WinningRun> for WorldSolver {
    fn run(&mut self, work: u64) -> Outcome<WinningRun> {
        self.credit = self.credit.saturating_add_unsigned(work);
        while self.credit > 0 && matches!(self.outcome, Outcome::Paused) {
            if let Err(outcome) = self.step() {
                self.outcome = outcome;
            }
        }
        self.outcome.clone()
    }

    fn nodes(&self) -> u64 {
        self.expanded
    }
}

fn hash_of(value: &impl Hash) -> u64 {
    let mut hasher = DefaultHasher::new();
    value.hash(&mut hasher);
    hasher.finish()
}

#[test]
fn a_run_that_fails_its_replay_is_reported_as_a_bug() {
    use estiba_rules::worlds::{Looks, Map, Thing, TileKind};

    let looks = Looks { glyph: ' ', colour: None, background: None, sprite: None };
    let kind =
        |thing| TileKind { looks: looks.clone(), terrain: Default::default(), thing, on: '.' };
    let things = [('.', None), ('@', Some(Thing::Player)), ('$', Some(Thing::Prize { points: 1 }))];
    let legend = BTreeMap::from(things.map(|(symbol, thing)| (symbol, kind(thing))));
    let world = Map::new(&["@.$"], legend.into(), Default::default()).validate().world.unwrap();
    let mut solver = WorldSolver::new(&world, world.terms(1), None, Limits::default());
    // The search has begun with lives, and the replay will have none.
    solver.terms.lives = 0;
    assert_eq!(solver.run(u64::MAX), Outcome::Bug);
}
