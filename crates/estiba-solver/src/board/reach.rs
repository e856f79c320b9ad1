//! Updates the player's reach after a move, at the cost of the floor that it gains or loses.

use super::{Bit, BitPosition, Bitboard, Board};

/// Enough words to get round a box on open floor.
const FIRST_WORDS: usize = 6;

pub(crate) struct ReachUpdater<const N: usize> {
    /// The floor on one side of the moved box. It is empty between updates.
    side: Bitboard<N>,
    queue: Vec<usize>,
}

impl<const N: usize> ReachUpdater<N> {
    pub fn new() -> Self {
        Self { side: Bitboard::EMPTY, queue: Vec::new() }
    }

    /// Turns the `reach` from before a macro move into that of `state`. Returns the words that it flooded.
    pub fn update(
        &mut self,
        board: &Board<N>,
        reach: &mut Bitboard<N>,
        state: &BitPosition<N>,
        (from, to): (Bit, Bit),
    ) -> usize {
        let free = |index: usize| board.floor.words()[index] & !state.boxes.words()[index];
        let (may_split, mut flooded) = (reach.contains(to), 0);
        reach.remove(to);
        if from != to {
            self.start(reach, from);
            reach.flood_from_words(&mut self.queue, free, board.stride, usize::MAX);
            flooded += self.queue.len();
        }
        if from == to || !reach.contains(state.player) {
            *reach = Bitboard::EMPTY;
            self.start(reach, state.player);
            reach.flood_from_words(&mut self.queue, free, board.stride, usize::MAX);
            flooded += self.queue.len();
        } else if may_split {
            flooded += self.drop_cut_off(board, reach, to, state.player);
        }
        flooded
    }

    fn start(&mut self, set: &mut Bitboard<N>, square: Bit) {
        set.insert(square);
        self.queue.clear();
        self.queue.push(usize::from(square / 64));
    }

    /// Floods from each side of the box in turn, ever further, until the sides have met or run out of
    /// floor. So the largest side is never flooded in full.
    fn drop_cut_off(
        &mut self,
        board: &Board<N>,
        reach: &mut Bitboard<N>,
        square: Bit,
        player: Bit,
    ) -> usize {
        let mut sides =
            [0, 1, 2, 3].map(|it| Some(board.next(square, it)).filter(|&it| reach.contains(it)));
        let (mut turn, mut most, mut flooded) = (0, FIRST_WORDS, 0);
        while sides.iter().flatten().count() > 1 {
            turn = (turn + 1) % 4;
            let Some(seed) = sides[turn] else { continue };
            let Self { side, queue } = self;
            side.insert(seed);
            queue.clear();
            queue.push(usize::from(seed / 64));
            let is_whole = side.flood_from_words(queue, |it| reach.words()[it], board.stride, most);
            sides = sides.map(|it| it.filter(|&it| !side.contains(it)));
            if sides == [None; 4] {
                // All the sides have met.
            } else if !is_whole {
                sides[turn] = Some(seed);
            } else if side.contains(player) {
                (*reach, sides) = (*side, [None; 4]);
            } else {
                queue.iter().for_each(|&it| reach.words_mut()[it] &= !side.words()[it]);
            }
            queue.iter().for_each(|&it| side.words_mut()[it] = 0);
            (most, flooded) = (most + most / 2, flooded + queue.len());
        }
        flooded
    }
}

#[cfg(test)]
mod tests {
    use estiba_rules::Random;
    use estiba_rules::boxes::MoveMode;

    use super::super::MoveGen;
    use super::*;

    /// Makes random macro moves among random walls. Returns how many gained and lost over ten squares.
    fn agrees_with_a_flood<const N: usize>(stride: u32, mode: MoveMode) -> [usize; 2] {
        let (mut random, end) = (Random::new(stride.into()), 64 * N as Bit);
        let is_inside = |square: &Bit| u32::from(*square) % stride != stride - 1;
        let floor = (0..end).filter(is_inside).filter(|_| random.below(100) < 78).collect();
        let (board, mut updater) = (Board::<N> { floor, stride }, ReachUpdater::new());
        let (mut move_gen, mut changes) = (MoveGen::new(board), [0, 0]);
        for _ in 0..60 {
            let mut boxes: Bitboard<N> =
                floor.squares().filter(|_| random.below(100) < 18).collect();
            let player = (floor - boxes).squares().nth(random.below(20 * N)).unwrap();
            let mut reach = board.reach(&BitPosition { boxes, player });
            for _ in 0..40 {
                let movable = boxes & board.movable(mode, reach, floor - boxes);
                let chosen = random.below(movable.count().max(1) as usize);
                let Some(from) = movable.squares().nth(chosen) else { break };
                move_gen.load(&boxes);
                let moves = move_gen.macro_moves(mode, from, &reach, &floor, usize::MAX);
                let (mv, before) = (moves[1 + random.below(moves.len() - 1)], reach);
                boxes = boxes.without(from).with(mv.to);
                let state = BitPosition { boxes, player: board.next(mv.to, mv.side.into()) };
                updater.update(&board, &mut reach, &state, (from, mv.to));
                assert_eq!(reach, board.reach(&state), "{mode:?} in rows of {stride}");
                changes[0] += usize::from((reach - before).count() > 10);
                changes[1] += usize::from((before - reach).count() > 10);
            }
        }
        changes
    }

    #[test]
    fn an_updated_reach_is_that_of_a_flood() {
        for mode in [MoveMode::Push, MoveMode::Pull] {
            let changes =
                [agrees_with_a_flood::<64>(41, mode), agrees_with_a_flood::<128>(90, mode)];
            assert!(changes.as_flattened().iter().all(|&count| count > 10), "{changes:?}");
        }
    }
}
