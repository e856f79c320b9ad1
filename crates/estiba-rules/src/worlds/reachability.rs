//! Finds the prizes and exits that the player can never reach, for validation.
//!
//! The search ignores enemies and time, never uses a key up, and lets boxes be wherever they would
//! help. So what it finds out of reach really is, while the rest may still be too hard.

use std::collections::{BTreeMap, BTreeSet};

use super::layout::Layout;
use super::{Flaw, Thing};
use crate::{Cell, CellMap, Direction, Severity, msg};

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

pub(super) fn explore(layout: &Layout) -> Reachability<'_> {
    explore_with(layout, None)
}

fn explore_with<'a>(layout: &'a Layout, given: Option<KeyOrItem<'a>>) -> Reachability<'a> {
    let mut things = CellMap::new(&layout.grid, None);
    layout.things.iter().for_each(|&(cell, symbol)| things[cell] = layout.thing(symbol));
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
        for direction in
            Direction::ALL.into_iter().filter(|&d| sliding.is_none_or(|sliding| sliding == d))
        {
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
        let door = if let Some(Thing::Door(name)) = self.things[to] {
            Some((true, name.as_str()))
        } else {
            None
        };
        let needs = [door, terrain.needs.as_deref().map(|name| (false, name))];
        if let Some(missing) =
            needs.into_iter().flatten().find(|needed| !self.held.contains(needed))
        {
            self.blocked.entry(missing).or_default().push((from, direction));
            return false;
        }
        if terrain
            .gate
            .as_ref()
            .is_some_and(|name| !self.has_boxes || !self.layout.plates.contains_key(name))
        {
            return false;
        }
        match self.layout.teleports.get(&to) {
            _ if terrain.harmful => {}
            Some(&far_end) => {
                let far = self.layout.terrain(far_end);
                // The near end is only touched, unless something at the far end may be in the way.
                self.seen[to] |= 1 << 5;
                self.pick_up(to);
                if far.solid
                    || far.needs.is_some()
                    || far.gate.is_some()
                    || self.things[far_end].is_some()
                {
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

    pub fn flaws(&self, layout: &'a Layout) -> Vec<Flaw> {
        let at = |cell| layout.grid.square(cell);
        let with_severity = |matters: bool, flaw: Flaw| Flaw {
            severity: if matters { Severity::Error } else { Severity::Warning },
            ..flaw
        };
        let mut flaws: Vec<Flaw> = self
            .blocked
            .iter()
            .filter_map(|(&needed, steps)| self.explain(needed, steps[0]))
            .collect();
        let mut prizes = layout
            .drawn(|thing| matches!(thing, Thing::Prize { .. }))
            .filter(|&cell| !self.contains(cell));
        if let Some(first) = prizes.next() {
            let message = msg!("unreachable-prize", count = 1 + prizes.count());
            flaws.push(with_severity(layout.goal.prizes, Flaw::error(message, at(first))));
        }
        let exits: Vec<Cell> =
            layout.grid.cells().filter(|&cell| layout.terrain(cell).exit).collect();
        if let Some(&cut_off) = exits.iter().find(|&&cell| !self.contains(cell)) {
            let matters = layout.goal.exit && !exits.iter().any(|&cell| self.contains(cell));
            flaws.push(with_severity(matters, Flaw::error(msg!("unreachable-exit"), at(cut_off))));
        }
        // Ground that needs a missing item is decoration, unless it blocks something needed.
        let is_something_missed = flaws.iter().any(|flaw| flaw.severity == Severity::Error);
        flaws.retain(|flaw| is_something_missed || flaw.message.key != "no-partner.item");
        flaws
    }

    /// Why a step never becomes possible, if that is likely a mistake.
    fn explain(&self, needed: KeyOrItem<'a>, (from, direction): (Cell, Direction)) -> Option<Flaw> {
        let (layout, (is_key, name)) = (self.layout, needed);
        let wanted =
            if is_key { Thing::Key(name.to_owned()) } else { Thing::Item(name.to_owned()) };
        let places: Vec<Cell> = layout.drawn(|thing| *thing == wanted).collect();
        if places.is_empty() {
            let message = if is_key {
                msg!("no-partner.door", name = name)
            } else {
                msg!("no-partner.item", name = name)
            };
            return Some(Flaw::warning(
                message,
                layout.grid.square(layout.grid.next(from, direction)),
            ));
        }
        let beyond = explore_with(layout, Some(needed));
        let message = if is_key {
            msg!("key-behind-door", name = name)
        } else {
            msg!("key-behind-door.item", name = name)
        };
        places
            .into_iter()
            .find(|&cell| beyond.contains(cell))
            .map(|cell| Flaw::error(message, layout.grid.square(cell)))
    }
}
