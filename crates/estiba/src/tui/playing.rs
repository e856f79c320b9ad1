//! The game screen: what keys and the mouse do there.

use crossterm::event::{MouseButton, MouseEvent, MouseEventKind};
use estiba_formats::{Collection, Entry, Format};
use estiba_game::boxes::{BoxGame, Purpose, Records};
use estiba_game::{Action, Camera, Orientation, Stride};
use estiba_rules::boxes::{Handling, Metric};
use estiba_rules::{Square, msg};

use super::app::App;

use super::dialog::Dialog;
use super::draw::Viewport;
use super::keeper::Keeper;
use super::library::{Address, LevelSet};
use super::recordings;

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
        let mut records = Records::default();
        for kept in keeper.read(|store| store.solutions(&info.id, Metric::Moves)) {
            if let Some(solution) =
                recordings::read(&level, &kept.lurd).and_then(|read| read.solution(&level))
            {
                records.offer(&solution);
            }
        }
        let resumed = keeper
            .read(|store| store.resume(&info.id))
            .and_then(|moves| recordings::read(&level, &moves));
        let mut game = BoxGame::new(level, records);
        if let Some(resumed) = resumed {
            game.load(&recordings::game_of(resumed));
            game.take_events();
        }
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

    /// Escape ends one thing at a time. False if there is nothing left to end.
    fn back_out(&mut self) -> bool {
        let game = &mut self.game;
        if game.selected().is_some() {
            game.deselect();
        } else if game.is_searching() {
            game.cancel_search();
        } else if game.is_watching() {
            game.stop_watching();
        } else if game.run().playback().is_some() {
            game.control(|run| run.stop_playback());
        } else {
            return false;
        }
        true
    }

    fn board_text(&self, entry: &Entry) -> String {
        let mut copy = Entry::new(entry.number, self.game.board());
        (copy.title, copy.author) = (entry.title.clone(), self.info.author.clone());
        let mut collection = Collection::default();
        collection.entries.push(copy);
        estiba_formats::write(&collection, Format::Xsb, None).text
    }
}

impl App {
    pub(super) fn act_in_game(&mut self, action: Action) {
        let Some(playing) = &mut self.playing else { return };
        let is_watching = playing.game.is_watching();
        if playing.game.control(|run| run.steer(action, is_watching))
            || action == Action::Back && playing.back_out()
        {
            return;
        }
        let (at, game) = (playing.at, &mut playing.game);
        match action {
            Action::Move { direction, shifted } => {
                game.step(playing.orientation.direction_on_board(direction), shifted)
            }
            Action::Undo(stride) => drop(game.control(|run| run.undo(stride))),
            Action::Redo(stride) => drop(game.control(|run| run.redo(stride))),
            Action::ToStart => game.control(|run| run.seek(0)),
            Action::ToEnd => game.control(|run| run.seek(usize::MAX)),
            Action::Restart => game.control(|run| run.restart()),
            Action::Hint | Action::Solve => {
                let purpose = if action == Action::Hint { Purpose::Hint } else { Purpose::Solve };
                if !game.ask(purpose) && game.win().is_none() {
                    self.warn(msg!("notice.no-advice"));
                }
            }
            Action::Reverse => game.switch_direction(),
            Action::NextArea if !game.jump_to_next_area() => self.warn(msg!("notice.no-jump")),
            Action::Toggle if game.handling() == Handling::Pull => game.toggle_grip(),
            Action::Turn => {
                (playing.orientation, playing.camera) =
                    (playing.orientation.turned(), Camera::default())
            }
            Action::Mirror => {
                (playing.orientation, playing.camera) =
                    (playing.orientation.mirrored(), Camera::default())
            }
            Action::More | Action::Less => {
                let viewport = playing.viewport;
                self.zoom(viewport, action == Action::More);
            }
            Action::CopyMoves => {
                let mut saved = game.saved();
                saved.steps.truncate(saved.taken);
                if saved.steps.is_empty() {
                    return self.warn(msg!("notice.no-moves"));
                }
                self.clipboard.copy(
                    recordings::script(&saved).spell_for(game.level(), self.settings.spelling),
                );
                self.tell(msg!("notice.copied-moves", count = saved.taken));
            }
            Action::CopyBoard if self.library.sets[at.set].sealed_by.is_some() => {
                self.warn(msg!("notice.sealed"))
            }
            Action::CopyBoard => {
                self.clipboard.copy(
                    playing.board_text(&self.library.sets[at.set].collection.entries[at.level]),
                );
                self.tell(msg!("notice.copied-board"));
            }
            Action::SaveSnapshot => self.dialog = Some(Dialog::Name { text: String::new() }),
            Action::LoadSnapshot | Action::Replay => self.list_recordings(action == Action::Replay),
            Action::Confirm if game.is_watching() => drop(game.load(&game.saved())),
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
        let is_live = playing.game.win().is_none() && !playing.game.is_watching();
        self.notice = None;
        if !playing.game.click(square) && is_live {
            self.warn(if selected.is_some() {
                msg!("notice.box-cannot")
            } else {
                msg!("notice.player-cannot")
            });
        }
    }
}
