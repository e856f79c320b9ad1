//! What a canvas draws: the tiles of the squares, and the figures that move over them.

use estiba_game::Game;
use estiba_game::picture::{NOTHING, Painter, Stamp, Subject};
use estiba_rules::Square;
use serde::Serialize;
use tsify::{Ts, Tsify, declare};

use crate::convert::to_js;
use crate::motion::{Motion, MotionTracker};

/// A column and a row on screen, from 0. The page uses it for any pair of coordinates.
#[declare]
pub type Point = [usize; 2];

#[declare]
pub type TileId = u32;

#[derive(Default, Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct Scene {
    /// It changes whenever the ids of the tiles get other meanings.
    pub version: u32,
    pub size: Point,
    /// The player first.
    pub figures: Vec<(Point, TileId)>,
    /// The steps since the last scene. Null if the game has changed in a way that no steps lead to.
    pub steps: Option<Vec<AnimatedStep>>,
    pub focus: Point,
    pub selected: Option<Point>,
}

#[derive(Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct AnimatedStep {
    /// From and to.
    player: [Point; 2],
    tile: TileId,
    /// The same for a box, with its tile before it sets out.
    moved_box: Option<([Point; 2], TileId)>,
}

#[derive(Serialize, Tsify)]
pub struct Stamps<'a>(&'a [Stamp]);

pub type Tile = Stamps<'static>;

#[derive(Default)]
pub struct Renderer {
    painter: Option<Painter>,
    pub version: u32,
    tracker: MotionTracker,
}

pub fn point(square: Square) -> Point {
    [square.column, square.row]
}

impl Renderer {
    /// For another board, or the same one turned.
    #[cfg(feature = "full")]
    pub fn reset(&mut self) {
        *self = Self { version: self.version + 1, ..Self::default() };
    }

    /// For a board whose walls may have changed.
    #[cfg(feature = "full")]
    pub fn repaint(&mut self, subject: &dyn Subject) -> &mut Painter {
        self.painter.iter_mut().for_each(|painter| painter.redraw(subject));
        self.painter.get_or_insert_with(|| Painter::new(subject, Default::default()))
    }

    /// With the motions that it animates.
    pub fn scene(&mut self, game: &Game) -> (Scene, Option<Vec<Motion>>) {
        let (subject, orientation) = (game.subject(), game.orientation());
        let painter = self.painter.get_or_insert_with(|| Painter::new(subject, orientation));
        let on_screen = |square| point(game.on_screen(square));
        let figures = painter.figures(subject).into_iter().map(|it| (point(it.square), it.tile));
        let mut scene = Scene {
            version: self.version,
            size: [painter.grid().width(), painter.grid().height()],
            figures: figures.collect(),
            focus: point(game.focus()),
            ..Scene::default()
        };
        let Some(game) = game.boxes() else { return (scene, None) };
        let (motions, palette) = (self.tracker.follow(game), &mut painter.palette);
        let has_goal = |square| game.look(square).tile.has_goal();
        let animate = |motion: &Motion| AnimatedStep {
            player: motion.player.map(on_screen),
            tile: palette
                .player(orientation.direction_in_view(motion.facing), has_goal(motion.player[0])),
            moved_box: motion
                .moved_box
                .map(|it| (it.map(on_screen), palette.plain_box(has_goal(it[0])))),
        };
        scene.steps = motions.as_ref().map(|motions| motions.iter().map(animate).collect());
        scene.selected = game.selected().map(on_screen);
        (scene, motions)
    }

    pub fn layers(
        &mut self,
        subject: &dyn Subject,
        [left, top, width, height]: [usize; 4],
    ) -> Vec<u32> {
        let mut tiles = Vec::with_capacity(2 * width * height);
        for row in top..top + height {
            for square in (left..left + width).map(|column| Square::new(column, row)) {
                let painter = self.painter.as_mut().filter(|it| it.grid().contains(square));
                tiles.extend(painter.map_or([NOTHING; 2], |it| it.layers(subject, square)));
            }
        }
        tiles
    }

    pub fn tile(&self, id: usize) -> Ts<Tile> {
        let stamps = self.painter.as_ref().and_then(|painter| painter.palette.tiles().get(id));
        Ts::new_unchecked(to_js(&Stamps(stamps.map_or(&[], Vec::as_slice))).into())
    }
}
