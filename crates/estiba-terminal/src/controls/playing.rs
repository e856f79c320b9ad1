//! The game screen: what keys and the mouse do there.

use crossterm::event::{MouseButton, MouseEvent, MouseEventKind};
use estiba_game::{Action, Camera, Stride};
use estiba_rules::msg;

use crate::app::App;
use crate::state::Dialog;

const WHEEL_SQUARES: isize = 3;

impl App {
    pub fn act_in_game(&mut self, action: Action) {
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
                let count = game.attempt().taken().len();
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

    pub fn point_in_game(&mut self, event: MouseEvent) {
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
