//! The game screen: what keys and the mouse do there.

use crossterm::event::{MouseButton, MouseEvent, MouseEventKind};

use estiba_game::boxes::BoxGame;
use estiba_game::{Action, Camera, Orientation, Stride};
use estiba_rules::boxes::Metric;
use estiba_rules::{Square, msg};

use super::app::App;

use super::dialog::Dialog;
use super::draw::Viewport;
use super::keeper::Keeper;
use super::library::{Address, LevelSet};

use crate::store::{Bests, LevelInfo};

const WHEEL_SQUARES: isize = 3;

pub struct Playing {
    pub at: Address,
    pub info: LevelInfo,
    pub game: BoxGame,
    pub orientation: Orientation,
    pub camera: Camera,
    /// Where the board was last drawn.
    pub viewport: Option<Viewport>,
}

impl Playing {
    /// The level with the player's records, as it was left.
    pub fn new(set: &LevelSet, at: Address, keeper: &mut Keeper) -> Option<Self> {
        let entry = &set.collection.entries[at.level];
        let (level, info) = (entry.level()?, set.info(at.level));
        let game = BoxGame::resumed(level, &keeper.read(|store| store.progress(&info.id)));
        Some(Self {
            at,
            info,
            game,
            orientation: Orientation::default(),
            camera: Camera::default(),
            viewport: None,
        })
    }

    pub fn bests(&self) -> Option<Bests> {
        let best = |metric| {
            self.game.records().best(metric).map(|best| best.scores().rank(metric)[0] as u32)
        };
        Some(Bests { moves: best(Metric::Moves)?, pushes: best(Metric::Pushes)? })
    }

    fn square_under(&self, event: MouseEvent) -> Option<Square> {
        let seen = self.viewport?.square_at(event.column, event.row)?;
        let grid = self.game.level().floor().grid();
        self.orientation.view(grid).contains(seen).then(|| self.orientation.to_board(grid, seen))
    }
}

impl App {
    pub(super) fn act_in_game(&mut self, action: Action) {
        let Some(playing) = &mut self.playing else { return };
        let (at, view) = (playing.at, playing.orientation);
        let is_done = playing.game.act(action, &mut playing.orientation);
        if playing.orientation != view {
            playing.camera = Camera::default();
        }
        let (game, set) = (&mut playing.game, &self.library.sets[at.set]);
        match action {
            _ if is_done == Ok(true) => {}
            _ if let Err(refusal) = is_done => self.warn(refusal),
            Action::More | Action::Less => {
                let viewport = playing.viewport;
                self.zoom(viewport, action == Action::More);
            }
            Action::CopyMoves => {
                let Some(moves) = game.spell(self.settings.spelling) else {
                    return self.warn(msg!("notice.no-moves"));
                };
                let count = game.run().taken().len();
                self.clipboard.copy(moves);
                self.tell(msg!("notice.copied-moves", count = count));
            }
            Action::CopyBoard if set.sealed_by.is_some() => self.warn(msg!("notice.sealed")),
            Action::CopyBoard => {
                let entry = &set.collection.entries[at.level];
                self.clipboard.copy(game.board_text(&set.collection, entry));
                self.tell(msg!("notice.copied-board"));
            }
            Action::SaveSnapshot => self.dialog = Some(Dialog::Name { text: String::new() }),
            Action::LoadSnapshot | Action::Replay => self.list_recordings(action == Action::Replay),

            Action::Confirm if game.win().is_none() => {
                self.dialog = Some(Dialog::About { scroll: 0 })
            }
            _ => drop(self.leave_level(at, action)),
        }
    }

    pub(super) fn point_in_game(&mut self, event: MouseEvent) {
        let Some(playing) = &mut self.playing else { return };
        let (square, selected) = (playing.square_under(event), playing.game.selected());
        let is_sideways = !event.modifiers.is_empty();
        let clicked = match event.kind {
            MouseEventKind::Down(MouseButton::Left) => square,
            // The end of a drag. Over another box it would pick that one instead of moving.
            MouseEventKind::Up(MouseButton::Left) if selected.is_some() => {
                square.filter(|&square| !playing.game.look(square).tile.has_box())
            }
            MouseEventKind::Down(MouseButton::Right) => {
                return self.act_in_game(Action::Undo(Stride::Push));
            }
            MouseEventKind::ScrollUp if !is_sideways => {
                return playing.camera.pan(0, -WHEEL_SQUARES);
            }
            MouseEventKind::ScrollDown if !is_sideways => {
                return playing.camera.pan(0, WHEEL_SQUARES);
            }
            MouseEventKind::ScrollUp | MouseEventKind::ScrollLeft => {
                return playing.camera.pan(-WHEEL_SQUARES, 0);
            }
            MouseEventKind::ScrollDown | MouseEventKind::ScrollRight => {
                return playing.camera.pan(WHEEL_SQUARES, 0);
            }
            _ => None,
        };
        let Some(square) = clicked else { return };
        self.notice = None;
        if let Err(refusal) = playing.game.point_at(square) {
            self.warn(refusal);
        }
    }
}
