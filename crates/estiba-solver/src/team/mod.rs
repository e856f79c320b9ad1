//! The default solver: searches from both ends that share their positions and their deadlocks.

mod advisors;
mod cells;
mod commons;
mod crew;
mod end;
mod fess;
mod greedy;
mod guide;
mod kit;
mod member;
mod novelty;
mod planner;
mod roster;
mod sentry;
#[cfg(test)]
mod soundness;
mod stage;
mod style;
mod tree;

use estiba_rules::boxes::{Level, Position};

use crate::Limits;
use crate::board::Layout;
use crate::search::Divisible;
use crate::terrain::Terrain;
use crew::Crew;
use sentry::KitSentry;
pub(crate) use sentry::Sentry;
use stage::Stage;

/// A level on bitboards of whatever width.
pub(crate) trait Staged {
    fn into_team(self: Box<Self>, limits: Limits) -> Box<dyn Divisible>;

    /// Its tables may take `bytes`.
    fn sentry(&self, bytes: usize) -> Box<dyn Sentry>;
}

impl<const N: usize> Staged for Stage<N> {
    fn into_team(self: Box<Self>, limits: Limits) -> Box<dyn Divisible> {
        Box::new(Crew::new(*self, limits))
    }

    fn sentry(&self, bytes: usize) -> Box<dyn Sentry> {
        Box::new(KitSentry::new(self, bytes))
    }
}

/// Puts a position on the narrowest bitboard that holds it. `None` if none does, or if the position
/// is decided at a glance.
pub(crate) fn stage(level: &Level, from: &Position) -> Option<Box<dyn Staged>> {
    fn on<const N: usize>(
        level: &Level,
        from: &Position,
        terrain: &Terrain,
        layout: Layout,
    ) -> Box<dyn Staged> {
        Box::new(Stage::<N>::new(level, from, terrain, layout))
    }

    if level.floor().grid().cell_count() > 1 << 14 {
        return None;
    }
    let terrain = Terrain::new(level.floor(), from).filter(|terrain| !terrain.boxes.is_empty())?;
    let layout = Layout::new(&terrain.floor)?;
    let start = match layout.spots.div_ceil(64) {
        ..=2 => on::<2>,
        3..=4 => on::<4>,
        // Each width is a copy of the searches, which a browser has to download.
        #[cfg(not(target_family = "wasm"))]
        5..=8 => on::<8>,
        _ if layout.spots <= 1024 => on::<16>,
        _ => return None,
    };
    Some(start(level, from, &terrain, layout))
}
