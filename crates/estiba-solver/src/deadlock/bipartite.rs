//! The bipartite deadlock: the targets cannot each get a box of their own.

use crate::board::{Bit, Bitboard};

/// Whether each target can be given a box of its own, out of its set of source squares.
pub(crate) fn has_matching<const N: usize>(
    source_sets: &[Bitboard<N>],
    boxes: Bitboard<N>,
    owners: &mut [u16],
) -> bool {
    let mut spare = boxes;
    for (index, &sources) in source_sets.iter().enumerate() {
        if let Some(square) = (sources & spare).first() {
            (owners[usize::from(square)], spare) = (index as u16, spare.without(square));
        } else if !augment(source_sets, index, &mut boxes.clone(), &mut spare, owners) {
            return false;
        }
    }
    true
}

fn augment<const N: usize>(
    source_sets: &[Bitboard<N>],
    index: usize,
    untried: &mut Bitboard<N>,
    spare: &mut Bitboard<N>,
    owners: &mut [u16],
) -> bool {
    let choices = source_sets[index] & *untried;
    *untried -= choices;
    let available = (choices & *spare).first();
    let is_released = |&square: &Bit| {
        augment(source_sets, owners[usize::from(square)].into(), untried, spare, owners)
    };
    let Some(square) = available.or_else(|| choices.squares().find(is_released)) else {
        return false;
    };
    (owners[usize::from(square)], *spare) = (index as u16, spare.without(square));
    true
}
