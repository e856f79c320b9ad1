//! The frame of a world.

use estiba_game::RuleSet;
use estiba_game::worlds::{Phase, WorldGame, task};

use crate::frame::Frame;
use crate::json::all_said;
use crate::speech;
use crate::table::Table;
use crate::world_frame::WorldFrame;

impl Table {
    pub(crate) fn world_frame(&self, game: &WorldGame, tried_to_move: bool) -> Frame {
        let attempt = game.attempt();
        let mut frame =
            Frame::of_attempt(attempt, game.facts(), game.headline(&self.entry().notes));
        frame.ending = all_said(game.ending().into_iter().flatten());
        frame.focus = self.in_view(game.player());
        frame.due_in = game.due_in().map(|due| due.as_millis() as u32);
        frame.is_watching = game.is_watching();
        frame.speech = all_said(tried_to_move.then(|| speech::place(self, game.player())));
        frame.world = Some(WorldFrame {
            phase: game.phase(),
            tick: attempt.rules().tick().map(|tick| tick.as_millis() as u32),
            is_paused: attempt.is_paused(),
            is_resumed: game.phase() == Phase::Title && game.is_begun(),
            has_other_games: game.has_other_games(),
            bookmark: game.bookmark(),
            task: task(game.world().goal()).into(),
            deaths: attempt.rules().state().deaths(),
        });
        frame
    }
}
