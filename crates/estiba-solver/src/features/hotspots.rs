//! Pairs of squares where a box on one keeps a box on the other from some of its targets.

use crate::board::{Bits, Course, Hauler, Spot};

/// Targets that touch are reached together, so they are tried together, in at most this many groups.
const MOST_GROUPS: usize = 4;

pub(crate) struct Hotspots<const N: usize> {
    /// Each group of targets, and the squares that reach it on an empty board.
    groups: Vec<(Bits<N>, Bits<N>)>,
    unmeasured: Bits<N>,
    /// For each square, those that it obstructs or is obstructed by.
    conflicts: Vec<Bits<N>>,
}

impl<const N: usize> Hotspots<N> {
    pub fn new(course: &Course<N>, hauler: &mut Hauler<N>) -> Self {
        let mut groups: Vec<(Bits<N>, Bits<N>)> = Vec::new();
        hauler.load(Bits::EMPTY);
        for (index, part) in course.board.parts(course.targets).enumerate() {
            groups.resize(groups.len().max(index % MOST_GROUPS + 1), (Bits::EMPTY, Bits::EMPTY));
            let (targets, basin) = &mut groups[index % MOST_GROUPS];
            *targets |= part;
            *basin |= hauler.range(course.handling.opposite(), part);
        }
        Self {
            groups,
            unmeasured: course.live - course.targets,
            conflicts: vec![Bits::EMPTY; 64 * N],
        }
    }

    /// Measures one more square. False once all are measured.
    pub fn measure_next(&mut self, course: &Course<N>, hauler: &mut Hauler<N>) -> bool {
        let Some(spot) = self.unmeasured.first() else { return false };
        self.unmeasured = self.unmeasured.without(spot);
        hauler.load(Bits::of(spot));
        for &(targets, basin) in &self.groups {
            let obstructed =
                basin - hauler.range(course.handling.opposite(), targets) - course.targets;
            for other in obstructed.without(spot).spots() {
                self.conflicts[usize::from(spot)] |= Bits::of(other);
                self.conflicts[usize::from(other)] |= Bits::of(spot);
            }
        }
        true
    }

    /// The conflicts of a box on `spot` with the others.
    #[inline(always)]
    pub fn count(&self, spot: Spot, others: Bits<N>) -> u32 {
        (self.conflicts[usize::from(spot)] & others).count()
    }
}
