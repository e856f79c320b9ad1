//! A node that is to be expanded, and the boxes that are worth moving there.

use std::sync::Arc;

use crate::board::{Bit, BitDirection, BitPosition, Bitboard};
use crate::context::Context;
use crate::deadlock::{Usable, boxes_to_move};
use crate::hashing::BoxHash;

/// How many columns and rows from a move a box counts as near it.
const NEAR: u16 = 3;

pub(crate) struct OpenNode<const N: usize> {
    pub node: u32,
    pub state: BitPosition<N>,
    pub reach: Bitboard<N>,
    pub usable: Arc<Usable<N>>,
    pub hash: BoxHash,
    /// Where the last box went. For a root, it is the player's square.
    pub moved: Bit,
}

/// Which boxes of a large level are looked at. On any other level it is all of them.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Scope {
    All,
    /// Those near either end of the last move, which began on this square.
    NearMove(Bit),
}

#[derive(Clone, Copy)]
pub(crate) struct MovableBox {
    pub square: Bit,
    /// A bit for each direction that it can step in.
    directions: u8,
}

impl MovableBox {
    #[inline(always)]
    pub fn directions(self) -> impl Iterator<Item = BitDirection> {
        let mut left = self.directions;
        std::iter::from_fn(move || {
            let direction = (left != 0).then(|| left.trailing_zeros() as BitDirection)?;
            left &= left - 1;
            Some(direction)
        })
    }
}

impl<const N: usize> OpenNode<N> {
    /// Room for a tree to open its nodes in.
    pub fn empty() -> Box<Self> {
        let set = Bitboard::EMPTY;
        Box::new(Self {
            node: 0,
            state: BitPosition { boxes: set, player: 0 },
            reach: set,
            usable: Arc::new(Usable { floor: set, live: set }),
            hash: BoxHash(0),
            moved: 0,
        })
    }

    /// Whether a box may step onto a square.
    #[inline(always)]
    pub fn is_free(&self, square: Bit) -> bool {
        self.usable.live.contains(square) && !self.state.boxes.contains(square)
    }

    /// Each box that a player on `stand` can push, with the direction.
    #[inline(always)]
    pub fn pushes_from(
        &self,
        offsets: [Bit; 4],
        stand: Bit,
    ) -> impl Iterator<Item = (Bit, BitDirection)> {
        let boxes =
            (0..4).map(move |direction| (stand.wrapping_add(offsets[direction]), direction));
        boxes.filter(move |&(from, direction)| {
            self.state.boxes.contains(from) && self.is_free(from.wrapping_add(offsets[direction]))
        })
    }

    /// Lists the boxes in `scope` that can move, or only the fence of a PI-corral. Returns the scope that
    /// the list is complete for.
    #[inline(always)]
    pub fn list_movable(
        &self,
        context: &mut Context<N>,
        scope: Scope,
        list: &mut Vec<MovableBox>,
    ) -> Scope {
        let Context { problem, detector, move_gen, .. } = context;
        let Self { state: BitPosition { boxes, .. }, reach, usable, .. } = self;
        let (moved, board) = (self.moved, &problem.board);
        list.clear();
        if problem.is_small() {
            let along = [0, 1, 2, 3]
                .map(|it| board.movable_along(problem.mode, it, *reach, usable.live - *boxes));
            let movable = boxes_to_move(problem, *boxes, *reach, &mut move_gen.work)
                & (along[0] | along[1] | along[2] | along[3]);
            list.extend(movable.squares().map(|square| MovableBox {
                square,
                directions: (0..4).map(|it| u8::from(along[it].contains(square)) << it).sum(),
            }));
            return Scope::All;
        }
        let add = |square| {
            let is_open = |to| self.is_free(to);
            let directions =
                board.directions_from(problem.mode, square, |it| reach.contains(it), is_open);
            list.extend((directions != 0).then_some(MovableBox { square, directions }));
            move_gen.work += 4;
        };
        match (detector.fence_near(problem, (boxes, reach), moved), scope) {
            (Some(fence), _) => fence.into_iter().for_each(add),
            (None, Scope::All) => boxes.for_squares(add),
            (None, Scope::NearMove(from)) => {
                let mut squares = Vec::from_iter(
                    [from, moved].into_iter().flat_map(|end| board.squares_near(boxes, end, NEAR)),
                );
                squares.sort_unstable();
                squares.dedup();
                squares.into_iter().for_each(add);
                return scope;
            }
        }
        Scope::All
    }
}
