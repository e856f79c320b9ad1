//! Scores all the hauls of a position in the manner of one search.

use super::cells::Move;
use super::kit::Kit;
use super::style::Style;
use super::tree::Admitted;
use crate::board::{Bits, Course, Haul, Spot, SpotMap};
use crate::features::{Assignment, Crowd, Feature, Features, Order, Plan, Precision, Supply};

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Candidate {
    pub score: u64,
    pub mv: Move,
    /// The advisors that could name it: a bit for each feature that it improves.
    pub merits: u16,
}

impl Candidate {
    /// The merit of moving a box that parts two regions.
    pub const OPENS_DOOR: u16 = 1 << 15;
}

/// What progress is measured against.
pub(super) enum Bearing<const N: usize> {
    /// The targets, in any order.
    Targets,
    Plan(Plan<N>),
    /// A course to a position that a search from the other end has reached.
    Outpost(Course<N>),
}

pub(super) struct Guide<const N: usize> {
    pub rank: Order,
    pub cell: Order,
    bearing: Bearing<N>,
    assignment: Option<Assignment<N>>,
    supply: Option<Supply<N>>,
    crowd: Crowd,
    seed: u64,
    pub candidates: Vec<Candidate>,
}

impl<const N: usize> Guide<N> {
    pub fn new(style: &Style, course: &Course<N>, bearing: Bearing<N>, seed: u64) -> Self {
        let rank = Order::new(style.rank);
        Self {
            rank,
            cell: Order::new(style.cell),
            bearing,
            assignment: rank
                .uses(Feature::Distance)
                .then(|| Assignment::new(course, Precision::Exact)),
            supply: style.minds_supply.then(Supply::new),
            crowd: Crowd::new(),
            seed,
            candidates: Vec::new(),
        }
    }

    pub fn bytes(&self) -> usize {
        let bearing = match &self.bearing {
            Bearing::Targets => 0,
            Bearing::Plan(plan) => plan.bytes(),
            Bearing::Outpost(course) => course.bytes(),
        };
        bearing
            + self.supply.as_ref().map_or(0, Supply::bytes)
            + self.candidates.capacity() * size_of::<Candidate>()
    }

