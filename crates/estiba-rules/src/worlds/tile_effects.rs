//! What the tiles do to the player in a tick: they block, hurt, slide, teleport, or are pushed or
//! picked up. A new behaviour also needs a field in `tile_kinds`, a part in `identity`, and a case
//! in `reachability`.

use std::sync::Arc;

use super::{Ending, SeededWorld, State, Terrain, Thing};
use crate::{Cell, Direction};

/// Something that happened in a tick, and that a front end may want to tell.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Event {
    Sign(String),
    /// The player lacks this item or key.
    Lacks(Thing),
    GateShut,
    /// The player is on the exit with prizes still to collect.
    PrizesLeft,
    /// Something other than a prize was picked up, or a door was unlocked.
    Took(Thing),
    Caught,
    Hurt,
    TimeUp,
}

impl State {
    /// Where a step leads if no box or enemy is in the way and it does no harm, without the slide
    /// that may follow. Searches steer by this.
    pub fn safe_step(
        &self,
        seeded: &SeededWorld,
        from: Cell,
        direction: Direction,
    ) -> Option<Cell> {
        let layout = seeded.layout();
        let to = layout
            .next_open(from, direction)
            .filter(|&to| !layout.terrain(to).harmful && self.barrier(seeded, to).is_none())?;
        Some(if layout.terrain(to).teleporter.is_some() { layout.teleports[&to] } else { to })
    }

    /// What keeps the player off a square that is not solid.
    fn barrier(&self, seeded: &SeededWorld, cell: Cell) -> Option<Event> {
        let Terrain { needs, gate, .. } = seeded.layout().terrain(cell);
        let lacks = |wanted: Thing| {
            self.held_slot(seeded, &wanted).is_none().then_some(Event::Lacks(wanted))
        };
        let door = match self.fixture(seeded, cell) {
            Some((_, Thing::Door(name))) => Some(Thing::Key(name.clone())),
            _ => None,
        };
        let is_shut = gate.as_ref().is_some_and(|name| !self.is_gate_open(seeded, name));
        is_shut
            .then_some(Event::GateShut)
            .or_else(|| lacks(Thing::Item(needs.clone()?)))
            .or_else(|| lacks(door?))
    }

    fn fixture<'a>(&self, seeded: &'a SeededWorld, cell: Cell) -> Option<(u32, &'a Thing)> {
        let index = self.fixture_at(seeded, cell)?;
        Some((index, seeded.layout().map.thing(seeded.fixtures[index as usize].1)?))
    }

    fn has_enemy(&self, cell: Cell) -> bool {
        self.enemies.iter().any(|enemy| enemy.cell == cell)
    }
}

/// A tick in progress.
pub(super) struct Tick<'a> {
    pub seeded: &'a SeededWorld,
    pub state: &'a mut State,
    pub event: Option<Event>,
}

impl Tick<'_> {
    pub fn move_player(&mut self, direction: Direction) {
        let (layout, mut is_sliding) = (self.seeded.layout(), false);
        loop {
            self.read_sign(layout.grid.next(self.state.player, direction));
            let Some(to) = layout.next_open(self.state.player, direction) else { return };
            if let Some(barrier) = self.state.barrier(self.seeded, to) {
                self.event = Some(barrier);
                return;
            }
            // A slide ends at a box, and a push does not start one.
            let pushed = self.state.box_at(to);
            if pushed.is_some_and(|index| is_sliding || !self.push_box(index, direction))
                || !self.arrive(to)
            {
                return;
            }
            if let Some(&far_end) = layout.teleports.get(&to) {
                let is_open = !layout.terrain(far_end).solid
                    && self.state.barrier(self.seeded, far_end).is_none();
                if is_open && self.state.box_at(far_end).is_none() {
                    self.arrive(far_end);
                }
                return;
            }
            if !layout.terrain(to).slippery || pushed.is_some() {
                return;
            }
            is_sliding = true;
        }
    }

    fn read_sign(&mut self, cell: Cell) {
        if let Some(text) = &self.seeded.layout().terrain(cell).sign {
            self.event = Some(Event::Sign(text.clone()));
        }
    }

    fn push_box(&mut self, index: usize, direction: Direction) -> bool {
        let (from, symbol) = self.state.boxes[index];
        let (layout, state) = (self.seeded.layout(), &mut *self.state);
        let Some(to) = layout.next_open(from, direction) else { return false };
        let terrain = layout.terrain(to);
        let is_taken = state.box_at(to).is_some()
            || state.fixture_at(self.seeded, to).is_some()
            || state.has_enemy(to);
        let is_shut =
            terrain.gate.as_ref().is_some_and(|name| !state.is_gate_open(self.seeded, name));
        let refuses_boxes = terrain.needs.is_some() || terrain.teleporter.is_some() || terrain.exit;
        if is_taken || is_shut || refuses_boxes {
            return false;
        }
        let boxes = Arc::make_mut(&mut state.boxes);
        boxes.remove(index);
        boxes.insert(boxes.partition_point(|&(cell, _)| cell < to), (to, symbol));
        true
    }

    /// Puts the player on a square. False if the move ends there, in a win or a lost life.
    fn arrive(&mut self, cell: Cell) -> bool {
        let (layout, terrain) = (self.seeded.layout(), self.seeded.layout().terrain(cell));
        self.state.player = cell;
        if self.state.has_enemy(cell) || terrain.harmful {
            self.lose_life(if terrain.harmful { Event::Hurt } else { Event::Caught });
            return false;
        }
        if let Some((index, thing)) = self.state.fixture(self.seeded, cell) {
            self.take(index, thing);
        }
        let has_all = layout.goal.prizes && self.state.prizes_left == 0;
        if terrain.exit && self.state.may_exit(self.seeded) || has_all && !layout.goal.exit {
            self.state.ending = Some(Ending::Won);
        } else if terrain.exit && layout.goal.exit {
            self.event = Some(Event::PrizesLeft);
        }
        self.state.ending.is_none()
    }

    fn take(&mut self, index: u32, thing: &Thing) {
        let state = &mut *self.state;
        Arc::make_mut(&mut state.gone)[index as usize / 64] |= 1 << (index % 64);
        match thing {
            Thing::Prize { points } => {
                (state.score, state.prizes_left) =
                    (state.score.saturating_add((*points).into()), state.prizes_left - 1);
                return;
            }
            Thing::Life => state.lives = state.lives.saturating_add(1),
            Thing::Door(name) => {
                if let Some(key) = state.held_slot(self.seeded, &Thing::Key(name.clone())) {
                    Arc::make_mut(&mut state.inventory)[key] -= 1;
                }
            }
            _ => {
                if let Some(place) = self.seeded.slots.iter().position(|held| held == thing) {
                    Arc::make_mut(&mut state.inventory)[place] += 1;
                }
            }
        }
        self.event = Some(Event::Took(thing.clone()));
    }

    /// The player, the enemies, the boxes and the clock start over. What is collected stays so.
    pub fn lose_life(&mut self, cause: Event) {
        let (seeded, state) = (self.seeded, &mut *self.state);
        (state.lives, state.deaths, self.event) = (state.lives - 1, state.deaths + 1, Some(cause));
        if state.lives == 0 {
            state.ending = Some(Ending::Lost);
        } else {
            (state.player, state.clock) = (seeded.start, 0);
            (state.enemies, state.boxes) = (Arc::clone(&seeded.enemies), Arc::clone(&seeded.boxes));
        }
    }
}
