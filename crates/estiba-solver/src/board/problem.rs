//! What a search has to do: move the boxes from *origins* to *targets*. Forward, they are pushed
//! from the start to the goals, and backward they are pulled from the goals to the start. So every
//! search is written once for both directions.

use estiba_rules::boxes::MoveMode;

use super::{BitPosition, Bitboard, Board, Distances, MoveGen, distance_columns, is_wide};

const MOST_WORDS_OF_SMALL: usize = 64;

/// Whether measuring every box against every square is too slow to do at each position. The
/// searches then sample their moves, and leave out the measures and tests that need all of them.
pub(crate) fn is_large<const N: usize>(boxes: usize, live_squares: usize) -> bool {
    N > MOST_WORDS_OF_SMALL || boxes * live_squares > 20_000
}

/// Whether moves are tested in a [`Window`](super::Window). At most widths the compiler knows that.
#[inline(always)]
pub(crate) fn has_windows<const N: usize>(is_large: bool) -> bool {
    N > MOST_WORDS_OF_SMALL || is_wide(N) && is_large
}

pub(crate) struct Problem<const N: usize> {
    pub board: Board<N>,
    pub rows: u32,
    pub mode: MoveMode,
    pub origins: Bitboard<N>,
    pub targets: Bitboard<N>,
    /// Those of the whole level, even in a [`Window`](super::Window).
    pub box_count: u32,
    /// Where the player can be at the origins, and must be able to go at the targets.
    pub start_region: Bitboard<N>,
    pub end_region: Bitboard<N>,
    /// The squares from which a lone box can reach some target.
    pub live: Bitboard<N>,
    /// In a window, the floor that may hold boxes of which it knows nothing.
    pub border: Bitboard<N>,
    /// For each column of `distances`, the squares from which a lone box can reach a target of that.
    pub source_sets: Vec<Bitboard<N>>,
    /// See [`is_large`].
    pub is_large: bool,
    pub distances: Distances,
}

impl<const N: usize> Problem<N> {
    /// Each end is the boxes, and the squares that the player may be on.
    pub fn new(
        board: Board<N>,
        move_gen: &mut MoveGen<N>,
        mode: MoveMode,
        (origins, start_region): (Bitboard<N>, Bitboard<N>),
        (targets, end_region): (Bitboard<N>, Bitboard<N>),
    ) -> Self {
        let squares = board.floor.squares().last().map_or(0, |last| usize::from(last) + 1);
        let columns = distance_columns(squares, targets.count() as usize);
        let (mut distances, mut source_sets) = (Distances::new(squares, columns), Vec::new());
        move_gen.load(&Bitboard::EMPTY);
        for column in 0..columns {
            let mut sources = distances.targets_of(column, &targets);
            sources.squares().for_each(|target| distances.lower(target.into(), column, 0));
            for end in move_gen.moves_from(mode.opposite(), sources) {
                distances.lower(end.to.into(), column, end.steps.into());
                sources.insert(end.to);
            }
            source_sets.push(sources);
        }
        let live = source_sets.iter().fold(Bitboard::EMPTY, |all, &sources| all | sources);
        Self {
            board,
            rows: (squares as u32).div_ceil(board.stride),
            box_count: targets.count(),
            border: Bitboard::EMPTY,
            mode,
            origins,
            targets,
            start_region,
            end_region,
            live,
            is_large: is_large::<N>(targets.count() as usize, live.count() as usize),
            source_sets,
            distances,
        }
    }

    /// The opposite of `is_large`. At most widths the compiler knows it, and drops what depends on it.
    #[inline(always)]
    pub fn is_small(&self) -> bool {
        N <= MOST_WORDS_OF_SMALL && !self.is_large
    }

    /// The problem of getting from the same origins to another position.
    pub fn with_target_board(&self, move_gen: &mut MoveGen<N>, end: &BitPosition<N>) -> Self {
        let (first, last) = ((self.origins, self.start_region), (end.boxes, self.board.reach(end)));
        Self::new(self.board, move_gen, self.mode, first, last)
    }

    /// The squares from which a player in `reach` can move a box one step to a free, live square.
    #[inline(always)]
    pub fn movable(&self, boxes: Bitboard<N>, reach: Bitboard<N>) -> Bitboard<N> {
        self.board.movable(self.mode, reach, self.live - boxes)
    }

    /// The states where a search begins.
    pub fn roots(&self) -> impl Iterator<Item = BitPosition<N>> {
        let regions = self.board.components(self.board.floor - self.origins);
        regions
            .filter(|region| region.intersects(self.start_region))
            .map(|region| BitPosition::canonical(self.origins, region))
    }

    pub fn bytes(&self) -> usize {
        self.distances.bytes() + size_of_val(&self.source_sets[..])
    }
}
