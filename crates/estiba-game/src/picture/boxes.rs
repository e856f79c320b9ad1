//! Sokoban as sprites.

use estiba_rules::boxes::{StepKind, Tile};
use estiba_rules::{Direction, Grid, Square};

use super::palette::Role;
use super::{Figure, Palette, Relief, Stamp, Subject, TileId, player_sprite};
use crate::Orientation;
use crate::boxes::{BoxGame, Mark};

pub(super) const MARKS: [&str; 8] = [
    "mark-left",
    "mark-up",
    "mark-right",
    "mark-down",
    "mark-selected",
    "mark-target",
    "mark-stuck",
    "mark-hint",
];

impl Palette {
    pub fn player(&mut self, facing: Direction, on_goal: bool) -> TileId {
        self.tile(Role::Player, facing as u32 * 2 + u32::from(on_goal), || {
            vec![Stamp::of(player_sprite(facing, on_goal))]
        })
    }

    pub(super) fn ground(&mut self, has_goal: bool) -> TileId {
        self.tile(Role::Ground, u32::from(has_goal), || {
            ["floor"].into_iter().chain(has_goal.then_some("goal")).map(Stamp::of).collect()
        })
    }

    /// A box with no mark, as it looks while it moves.
    pub fn plain_box(&mut self, on_goal: bool) -> TileId {
        self.box_and_mark(Some(on_goal), None)
    }

    fn box_and_mark(&mut self, on_goal: Option<bool>, mark: Option<usize>) -> TileId {
        let key = on_goal.map_or(0, |on_goal| 1 + u32::from(on_goal))
            | mark.map_or(0, |mark| mark as u32 + 1) << 2;
        if key == 0 {
            return super::NOTHING;
        }
        self.tile(Role::Thing, key, || {
            let name = on_goal.map(|on_goal| if on_goal { "box-goal" } else { "box" });
            name.into_iter().chain(mark.map(|mark| MARKS[mark])).map(Stamp::of).collect()
        })
    }
}

impl Subject for BoxGame {
    fn grid(&self) -> Grid {
        *self.level().floor().grid()
    }

    fn relief(&self, square: Square) -> Relief {
        match self.look(square) {
            look if look.tile == Tile::Wall => Relief::Wall,
            look if look.tile == Tile::Floor && !look.in_play => Relief::Outside,
            _ => Relief::Floor,
        }
    }

    fn layers(&self, square: Square, view: Orientation, palette: &mut Palette) -> [TileId; 2] {
        let look = self.look(square);
        let has_goal = look.tile.has_goal();
        let ground = palette.ground(has_goal);
        let mark = look.mark.map(|mark| match mark {
            Mark::Hint(direction) => view.direction_in_view(direction) as usize,
            Mark::Selected => 4,
            Mark::Target => 5,
            Mark::Stuck => 6,
            Mark::HintedBox => 7,
        });
        [ground, palette.box_and_mark(look.tile.has_box().then_some(has_goal), mark)]
    }

    fn figures(&self, view: Orientation, palette: &mut Palette) -> Vec<Figure> {
        let facing = self.attempt().taken().last().map_or(Direction::Down, |step| {
            let faces_box = step.kind == StepKind::Pull;
            view.direction_in_view(step.direction.turned(if faces_box { 2 } else { 0 }))
        });
        let on_goal = self.look(self.player()).tile.has_goal();
        vec![Figure { square: self.player(), tile: palette.player(facing, on_goal) }]
    }
}
