//! What one square of a drawn board holds.

/// The contents of a square.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Tile {
    /// A space, inside the walls or outside.
    Floor,
    /// `#`
    Wall,
    /// `.`
    Goal,
    /// `$`
    Box,
    /// `*`
    BoxOnGoal,
    /// `@`
    Player,
    /// `+`
    PlayerOnGoal,
}

impl Tile {
    /// Every tile.
    pub const ALL: [Self; 7] = [
        Self::Floor,
        Self::Wall,
        Self::Goal,
        Self::Box,
        Self::BoxOnGoal,
        Self::Player,
        Self::PlayerOnGoal,
    ];

    /// The usual character, with a space for floor.
    pub fn symbol(self) -> char {
        [' ', '#', '.', '$', '*', '@', '+'][self as usize]
    }

    /// Reads only the usual characters.
    pub fn from_symbol(symbol: char) -> Option<Self> {
        Self::ALL.into_iter().find(|tile| tile.symbol() == symbol)
    }

    /// The tile of a square that is no wall.
    pub fn compose(goal: bool, has_box: bool, has_player: bool) -> Self {
        match (goal, has_box, has_player) {
            (false, true, _) => Self::Box,
            (true, true, _) => Self::BoxOnGoal,
            (false, false, true) => Self::Player,
            (true, false, true) => Self::PlayerOnGoal,
            (false, false, false) => Self::Floor,
            (true, false, false) => Self::Goal,
        }
    }

    /// Also under a box or the player.
    pub fn has_goal(self) -> bool {
        matches!(self, Self::Goal | Self::BoxOnGoal | Self::PlayerOnGoal)
    }

    /// On a goal or off it.
    pub fn has_box(self) -> bool {
        matches!(self, Self::Box | Self::BoxOnGoal)
    }

    /// On a goal or off it.
    pub fn has_player(self) -> bool {
        matches!(self, Self::Player | Self::PlayerOnGoal)
    }
}
