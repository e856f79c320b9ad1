//! The steps between the last frame and this one, for the page to animate.

use estiba_game::boxes::BoxGame;
use estiba_rules::boxes::{Step, StepKind};
use estiba_rules::{Direction, Grid, Square};

/// More steps than this are shown as a jump, since nobody could follow them.
const LONGEST: usize = 300;

/// One step: where the player goes from and to, and where a box does.
#[derive(Clone, Copy)]
pub struct Motion {
    pub player: [Square; 2],
    pub moved_box: Option<[Square; 2]>,
    pub facing: Direction,
}

#[derive(Default)]
pub struct MotionTracker {
    /// The steps and the player's square in the last frame.
    shown: Option<(Vec<Step>, Square)>,
}

impl MotionTracker {
    /// `None` for a jump.
    pub fn follow(&mut self, game: &BoxGame) -> Option<Vec<Motion>> {
        let (now, grid) = (game.attempt().taken(), game.level().floor().grid());
        let (before, from) = self.shown.replace((now.to_vec(), game.player()))?;
        let is_forward = now.len() >= before.len();
        let (steps, mut player) = if is_forward {
            (now.strip_prefix(&before[..])?, from)
        } else {
            (before.strip_prefix(now)?, game.player())
        };
        if steps.len() > LONGEST || steps.iter().any(|step| step.kind == StepKind::Jump) {
            return None;
        }
        let mut motions = Vec::new();
        for &step in steps {
            let motion = motion(grid, player, step)?;
            player = motion.player[1];
            motions.push(motion);
        }
        if !is_forward {
            motions.reverse();
            for Motion { player, moved_box, .. } in &mut motions {
                player.reverse();
                moved_box.iter_mut().for_each(|moved_box| moved_box.reverse());
            }
        }
        (player == if is_forward { game.player() } else { from }).then_some(motions)
    }
}

fn motion(grid: &Grid, from: Square, step: Step) -> Option<Motion> {
    let next = |square, direction: Direction| {
        let (Square { column, row }, (across, down)) = (square, direction.offset());
        let (across, down) = (across as isize, down as isize);
        Some(Square::new(column.checked_add_signed(across)?, row.checked_add_signed(down)?))
            .filter(|&square| grid.contains(square))
    };
    let (to, back) = (next(from, step.direction)?, step.direction.opposite());
    let (moved_box, facing) = match step.kind {
        StepKind::Push => (Some([to, next(to, step.direction)?]), step.direction),
        StepKind::Pull => (Some([next(from, back)?, from]), back),
        _ => (None, step.direction),
    };
    Some(Motion { player: [from, to], moved_box, facing })
}
