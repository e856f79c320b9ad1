//! Slices of work, limits, and levels of every size.

use estiba_rules::Direction;
use estiba_rules::boxes::{Level, Metric};
use estiba_solver::{Limit, Limits, Outcome, Search, Solver};

const SMALL_LEVEL: &str = "#########|#   #   #|# $ $ $ #|#  # #  #|#@....$ #|#       #|#########";

fn level(symbols: &str) -> Level {
    Level::from_symbols(symbols).unwrap()
}

fn room(side: usize, first_rows: [&str; 2]) -> Level {
    let wall = "#".repeat(side);
    let row = |start: &str| format!("#{start:<0$}#", side - 2);
    let inner = (0..side - 2).map(|y| row(first_rows.get(y).unwrap_or(&"")));
    level(&[wall.clone()].into_iter().chain(inner).chain([wall]).collect::<Vec<_>>().join("|"))
}

#[test]
fn the_size_of_the_slices_changes_nothing() {
    let mut whole = Solver::new(&level(SMALL_LEVEL), None, Limits::default());
    let expected = whole.run(u64::MAX);
    assert!(matches!(expected, Outcome::Solved { .. }));
    let mut sliced = Solver::new(&level(SMALL_LEVEL), None, Limits::default());
    let pauses =
        std::iter::repeat_with(|| sliced.run(7)).take_while(|o| *o == Outcome::Paused).count();
    assert!(pauses > 100);
    assert_eq!((sliced.run(1), sliced.nodes()), (expected, whole.nodes()));
}

#[test]
fn a_node_limit_is_exact_and_proves_nothing() {
    for optimal in [None, Some(Metric::Pushes), Some(Metric::Moves)] {
        for nodes in [0, 1, 5] {
            let mut solver =
                Solver::new(&level(SMALL_LEVEL), optimal, Limits::default().with_nodes(nodes));
            assert_eq!(
                (solver.run(u64::MAX), solver.nodes()),
                (Outcome::Stopped(Limit::Nodes), nodes)
            );
        }
    }
}

#[test]
fn a_memory_limit_covers_the_tables_too() {
    let limits = Limits::default().with_memory(1 << 20);
    let mut solver = Solver::new(&room(120, ["", "@$."]), Some(Metric::Pushes), limits);
    assert_eq!((solver.run(u64::MAX), solver.nodes()), (Outcome::Stopped(Limit::Memory), 0));
}

#[test]
fn every_bitboard_width_solves() {
    for side in [9, 14, 18, 24, 60, 200] {
        let outcome =
            Solver::new(&room(side, ["", "@$  ."]), Some(Metric::Moves), Limits::default())
                .run(u64::MAX);
        assert!(
            matches!(outcome, Outcome::Solved { solution, .. } if solution.lurd() == "RRR"),
            "{side}"
        );
    }
}

#[test]
fn a_level_wider_than_any_bitboard_is_not_called_unsolvable() {
    let outcome = Solver::new(&room(300, ["", "@$."]), None, Limits::default()).run(u64::MAX);
    assert_eq!(outcome, Outcome::Stopped(Limit::Size));
}

#[test]
fn a_search_can_begin_in_the_middle_of_a_game() {
    let level = level("#######|#@$ . #|#######");
    let mut position = level.start().clone();
    let mut outcomes = Vec::new();
    for _ in 0..3 {
        let step = position.forward_step(level.floor(), Direction::Right).unwrap();
        position.apply(level.floor(), step);
        outcomes
            .push(Solver::from_position(&level, &position, None, Limits::default()).run(u64::MAX));
    }
    assert!(matches!(&outcomes[0], Outcome::Solved { solution, .. } if solution.lurd() == "R"));
    assert_eq!(outcomes[2], Outcome::Exhausted);
}

#[test]
fn two_boxes_that_need_the_same_goal_are_dead_at_once() {
    let mut solver = Solver::new(
        &level("#########|# $ . $ #|#   @   #|#   .   #|#########"),
        Some(Metric::Pushes),
        Limits::default(),
    );
    assert_eq!((solver.run(u64::MAX), solver.nodes()), (Outcome::Exhausted, 1));
}