    /// Lists the hauls of the `movers` as candidates. Returns the features of the position itself.
    pub fn survey(
        &mut self,
        kit: &mut Kit<N>,
        position: &Admitted<N>,
        movers: Bits<N>,
    ) -> Features {
        let Self { rank, bearing, assignment, supply, crowd, seed, candidates, .. } = self;
        let &Admitted { boxes, reach, live, .. } = position;
        let (course, mut plan) = match bearing {
            Bearing::Targets => (&kit.course, None),
            Bearing::Plan(plan) => (&kit.course, Some(plan)),
            Bearing::Outpost(course) => (&*course, None),
        };
        let hauler = &mut kit.hauler;

        // 1. Measure the position.
        let (regions, plugs) = hauler.load(boxes);
        let hotspots = kit.hotspots.as_ref().filter(|_| rank.uses(Feature::Hotspots));
        let (mut conflicts, mut worst) = (0, (0, 0));
        if let Some(hotspots) = hotspots {
            for spot in boxes.spots() {
                let count = hotspots.count(spot, boxes);
                (conflicts, worst) = (conflicts + count, worst.max((count, spot)));
            }
        }
        if rank.uses(Feature::Crowding) {
            crowd.centre_on(&course.board, (worst.0 > 0).then_some(worst.1));
            hauler.work += 60;
        }
        let counted = |feature| if rank.uses(feature) { boxes } else { Bits::EMPTY };
        let crowding = Sum::new(&crowd.closeness, counted(Feature::Crowding));
        let to_targets = Sum::new(&kit.to_targets, counted(Feature::Nearness));
        let from_origins = Sum::new(&kit.from_origins, counted(Feature::Homeliness));
        if let Some(assignment) = assignment {
            assignment.load(course, boxes);
        }
        if let Some(plan) = &mut plan {
            plan.load(boxes);
        }

        candidates.clear();
        let mut own = Features::default();
        for from in movers.spots() {
            // 2. Take one box off the board.
            let (hauls, others) =
                (hauler.hauls(course.handling, from, reach, &live), boxes.without(from));
            if let Some(assignment) = assignment {
                assignment.lift(course, from);
            }
            if let Some(plan) = &mut plan {
                plan.lift(from, others);
            }
            let (regions, plugs) =
                (regions - u32::from(hauls[0].splits), plugs - u32::from(hauls[0].plugs));
            let conflicts =
                conflicts / 2 - hotspots.map_or(0, |hotspots| hotspots.count(from, others));
            let (off, lingering) =
                ((others - course.targets).count(), (others & course.origins).count());
            let usual_lack = supply.as_mut().map(|supply| supply.judge(course, others));
            let door = if hauls[0].splits > 0 { Candidate::OPENS_DOOR } else { 0 };
            let luck = others.hash(*seed) | 1;

            // 3. Put it down at the end of each haul.
            for haul @ &Haul { to, .. } in hauls {
                let is_on_target = course.targets.has(to);
                let off = off + u32::from(!is_on_target);
                let (unpacked, astray) = match (&plan, supply.as_mut().zip(usual_lack.as_ref())) {
                    (Some(plan), _) => plan.progress(to, others),
                    (None, Some((supply, usual))) => {
                        let lack = if is_on_target {
                            supply.judge(course, others.with(to)).with(to)
                        } else {
                            usual.with(to)
                        };
                        (off + lack, lack)
                    }
                    (None, None) => (off, 0),
                };
                let mut features = Features::default();
                features.set(Feature::Unpacked, unpacked);
                features.set(Feature::Astray, astray);
                features.set(Feature::Regions, regions + u32::from(haul.splits));
                features.set(Feature::Plugs, plugs + u32::from(haul.plugs));
                features.set(Feature::Lingering, lingering + u32::from(course.origins.has(to)));
                features.set(Feature::Chance, (luck.wrapping_mul(u64::from(to) + 1) >> 61) as u32);
                features.set(Feature::Crowding, crowding.moved(from, to));
                features.set_inverted(Feature::Nearness, to_targets.moved(from, to));
                features.set_inverted(Feature::Homeliness, from_origins.moved(from, to));
                if let Some(hotspots) = hotspots {
                    features.set(Feature::Hotspots, conflicts + hotspots.count(to, others));
                }
                if let Some(assignment) = assignment {
                    features.set(Feature::Distance, assignment.total_with(course, to));
                }
                if haul.steps == 0 {
                    own = features;
                } else {
                    let (score, merits) = (rank.score(&features), merits(&features, &own) | door);
                    candidates.push(Candidate { score, mv: Move::new(from, haul), merits });
                }
            }
        }
        hauler.work += (7 + N as u64) * candidates.len() as u64
            + assignment.as_mut().map_or(0, |assignment| std::mem::take(&mut assignment.work))
            + supply.as_mut().map_or(0, |supply| std::mem::take(&mut supply.work));
        own
    }
}

/// No gain counts if packing is undone, and only packing is worth splitting the floor.
#[inline(always)]
fn merits(after: &Features, before: &Features) -> u16 {
    let (gains, losses) = (after.gains_over(before), before.gains_over(after));
    if losses & Feature::Unpacked.bit() != 0 {
        0
    } else if losses & Feature::Regions.bit() != 0 {
        gains & Feature::Unpacked.bit()
    } else {
        gains
    }
}

/// A number for each square, added up over the boxes.
struct Sum<'a> {
    values: &'a SpotMap<u8>,
    total: u32,
}

impl<'a> Sum<'a> {
    #[inline(always)]
    fn new<const N: usize>(values: &'a SpotMap<u8>, boxes: Bits<N>) -> Self {
        Self { values, total: boxes.spots().map(|spot| u32::from(values[spot])).sum() }
    }

    #[inline(always)]
    fn moved(&self, from: Spot, to: Spot) -> u32 {
        (self.total + u32::from(self.values[to])).saturating_sub(self.values[from].into())
    }
}
