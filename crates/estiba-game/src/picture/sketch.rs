//! A level as it is drawn, valid or not, with remarks on its squares.

use estiba_formats::Entry;
use estiba_rules::boxes::{Draft, Tile};
use estiba_rules::worlds::{Map, Thing, TileKind};
use estiba_rules::{CellMap, Direction, Grid, Square};

use super::palette::Role;
use super::{Figure, NOTHING, Painter, Palette, Relief, Stamp, Subject, TileId, worlds};
use crate::Orientation;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Remark {
    /// A box here could reach no goal.
    Dead,
    /// Floor or a wall that play does without.
    Unused,
    Unmoved,
    /// What makes the level invalid or unsolvable.
    Fault,
    Selected,
}

/// In the order of [`Remark`].
const SPRITES: [&str; 5] =
    ["remark-dead", "remark-unused", "remark-unmoved", "remark-fault", "remark-selected"];

enum Board {
    /// With the squares that walls enclose.
    Boxes(Draft, CellMap<bool>),
    World(Box<Map>),
}

pub struct Sketch {
    board: Board,
    grid: Grid,
    /// Where the board begins, if it lies on a sheet of squared paper.
    corner: Option<Square>,
    /// A bit for each remark.
    remarks: CellMap<u8>,
}

impl Sketch {
    pub fn new(entry: &Entry) -> Self {
        let boxes = || Board::Boxes(entry.draft.clone(), enclosed(&entry.draft));
        let (board, grid) = (entry.map.clone().map_or_else(boxes, Board::World), entry.grid());
        Self { board, grid, corner: None, remarks: CellMap::new(&grid, 0) }
    }

    /// Squares are those of the paper from here on.
    pub fn on_paper(self, grid: Grid, corner: Square) -> Self {
        Self { grid, corner: Some(corner), remarks: CellMap::new(&grid, 0), ..self }
    }

    pub fn remark(&mut self, square: Square, remark: Remark) {
        if self.grid.contains(square) {
            self.remarks[self.grid.cell(square)] |= 1 << remark as u8;
        }
    }

    pub fn has_remark(&self, square: Square, remark: Remark) -> bool {
        self.grid.contains(square) && self.remarks[self.grid.cell(square)] >> remark as u8 & 1 == 1
    }

    /// The two tiles of a symbol, as a palette shows it.
    pub fn swatch(&self, symbol: char, painter: &mut Painter) -> [TileId; 2] {
        let palette = &mut painter.palette;
        let wall = |palette: &mut Palette| {
            palette.tile(Role::Paper, 1, || ["floor", "wall-lone"].map(Stamp::of).into())
        };
        match &self.board {
            _ if symbol == ' ' => [paper(palette), NOTHING],
            Board::World(map) if worlds::is_plain_wall(map, symbol) => [wall(palette), NOTHING],
            Board::World(map) => map_layers(map, symbol, palette),
            Board::Boxes(..) if symbol == Tile::Wall.symbol() => [wall(palette), NOTHING],
            Board::Boxes(..) => {
                box_layers(Tile::from_symbol(symbol).unwrap_or(Tile::Floor), palette)
            }
        }
    }

    fn on_board(&self, Square { column, row }: Square) -> Option<Square> {
        let corner = self.corner.unwrap_or(Square::new(0, 0));
        let square = Square::new(column.checked_sub(corner.column)?, row.checked_sub(corner.row)?);
        let grid = match &self.board {
            Board::Boxes(draft, _) => draft.grid(),
            Board::World(map) => *map.grid(),
        };
        grid.contains(square).then_some(square)
    }
}

impl Subject for Sketch {
    fn grid(&self) -> Grid {
        self.grid
    }

    fn relief(&self, square: Square) -> Relief {
        match (&self.board, self.on_board(square)) {
            (Board::Boxes(draft, _), Some(at)) if draft.tile(at) == Tile::Wall => Relief::Wall,
            (Board::Boxes(draft, inside), Some(at)) if inside[draft.grid().cell(at)] => {
                Relief::Floor
            }
            (Board::World(map), Some(at)) if worlds::is_plain_wall(map, map.symbol(at)) => {
                Relief::Wall
            }
            (Board::World(_), Some(_)) => Relief::Floor,
            _ => Relief::Outside,
        }
    }

