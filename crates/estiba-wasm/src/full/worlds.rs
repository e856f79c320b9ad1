//! The frame of a world.

use estiba_game::RuleSet;
use estiba_game::worlds::{Phase, WorldGame, task};
use serde::Serialize;

use crate::frame::Frame;
use crate::json::{Said, all_said};
use crate::speech;
use crate::table::Table;

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct WorldFrame {
    phase: Phase,
    /// In milliseconds, for a game in real time.
    tick: Option<u32>,
    is_paused: bool,
    is_resumed: bool,
    has_compass_keys: bool,
    task: Said,
    /// It changes when the figures are put back instead of moving.
    deaths: u32,
}

impl Table {
    pub(crate) fn world_frame(&self, game: &WorldGame, tried_to_move: bool) -> Frame {
        let run = game.run();
        let mut frame = Frame::of_run(run, game.facts(), game.headline(&self.entry().notes));
        frame.ending = all_said(game.ending().into_iter().flatten());
        frame.focus = self.in_view(game.player());
        frame.due_in = game.due_in().map(|due| due.as_millis() as u32);
        frame.is_watching = game.is_watching();
        frame.speech = all_said(tried_to_move.then(|| speech::place(self, game.player())));
        frame.world = Some(WorldFrame {
            phase: game.phase(),
            tick: run.rules().tick().map(|tick| tick.as_millis() as u32),
            is_paused: run.is_paused(),
            is_resumed: game.phase() == Phase::Title && game.resumable().is_some(),
            has_compass_keys: game.world().map().settings.compass_keys,
            task: task(game.world().goal()).into(),
            deaths: run.rules().state().deaths(),
        });
        frame
    }
}
