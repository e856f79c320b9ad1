//! A game as layers of named sprites, for the faces that draw with a skin.
//!
//! This module decides what goes where, so that the canvas, PNG, SVG and GIF cannot disagree. A face
//! only has to draw each tile of the [`Palette`] once, and copy it to the squares that name it.

mod boxes;
mod palette;
mod sheet;
mod sketch;
mod walls;
mod worlds;

use estiba_rules::{Direction, Grid, Square};

pub use palette::{Art, NOTHING, Palette, Quarter, Rgb, Stamp, TileId};
pub use sheet::Sheet;
pub use sketch::{Remark, Sketch};

use crate::Orientation;

/// What a square is to the walls around it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Relief {
    Outside,
    Floor,
    Wall,
}

/// Something that glides from square to square.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Figure {
    pub square: Square,
    pub tile: TileId,
}

/// A game that can be drawn. Its squares are those of the board, however the view is turned.
pub trait Subject {
    fn grid(&self) -> Grid;

    /// It must not change during a level.
    fn relief(&self, square: Square) -> Relief;

    /// The ground of a [`Relief::Floor`] square, and whatever rests on it.
    fn layers(&self, square: Square, view: Orientation, palette: &mut Palette) -> [TileId; 2];

    /// The player, and then any enemies, always in the same order.
    fn figures(&self, view: Orientation, palette: &mut Palette) -> Vec<Figure>;

    /// The last word on the layers of any square.
    fn annotate(&self, _: Square, layers: [TileId; 2], _: &mut Palette) -> [TileId; 2] {
        layers
    }
}

/// Draws one level. Its squares are those of the view.
pub struct Painter {
    pub palette: Palette,
    view: Orientation,
    board: Grid,
    /// For each square: the tile of a wall or of the outside, or `None` for floor.
    scenery: Vec<Option<TileId>>,
}

impl Painter {
    pub fn new(subject: &dyn Subject, view: Orientation) -> Self {
        let (palette, board) = (Palette::default(), subject.grid());
        let mut painter = Self { scenery: Vec::new(), palette, view, board };
        painter.redraw(subject);
        painter
    }

    /// Takes up new walls on a board of the same size. The tiles so far keep their meaning.
    pub fn redraw(&mut self, subject: &dyn Subject) {
        let Self { board, view, ref mut palette, .. } = *self;
        let grid = view.view(&board);
        let relief: Vec<Relief> =
            grid.squares().map(|seen| subject.relief(view.to_board(&board, seen))).collect();
        let scenery = grid.squares().zip(&relief).map(|(square, here)| match here {
            Relief::Outside => Some(NOTHING),
            Relief::Floor => None,
            Relief::Wall => Some(walls::tile(&grid, &relief, square, palette)),
        });
        self.scenery = scenery.collect();
    }

    pub fn grid(&self) -> Grid {
        self.view.view(&self.board)
    }

    pub fn layers(&mut self, subject: &dyn Subject, seen: Square) -> [TileId; 2] {
        let square = self.view.to_board(&self.board, seen);
        let layers = match self.scenery[seen.row * self.grid().width() + seen.column] {
            Some(tile) => [tile, NOTHING],
            None => subject.layers(square, self.view, &mut self.palette),
        };
        subject.annotate(square, layers, &mut self.palette)
    }

    pub fn figures(&mut self, subject: &dyn Subject) -> Vec<Figure> {
        let mut figures = subject.figures(self.view, &mut self.palette);
        for figure in &mut figures {
            figure.square = self.view.to_view(&self.board, figure.square);
        }
        figures
    }
}

/// The name of every sprite that a game of Sokoban needs.
pub fn box_sprites() -> impl Iterator<Item = &'static str> {
    let players =
        Direction::ALL.into_iter().flat_map(|it| [false, true].map(|on| player_sprite(it, on)));
    sheet::CORE
        .into_iter()
        .map(|(name, _)| name)
        .chain(players)
        .chain(boxes::MARKS)
        .chain(["mark-cursor"])
}

/// A skin that lacks a name uses it less its last word: `player-left`, and then `player`.
fn player_sprite(facing: Direction, on_goal: bool) -> &'static str {
    const NAMES: [[&str; 4]; 2] = [
        ["player-left", "player-up", "player-right", "player-down"],
        ["player-left-goal", "player-up-goal", "player-right-goal", "player-down-goal"],
    ];
    NAMES[usize::from(on_goal)][facing as usize]
}
