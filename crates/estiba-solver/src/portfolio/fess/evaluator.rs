//! Computes the features of all the macro moves of a position, and scores them.

use super::feature_space::MoveCode;
use super::sampling::Sample;
use super::settings::FessSettings;
use crate::board::{Bit, BitPosition, Bitboard, MacroMove, Problem, SquareMap};
use crate::context::Context;
use crate::features::{Crowding, Feature, FeatureOrder, Features, MatchingDistance, PackingOrder};
use crate::tree::{MovableBox, OpenNode, Scope};

/// How many moves of each box near the last move are looked at.
const MOVES_OF_NEAR_BOX: usize = 30;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(in crate::portfolio) struct Candidate {
    pub score: u64,
    pub mv: MoveCode,
    /// The advisors that could name it: a bit for each feature that it improves.
    pub improves: u16,
}

impl Candidate {
    /// The bit of `improves` for moving a box that separates two regions.
    pub const OPENS_DOOR: u16 = 1 << 15;
}

/// What progress is measured against.
pub(in crate::portfolio) enum Objective<const N: usize> {
    /// The targets, in any order.
    Targets,
    PackingOrder(PackingOrder<N>),
    /// A position that a search from the other end has reached.
    TargetBoard(Problem<N>),
}

pub(in crate::portfolio) struct Evaluator<const N: usize> {
    pub rank: FeatureOrder,
    pub cell: FeatureOrder,
    pub handover: FeatureOrder,
    objective: Objective<N>,
    matching: Option<MatchingDistance<N>>,
    crowding: Crowding<N>,
    /// For each square, a box's potential and its hotspots there. They are measured once for each
    /// position, since many boxes can get to one square.
    measures: SquareMap<(i32, u32), N>,
    seed: u64,
    /// The boxes whose moves are being scored.
    squares: Vec<Bit>,
    pub candidates: Vec<Candidate>,
}

impl<const N: usize> Evaluator<N> {
    pub fn new(
        settings: &FessSettings,
        problem: &Problem<N>,
        objective: Objective<N>,
        seed: u64,
    ) -> Self {
        let rank = FeatureOrder::new(settings.rank);
        Self {
            rank,
            cell: FeatureOrder::new(settings.cell),
            handover: FeatureOrder::new(settings.handover),
            objective,
            matching: rank
                .uses(Feature::Distance)
                .then(|| MatchingDistance::new(&problem.distances)),
            crowding: Crowding::new(),
            measures: SquareMap::new((0, 0)),
            seed,
            squares: Vec::new(),
            candidates: Vec::new(),
        }
    }

    pub fn bytes(&self) -> usize {
        let objective = match &self.objective {
            Objective::Targets => 0,
            Objective::PackingOrder(order) => order.bytes(),
            Objective::TargetBoard(problem) => problem.bytes(),
        };
        objective + self.candidates.capacity() * size_of::<Candidate>()
    }

