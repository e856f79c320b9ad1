//! The order in which to fill the targets, with the squares where boxes wait meanwhile.

use crate::board::{Bits, Course, Hauler, Spot, SpotMap};

/// One step of a plan: a box comes to `to`, from a square of the plan or from anywhere.
#[derive(Clone, Copy)]
pub(crate) struct Placement {
    pub from: Option<Spot>,
    pub to: Spot,
}

struct Stage<const N: usize> {
    /// The squares that must hold a box.
    filled: Bits<N>,
    /// The squares that the boxes packed so far cut off from the remaining targets.
    closed: Bits<N>,
    /// The squares that close next, which boxes must leave first.
    closing: Bits<N>,
}

pub(crate) struct Plan<const N: usize> {
    stages: Vec<Stage<N>>,
    /// The stages that one move could reach from the loaded boxes, and the square each lacks.
    near: Vec<(usize, Option<Spot>)>,
    /// With a box lifted: the stage reached wherever it goes, and that reached on each square.
    assured: usize,
    /// The targets that begin filled, and that the plan leaves alone.
    untouched: Bits<N>,
    /// How many of them lack a box, with one lifted.
    robbed: u32,
    reached_at: SpotMap<u16>,
}

impl<const N: usize> Plan<N> {
    pub fn new(course: &Course<N>, hauler: &mut Hauler<N>, placements: &[Placement]) -> Self {
        let mut fillings = vec![Bits::EMPTY];
        for Placement { from, to } in placements {
            let filled = fillings[fillings.len() - 1];
            fillings.push(from.map_or(filled, |from| filled.without(from)).with(*to));
        }
        let untouched = course.targets - fillings[fillings.len() - 1];
        let (mut packed, mut closing) = (course.targets, Bits::EMPTY);
        let mut stages: Vec<Stage<N>> = Vec::new();
        for &filled in fillings.iter().rev() {
            packed &= filled;
            hauler.load(packed);
            let open =
                hauler.range(course.handling.opposite(), course.targets - packed - untouched);
            let closed = course.live - open - filled - untouched;
            if let Some(next) = stages.last().filter(|next| !next.closed.is_within(closed)) {
                closing = next.closed;
            }
            stages.push(Stage { filled, closed, closing: closing - filled });
        }
        stages.reverse();
        // All that the last box closes is the way that it came, where it is hardly astray.
        let everywhere = stages[stages.len() - 1].closed;
        for stage in &mut stages {
            if stage.closing == everywhere - stage.filled {
                stage.closing = Bits::EMPTY;
            }
        }
        Self {
            stages,
            near: Vec::new(),
            assured: 0,
            untouched,
            robbed: 0,
            reached_at: SpotMap::new(0),
        }
    }

    pub fn bytes(&self) -> usize {
        size_of_val(&self.stages[..])
    }

    #[inline(always)]
    pub fn load(&mut self, boxes: Bits<N>) {
        self.forget();
        self.near.clear();
        for (index, stage) in self.stages.iter().enumerate() {
            let missing = stage.filled - boxes;
            if missing.first().is_none_or(|spot| missing.without(spot).is_empty()) {
                self.near.push((index, missing.first()));
            }
        }
    }

    /// Prepares [`progress`](Self::progress) for a move that leaves `others` where they are.
    #[inline(always)]
    pub fn lift(&mut self, from: Spot, others: Bits<N>) {
        self.forget();
        (self.assured, self.robbed) = (0, (self.untouched - others).count());
        for &(index, missing) in &self.near {
            let stage = &self.stages[index];
            match (missing, stage.filled.has(from)) {
                // A stage does not count while it strands a box.
                _ if stage.closed.meets(others) => {}
                (None, false) => self.assured = index,
                (None, true) => self.reached_at[from] = index as u16,
                (Some(spot), false) => self.reached_at[spot] = index as u16,
                (Some(_), true) => {}
            }
        }
        self.near.push((0, Some(from)));
    }

    /// The stages left, and the boxes astray, with the lifted box on `to`.
    #[inline(always)]
    pub fn progress(&self, to: Spot, others: Bits<N>) -> (u32, u32) {
        let index = self.assured.max(self.reached_at[to].into());
        let closing = &self.stages[index].closing;
        let robbed = self.robbed - u32::from(self.untouched.has(to));
        (
            (self.stages.len() - 1 - index) as u32 + robbed,
            (*closing & others).count() + u32::from(closing.has(to)),
        )
    }

    #[inline(always)]
    fn forget(&mut self) {
        for spot in self.near.iter().filter_map(|&(_, missing)| missing) {
            self.reached_at[spot] = 0;
        }
        self.near.pop_if(|&mut (index, missing)| index == 0 && missing.is_some());
    }
}
