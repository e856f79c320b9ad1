//! Validation, which alone turns a map into a world that can be played.

use std::sync::Arc;

use super::layout::Layout;
use super::{Goal, Map, reachability};
use crate::{Flaw, LevelId, Severity};

/// A valid map, with what the rules need to know of it. It is cheap to clone.
#[derive(Clone, Debug)]
pub struct World(pub(super) Arc<Layout>);

#[derive(Clone, Debug)]
pub struct Validation {
    pub world: Option<World>,
    pub flaws: Vec<Flaw>,
}

impl Map {
    pub fn validate(&self) -> Validation {
        let mut layout = match Layout::new(self) {
            Ok(layout) => layout,
            Err(flaw) => return Validation { world: None, flaws: vec![flaw] },
        };
        let reach = reachability::explore(&layout, None);
        let mut flaws = [layout.partner_flaws(), reach.flaws()].concat();
        layout.free_floor = layout.plain_floor().filter(|&cell| reach.contains(cell)).collect();
        flaws.extend(layout.room_flaw().or_else(|| layout.enemy_room_flaw()));
        let valid = flaws.iter().all(|flaw| flaw.severity != Severity::Error);
        Validation { world: valid.then(|| World(Arc::new(layout))), flaws }
    }
}

impl World {
    #[doc(hidden)]
    pub fn map(&self) -> &Map {
        &self.0.map
    }

    #[doc(hidden)]
    pub fn goal(&self) -> Goal {
        self.0.goal
    }

    /// A hash of the map, its behaviour and its settings. Looks and symbols do not count.
    pub fn id(&self) -> LevelId {
        self.map().id()
    }

    /// Whether the seed makes any difference.
    pub fn uses_seed(&self) -> bool {
        self.0.starts.len() > 1 || !self.map().settings.scattered.is_empty() || self.0.wanders()
    }

    /// The cost of one tick at most, in enemy moves. Four squares that a chaser must search, or
    /// that the player may slide over, count as one, and so do four things that can block the way.
    #[doc(hidden)]
    pub fn tick_cost(&self) -> usize {
        self.0.tick_cost
    }
}
