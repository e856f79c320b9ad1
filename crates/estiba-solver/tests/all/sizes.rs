//! Levels that are large or crowded, and searches on many threads.

use estiba_rules::Direction::{Down, Left, Right, Up};
use estiba_rules::boxes::{Level, Metric, Tile};
use estiba_solver::{Limits, Optimizer, Outcome, Search, Solver};

/// A room with a wall around it, whose other squares a function gives by column and row.
fn room(width: usize, height: usize, tile: impl Fn(usize, usize) -> Tile) -> Level {
    let is_inner = |column, row| (1..width - 1).contains(&column) && (1..height - 1).contains(&row);
    let squares = (0..width * height).map(|index| (index % width, index / width));
    let tiles = squares
        .map(|(column, row)| if is_inner(column, row) { tile(column, row) } else { Tile::Wall });
    Level::from_tiles(tiles, width).unwrap()
}

/// Scattered boxes, and a solid block of goals that has to be filled from the inside.
fn warehouse(side: usize) -> Level {
    room(side, side, |column, row| match (column, row) {
        (1, 1) => Tile::Player,
        (4..12, 4..10) => Tile::Goal,
        (4..28, 20..28) if column % 2 == 0 && row % 2 == 0 => Tile::Box,
        _ => Tile::Floor,
    })
}

fn is_solved_within(level: &Level, nodes: u64) -> bool {
    let outcome = Solver::new(level, None, Limits::default().with_nodes(nodes)).run(u64::MAX);
    matches!(outcome, Outcome::Solved { .. })
}

#[test]
fn a_large_level_is_packed_in_order() {
    // Only the second has rows that are longer than a word.
    assert!(is_solved_within(&warehouse(40), 20_000));
    assert!(is_solved_within(&warehouse(70), 20_000));
}

#[test]
fn the_widest_bitboard_fits_the_stack_of_a_thread() {
    let level = room(240, 240, |column, row| match (column, row) {
        (1, 1) => Tile::Player,
        (4..8, 4) => Tile::Goal,
        (4 | 6 | 8 | 10, 8) => Tile::Box,
        _ => Tile::Floor,
    });
    assert!(is_solved_within(&level, 2_000));
    let mut parts = Solver::new(&level, Some(Metric::Pushes), Limits::default()).split(4);
    assert!(
        parts
            .iter_mut()
            .all(|part| !matches!(part.run(5_000_000), Outcome::Exhausted | Outcome::Bug))
    );
}

#[test]
fn the_optimizer_removes_a_detour_at_every_width() {
    // The box goes down, right and up again, where two pushes to the right would do.
    let detour = [Up, Right, Down, Left, Down, Right, Right, Down, Right, Up];
    for (width, height) in [(9, 8), (8, 20), (30, 30), (60, 60), (100, 20), (240, 240), (400, 400)]
    {
        let level = room(width, height, |column, row| match (column, row) {
            (2, 3) => Tile::Player,
            (3, 3) => Tile::Box,
            (5, 3) => Tile::Goal,
            _ => Tile::Floor,
        });
        // It keeps to the floor near the solution, so that first goes to two far corners, if they fit.
        let legs = [
            (Up, 2),
            (Right, width - 4),
            (Left, width - 3),
            (Down, height - 3),
            (Up, height - 5),
            (Right, 1),
        ];
        let walk =
            legs.into_iter().filter(|_| width < 400).flat_map(|(way, steps)| vec![way; steps]);
        let steps = Vec::from_iter(walk.chain(detour));
        for metric in Metric::ALL {
            let mut optimizer = Optimizer::new(
                &level,
                level.replay(steps.iter().copied()).into_solution().unwrap(),
                metric,
            );
            optimizer.run(20_000_000).unwrap();
            assert_eq!(optimizer.best().lurd(), "RR", "{width} by {height}");
        }
    }
}

