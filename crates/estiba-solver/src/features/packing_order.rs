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
    /// The one of them that the step before lacks, and the one that it has more.
    added: Option<Bit>,
    removed: Option<Bit>,
    /// The squares that the boxes packed so far cut off from the remaining targets.
    closed: Bitboard<N>,
    /// The squares that close next, which boxes must leave first.
    closing: Bitboard<N>,
}

/// A step that one move could reach from the loaded boxes.
struct NearStep {
    index: usize,
    /// The square that it lacks.
    missing: Option<Bit>,
    /// The loaded boxes on its closed squares, and on its closing ones. Few steps are asked for them.
    counts: Option<[u32; 2]>,
}

pub(crate) struct PackingOrder<const N: usize> {
    steps: Vec<PackingStep<N>>,
    boxes: Bitboard<N>,
    near: Vec<NearStep>,
    lifted: Bit,
    /// With that box lifted: the step reached wherever it goes, and later ones that it reaches on some square.
    /// Each comes with the other boxes that are out of plan there.
    reached_anywhere: (u16, u16),
    reached_at: SquareMap<(u16, u16), N>,
    wanted: Vec<Bit>,
    /// The targets that begin filled, and that the order leaves alone.
    untouched: Bitboard<N>,
    /// How many of them lack a loaded box.
    emptied: u32,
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
        for (index, &filled) in filled_sets.iter().enumerate().rev() {
            let before = filled_sets[index.saturating_sub(1)];
            let (added, removed) = ((filled - before).first(), (before - filled).first());
            packed &= filled;
            move_gen.load(&packed);
            let open = move_gen
                .reachable_squares(problem.mode.opposite(), problem.targets - packed - untouched);
            let closed = problem.live - open - filled - untouched;
            if let Some(next) = steps.last().filter(|next| !next.closed.is_subset(closed)) {
                closing = next.closed;
            }
            steps.push(PackingStep { filled, added, removed, closed, closing: closing - filled });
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
            boxes: Bitboard::EMPTY,
            near: Vec::new(),
            lifted: 0,
            reached_anywhere: (0, 0),
            reached_at: SquareMap::new((0, 0)),
            wanted: Vec::new(),
            untouched,
            emptied: 0,
        }
    }

    pub fn bytes(&self) -> usize {
        size_of_val(&self.steps[..])
    }

    #[inline(always)]
    pub fn load(&mut self, boxes: &Bitboard<N>) {
        self.boxes = *boxes;
        self.emptied = self.untouched.count() - boxes.count_common(&self.untouched);
        self.near.clear();
        // The XOR of the missing squares is that square while there is only one.
        let (mut count, mut missing) = (0, 0);
        for (index, step) in self.steps.iter().enumerate() {
            for (square, change) in [(step.added, 1), (step.removed, -1)] {
                if let Some(square) = square.filter(|&square| !boxes.contains(square)) {
                    (count, missing) = (count + change, missing ^ square);
                }
            }
            if count < 2 {
                let missing = (count == 1).then_some(missing);
                self.near.push(NearStep { index, missing, counts: None });
            }
        }
    }

    /// Prepares [`progress`](Self::progress) for the moves of one of the loaded boxes.
    #[inline(always)]
    pub fn lift(&mut self, from: Bit) {
        self.wanted.drain(..).for_each(|square| self.reached_at[square] = (0, 0));
        self.lifted = from;
        for near in self.near.iter_mut().rev() {
            let step = &self.steps[near.index];
            let wanted = match (near.missing, step.filled.contains(from)) {
                (Some(_), true) => continue,
                (None, true) => Some(from),
                (missing, false) => missing,
            };
            if wanted.is_some_and(|square| self.reached_at[square].0 != 0) {
                continue;
            }
            let sets = [&step.closed, &step.closing];
            let counts =
                near.counts.get_or_insert_with(|| sets.map(|set| self.boxes.count_common(set)));
            let [cut_off, out_of_plan] =
                [0, 1].map(|it| counts[it] - u32::from(sets[it].contains(from)));
            // A step does not count while it cuts a box off.
            if cut_off > 0 && near.index > 0 {
                continue;
            }
            let reached = (near.index as u16, out_of_plan as u16);
            let Some(square) = wanted else {
                self.reached_anywhere = reached;
                return;
            };
            self.reached_at[square] = reached;
            self.wanted.push(square);
        }
    }

    /// Whether the lifted box completes a step on this square.
    #[inline(always)]
    pub fn is_wanted(&self, to: Bit) -> bool {
        self.reached_at[to].0 != 0
    }

    /// The steps left, and the boxes out of plan, with the lifted box on `to`.
    #[inline(always)]
    pub fn progress(&self, to: Bit) -> (u32, u32) {
        let (index, out_of_plan) =
            if self.is_wanted(to) { self.reached_at[to] } else { self.reached_anywhere };
        let [lifted, placed] = [self.lifted, to].map(|it| u32::from(self.untouched.contains(it)));
        let steps_left =
            self.steps.len() as u32 - 1 - u32::from(index) + self.emptied + lifted - placed;
        let is_closing = self.steps[usize::from(index)].closing.contains(to);
        (steps_left, u32::from(out_of_plan) + u32::from(is_closing))
    }
}
