//! A world in which one seed has chosen the start and placed the scattered things.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::layout::Layout;
use super::{Movement, Speed, Terrain, Thing, World};
use crate::{Cell, CellMap, Direction, Random, Square};

pub(super) const NO_FIXTURE: u32 = u32::MAX;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Enemy {
    pub cell: Cell,
    pub heading: Direction,
}

#[derive(Debug)]
pub struct SeededWorld {
    world: World,
    pub(super) seed: u64,
    pub(super) start: Cell,
    /// The *fixtures*: prizes, lives, items, keys and doors, which never move but can be removed.
    pub(super) fixtures: Vec<(Cell, char)>,
    pub(super) fixture_at: CellMap<u32>,
    pub(super) doors: Vec<u32>,
    /// The items and keys that there are, in the order of the inventory.
    pub(super) slots: Vec<Thing>,
    pub(super) prizes: u32,
    /// In reading order.
    pub(super) boxes: Arc<Vec<(Cell, char)>>,
    pub(super) enemies: Arc<Vec<Enemy>>,
    pub(super) enemy_kinds: Vec<(Movement, Speed, char)>,
    /// For each cell, one bit for each direction in which the ground lets an enemy leave it.
    pub(super) enemy_exits: CellMap<u8>,
    /// The ticks after which the clock makes no difference, unless it always does.
    pub(super) period: Option<u32>,
}

impl SeededWorld {
    pub fn new(world: &World, seed: u64) -> Self {
        let (layout, mut random) = (&*world.0, Random::new(seed));
        let start = layout.starts[random.below(layout.starts.len())];
        let mut things = [layout.things.clone(), scatter(layout, start, &mut random)].concat();
        things.sort();
        let (mut boxes, mut enemies, mut enemy_kinds) = (Vec::new(), Vec::new(), Vec::new());
        let (mut fixtures, mut fixture_at) = (Vec::new(), CellMap::new(&layout.grid, NO_FIXTURE));
        let (mut doors, mut prizes, mut slots) = (Vec::new(), 0, BTreeMap::new());
        for (cell, symbol) in things {
            match layout.map.thing(symbol) {
                None | Some(Thing::Player) => {}
                Some(Thing::Box) => boxes.push((cell, symbol)),
                Some(&Thing::Enemy { movement, speed }) => {
                    let heading = match movement {
                        Movement::Patrol(direction) => direction,
                        _ => Direction::Right,
                    };
                    enemies.push(Enemy { cell, heading });
                    enemy_kinds.push((movement, speed, symbol));
                }
                Some(fixture) => {
                    fixture_at[cell] = fixtures.len() as u32;
                    fixtures.push((cell, symbol));
                    match fixture {
                        Thing::Door(_) => doors.push(fixture_at[cell]),
                        Thing::Prize { .. } => prizes += 1,
                        Thing::Key(_) | Thing::Item(_) => _ = slots.insert(symbol, fixture.clone()),
                        _ => {}
                    }
                }
            }
        }
        let repeats = |&period: &u32| {
            enemy_kinds.iter().all(|(_, speed, _)| period.is_multiple_of(speed.fraction().1))
        };
        let is_periodic = layout.map.settings.time_limit.is_none() && !layout.wanders();
        Self {
            world: world.clone(),
            seed,
            start,
            fixtures,
            fixture_at,
            doors,
            slots: slots.into_values().collect(),
            prizes,
            boxes: Arc::new(boxes),
            enemy_exits: if enemies.is_empty() {
                CellMap::new(&layout.grid, 0)
            } else {
                enemy_exits(layout)
            },
            enemies: Arc::new(enemies),
            period: (1..=Speed::UNIT).find(repeats).filter(|_| is_periodic),
            enemy_kinds,
        }
    }

    pub fn world(&self) -> &World {
        &self.world
    }

    pub fn start(&self) -> Square {
        self.layout().grid.square(self.start)
    }

    pub(super) fn layout(&self) -> &Layout {
        &self.world.0
    }
}

/// Places things on the free floor without replacement: first the prizes, which a win may need,
/// then other things, then the enemies, which keep away from the start. What does not fit is left
/// out.
fn scatter(layout: &Layout, start: Cell, random: &mut Random) -> Vec<(Cell, char)> {
    let mut free: Vec<Cell> =
        layout.free_floor.iter().copied().filter(|&cell| cell != start).collect();
    let is_enemy = |symbol| layout.map.is_enemy(symbol);
    let is_prize = |symbol| matches!(layout.map.thing(symbol), Some(Thing::Prize { .. }));
    let (mut asked, mut placed) = (layout.map.settings.scattered.clone(), Vec::new());
    asked.sort_by_key(|&(_, symbol)| (is_enemy(symbol), !is_prize(symbol)));
    let first_enemy = asked.partition_point(|&(_, symbol)| !is_enemy(symbol));
    for (index, (count, symbol)) in asked.into_iter().enumerate() {
        if index == first_enemy {
            free.retain(|&cell| layout.is_safely_far(cell, start));
        }
        for _ in 0..free.len().min(count as usize) {
            placed.push((free.swap_remove(random.below(free.len())), symbol));
        }
    }
    placed
}

fn enemy_exits(layout: &Layout) -> CellMap<u8> {
    let mut ways = CellMap::new(&layout.grid, 0);
    let admits_enemy = |Terrain { harmful, exit, needs, teleporter, .. }: &Terrain| {
        !harmful && !exit && needs.is_none() && teleporter.is_none()
    };
    for cell in layout.grid.cells().filter(|&cell| !layout.terrain(cell).solid) {
        for direction in Direction::ALL {
            let to = layout.next_open(cell, direction).map(|to| layout.terrain(to));
            ways[cell] |= u8::from(to.is_some_and(admits_enemy)) << direction as u8;
        }
    }
    ways
}
