//! One game on one board of a page. Squares here are those of the view.

use std::rc::Rc;
use std::time::Duration;

use estiba_game::boxes::BoxGame;
use estiba_game::picture::{NOTHING, Painter, Subject};
#[cfg(feature = "full")]
use estiba_game::worlds::WorldGame;
use estiba_game::{Action, Orientation};
use estiba_rules::{Message, Square};
use wasm_bindgen::prelude::*;

use crate::contents::Contents;
use crate::json::to_json;
use crate::keys::action_named;
use crate::trail::Trail;

pub enum Play {
    Boxes(Box<BoxGame>),
    #[cfg(feature = "full")]
    World(Box<WorldGame>),
}

impl Play {
    pub fn subject(&self) -> &dyn Subject {
        match self {
            Self::Boxes(game) => &**game,
            #[cfg(feature = "full")]
            Self::World(game) => &**game,
        }
    }
}

#[wasm_bindgen]
pub struct Table {
    pub(crate) play: Play,
    #[cfg(feature = "full")]
    pub(crate) contents: Rc<Contents>,
    pub(crate) index: usize,
    pub(crate) view: Orientation,
    pub(crate) painter: Painter,
    /// Counts the painters. The tiles of one mean nothing to the next.
    pub(crate) epoch: u32,
    pub(crate) trail: Trail,
    /// Why the last thing asked for was not done.
    pub(crate) refusal: Option<Message>,
    /// Since the last frame.
    pub(crate) tried_to_move: bool,
    /// The position of the search that is running.
    #[cfg(feature = "full")]
    pub(crate) searched: Option<estiba_rules::boxes::Position>,
}

#[wasm_bindgen]
impl Table {
    /// The keymap in force, if the player has `chosen` this one.
    pub fn keymap(&self, chosen: String) -> String {
        #[cfg(feature = "full")]
        if let Play::World(game) = &self.play {
            let chosen = estiba_game::Keymap::named(&chosen).unwrap_or_default();
            return game.keymap(chosen).name().to_owned();
        }
        chosen
    }

    /// False leaves the action to the page.
    pub fn act(&mut self, name: &str, shifted: bool) -> bool {
        let Some(action) = action_named(name, shifted) else { return false };
        let view = self.view;
        self.tried_to_move |= matches!(action, Action::Move { .. });
        let is_done = match &mut self.play {
            Play::Boxes(game) => game.act(action, &mut self.view),
            #[cfg(feature = "full")]
            Play::World(game) => {
                let is_done = game.act(action);
                if game.level() != self.index {
                    self.index = game.level();
                    self.repaint();
                }
                is_done
            }
        };
        if self.view != view {
            self.repaint();
        }
        self.refusal = is_done.clone().err();
        is_done.unwrap_or(true)
    }

    /// A tap on a square.
    pub fn point(&mut self, column: usize, row: usize) {
        let Some(square) = self.on_board(column, row) else { return };
        match &mut self.play {
            Play::Boxes(game) => self.refusal = game.point_at(square).err(),
            #[cfg(feature = "full")]
            Play::World(game) => game.head_for(square),
        }
    }

    /// Whether a drag from this square would move a box.
    #[wasm_bindgen(js_name = hasBox)]
    pub fn has_box(&self, column: usize, row: usize) -> bool {
        match (&self.play, self.on_board(column, row)) {
            (Play::Boxes(game), Some(square)) => {
                let look = game.look(square);
                look.in_play && look.tile.has_box() && game.win().is_none() && !game.is_watching()
            }
            _ => false,
        }
    }

    pub fn advance(&mut self, milliseconds: u32) {
        let elapsed = Duration::from_millis(milliseconds.into());
        match &mut self.play {
            Play::Boxes(game) => game.control(|attempt| attempt.advance(elapsed)),
            #[cfg(feature = "full")]
            Play::World(game) => game.advance(elapsed),
        }
    }

    /// Two tiles for each square of a rectangle, in reading order: the ground, and what rests on it.
    pub fn layers(&mut self, left: usize, top: usize, width: usize, height: usize) -> Vec<u32> {
        layers_in(&mut self.painter, self.play.subject(), [left, top, width, height])
    }

    pub fn tile(&self, id: usize) -> String {
        tile_json(&self.painter, id)
    }
}

pub fn layers_in(
    painter: &mut Painter,
    subject: &dyn Subject,
    [left, top, width, height]: [usize; 4],
) -> Vec<u32> {
    let mut tiles = Vec::with_capacity(2 * width * height);
    for row in top..top + height {
        for square in (left..left + width).map(|column| Square::new(column, row)) {
            let is_there = painter.grid().contains(square);
            tiles.extend(if is_there { painter.layers(subject, square) } else { [NOTHING; 2] });
        }
    }
    tiles
}

pub fn tile_json(painter: &Painter, id: usize) -> String {
    to_json(&painter.palette.tiles().get(id).map_or(&[][..], Vec::as_slice))
}

impl Table {
    #[cfg_attr(not(feature = "full"), expect(unused_variables))]
    pub(crate) fn new(play: Play, contents: &Rc<Contents>, index: usize) -> Self {
        let view = Orientation::default();
        Self {
            painter: Painter::new(play.subject(), view),
            play,
            #[cfg(feature = "full")]
            contents: Rc::clone(contents),
            index,
            view,
            epoch: 0,
            trail: Trail::default(),
            refusal: None,
            tried_to_move: false,
            #[cfg(feature = "full")]
            searched: None,
        }
    }

    pub(crate) fn on_board(&self, column: usize, row: usize) -> Option<Square> {
        let seen = Some(Square::new(column, row)).filter(|&at| self.painter.grid().contains(at))?;
        Some(self.view.to_board(&self.play.subject().grid(), seen))
    }

    pub(crate) fn in_view(&self, square: Square) -> [usize; 2] {
        let seen = self.view.to_view(&self.play.subject().grid(), square);
        [seen.column, seen.row]
    }

    fn repaint(&mut self) {
        self.painter = Painter::new(self.play.subject(), self.view);
        self.epoch += 1;
        self.trail = Trail::default();
    }
}
