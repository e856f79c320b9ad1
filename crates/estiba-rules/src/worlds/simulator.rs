//! Advances a world by one tick, in this fixed order:
//!
//! 1. The player steps, and on slippery ground slides on until something stops it. On each square
//!    an enemy or harmful ground costs a life; otherwise what lies there is picked up, and the level
//!    may be won.
//! 2. The enemies move, in the reading order of their starts. One that reaches the player costs a life.
//! 3. The clock advances. At the time limit that costs a life.
//!
//! Since the player moves first, a player and an enemy that would swap squares collide.

use super::enemy_moves::EnemyMover;
use super::tile_effects::Tick;
use super::{Event, SeededWorld, State};
use crate::Direction;

/// Applies the rules to the states of one seeded world. It holds no state of the game itself.
pub struct Simulator {
    seeded: SeededWorld,
    enemy_mover: EnemyMover,
}

impl Simulator {
    pub fn new(seeded: SeededWorld) -> Self {
        Self { enemy_mover: EnemyMover::new(&seeded), seeded }
    }

    pub fn seeded(&self) -> &SeededWorld {
        &self.seeded
    }

    /// Takes a state one tick on, unless the game is over. `None` waits.
    /// Returns the last thing worth telling.
    pub fn tick(&mut self, state: &mut State, input: Option<Direction>) -> Option<Event> {
        if state.ending.is_some() {
            return None;
        }
        let (seeded, deaths) = (&self.seeded, state.deaths);
        let mut tick = Tick { seeded, state, event: None };
        if let Some(direction) = input {
            tick.move_player(direction);
        }
        if tick.state.ending.is_some() || tick.state.deaths != deaths {
            return tick.event;
        }
        if self.enemy_mover.advance(seeded, tick.state) {
            tick.lose_life(Event::Caught);
            return tick.event;
        }
        let clock = tick.state.clock.wrapping_add(1);
        tick.state.clock = seeded.period.map_or(clock, |period| clock % period);
        if tick.state.ticks_left(seeded) == Some(0) {
            tick.lose_life(Event::TimeUp);
        }
        tick.event
    }
}
