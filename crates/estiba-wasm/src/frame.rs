//! All that a page shows of a game, apart from its squares.

use std::mem;

use estiba_game::boxes::BoxGame;
use estiba_game::picture::TileId;
use estiba_game::{Attempt, Fact, Headline, RuleSet, Status, Tone};
use estiba_rules::boxes::Handling;
use serde::Serialize;
use wasm_bindgen::prelude::*;

use crate::json::{Said, all_said, to_json};
use crate::speech;
use crate::table::{Play, Table};

type Spot = [usize; 2];

#[derive(Default, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Frame {
    index: usize,
    epoch: u32,
    size: [usize; 2],
    state: &'static str,
    moves: usize,
    /// With those that can be redone.
    steps: usize,
    facts: Vec<(Said, String)>,
    headline: Option<(Said, Tone)>,
    /// Whether the headline says why something was not done.
    is_refusal: bool,
    /// The heading and the result of a game that is over.
    pub ending: Vec<Said>,
    /// For a screen reader: what the last steps did.
    pub speech: Vec<Said>,
    figures: Vec<(Spot, TileId)>,
    motions: Vec<SeenMotion>,
    is_jump: bool,
    pub focus: Spot,
    selected: Option<Spot>,
    pub due_in: Option<u32>,
    /// Whether a replay is paused, and its steps a second.
    playback: Option<(bool, u32)>,
    pub is_watching: bool,
    is_searching: bool,
    /// Present in reverse play.
    grips: Option<bool>,
    #[cfg(feature = "full")]
    pub world: Option<crate::world_frame::WorldFrame>,
}

#[derive(Serialize)]
struct SeenMotion {
    player: [Spot; 2],
    tile: TileId,
    /// The way of a box, and its tile before it sets out.
    cargo: Option<([Spot; 2], TileId)>,
}

impl Frame {
    pub fn of_attempt(
        attempt: &Attempt<impl RuleSet>,
        facts: Vec<Fact>,
        headline: Option<Headline>,
    ) -> Self {
        Self {
            state: match attempt.status() {
                Status::Playing => "playing",
                Status::Solved => "solved",
                Status::Lost => "lost",
            },
            moves: attempt.taken().len(),
            steps: attempt.steps().len(),
            facts: facts.into_iter().map(|(label, value)| (label.into(), value)).collect(),
            headline: headline.map(|(message, tone)| (message.into(), tone)),
            due_in: attempt.due_in().map(|due| due.as_millis() as u32),
            playback: attempt.playback().map(|replay| (replay.paused, replay.steps_per_second())),
            ..Self::default()
        }
    }
}

#[wasm_bindgen]
impl Table {
    pub fn frame(&mut self) -> String {
        let tried_to_move = mem::take(&mut self.tried_to_move);
        let mut frame = match &self.play {
            Play::Boxes(game) => {
                let motions = self.trail.follow(game);
                let is_blocked = tried_to_move && motions.as_ref().is_some_and(Vec::is_empty);
                let mut frame = self.box_frame(game);
                frame.speech =
                    all_said(speech::of_steps(self, game, motions.as_deref(), is_blocked));
                frame.is_jump = motions.is_none();
                for motion in motions.unwrap_or_default() {
                    let has_goal = |square| game.look(square).tile.has_goal();
                    let facing = self.view.direction_in_view(motion.facing);
                    let tile = self.painter.palette.player(facing, has_goal(motion.player[0]));
                    let cargo = motion
                        .cargo
                        .map(|way| (way, self.painter.palette.plain_box(has_goal(way[0]))));
                    frame.motions.push(SeenMotion {
                        player: motion.player.map(|square| self.in_view(square)),
                        tile,
                        cargo: cargo.map(|(way, tile)| (way.map(|at| self.in_view(at)), tile)),
                    });
                }
                frame
            }
            #[cfg(feature = "full")]
            Play::World(game) => self.world_frame(game, tried_to_move),
        };
        if let Some(refusal) = self.refusal.take() {
            (frame.headline, frame.is_refusal) = (Some((refusal.into(), Tone::Alarm)), true);
        }
        let figures = self.painter.figures(self.play.subject()).into_iter();
        frame.figures = figures.map(|it| ([it.square.column, it.square.row], it.tile)).collect();
        let grid = self.painter.grid();
        let size = [grid.width(), grid.height()];
        to_json(&Frame { index: self.index, epoch: self.epoch, size, ..frame })
    }
}

impl Table {
    fn box_frame(&self, game: &BoxGame) -> Frame {
        Frame {
            ending: all_said(game.victory().unwrap_or_default()),
            focus: self.in_view(game.focus()),
            selected: game.selected().map(|square| self.in_view(square)),
            is_watching: game.is_watching(),
            is_searching: game.is_searching(),
            grips: (game.handling() == Handling::Pull).then(|| game.grips()),
            ..Frame::of_attempt(game.attempt(), game.facts(), Some(game.headline(self.view)))
        }
    }
}
