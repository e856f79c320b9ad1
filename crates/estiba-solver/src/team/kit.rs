//! What all the searches of one thread and one direction use.

use crate::board::{Bits, Course, Hauler, Spot, SpotMap, State};
use crate::deadlock::Detector;
use crate::features::Hotspots;

pub(super) struct Kit<const N: usize> {
    pub course: Course<N>,
    pub hauler: Hauler<N>,
    pub detector: Detector<N>,
    pub hotspots: Option<Hotspots<N>>,
    /// The steps of a lone box from each square to the nearest target, and from the nearest origin.
    pub to_targets: SpotMap<u8>,
    pub from_origins: SpotMap<u8>,
    /// The shared patterns that the detector has been given.
    pub patterns_read: usize,
    pub expanded: u64,
}

impl<const N: usize> Kit<N> {
    /// The detector may take `bytes`.
    pub fn new(course: Course<N>, mut hauler: Hauler<N>, bytes: usize) -> Self {
        let to_targets = hauler.steps_from(course.handling.opposite(), course.targets);
        let from_origins = hauler.steps_from(course.handling, course.origins);
        let detector = Detector::new(&course, bytes);
        Self {
            course,
            hauler,
            detector,
            hotspots: None,
            to_targets,
            from_origins,
            patterns_read: 0,
            expanded: 0,
        }
    }

    pub fn take_work(&mut self) -> u64 {
        std::mem::take(&mut self.hauler.work) + self.detector.take_work()
    }

    #[inline(always)]
    pub fn reach(&mut self, state: &State<N>) -> Bits<N> {
        self.hauler.work += 10 + 10 * N as u64;
        self.course.board.reach(state)
    }

    /// The squares that boxes can still use, unless frozen boxes doom the state.
    pub fn live_squares(&mut self, boxes: Bits<N>, reach: Bits<N>) -> Option<Bits<N>> {
        self.detector.live_squares(&self.course, &mut self.hauler, boxes, reach)
    }

    /// The same, after all the costly tests.
    pub fn examine(&mut self, state: &State<N>, reach: Bits<N>, moved: Spot) -> Option<Bits<N>> {
        let live = self.live_squares(state.boxes, reach)?;
        (!self.detector.has_dead_corral(&self.course, state, reach, moved)).then_some(live)
    }

    /// Measures a little more of the hotspots. False once they are ready.
    pub fn prepare_hotspots(&mut self) -> bool {
        let hotspots =
            self.hotspots.get_or_insert_with(|| Hotspots::new(&self.course, &mut self.hauler));
        hotspots.measure_next(&self.course, &mut self.hauler)
    }
}

/// Indexed by the mode: first for pushing, then for pulling.
pub(super) type Kits<const N: usize> = [Kit<N>; 2];
