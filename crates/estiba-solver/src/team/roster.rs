//! Who is on the team, and how the work is shared. No one search suits every level.

use estiba_rules::boxes::Handling::{Pull, Push};

use super::member::Member;
use super::style::{Aim, Method, Style};
use crate::features::Feature::{
    Astray, Chance, Crowding, Distance, Homeliness, Hotspots, Lingering, Nearness, Plugs, Regions,
    Unpacked,
};

/// Packs by a plan, and keeps the waiting boxes away from the entrance.
const PACK: Style = Style {
    handling: Push,
    aim: Aim::Plan,
    cell: &[Unpacked, Regions, Plugs, Astray],
    rank: &[Unpacked, Regions, Plugs, Astray, Hotspots, Nearness, Chance],
    advisors: &[Unpacked, Regions, Plugs, Astray, Hotspots],
    explores: true,
    seeks_novelty: false,
    minds_supply: false,
};

/// The same with an opener, which clears the ground around the most obstructive box.
const OPEN_AND_PACK: Style = Style {
    rank: &[Unpacked, Regions, Plugs, Astray, Hotspots, Crowding, Chance],
    advisors: &[Unpacked, Regions, Plugs, Astray, Hotspots, Crowding],
    seeks_novelty: true,
    ..PACK
};

/// Opens the floor and clears the passages, which gives the other end an easy position to reach.
const LOOSEN: Style = Style {
    handling: Pull,
    aim: Aim::Targets,
    cell: &[Regions, Plugs],
    rank: &[Regions, Plugs, Lingering, Chance],
    advisors: &[Regions, Plugs, Lingering],
    explores: false,
    seeks_novelty: true,
    minds_supply: false,
};

/// Empties the origins, and takes the boxes as far from them as it can.
const EMPTY_OUT: Style = Style {
    cell: &[Lingering, Regions],
    rank: &[Lingering, Regions, Plugs, Homeliness, Chance],
    advisors: &[Regions, Plugs, Homeliness, Lingering],
    ..LOOSEN
};

/// Heads for the best position of the search before it, or else for the targets.
const APPROACH: Style = Style {
    handling: Push,
    aim: Aim::Outpost,
    cell: &[Unpacked, Regions],
    rank: &[Regions, Unpacked, Distance, Chance],
    advisors: &[Unpacked, Regions, Distance],
    explores: false,
    seeks_novelty: true,
    minds_supply: true,
};

/// The same with packing first and an explorer, for levels with doors.
const PUSH_THROUGH: Style = Style {
    rank: &[Unpacked, Regions, Plugs, Distance, Chance],
    advisors: &[Unpacked, Regions, Plugs, Distance],
    explores: true,
    ..APPROACH
};

/// The same, minding the boxes that are in the way of others.
const CLEAR_THROUGH: Style = Style {
    cell: &[Unpacked, Regions, Hotspots],
    rank: &[Unpacked, Regions, Plugs, Hotspots, Distance, Chance],
    advisors: &[Unpacked, Regions, Plugs, Hotspots, Distance],
    ..PUSH_THROUGH
};

const BREAK_OUT: Style = Style { explores: true, ..turned(EMPTY_OUT) };
const RETREAT: Style = turned(APPROACH);
const PULL_THROUGH: Style = turned(PUSH_THROUGH);

/// The same search from the other end.
const fn turned(style: Style) -> Style {
    Style { handling: if matches!(style.handling, Push) { Pull } else { Push }, ..style }
}

/// The feature-space members, each with its share of the work.
const RELAYS: &[(&[Style], u64)] = &[
    (&[OPEN_AND_PACK], 4),
    (&[LOOSEN, APPROACH, RETREAT, APPROACH, RETREAT, APPROACH], 4),
    (&[EMPTY_OUT, PUSH_THROUGH, PULL_THROUGH, PUSH_THROUGH], 4),
    (&[BREAK_OUT, PULL_THROUGH, PUSH_THROUGH], 4),
    (&[PACK, PULL_THROUGH, PUSH_THROUGH], 3),
    (&[EMPTY_OUT, CLEAR_THROUGH], 3),
    (&[turned(OPEN_AND_PACK), PUSH_THROUGH], 2),
    (&[turned(LOOSEN), RETREAT, APPROACH], 2),
];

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

/// The team for `boxes` that can use `squares`.
pub(super) fn roster<const N: usize>(boxes: usize, squares: usize) -> Vec<Member<N>> {
    let greedy =
        [Push, Pull].map(|handling| (Method::Greedy(handling), greedy_share(boxes, squares)));
    let relays = RELAYS.iter().map(|&(styles, share)| (Method::Relay(styles), share));
    let member = |((method, share), seed)| Member::new(method, share, seed);
    let mut members: Vec<_> = relays.chain(greedy).zip(0..).map(member).collect();
    // The first to start solves most easy levels within its turn.
    members.sort_by_key(|member| std::cmp::Reverse(member.share));
    members
}