    /// Lists the moves of `movable` as candidates. Returns the features of the position itself.
    pub fn score_moves(
        &mut self,
        context: &mut Context<N>,
        position: &OpenNode<N>,
        movable: &[MovableBox],
        scope: Scope,
    ) -> Features {
        let Self { rank, objective, matching, crowding, seed, candidates, .. } = self;
        let OpenNode { state: BitPosition { boxes, .. }, reach, usable, .. } = position;
        let (problem, mut order) = match objective {
            Objective::Targets => (&context.problem, None),
            Objective::PackingOrder(order) => (&context.problem, Some(order)),
            Objective::TargetBoard(problem) => (&*problem, None),
        };
        let move_gen = &mut context.move_gen;

        // 1. Measure the position.
        let (regions, cut_links) = move_gen.load(boxes);
        let hotspots = context
            .hotspots
            .as_ref()
            .filter(|_| problem.is_small() && rank.uses(Feature::Hotspots));
        let (mut conflicts, mut worst) = (0, (0, 0));
        if let Some(hotspots) = hotspots {
            boxes.for_squares(|square| {
                let count = hotspots.count(square, boxes);
                (conflicts, worst) = (conflicts + count, worst.max((count, square)));
            });
        }
        if rank.uses(Feature::Crowding) {
            crowding.centre_on(&problem.board, (worst.0 > 0).then_some(worst.1));
            move_gen.work += 60;
        }
        let counted = |feature| Some(boxes).filter(|_| rank.uses(feature));
        let crowded = BoxSum::new(&crowding.closeness, counted(Feature::Crowding));
        let to_targets = BoxSum::new(&context.to_targets, counted(Feature::TargetProximity));
        let from_origins = BoxSum::new(&context.from_origins, counted(Feature::OriginProximity));
        if let Some(matching) = matching {
            matching.load(&problem.distances, boxes, u32::from);
        }
        if let Some(order) = &mut order {
            order.load(boxes);
        }

        let (off, on_origins) = (
            problem.box_count - boxes.count_common(&problem.targets),
            boxes.count_common(&problem.origins),
        );
        let hash = position.hash.seeded(*seed);

        candidates.clear();
        let (mut own, mut measured) = (Features::default(), Bitboard::<N>::EMPTY);
        let mut sample = Sample::new(problem, hash);
        self.squares.clear();
        self.squares.extend(movable.iter().map(|it| it.square));
        sample.order(problem, |_| 0, &mut self.squares);
        let most = if scope == Scope::All { usize::MAX } else { MOVES_OF_NEAR_BOX };
        for &from in &self.squares {
            if sample.is_full() {
                break;
            }
            // 2. Take one box off the board.
            let moves = move_gen.macro_moves(problem.mode, from, reach, &usable.live, most);
            sample.count(moves);
            let distance =
                matching.as_ref().map_or(0, |it| it.total_without(&problem.distances, from.into()));
            if let Some(order) = &mut order {
                order.lift(from);
            }
            let (regions, cut_links) =
                (regions - u32::from(moves[0].splits), cut_links - u32::from(moves[0].cut_links));
            let conflicts =
                conflicts / 2 - hotspots.map_or(0, |hotspots| hotspots.count(from, boxes));
            let off = off - u32::from(!problem.targets.contains(from));
            let on_origins = on_origins - u32::from(problem.origins.contains(from));
            let door = if moves[0].splits > 0 { Candidate::OPENS_DOOR } else { 0 };
            let tie_seed = hash.wrapping_mul(2 * u64::from(from) + 1) | 1;

            // 3. Put it down at the end of each macro move.
            for end @ &MacroMove { to, .. } in moves {
                let is_on_target = problem.targets.contains(to);
                let is_wanted = || order.as_ref().is_some_and(|order| order.is_wanted(to));
                if !sample.keeps(from, end) && !is_on_target && !is_wanted() {
                    continue;
                }
                let off = off + u32::from(!is_on_target);
                let (unpacked, out_of_plan) =
                    order.as_ref().map_or((off, 0), |order| order.progress(to));
                let on_origins = on_origins + u32::from(problem.origins.contains(to));
                let tie = tie_seed.wrapping_mul(u64::from(to) + 1) >> 61;
                let mut features = Features::default();
                features.set(Feature::Unpacked, unpacked);
                features.set(Feature::OutOfPlan, out_of_plan);
                features.set(Feature::Connectivity, regions + u32::from(end.splits));
                features.set(Feature::RoomConnectivity, cut_links + u32::from(end.cut_links));
                features.set(Feature::OnOrigins, on_origins);
                features.set(Feature::TieBreak, tie as u32);
                features.set(Feature::Crowding, crowded.moved(from, to));
                features.set_inverted(Feature::TargetProximity, to_targets.moved(from, to));
                features.set_inverted(Feature::OriginProximity, from_origins.moved(from, to));
                if !measured.contains(to) {
                    measured.insert(to);
                    self.measures[to] = (
                        matching
                            .as_ref()
                            .map_or(0, |it| it.potential(&problem.distances, to.into())),
                        hotspots.map_or(0, |hotspots| hotspots.count(to, boxes)),
                    );
                }
                let (potential, near_conflicts) = self.measures[to];
                let with_itself = hotspots.is_some_and(|hotspots| hotspots.is_conflict(from, to));
                features
                    .set(Feature::Hotspots, conflicts + near_conflicts - u32::from(with_itself));
                features.set(Feature::Distance, (distance + potential).max(0) as u32);
                if end.steps == 0 {
                    own = features;
                } else {
                    let (score, improves) =
                        (rank.score(&features), improves(&features, &own) | door);
                    sample.has_progress |= improves & Feature::Unpacked.bit() != 0;
                    candidates.push(Candidate { score, mv: MoveCode::new(from, end), improves });
                }
            }
        }
        move_gen.work += 9 * candidates.len() as u64
            + matching.as_mut().map_or(0, |matching| std::mem::take(&mut matching.work));
        own
    }
}

/// No gain counts if packing is undone or the floor is split.
#[inline(always)]
fn improves(after: &Features, before: &Features) -> u16 {
    let harms = Feature::Unpacked.bit() | Feature::Connectivity.bit();
    if before.gains_over(after) & harms == 0 { after.gains_over(before) } else { 0 }
}

/// A number for each square, added up over the boxes.
struct BoxSum<'a, const N: usize> {
    values: &'a SquareMap<u8, N>,
    total: u32,
}

impl<'a, const N: usize> BoxSum<'a, N> {
    #[inline(always)]
    fn new(values: &'a SquareMap<u8, N>, boxes: Option<&Bitboard<N>>) -> Self {
        let mut total = 0;
        boxes.inspect(|boxes| boxes.for_squares(|square| total += u32::from(values[square])));
        Self { values, total }
    }

    #[inline(always)]
    fn moved(&self, from: Bit, to: Bit) -> u32 {
        (self.total + u32::from(self.values[to])).saturating_sub(self.values[from].into())
    }
}
