//! How enemies move. They keep off each other, boxes, shut doors and gates, and whatever ground
//! is solid, harmful, an exit, a teleporter or needs an item. They do not slide.

use std::sync::Arc;

use super::seeded_world::Enemy;
use super::{Movement, SeededWorld, State};
use crate::{Cell, CellMap, Direction, Random};

const UNKNOWN: u32 = u32::MAX;
/// Stands in for the distance of an obstacle, so that the search passes over it with no extra test.
const BLOCKED: u32 = u32::MAX - 1;

/// Scratch space for moving all the enemies of a world. It is cleared after each tick.
pub(super) struct EnemyMover {
    occupied: CellMap<bool>,
    obstacles: Vec<Cell>,
    /// The steps from each square to the player, as far out as a chaser has asked.
    distances: CellMap<u32>,
    measured: Vec<Cell>,
    /// How many of `measured` have had their neighbours measured.
    expanded: usize,
}

impl EnemyMover {
    pub fn new(seeded: &SeededWorld) -> Self {
        let grid = &seeded.layout().grid;
        Self {
            occupied: CellMap::new(grid, false),
            obstacles: Vec::new(),
            distances: CellMap::new(grid, UNKNOWN),
            measured: Vec::new(),
            expanded: 0,
        }
    }

    /// Moves every enemy. True if one reaches the player, which ends the moving.
    pub fn advance(&mut self, seeded: &SeededWorld, state: &mut State) -> bool {
        if seeded.enemy_kinds.iter().all(|(_, speed, _)| speed.steps_at(state.clock) == 0) {
            return false;
        }
        self.set_up(seeded, state);
        let (player, clock) = (state.player, state.clock);
        let moment = u64::from(state.deaths) << 32 | u64::from(clock);
        let mut enemies =
            Arc::make_mut(&mut state.enemies).iter_mut().zip(&seeded.enemy_kinds).zip(0..);
        let has_caught = enemies.any(|((enemy, &(movement, speed, _)), index)| {
            let mut random = Random::new(seeded.seed).keyed(moment).keyed(index);
            (0..speed.steps_at(clock)).any(|_| {
                if let Some(direction) = self.choose(seeded, enemy, movement, &mut random) {
                    self.occupied[enemy.cell] = false;
                    enemy.cell = seeded.layout().grid.next(enemy.cell, direction);
                    self.occupied[enemy.cell] = true;
                    // A chaser's heading means nothing, and would only make equal states differ.
                    if !matches!(movement, Movement::Chase { .. }) {
                        enemy.heading = direction;
                    }
                }
                enemy.cell == player
            })
        });
        self.clean_up(state);
        has_caught
    }

    fn set_up(&mut self, seeded: &SeededWorld, state: &State) {
        let doors = seeded.doors.iter().filter(|&&door| !state.is_gone(door));
        self.obstacles.extend(doors.map(|&door| seeded.fixtures[door as usize].0));
        let gates =
            seeded.layout().gates.iter().filter(|(name, _)| !state.is_gate_open(seeded, name));
        self.obstacles.extend(gates.flat_map(|(_, cells)| cells));
        self.obstacles.extend(state.boxes());
        self.obstacles.iter().for_each(|&cell| self.distances[cell] = BLOCKED);
        state.enemies.iter().for_each(|enemy| self.occupied[enemy.cell] = true);
        if self.distances[state.player] == UNKNOWN {
            self.distances[state.player] = 0;
            self.measured.push(state.player);
        }
    }

    fn clean_up(&mut self, state: &State) {
        let marked = self.obstacles.drain(..).chain(self.measured.drain(..));
        marked.for_each(|cell| self.distances[cell] = UNKNOWN);
        state.enemies.iter().for_each(|enemy| self.occupied[enemy.cell] = false);
        self.expanded = 0;
    }

    fn choose(
        &mut self,
        seeded: &SeededWorld,
        enemy: &Enemy,
        movement: Movement,
        random: &mut Random,
    ) -> Option<Direction> {
        let (grid, Enemy { cell, heading }) = (&seeded.layout().grid, *enemy);
        let distance = match movement {
            Movement::Chase { sight } => self.distance(seeded, cell, sight.unwrap_or(BLOCKED - 1)),
            _ => None,
        };
        let is_passable = |from: Cell, direction: Direction| {
            seeded.enemy_exits[from] >> direction as u8 & 1 == 1
                && self.distances[grid.next(from, direction)] != BLOCKED
        };
        let is_open = |direction: &Direction| {
            is_passable(cell, *direction) && !self.occupied[grid.next(cell, *direction)]
        };
        let [ahead, right, back, left] =
            [0, 1, 2, 3].map(|quarter_turns| heading.turned(quarter_turns));
        match movement {
            Movement::Patrol(_) if is_passable(cell, ahead) || is_passable(cell, back) => {
                [ahead, back].into_iter().find(is_open)
            }
            Movement::Patrol(_) => [right, left].into_iter().find(is_open),
            Movement::Wander => {
                // Straight on is twice as likely as each turn.
                let choices = || [ahead, ahead, right, left].into_iter().filter(is_open);
                choices().nth(random.below(choices().count())).or(Some(back).filter(is_open))
            }
            Movement::Chase { .. } => {
                let distance = distance?;
                let mut open = Direction::ALL.into_iter().filter(is_open);
                open.find(|&direction| self.distances[grid.next(cell, direction)] < distance)
            }
            Movement::FollowWall => {
                let rounds_corner =
                    is_passable(cell, left) && !is_passable(grid.next(cell, left), back);
                let order = if rounds_corner {
                    [left, ahead, right, back]
                } else {
                    [ahead, right, left, back]
                };
                order.into_iter().find(is_open)
            }
        }
    }

    /// The steps from a square to the player, if they are at most `sight`. One breadth-first search
    /// from the player serves all chasers, and goes only as far as they need.
    fn distance(&mut self, seeded: &SeededWorld, from: Cell, sight: u32) -> Option<u32> {
        while self.distances[from] == UNKNOWN {
            let &cell =
                self.measured.get(self.expanded).filter(|&&cell| self.distances[cell] < sight)?;
            self.expanded += 1;
            let further = self.distances[cell] + 1;
            let neighbours = seeded.layout().grid.neighbours(cell);
            for (neighbour, direction) in neighbours.into_iter().zip(Direction::ALL) {
                if (self.distances[neighbour] == UNKNOWN)
                    & (seeded.enemy_exits[neighbour] >> direction.opposite() as u8 & 1 == 1)
                {
                    self.distances[neighbour] = further;
                    self.measured.push(neighbour);
                }
            }
        }
        Some(self.distances[from]).filter(|&distance| distance <= sight)
    }
}
