//! The part of a world that play changes.

use std::sync::Arc;

use super::seeded_world::{Enemy, NO_FIXTURE};
use super::{Stage, Thing};
use crate::{Cell, Square};

/// How a level of a world is over.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Ending {
    /// Its goal is met.
    Won,
    /// The last life is gone.
    Lost,
}

/// One moment of a game. A clone shares whatever the next tick does not change, so a history of
/// states keeps only differences.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct State {
    pub(super) player: Cell,
    pub(super) lives: u32,
    pub(super) deaths: u32,
    pub(super) score: u64,
    /// Ticks since this life began, wrapped where that makes no difference.
    pub(super) clock: u32,
    pub(super) prizes_left: u32,
    pub(super) ending: Option<Ending>,
    /// One bit for each fixture.
    pub(super) gone: Arc<Vec<u64>>,
    pub(super) inventory: Arc<Vec<u32>>,
    pub(super) boxes: Arc<Vec<(Cell, char)>>,
    pub(super) enemies: Arc<Vec<Enemy>>,
}

/// What is on one square, as symbols of the legend.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Sight {
    pub ground: char,
    /// The ground is a gate, and it is open.
    pub is_open_gate: bool,
    /// A box, or else a fixture.
    pub thing: Option<char>,
}

impl State {
    pub fn new(stage: &Stage, lives: u32, score: u64) -> Self {
        Self {
            player: stage.start,
            lives,
            deaths: 0,
            score,
            clock: 0,
            prizes_left: stage.prizes,
            ending: (lives == 0).then_some(Ending::Lost),
            gone: Arc::new(vec![0; stage.fixtures.len().div_ceil(64)]),
            inventory: Arc::new(vec![0; stage.slots.len()]),
            boxes: Arc::clone(&stage.boxes),
            enemies: Arc::clone(&stage.enemies),
        }
    }

    pub fn player(&self) -> Cell {
        self.player
    }

    pub fn lives(&self) -> u32 {
        self.lives
    }

    /// The lives lost in this level.
    pub fn deaths(&self) -> u32 {
        self.deaths
    }

    pub fn score(&self) -> u64 {
        self.score
    }

    pub fn prizes_left(&self) -> u32 {
        self.prizes_left
    }

    pub fn ending(&self) -> Option<Ending> {
        self.ending
    }

    pub fn ticks_left(&self, stage: &Stage) -> Option<u32> {
        stage.layout().map.settings.time_limit.map(|limit| limit - self.clock)
    }

    /// The items and keys that the player has, with how many of each.
    pub fn inventory<'a>(&self, stage: &'a Stage) -> impl Iterator<Item = (&'a Thing, u32)> {
        stage.slots.iter().zip(self.inventory.iter().copied()).filter(|&(_, count)| count > 0)
    }

    /// Where the enemies are, with their symbols.
    pub fn enemies(&self, stage: &Stage) -> impl Iterator<Item = (Cell, char)> {
        self.enemies
            .iter()
            .zip(&stage.enemy_kinds)
            .map(|(enemy, &(_, _, symbol))| (enemy.cell, symbol))
    }

    pub fn boxes(&self) -> impl Iterator<Item = Cell> {
        self.boxes.iter().map(|&(cell, _)| cell)
    }

    /// The plates that have no box on them.
    pub fn bare_plates(&self, stage: &Stage) -> impl Iterator<Item = Cell> {
        stage
            .layout()
            .plates
            .values()
            .flatten()
            .copied()
            .filter(|&cell| self.box_at(cell).is_none())
    }

    /// How many prizes, lives, items, keys and doors are gone.
    pub fn fixtures_gone(&self) -> u32 {
        self.gone.iter().map(|word| word.count_ones()).sum()
    }

    /// The most bytes that a state made from this one does not share with it.
    pub fn bytes(&self) -> usize {
        const ALLOCATION: usize = 64;
        4 * ALLOCATION
            + 8 * (self.gone.len() + self.inventory.len() + self.boxes.len() + self.enemies.len())
    }

    /// A square without the player and the enemies.
    pub fn sight(&self, stage: &Stage, square: Square) -> Sight {
        let (layout, cell) = (stage.layout(), stage.layout().grid.cell(square));
        let boxed = self.box_at(cell).map(|index| self.boxes[index].1);
        Sight {
            ground: layout.map.ground_symbol(square),
            is_open_gate: layout
                .terrain(cell)
                .gate
                .as_ref()
                .is_some_and(|name| self.is_gate_open(stage, name)),
            thing: boxed.or_else(|| {
                self.fixture_at(stage, cell).map(|index| stage.fixtures[index as usize].1)
            }),
        }
    }

    /// Whether stepping here gets the player further: something to pick up or unlock, or the win.
    pub fn is_worth_visiting(&self, stage: &Stage, cell: Cell) -> bool {
        self.fixture_at(stage, cell).is_some()
            || stage.layout().terrain(cell).exit && self.may_exit(stage)
    }

    pub(super) fn may_exit(&self, stage: &Stage) -> bool {
        let goal = stage.layout().goal;
        goal.exit && (!goal.prizes || self.prizes_left == 0)
    }

    pub(super) fn box_at(&self, cell: Cell) -> Option<usize> {
        self.boxes.binary_search_by_key(&cell, |&(cell, _)| cell).ok()
    }

    pub(super) fn is_gone(&self, fixture: u32) -> bool {
        self.gone[fixture as usize / 64] >> (fixture % 64) & 1 == 1
    }

    pub(super) fn fixture_at(&self, stage: &Stage, cell: Cell) -> Option<u32> {
        Some(stage.fixture_at[cell])
            .filter(|&fixture| fixture != NO_FIXTURE && !self.is_gone(fixture))
    }

    pub(super) fn is_gate_open(&self, stage: &Stage, name: &str) -> bool {
        stage
            .layout()
            .plates
            .get(name)
            .is_some_and(|plates| plates.iter().all(|&plate| self.box_at(plate).is_some()))
    }

    /// The slot of an item or key that passes a test and that the player has.
    pub(super) fn held_slot(&self, stage: &Stage, test: impl Fn(&Thing) -> bool) -> Option<usize> {
        (0..stage.slots.len()).find(|&index| self.inventory[index] > 0 && test(&stage.slots[index]))
    }
}
