//! The strategies of the portfolio, and their shares of the work. No one search suits every level.

use std::sync::Arc;

use estiba_rules::boxes::MoveMode::{Pull, Push};

use super::fess::{FessSettings, ObjectiveKind};
use super::greedy::StepOrder;
use super::runner::{Runner, Strategy};
use crate::bit_level::BitLevel;
use crate::board::is_large;
use crate::features::Feature::{
    Connectivity, Crowding, Distance, Hotspots, OnOrigins, OriginProximity, OutOfPlan,
    RoomConnectivity, TargetProximity, TieBreak, Unpacked,
};
use crate::tree::SharedTables;

/// Follows a packing order, and keeps the waiting boxes away from the entrance.
const PACK: FessSettings = FessSettings {
    mode: Push,
    objective: ObjectiveKind::PackingOrder,
    cell: &[Unpacked, Connectivity, RoomConnectivity, OutOfPlan],
    rank: &[
        Unpacked,
        Connectivity,
        RoomConnectivity,
        OutOfPlan,
        Hotspots,
        TargetProximity,
        TieBreak,
    ],
    handover: &[Unpacked, Connectivity, RoomConnectivity, OutOfPlan, Hotspots],
    advisors: &[Unpacked, Connectivity, RoomConnectivity, OutOfPlan, Hotspots],
};

/// The same with an opener, which clears the ground around the most obstructive box.
const OPEN_AND_PACK: FessSettings = FessSettings {
    rank: &[Unpacked, Connectivity, RoomConnectivity, OutOfPlan, Hotspots, Crowding, TieBreak],
    advisors: &[Unpacked, Connectivity, RoomConnectivity, OutOfPlan, Hotspots, Crowding],
    ..PACK
};

/// Opens the floor and clears the passages, which gives the other end an easy position to reach.
const CONNECT_FLOOR: FessSettings = FessSettings {
    mode: Pull,
    objective: ObjectiveKind::Targets,
    cell: &[Connectivity, RoomConnectivity],
    rank: &[Connectivity, RoomConnectivity, OnOrigins, TieBreak],
    handover: &[Connectivity, RoomConnectivity, OnOrigins],
    advisors: &[Connectivity, RoomConnectivity, OnOrigins],
};

/// Empties the origins, and takes the boxes as far from them as it can.
const LEAVE_ORIGINS: FessSettings = FessSettings {
    cell: &[OnOrigins, Connectivity],
    rank: &[OnOrigins, Connectivity, RoomConnectivity, OriginProximity, TieBreak],
    handover: &[OnOrigins, Connectivity, RoomConnectivity, OriginProximity],
    advisors: &[Connectivity, RoomConnectivity, OriginProximity, OnOrigins],
    ..CONNECT_FLOOR
};

/// Heads for the best position of the search before it.
const APPROACH: FessSettings = FessSettings {
    mode: Push,
    objective: ObjectiveKind::TargetBoard,
    cell: &[Unpacked, Connectivity],
    rank: &[Unpacked, Connectivity, RoomConnectivity, Distance, TieBreak],
    handover: &[Connectivity, RoomConnectivity, Distance],
    advisors: &[Unpacked, Connectivity, RoomConnectivity, Distance],
};

/// The same with an open floor first.
const OPEN_AND_APPROACH: FessSettings = FessSettings {
    cell: &[Connectivity, Unpacked],
    rank: &[Connectivity, Unpacked, Distance, TieBreak],
    handover: &[Connectivity, RoomConnectivity, Unpacked, Distance],
    ..APPROACH
};

/// The same with fewer cells, so that each gets more turns.
const APPROACH_DIRECTLY: FessSettings =
    FessSettings { cell: &[Unpacked], handover: &[Connectivity, Distance], ..APPROACH };

/// The same search from the other end.
const fn reversed(settings: FessSettings) -> FessSettings {
    FessSettings { mode: settings.mode.opposite(), ..settings }
}

/// The first search of each sequence, and the sequence's share of the work.
const FESS_SEQUENCES: &[(FessSettings, u64)] = &[
    (OPEN_AND_PACK, 5),
    (CONNECT_FLOOR, 4),
    (reversed(CONNECT_FLOOR), 5),
    (PACK, 4),
    (LEAVE_ORIGINS, 3),
    (reversed(OPEN_AND_PACK), 2),
    (reversed(LEAVE_ORIGINS), 3),
];

/// The later searches of a sequence are drawn from these.
const LATER_SEARCHES: &[FessSettings] = &[APPROACH, OPEN_AND_APPROACH, APPROACH_DIRECTLY];

/// A prime, since a packing search takes its variant from the seed's remainders.
const SEEDS_A_PORTFOLIO: u64 = 1009;

/// The share of each greedy search. The fewer ways there are to lay out the boxes, the sooner the
/// two of them meet.
fn greedy_share(boxes: usize, squares: usize) -> u64 {
    let factor = |placed: usize| squares.saturating_sub(placed) as f64 / (placed + 1) as f64;
    match (0..boxes).map(factor).product() {
        ..1e12 => 28,
        ..1e15 => 8,
        _ => 1,
    }
}

/// The share of each search in the order of gaps. It can only finish if most boxes are in place.
fn gaps_share(boxes: usize, misplaced: usize) -> u64 {
    match boxes / misplaced.max(1) {
        ..2 => 0,
        2..5 => 1,
        _ => 12,
    }
}

/// A runner for each strategy that suits the level. A portfolio with another `number` breaks ties in
/// other ways, and has no greedy searches, which would only repeat those of number 0.
pub(super) fn portfolio<const N: usize>(
    level: &BitLevel<N>,
    number: usize,
    shared: &Arc<SharedTables<N>>,
) -> Vec<Runner<N>> {
    let (boxes, squares) = (level.box_count(), level.live_count);
    let sequences = FESS_SEQUENCES.iter().map(|&(first, share)| {
        // Hundreds of boxes get nowhere without a plan.
        let packs = first.objective == ObjectiveKind::PackingOrder && first.mode == Push;
        let share = if packs && is_large::<N>(boxes, squares) { 3 * share } else { share };
        (Strategy::FessSequence(first, LATER_SEARCHES), share)
    });
    let by_distance = greedy_share(boxes, squares);
    let by_gaps = if by_distance > 1 { 0 } else { gaps_share(boxes, level.misplaced()) };
    let greedy = [(StepOrder::Distance, by_distance), (StepOrder::Gaps, by_gaps)].into_iter();
    let greedy = greedy
        .flat_map(|(order, share)| [Push, Pull].map(|mode| (Strategy::Greedy(mode, order), share)));
    let strategies =
        sequences.chain(greedy.filter(|_| number == 0)).filter(|&(_, share)| share > 0);
    let runner = |((strategy, share), seed)| Runner::new(strategy, share, seed, Arc::clone(shared));
    let mut runners: Vec<_> =
        strategies.zip(number as u64 * SEEDS_A_PORTFOLIO..).map(runner).collect();
    // The first to start solves most easy levels within its turn.
    runners.sort_by_key(|runner| std::cmp::Reverse(runner.share));
    runners
}
