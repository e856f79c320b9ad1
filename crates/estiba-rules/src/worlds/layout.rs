//! A map indexed for the rules: its ground, its things, its starts and its goal.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use super::{Goal, Map, Movement, Start, Terrain, Thing};
use crate::{Cell, CellMap, Direction, Flaw, Grid, msg};

/// No enemy is placed nearer to the player than this, in columns plus rows.
const SAFE_DISTANCE: usize = 6;

#[derive(Debug)]
pub(super) struct Layout {
    pub map: Map,
    pub grid: Grid,
    /// Index 0 is the margin, which is solid.
    terrains: Vec<Terrain>,
    terrain_at: CellMap<u16>,
    /// The things that are drawn, with their symbols, in reading order.
    pub things: Vec<(Cell, char)>,
    pub teleports: BTreeMap<Cell, Cell>,
    pub plates: BTreeMap<String, Vec<Cell>>,
    pub gates: BTreeMap<String, Vec<Cell>>,
    /// The squares on which the player may begin.
    pub starts: Vec<Cell>,
    /// The plain, empty squares that the player can reach, in reading order.
    pub free_floor: Vec<Cell>,
    pub goal: Goal,
    pub tick_cost: usize,
}

impl Layout {
    pub fn new(map: &Map) -> Result<Self, Flaw> {
        let grid = *map.grid();
        let mut layout = Self {
            map: map.clone(),
            grid,
            terrains: vec![Terrain { solid: true, ..Terrain::default() }],
            terrain_at: CellMap::new(&grid, 0),
            things: Vec::new(),
            teleports: BTreeMap::new(),
            plates: BTreeMap::new(),
            gates: BTreeMap::new(),
            starts: Vec::new(),
            free_floor: Vec::new(),
            goal: Goal { prizes: false, exit: false },
            tick_cost: 0,
        };
        layout.lay_out(map)?;
        layout.starts = layout.find_starts()?;
        layout.goal = layout.find_goal()?;
        layout.tick_cost = layout.find_tick_cost();
        Ok(layout)
    }

    fn lay_out(&mut self, map: &Map) -> Result<(), Flaw> {
        let (mut indices, mut teleporters) = (BTreeMap::new(), BTreeMap::new());
        for square in self.grid.squares() {
            let (cell, symbol, ground) =
                (self.grid.cell(square), map.symbol(square), map.ground_symbol(square));
            let unknown = || Flaw::error(msg!("unknown-symbol", symbol = ground), square);
            let terrain =
                &map.kind(ground).filter(|kind| kind.thing.is_none()).ok_or_else(unknown)?.terrain;
            self.terrain_at[cell] = *indices.entry(ground).or_insert_with(|| {
                self.terrains.push(terrain.clone());
                self.terrains.len() as u16 - 1
            });
            self.things.extend((symbol != ground).then_some((cell, symbol)));
            let named = [
                (&terrain.teleporter, &mut teleporters),
                (&terrain.plate, &mut self.plates),
                (&terrain.gate, &mut self.gates),
            ];
            for (name, cells) in named {
                if let Some(name) = name {
                    cells.entry(name.clone()).or_insert_with(Vec::new).push(cell);
                }
            }
        }
        for cells in teleporters.values() {
            self.teleports.extend(cells.iter().copied().zip(cells.iter().copied().cycle().skip(1)));
        }
        Ok(())
    }

    fn find_starts(&self) -> Result<Vec<Cell>, Flaw> {
        let players: Vec<Cell> = self.drawn(|thing| *thing == Thing::Player).collect();
        if let Some(&second) = players.get(1) {
            let message = msg!("many-players.world", count = players.len());
            return Err(Flaw::error(message, self.grid.square(second)));
        }
        let starts = match self.map.settings.start {
            _ if !players.is_empty() => players,
            Start::Drawn => Vec::new(),
            Start::Random => self.main_area(),
            Start::At(square) => {
                let cell = self.grid.contains(square).then(|| self.grid.cell(square));
                let is_free = |cell: &Cell| self.things.iter().all(|(other, _)| other != cell);
                vec![cell.filter(is_free).ok_or_else(|| Flaw::error(msg!("bad-start"), None))?]
            }
        };
        match starts.first() {
            None => Err(Flaw::error(msg!("no-player.world"), None)),
            Some(&cell) if self.terrain(cell).solid || self.terrain(cell).harmful => {
                Err(Flaw::error(msg!("bad-start"), self.grid.square(cell)))
            }
            Some(_) => Ok(starts),
        }
    }

    fn find_goal(&self) -> Result<Goal, Flaw> {
        let is_prize = |(count, thing): (_, &_)| count > 0 && matches!(thing, Thing::Prize { .. });
        let exit = self.terrains.iter().any(|terrain| terrain.exit);
        let present = Goal { prizes: self.thing_counts().any(is_prize), exit };
        match self.map.settings.goal.unwrap_or(present) {
            goal if goal.prizes && !present.prizes => {
                Err(Flaw::error(msg!("no-goal.prizes"), None))
            }
            goal if goal.exit && !present.exit => Err(Flaw::error(msg!("no-goal.exit"), None)),
            goal => Ok(goal),
        }
    }

