//! Finds the prizes and exits that the player can never reach, for validation.
//!
//! The search ignores enemies and time, never uses a key up, and lets boxes be wherever they would
//! help. So what it finds out of reach really is, while the rest may still be too hard.

use std::collections::{BTreeMap, BTreeSet};

use super::Thing;
use super::layout::Layout;
use crate::{Cell, CellMap, Direction, Flaw, Severity, msg};

/// Something to hold: `true` for a key and `false` for an item, and its name.
type KeyOrItem<'a> = (bool, &'a str);

/// A square, and the direction of the slide that the player is in there.
type PlayerState = (Cell, Option<Direction>);

pub(super) struct Reachability<'a> {
    layout: &'a Layout,
    things: CellMap<Option<&'a Thing>>,
    has_boxes: bool,
    /// One bit for each direction of sliding, and one for standing.
    seen: CellMap<u8>,
    held: BTreeSet<KeyOrItem<'a>>,
    /// The steps that wait for something to be held.
    blocked: BTreeMap<KeyOrItem<'a>, Vec<(Cell, Direction)>>,
    pending: Vec<PlayerState>,
}

/// The player begins with what is `given`.
pub(super) fn explore<'a>(layout: &'a Layout, given: Option<KeyOrItem<'a>>) -> Reachability<'a> {
    let mut things = CellMap::new(&layout.grid, None);
    layout.things.iter().for_each(|&(cell, symbol)| things[cell] = layout.map.thing(symbol));
    let mut reach = Reachability {
        layout,
        things,
        has_boxes: layout.drawn(|thing| *thing == Thing::Box).next().is_some(),
        seen: CellMap::new(&layout.grid, 0),
        held: given.into_iter().collect(),
        blocked: BTreeMap::new(),
        pending: Vec::new(),
    };
    reach.visit((layout.starts[0], None));
    while let Some((cell, sliding)) = reach.pending.pop() {
        reach.pick_up(cell);
        let is_possible = |it: &Direction| sliding.is_none_or(|sliding| sliding == *it);
        for direction in Direction::ALL.into_iter().filter(is_possible) {
            if !reach.step(cell, direction) {
                reach.visit((cell, None));
            }
        }
    }
    reach
}

impl<'a> Reachability<'a> {
    pub fn contains(&self, cell: Cell) -> bool {
        self.seen[cell] != 0
    }

    fn visit(&mut self, player: PlayerState) {
        let bit = 1 << player.1.map_or(4, |direction| direction as u8);
        if self.seen[player.0] & bit == 0 {
            self.seen[player.0] |= bit;
            self.pending.push(player);
        }
    }

    fn pick_up(&mut self, cell: Cell) {
        let needed = match self.things[cell] {
            Some(Thing::Key(name)) => (true, name.as_str()),
            Some(Thing::Item(name)) => (false, name.as_str()),
            _ => return,
        };
        self.held.insert(needed);
        for (from, direction) in self.blocked.remove(&needed).unwrap_or_default() {
            self.step(from, direction);
        }
    }

    /// Takes a step if it can be taken. False if it may ever fail, which would end a slide here.
    fn step(&mut self, from: Cell, direction: Direction) -> bool {
        let Some(to) = self.layout.next_open(from, direction) else { return false };
        let terrain = self.layout.terrain(to);
        let door = match self.things[to] {
            Some(Thing::Door(name)) => Some((true, name.as_str())),
            _ => None,
        };
        let needs = [door, terrain.needs.as_deref().map(|name| (false, name))];
        if let Some(missing) = needs.into_iter().flatten().find(|it| !self.held.contains(it)) {
            self.blocked.entry(missing).or_default().push((from, direction));
            return false;
        }
        let can_open = |gate| self.has_boxes && self.layout.plates.contains_key(gate);
        if !terrain.gate.as_ref().is_none_or(can_open) {
            return false;
        }
        match self.layout.teleports.get(&to) {
            _ if terrain.harmful => {}
            Some(&far_end) => {
                let far = self.layout.terrain(far_end);
                // The near end is only touched, unless something at the far end may be in the way.
                self.seen[to] |= 1 << 5;
                self.pick_up(to);
                let may_block = far.solid || far.needs.is_some() || far.gate.is_some();
                if may_block || self.things[far_end].is_some() {
                    self.visit((to, None));
                }
                if !far.solid && !far.harmful {
                    self.visit((far_end, None));
                }
            }
            None => self.visit((to, terrain.slippery.then_some(direction))),
        }
        !self.has_boxes && needs == [None; 2]
    }

    pub fn flaws(&self) -> Vec<Flaw> {
        let layout = self.layout;
        let flaw = |matters: bool, message, cell| {
            let flaw = if matters { Flaw::error } else { Flaw::warning };
            flaw(message, layout.grid.square(cell))
        };
        let blocked = self.blocked.iter();
        let mut flaws: Vec<Flaw> =
            blocked.filter_map(|(&needed, steps)| self.explain(needed, steps[0])).collect();
        let prizes = layout.drawn(|thing| matches!(thing, Thing::Prize { .. }));
        let mut prizes = prizes.filter(|&cell| !self.contains(cell));
        if let Some(first) = prizes.next() {
            let message = msg!("unreachable-prize", count = 1 + prizes.count());
            flaws.push(flaw(layout.goal.prizes, message, first));
        }
        let exits: Vec<Cell> =
            layout.grid.cells().filter(|&cell| layout.terrain(cell).exit).collect();
        if let Some(&cut_off) = exits.iter().find(|&&cell| !self.contains(cell)) {
            let matters = layout.goal.exit && !exits.iter().any(|&cell| self.contains(cell));
            flaws.push(flaw(matters, msg!("unreachable-exit"), cut_off));
        }
        // Ground that needs a missing item is decoration, unless it blocks something needed.
        let is_something_missed = flaws.iter().any(|flaw| flaw.severity == Severity::Error);
        flaws.retain(|flaw| is_something_missed || flaw.message.key != "no-partner.item");
        flaws
    }

    /// Why a step never becomes possible, if that is likely a mistake.
    fn explain(&self, needed: KeyOrItem<'a>, (from, direction): (Cell, Direction)) -> Option<Flaw> {
        let (layout, (is_key, name)) = (self.layout, needed);
        let (wanted, absent, locked_in) = match is_key {
            true => (
                Thing::Key(name.to_owned()),
                msg!("no-partner.door", name = name),
                msg!("key-behind-door", name = name),
            ),
            false => (
                Thing::Item(name.to_owned()),
                msg!("no-partner.item", name = name),
                msg!("key-behind-door.item", name = name),
            ),
        };
        let places: Vec<Cell> = layout.drawn(|thing| *thing == wanted).collect();
        if places.is_empty() {
            return Some(Flaw::warning(
                absent,
                layout.grid.square(layout.grid.next(from, direction)),
            ));
        }
        let beyond = explore(layout, Some(needed));
        let place = places.into_iter().find(|&cell| beyond.contains(cell))?;
        Some(Flaw::error(locked_in, layout.grid.square(place)))
    }
}
