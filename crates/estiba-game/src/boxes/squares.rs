//! What to draw on each square.

use estiba_rules::boxes::{Draft, Tile};
use estiba_rules::{Direction, Message, Square, msg};

/// Something to call the player's attention to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mark {
    /// The box that the player has picked.
    Selected,
    /// A square to which that box can be taken.
    Target,
    /// The box to push next, and which way.
    Hint(Direction),
    /// The box to push next, while the direction is held back.
    HintedBox,
    /// A box that can never reach a goal.
    Stuck,
}

/// One square of the board.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct BoxSquare {
    pub tile: Tile,
    /// False for walls, the space outside them, and decoration.
    pub in_play: bool,
    pub mark: Option<Mark>,
}

impl BoxSquare {
    /// A square of a board that has not been validated, so that nothing is known to be decoration.
    pub fn of_draft(draft: &Draft, square: Square) -> Self {
        let tile = draft.tile(square);
        Self { tile, in_play: !matches!(tile, Tile::Wall | Tile::Floor), mark: None }
    }

    pub(super) fn describe(self) -> Vec<Message> {
        let mut words = match self.tile {
            Tile::Floor if !self.in_play => vec![msg!("speech.outside")],
            tile => describe_tile(tile),
        };
        words.extend(self.mark.map(|mark| match mark {
            Mark::Selected => msg!("speech.selected"),
            Mark::Target => msg!("speech.target"),
            Mark::Hint(_) | Mark::HintedBox => msg!("speech.hinted"),
            Mark::Stuck => msg!("legend.stuck"),
        }));
        words
    }
}

/// A tile in words, for those who cannot see it.
pub fn describe_tile(tile: Tile) -> Vec<Message> {
    match tile {
        Tile::Wall => vec![msg!("legend.wall")],
        Tile::Floor => vec![msg!("speech.floor")],
        Tile::Goal => vec![msg!("legend.goal")],
        Tile::Box => vec![msg!("legend.box")],
        Tile::BoxOnGoal => vec![msg!("legend.placed")],
        Tile::Player => vec![msg!("legend.player")],
        Tile::PlayerOnGoal => vec![msg!("legend.player"), msg!("legend.goal")],
    }
}
