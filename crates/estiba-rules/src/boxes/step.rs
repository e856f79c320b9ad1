//! One step of the player.

use crate::{Cell, Direction, Grid};

/// What a step does besides moving the player.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum StepKind {
    /// No box moves.
    Walk,
    /// The box ahead of the player moves on.
    Push,
    /// Reverse play only: the box behind the player follows.
    Pull,
    /// Reverse play only: the player passes over anything, to choose where to begin.
    Jump,
}

/// A step of one square.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Step {
    /// Where the player goes.
    pub direction: Direction,
    /// What happens to a box.
    pub kind: StepKind,
}

impl Step {
    /// Does not check that the step is legal.
    pub fn new(direction: Direction, kind: StepKind) -> Self {
        Self { direction, kind }
    }

    /// A step that moves no box.
    pub fn walk(direction: Direction) -> Self {
        Self::new(direction, StepKind::Walk)
    }

    /// A push or a pull.
    pub fn moves_box(self) -> bool {
        matches!(self.kind, StepKind::Push | StepKind::Pull)
    }

    /// One of `l u r d`, a capital if a box moves.
    pub fn letter(self) -> char {
        let letter = self.direction.letter();
        if self.moves_box() { letter.to_ascii_uppercase() } else { letter }
    }
}

/// Forward steps in plain LURD.
pub fn lurd(steps: &[Step]) -> String {
    steps.iter().map(|step| step.letter()).collect()
}

/// How boxes are moved: pushed in forward play, pulled in reverse play.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum MoveMode {
    Push,
    Pull,
}

impl MoveMode {
    /// The mode whose moves undo those of this one.
    #[inline]
    pub const fn opposite(self) -> Self {
        if matches!(self, Self::Push) { Self::Pull } else { Self::Push }
    }

    pub fn step(self, direction: Direction) -> Step {
        Step::new(direction, if self == Self::Push { StepKind::Push } else { StepKind::Pull })
    }

    /// The side of a box on which the player stands, before and after moving it in `direction`.
    #[inline]
    pub fn side(self, direction: Direction) -> Direction {
        if self == Self::Push { direction.opposite() } else { direction }
    }

    /// Whether there is room to move the box on `from`, with `is_free` telling where there is.
    #[inline]
    pub fn has_room(
        self,
        grid: &Grid,
        from: Cell,
        direction: Direction,
        is_free: impl Fn(Cell) -> bool,
    ) -> bool {
        let to = grid.next(from, direction);
        is_free(to)
            && is_free(match self {
                Self::Push => grid.next(from, direction.opposite()),
                Self::Pull => grid.next(to, direction),
            })
    }
}