    fn layers(&self, square: Square, _: Orientation, palette: &mut Palette) -> [TileId; 2] {
        match (&self.board, self.on_board(square)) {
            (Board::Boxes(draft, _), Some(at)) => box_layers(draft.tile(at), palette),
            (Board::World(map), Some(at)) => map_layers(map, map.symbol(at), palette),
            (_, None) => [NOTHING; 2],
        }
    }

    fn figures(&self, _: Orientation, _: &mut Palette) -> Vec<Figure> {
        Vec::new()
    }

    fn annotate(
        &self,
        square: Square,
        [ground, thing]: [TileId; 2],
        palette: &mut Palette,
    ) -> [TileId; 2] {
        let ground =
            if ground == NOTHING && self.corner.is_some() { paper(palette) } else { ground };
        let remarks = self.remarks[self.grid.cell(square)];
        if remarks == 0 {
            return [ground, thing];
        }
        let under = palette.tiles()[thing as usize].clone();
        let sprites = (0..).zip(SPRITES).filter(|(bit, _)| remarks >> bit & 1 == 1);
        let stamps = || under.into_iter().chain(sprites.map(|(_, name)| Stamp::of(name))).collect();
        [ground, palette.tile(Role::Remarked, thing << 8 | u32::from(remarks), stamps)]
    }
}

fn paper(palette: &mut Palette) -> TileId {
    palette.tile(Role::Paper, 0, || vec![Stamp::of("paper")])
}

fn box_layers(tile: Tile, palette: &mut Palette) -> [TileId; 2] {
    let thing = match tile {
        _ if tile.has_box() => palette.plain_box(tile.has_goal()),
        _ if tile.has_player() => palette.player(Direction::Down, tile.has_goal()),
        _ => NOTHING,
    };
    [palette.ground(tile.has_goal()), thing]
}

fn map_layers(map: &Map, symbol: char, palette: &mut Palette) -> [TileId; 2] {
    match map.kind(symbol) {
        Some(TileKind { thing: Some(Thing::Player), on, .. }) => [
            worlds::ground(map, *on, palette),
            worlds::player(map, Some(symbol), Direction::Down, palette),
        ],
        Some(TileKind { thing: Some(_), on, .. }) => {
            [worlds::ground(map, *on, palette), worlds::thing(map, symbol, palette)]
        }
        _ => [worlds::ground(map, symbol, palette), NOTHING],
    }
}

/// All that holds something, and the floor that walls cut off from the edge and that leads to any of it.
fn enclosed(draft: &Draft) -> CellMap<bool> {
    let grid = draft.grid();
    let mut is_open = CellMap::new(&grid, false);
    draft.find(|tile| tile != Tile::Wall).for_each(|square| is_open[grid.cell(square)] = true);
    let mut take = |seeds: Vec<Square>| {
        let (mut pending, mut taken): (Vec<_>, _) =
            (seeds.into_iter().map(|at| grid.cell(at)).collect(), Vec::new());
        while let Some(cell) = pending.pop() {
            if std::mem::take(&mut is_open[cell]) {
                taken.push(cell);
                pending.extend(grid.neighbours(cell));
            }
        }
        taken
    };
    let mut floor = take(draft.find(Tile::has_player).collect());
    let has_player = !floor.is_empty();
    take(grid.squares().filter(|&square| grid.is_on_edge(square)).collect());
    // Before there is a player, any closed room may become the level.
    floor.extend(take(
        draft.find(|tile| tile != Tile::Wall && (tile != Tile::Floor || !has_player)).collect(),
    ));
    floor.extend(
        draft
            .find(|tile| !matches!(tile, Tile::Wall | Tile::Floor))
            .map(|square| grid.cell(square)),
    );
    let mut inside = CellMap::new(&grid, false);
    floor.into_iter().for_each(|cell| inside[cell] = true);
    inside
}
