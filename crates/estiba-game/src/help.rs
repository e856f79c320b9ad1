//! What each action does, in words. Apart from the keys, which the light player has without them.

use estiba_rules::{Message, msg};

use crate::{Action, Stride};

impl Action {
    pub fn description(self, in_world: bool) -> Message {
        match self {
            Self::Toggle if in_world => msg!("action.pause"),
            Self::Hint if in_world => msg!("action.about"),
            Self::LoadSnapshot if in_world => msg!("action.watch-win"),
            Self::Confirm if in_world => msg!("action.proceed"),
            Self::Move { .. } => msg!("action.move"),
            Self::Undo(Stride::Move) => msg!("action.undo"),
            Self::Undo(Stride::Push) => msg!("action.undo-push"),
            Self::Redo(Stride::Move) => msg!("action.redo"),
            Self::Redo(Stride::Push) => msg!("action.redo-push"),
            Self::ToStart => msg!("action.to-start"),
            Self::ToEnd => msg!("action.to-end"),
            Self::Restart => msg!("action.restart"),
            Self::Wait => msg!("action.wait"),
            Self::Hint => msg!("action.hint"),
            Self::Solve => msg!("action.solve"),
            Self::Optimize => msg!("action.optimize"),
            Self::SaveSnapshot => msg!("action.save-snapshot"),
            Self::LoadSnapshot => msg!("action.load-snapshot"),
            Self::Replay => msg!("action.replay"),
            Self::Reverse => msg!("action.reverse"),
            Self::NextArea => msg!("action.next-area"),
            Self::Toggle => msg!("action.toggle"),
            Self::Turn => msg!("action.turn"),
            Self::Mirror => msg!("action.mirror"),
            Self::More => msg!("action.more"),
            Self::Less => msg!("action.less"),
            Self::CopyMoves => msg!("action.copy-moves"),
            Self::CopyBoard => msg!("action.copy-board"),
            Self::Paste => msg!("action.paste"),
            Self::NextLevel => msg!("action.next-level"),
            Self::PreviousLevel => msg!("action.previous-level"),
            Self::NextUnsolved => msg!("action.next-unsolved"),
            Self::Confirm => msg!("action.confirm"),
            Self::Back => msg!("action.back"),
            Self::Options => msg!("action.options"),
            Self::Help => msg!("action.help"),
            Self::Quit => msg!("action.quit"),
        }
    }
}
