//! Joined walls, built from quarters as the Common Sokoban Skin Format has it.

use estiba_rules::{Grid, Square};

use super::tile_set::TileCategory;
use super::{Quarter, SquareKind, TileId, TileLayer, TileSet};

/// By whether the quarter's neighbour to the side is a wall (1), and the one above or below (2).
const SHAPES: [&str; 4] = ["wall-lone", "wall-across", "wall-upright", "wall-cross"];

pub(super) fn tile(
    grid: &Grid,
    square_kind: &[SquareKind],
    at: Square,
    tile_set: &mut TileSet,
) -> TileId {
    let beside = |across: isize, down: isize| {
        let square =
            Square::new(at.column.wrapping_add_signed(across), at.row.wrapping_add_signed(down));
        if grid.contains(square) {
            square_kind[square.row * grid.width() + square.column]
        } else {
            SquareKind::Outside
        }
    };
    let quarters = [(-1, -1), (1, -1), (-1, 1), (1, 1)].map(|(across, down)| {
        let around = [beside(across, 0), beside(0, down), beside(across, down)];
        let shape =
            u32::from(around[0] == SquareKind::Wall) + 2 * u32::from(around[1] == SquareKind::Wall);
        (shape, around == [SquareKind::Wall; 3], around.contains(&SquareKind::Floor))
    });
    let key = quarters.iter().fold(0, |key, &(shape, is_capped, is_on_floor)| {
        key << 4 | shape << 2 | u32::from(is_capped) << 1 | u32::from(is_on_floor)
    });
    tile_set.tile(TileCategory::Wall, key, || {
        let mut layers = Vec::new();
        for ((shape, is_capped, is_on_floor), to) in quarters.into_iter().zip(0..) {
            let part = |name, from| TileLayer {
                quarter: Some(Quarter { from, to }),
                ..TileLayer::of(name)
            };
            // Rounded corners let the floor show.
            layers.extend(is_on_floor.then(|| part("floor", to)));
            layers.push(part(SHAPES[shape as usize], to));
            // The cap is centred on the corner that four walls share.
            layers.extend(is_capped.then(|| part("wall-cap", 3 - to)));
        }
        layers
    })
}