#[test]
fn a_level_too_large_for_one_board_is_solved_part_by_part() {
    // 1,156 boxes times 19,000 squares are more than a portfolio takes.
    let level = room(140, 140, |column, row| match (column % 4, row % 4) {
        _ if (column, row) == (1, 1) => Tile::Player,
        _ if column.max(row) > 136 => Tile::Floor,
        (2, 2) if (column / 4 + row / 4) % 8 > 0 => Tile::BoxOnGoal,
        (2, 2) => Tile::Box,
        (3, 2) if (column / 4 + row / 4) % 8 == 0 => Tile::Goal,
        _ => Tile::Floor,
    });
    let mut solver = Solver::new(&level, None, Limits::default());
    while solver.fewest_misplaced().is_none() {
        assert_eq!(solver.run(1_000_000), Outcome::Paused);
    }
    let steps = solver.steps_to_best().unwrap();
    assert!(steps.iter().any(|step| step.moves_box()));
    assert!(matches!(solver.run(20_000_000_000), Outcome::Solved { .. }));
}

#[test]
fn the_fewest_pushes_and_moves_are_proved_among_a_thousand_boxes() {
    // That is too many to match. Both boxes are nearest to one goal, so the bound starts too low.
    let level = room(100, 100, |column, row| match (column, row) {
        (2, 3) => Tile::Player,
        (3, 3) | (4, 5) => Tile::Box,
        (4, 3) | (4, 8) => Tile::Goal,
        (_, 11) if column > 1 => Tile::Wall,
        (3..97, 13..97) if column % 3 == 0 && row % 2 == 0 => Tile::BoxOnGoal,
        _ => Tile::Floor,
    });
    for (metric, least) in [(Metric::Pushes, 4), (Metric::Moves, 6)] {
        let outcome = Solver::new(&level, Some(metric), Limits::default()).run(2_000_000_000);
        let Outcome::Solved { solution, optimal, .. } = outcome else { panic!("{outcome:?}") };
        assert_eq!((optimal, solution.scores().rank(metric)[0]), (Some(metric), least));
    }
}

#[test]
fn an_empty_goal_travels_along_a_line_of_boxes() {
    // Without the order of gaps, this ring takes 1,900 positions.
    let level = room(22, 14, |column, row| {
        match ((column, row), column.min(row).min(21 - column).min(13 - row)) {
            ((3, 3), _) => Tile::PlayerOnGoal,
            ((18, 10), _) => Tile::Box,
            (_, 3) => Tile::BoxOnGoal,
            (_, 6) => Tile::Wall,
            _ => Tile::Floor,
        }
    });
    assert!(is_solved_within(&level, 600));
}

#[test]
fn an_optimal_search_splits_for_any_number_of_threads() {
    for metric in Metric::ALL {
        assert_eq!(
            Solver::new(&warehouse(32), Some(metric), Limits::default()).split(40).len(),
            40
        );
    }
}

#[test]
fn a_search_takes_only_as_many_threads_as_its_memory_has_room_for() {
    let (level, limits) = (warehouse(120), Limits::default().with_memory(100 << 20));
    for optimal in [None, Some(Metric::Moves)] {
        let parts = Solver::new(&level, optimal, limits).split(1000).len();
        assert!((4..20).contains(&parts), "{parts}");
    }
}

#[test]
fn an_optimizer_takes_over_the_gains_of_one_that_was_split_off() {
    let level = Level::from_symbols("########|#      #|# @$   #|#  .   #|########").unwrap();
    let long = level.replay([Right, Up, Right, Right, Down, Left, Up, Left, Down]);
    let mut first = Optimizer::new(&level, long.into_solution().unwrap(), Metric::Pushes);
    let mut second = first.split_off(2).unwrap();
    assert_eq!(second.run(u64::MAX), Ok(false));
    second.exchange_gains();
    first.exchange_gains();
    assert_eq!((first.best().lurd(), first.nodes()), ("urD".into(), 0));
}

#[test]
fn a_search_splits_for_any_number_of_threads_and_at_any_time() {
    let level = warehouse(32);
    let mut parts = Solver::new(&level, None, Limits::default().with_nodes(400)).split(40);
    assert_eq!(parts.len(), 40);
    assert!(
        parts.iter_mut().all(|part| part.run(u64::MAX) != Outcome::Exhausted && part.nodes() > 0)
    );
    assert!(parts.iter().map(Search::nodes).sum::<u64>() <= 400);

    let mut first = Solver::new(&level, None, Limits::default());
    assert_eq!(first.run(1_000_000), Outcome::Paused);
    let mut second = first.split_off().unwrap();
    let mut outcomes = (0..10_000).flat_map(|_| [first.run(250_000), second.run(250_000)]);
    assert!(matches!(outcomes.find(|it| *it != Outcome::Paused), Some(Outcome::Solved { .. })));
}
