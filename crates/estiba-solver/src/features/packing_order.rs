//! The packing order: in which order to fill the targets, and where boxes park meanwhile.

use crate::board::{Bit, Bitboard, MoveGen, Problem, SquareMap};

/// One step of the order: a box comes to `to`, from a parking square or from anywhere.
#[derive(Clone, Copy)]
pub(crate) struct Placement {
    pub from: Option<Bit>,
    pub to: Bit,
}

struct PackingStep<const N: usize> {
    /// The squares that must hold a box.
    filled: Bitboard<N>,
    /// The squares that the boxes packed so far cut off from the remaining targets.
    closed: Bitboard<N>,
    /// The squares that close next, which boxes must leave first.
    closing: Bitboard<N>,
}

pub(crate) struct PackingOrder<const N: usize> {
    steps: Vec<PackingStep<N>>,
    /// The steps that one move could reach from the loaded boxes, and the square each lacks.
    near: Vec<(usize, Option<Bit>)>,
    /// With a box lifted: the step reached wherever it goes, and that reached on each square.
    reached_anywhere: usize,
    /// The other boxes that are out of plan at the first of those.
    out_of_plan: u32,
    /// The targets that begin filled, and that the order leaves alone.
    untouched: Bitboard<N>,
    /// How many of them lack a box, with one lifted.
    emptied: u32,
    reached_at: SquareMap<u16, N>,
}

impl<const N: usize> PackingOrder<N> {
    pub fn new(problem: &Problem<N>, move_gen: &mut MoveGen<N>, placements: &[Placement]) -> Self {
        let mut filled_sets = vec![Bitboard::EMPTY];
        for Placement { from, to } in placements {
            let filled = filled_sets[filled_sets.len() - 1];
            filled_sets.push(from.map_or(filled, |from| filled.without(from)).with(*to));
        }
        let untouched = problem.targets - filled_sets[filled_sets.len() - 1];
        let (mut packed, mut closing) = (problem.targets, Bitboard::EMPTY);
        let mut steps: Vec<PackingStep<N>> = Vec::new();
        for &filled in filled_sets.iter().rev() {
            packed &= filled;
            move_gen.load(packed);
            let open = move_gen
                .reachable_squares(problem.mode.opposite(), problem.targets - packed - untouched);
            let closed = problem.live - open - filled - untouched;
            if let Some(next) = steps.last().filter(|next| !next.closed.is_subset(closed)) {
                closing = next.closed;
            }
            steps.push(PackingStep { filled, closed, closing: closing - filled });
        }
        steps.reverse();
        // The last box closes only the way that it came by, and a box there is not out of plan.
        let everywhere = steps[steps.len() - 1].closed;
        for step in &mut steps {
            if step.closing == everywhere - step.filled {
                step.closing = Bitboard::EMPTY;
            }
        }
        Self {
            steps,
            near: Vec::new(),
            reached_anywhere: 0,
            out_of_plan: 0,
            untouched,
            emptied: 0,
            reached_at: SquareMap::new(0),
        }
    }

    pub fn bytes(&self) -> usize {
        size_of_val(&self.steps[..])
    }

    #[inline(always)]
    pub fn load(&mut self, boxes: Bitboard<N>) {
        self.clear_lifted();
        self.near.clear();
        for (index, step) in self.steps.iter().enumerate() {
            let missing = step.filled - boxes;
            if missing.first().is_none_or(|square| missing.without(square).is_empty()) {
                self.near.push((index, missing.first()));
            }
        }
    }

    /// Prepares [`progress`](Self::progress) for a move that leaves `others` where they are.
    #[inline(always)]
    pub fn lift(&mut self, from: Bit, &others: &Bitboard<N>) {
        self.clear_lifted();
        (self.reached_anywhere, self.emptied) = (0, (self.untouched - others).count());
        for &(index, missing) in &self.near {
            let step = &self.steps[index];
            match (missing, step.filled.contains(from)) {
                // A step does not count while it cuts a box off.
                _ if step.closed.intersects(others) => {}
                (None, false) => self.reached_anywhere = index,
                (None, true) => self.reached_at[from] = index as u16,
                (Some(square), false) => self.reached_at[square] = index as u16,
                (Some(_), true) => {}
            }
        }
        self.out_of_plan = (self.steps[self.reached_anywhere].closing & others).count();
        self.near.push((0, Some(from)));
    }

    /// Whether the lifted box completes a step on this square.
    #[inline(always)]
    pub fn is_wanted(&self, to: Bit) -> bool {
        self.reached_at[to] != 0
    }

    /// The steps left, and the boxes out of plan, with the lifted box on `to`.
    #[inline(always)]
    pub fn progress(&self, to: Bit, others: &Bitboard<N>) -> (u32, u32) {
        let index = self.reached_anywhere.max(self.reached_at[to].into());
        let closing = &self.steps[index].closing;
        let emptied = self.emptied - u32::from(self.untouched.contains(to));
        let steps_left = (self.steps.len() - 1 - index) as u32 + emptied;
        let is_usual = index == self.reached_anywhere;
        let out_of_plan = if is_usual { self.out_of_plan } else { (*closing & *others).count() };
        (steps_left, out_of_plan + u32::from(closing.contains(to)))
    }

    #[inline(always)]
    fn clear_lifted(&mut self) {
        for square in self.near.iter().filter_map(|&(_, missing)| missing) {
            self.reached_at[square] = 0;
        }
        self.near.pop_if(|&mut (index, missing)| index == 0 && missing.is_some());
    }
}