    fn find_tick_cost(&self) -> usize {
        let (mut moves, mut chases, grid) = (0, false, &self.grid);
        let mut squares: usize =
            self.gates.values().chain(self.plates.values()).map(Vec::len).sum();
        for (count, thing) in self.thing_counts() {
            match thing {
                Thing::Enemy { movement, speed } => {
                    let (squares, ticks) = speed.fraction();
                    moves += count * squares.div_ceil(ticks).max(1) as usize;
                    chases |= matches!(movement, Movement::Chase { .. });
                }
                Thing::Box | Thing::Door(_) => squares += count,
                _ => {}
            }
        }
        squares += if chases { grid.width() * grid.height() } else { 0 };
        let has_ice = self.terrains.iter().any(|terrain| terrain.slippery);
        squares += if has_ice { grid.width().max(grid.height()) } else { 0 };
        moves + squares / 4
    }

    /// The largest area of plain floor, of those that border on something to do if any does. Blank
    /// margins come last. Of equal areas, the first in reading order.
    fn main_area(&self) -> Vec<Cell> {
        let mut is_plain = CellMap::new(&self.grid, false);
        self.plain_floor().for_each(|cell| is_plain[cell] = true);
        let merit = |area: &[Cell]| {
            let mut border = area.iter().flat_map(|&cell| self.grid.neighbours(cell));
            let is_drawn = area.iter().any(|&cell| self.map.symbol(self.grid.square(cell)) != ' ');
            (border.any(|cell| !is_plain[cell] && !self.terrain(cell).solid), is_drawn, area.len())
        };
        let areas = self.grid.areas(|cell| is_plain[cell]);
        let mut best = areas.min_by_key(|area| Reverse(merit(area))).unwrap_or_default();
        best.sort();
        best
    }

    pub fn partner_flaws(&self) -> Vec<Flaw> {
        let at = |cell| self.grid.square(cell);
        let lone = self.teleports.iter().filter(|(from, to)| from == to);
        let plateless = self.gates.iter().filter(|(name, _)| !self.plates.contains_key(*name));
        lone.map(|(&cell, _)| Flaw::error(msg!("no-partner.teleporter"), at(cell)))
            .chain(plateless.map(|(name, cells)| {
                Flaw::warning(msg!("no-partner.gate", name = name), at(cells[0]))
            }))
            .collect()
    }

    pub fn room_flaw(&self) -> Option<Flaw> {
        let wanted: usize =
            self.map.settings.scattered.iter().map(|&(count, _)| count as usize).sum();
        let room = self.free_floor.len()
            - usize::from(self.free_floor.binary_search(&self.starts[0]).is_ok());
        let flaw = if room == 0 { Flaw::error } else { Flaw::warning };
        (wanted > room).then(|| flaw(msg!("no-room", wanted = wanted, room = room), None))
    }

    /// A random start has its own distances for each seed, so only a fixed one is judged.
    pub fn enemy_room_flaw(&self) -> Option<Flaw> {
        let [start] = self.starts[..] else { return None };
        let asked = self.map.settings.scattered.iter().filter(|it| self.map.is_enemy(it.1));
        let wanted: usize = asked.map(|&(count, _)| count as usize).sum();
        let room = self.free_floor.iter().filter(|&&cell| self.is_safely_far(cell, start)).count();
        let distance = SAFE_DISTANCE;
        let message = msg!("no-room.enemies", wanted = wanted, room = room, distance = distance);
        (wanted > room).then(|| Flaw::warning(message, None))
    }

    pub fn is_safely_far(&self, cell: Cell, start: Cell) -> bool {
        self.grid.square(cell).distance(self.grid.square(start)) >= SAFE_DISTANCE
    }

    pub fn plain_floor(&self) -> impl Iterator<Item = Cell> {
        let is_plain: Vec<bool> =
            self.terrains.iter().map(|terrain| *terrain == Terrain::default()).collect();
        let is_empty =
            |cell: &Cell| self.things.binary_search_by_key(cell, |&(cell, _)| cell).is_err();
        let cells = self.grid.cells();
        cells.filter(move |&cell| is_plain[usize::from(self.terrain_at[cell])]).filter(is_empty)
    }

    #[inline]
    pub fn terrain(&self, cell: Cell) -> &Terrain {
        &self.terrains[usize::from(self.terrain_at[cell])]
    }

    /// The cells of the drawn things that pass a test.
    pub fn drawn(&self, test: impl Fn(&Thing) -> bool) -> impl Iterator<Item = Cell> {
        let passes = move |symbol| self.map.thing(symbol).is_some_and(&test);
        self.things.iter().filter(move |it| passes(it.1)).map(|&(cell, _)| cell)
    }

    /// The things that are drawn or asked for, each with how many of it.
    pub fn thing_counts(&self) -> impl Iterator<Item = (usize, &Thing)> {
        let (most, scattered) = (self.grid.cell_count(), self.map.settings.scattered.iter());
        let asked = scattered.map(move |&(count, symbol)| (most.min(count as usize), symbol));
        let all = self.things.iter().map(|&(_, symbol)| (1, symbol)).chain(asked);
        all.filter_map(|(count, symbol)| Some((count, self.map.thing(symbol)?)))
    }

    pub fn wanders(&self) -> bool {
        self.thing_counts()
            .any(|(_, thing)| matches!(thing, Thing::Enemy { movement: Movement::Wander, .. }))
    }

    /// The neighbour of `from`, unless it is solid or either square is one-way against the step.
    #[inline]
    pub fn next_open(&self, from: Cell, direction: Direction) -> Option<Cell> {
        let (to, against) = (self.grid.next(from, direction), Some(direction.opposite()));
        (!self.terrain(to).solid
            && self.terrain(to).one_way != against
            && self.terrain(from).one_way != against)
            .then_some(to)
    }
}
