//! The part of a world that play changes.

use std::sync::Arc;

use super::seeded_world::{Enemy, NO_FIXTURE};
use super::{SeededWorld, Thing};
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
pub struct SquareContents {
    pub ground: char,
    /// The ground is a gate, and it is open.
    pub is_open_gate: bool,
    /// A box, or else a fixture.
    pub thing: Option<char>,
}

impl State {
    pub fn new(seeded: &SeededWorld, lives: u32, score: u64) -> Self {
        Self {
            player: seeded.start,
            lives,
            deaths: 0,
            score,
            clock: 0,
            prizes_left: seeded.prizes,
            ending: (lives == 0).then_some(Ending::Lost),
            gone: Arc::new(vec![0; seeded.fixtures.len().div_ceil(64)]),
            inventory: Arc::new(vec![0; seeded.slots.len()]),
            boxes: Arc::clone(&seeded.boxes),
            enemies: Arc::clone(&seeded.enemies),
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

    pub fn ticks_left(&self, seeded: &SeededWorld) -> Option<u32> {
        seeded.layout().map.settings.time_limit.map(|limit| limit - self.clock)
    }

    /// The items and keys that the player has, with how many of each.
    pub fn inventory<'a>(&self, seeded: &'a SeededWorld) -> impl Iterator<Item = (&'a Thing, u32)> {
        seeded.slots.iter().zip(self.inventory.iter().copied()).filter(|&(_, count)| count > 0)
    }

    /// Where the enemies are, with their symbols.
    pub fn enemies(&self, seeded: &SeededWorld) -> impl Iterator<Item = (Cell, char)> {
        let enemies = self.enemies.iter().zip(&seeded.enemy_kinds);
        enemies.map(|(enemy, &(_, _, symbol))| (enemy.cell, symbol))
    }

    pub fn boxes(&self) -> impl Iterator<Item = Cell> {
        self.boxes.iter().map(|&(cell, _)| cell)
    }

    /// The plates that have no box on them.
    pub fn empty_plates(&self, seeded: &SeededWorld) -> impl Iterator<Item = Cell> {
        let plates = seeded.layout().plates.values().flatten().copied();
        plates.filter(|&cell| self.box_at(cell).is_none())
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
    pub fn contents(&self, seeded: &SeededWorld, square: Square) -> SquareContents {
        let (layout, cell) = (seeded.layout(), seeded.layout().grid.cell(square));
        let boxed = self.box_at(cell).map(|index| self.boxes[index].1);
        let fixture = self.fixture_at(seeded, cell).map(|index| seeded.fixtures[index as usize].1);
        let gate = layout.terrain(cell).gate.as_ref();
        SquareContents {
            ground: layout.map.ground_symbol(square),
            is_open_gate: gate.is_some_and(|name| self.is_gate_open(seeded, name)),
            thing: boxed.or(fixture),
        }
    }

    /// Whether stepping here gets the player further: something to pick up or unlock, or the win.
    pub fn is_worth_visiting(&self, seeded: &SeededWorld, cell: Cell) -> bool {
        self.fixture_at(seeded, cell).is_some()
            || seeded.layout().terrain(cell).exit && self.may_exit(seeded)
    }

    pub(super) fn may_exit(&self, seeded: &SeededWorld) -> bool {
        let goal = seeded.layout().goal;
        goal.exit && (!goal.prizes || self.prizes_left == 0)
    }

    pub(super) fn box_at(&self, cell: Cell) -> Option<usize> {
        self.boxes.binary_search_by_key(&cell, |&(cell, _)| cell).ok()
    }

    pub(super) fn is_gone(&self, fixture: u32) -> bool {
        self.gone[fixture as usize / 64] >> (fixture % 64) & 1 == 1
    }

    pub(super) fn fixture_at(&self, seeded: &SeededWorld, cell: Cell) -> Option<u32> {
        Some(seeded.fixture_at[cell])
            .filter(|&fixture| fixture != NO_FIXTURE && !self.is_gone(fixture))
    }

    pub(super) fn is_gate_open(&self, seeded: &SeededWorld, name: &str) -> bool {
        let plates = seeded.layout().plates.get(name);
        plates.is_some_and(|plates| plates.iter().all(|&plate| self.box_at(plate).is_some()))
    }

    /// The slot of an item or a key, if the player has it.
    pub(super) fn held_slot(&self, seeded: &SeededWorld, thing: &Thing) -> Option<usize> {
        let mut slots = seeded.slots.iter().zip(self.inventory.iter());
        slots.position(|(slot, &count)| count > 0 && slot == thing)
    }
}
