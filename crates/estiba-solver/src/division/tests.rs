use estiba_rules::boxes::{Level, MoveMode, Position};

use super::Division;
use crate::any_solution::any_solution;
use crate::search::{CloseEnds, Sliced};
use crate::soundness_tests::scrambled;
use crate::widths::bit_level;
use crate::{Limit, Limits, Outcome, Search};

const ROOM: [&str; 6] =
    ["# #######", "#   #   #", "# $ $ $ #", "#  # #  #", "# ....$ #", "#       #"];

/// One of its goals is in the door.
const ROOM_WITHOUT_EXIT: [&str; 6] =
    ["# #######", "#.#######", "#  ######", "#$ ##.  #", "#     $ #", "######  #"];

fn row_of(rooms: &[[&str; 6]]) -> Level {
    let width = 9 * rooms.len();
    let corridor = format!("#@{}#", " ".repeat(width - 3));
    let inner = (0..6).map(|row| rooms.iter().map(|room| room[row]).collect());
    let rows = ["#".repeat(width), corridor].into_iter().chain(inner).chain(["#".repeat(width)]);
    Level::from_symbols(&rows.collect::<Vec<_>>().join("|")).unwrap()
}

fn division(level: &Level, from: &Position, seed: u64, nodes: u64) -> Sliced<Division> {
    Sliced::new(Division::new(level, from, seed, Limits::default().with_nodes(nodes)))
}

#[test]
fn rooms_are_solved_one_by_one_and_that_without_an_exit_last() {
    let level = row_of(&[ROOM, ROOM, ROOM_WITHOUT_EXIT, ROOM, ROOM, ROOM]);
    for seed in 0..4 {
        let mut division = division(&level, level.start(), seed, 20_000);
        let Outcome::Solved { solution, .. } = division.run(u64::MAX) else {
            panic!("seed {seed}")
        };
        let last = level.replay(solution.steps().iter().map(|step| step.direction)).player();
        assert_eq!(last.column / 9, 2);
        assert!(division.search.has_room());
    }
}

#[test]
fn a_level_that_it_cannot_solve_is_not_called_unsolvable() {
    let level = row_of(&[ROOM_WITHOUT_EXIT, ROOM, ROOM_WITHOUT_EXIT]);
    let mut division = division(&level, level.start(), 0, 3_000);
    assert_eq!((division.run(u64::MAX), division.nodes()), (Outcome::Stopped(Limit::Nodes), 3_000));
}

#[test]
fn the_parts_always_join_into_a_solution() {
    let (mut solved, mut in_parts) = (0, 0);
    let levels = (0..)
        .filter_map(scrambled)
        .filter(|(level, _)| level.start().misplaced() > super::FEW_BOXES);
    for ((level, _), seed) in levels.take(100).zip(0..) {
        let mut division = division(&level, level.start(), seed, 5_000);
        match division.run(u64::MAX) {
            Outcome::Solved { .. } => solved += 1,
            outcome => assert_eq!(outcome, Outcome::Stopped(Limit::Nodes), "{level}"),
        }
        in_parts += usize::from(division.search.stages.len() > 2);
    }
    assert!(solved > 90 && in_parts > 30, "{solved} solved, {in_parts} in parts");
}

#[test]
fn two_ends_are_joined_and_kept() {
    let level = row_of(&[ROOM, ROOM, ROOM]);
    let mut whole = division(&level, level.start(), 0, 20_000);
    assert!(matches!(whole.run(u64::MAX), Outcome::Solved { .. }));
    let pushes = [MoveMode::Push, MoveMode::Pull].map(|side| whole.search.pushes_at(side)).concat();
    let ends = [&pushes[..pushes.len() / 3], &pushes[pushes.len() * 2 / 3..]];

    let mut lender = division(&level, level.start(), 1, 20_000).search;
    let mut joining =
        Sliced::new(lender.between(CloseEnds { misplaced: 12, pushes: ends.map(Vec::from) }));
    assert!(matches!(joining.run(u64::MAX), Outcome::Solved { .. }));
    assert!(joining.search.pushes_at(MoveMode::Push).starts_with(ends[0]));
    assert!(joining.search.pushes_at(MoveMode::Pull).ends_with(ends[1]));
    lender.take_back(&joining.search);
    assert_eq!((lender.limits.nodes, lender.nodes_before), (20_000, joining.nodes()));
}

/// Any goals of the corridor but one can be filled, and proving that takes millions of positions.
fn corridor_without_a_solution() -> Level {
    let rows = [
        ("#", "####"),
        (" ", " .  "),
        (" ", "### "),
        (" ", "    "),
        (" ", " $  "),
        (" ", "$ . "),
        ("@", "    "),
        ("#", "####"),
    ];
    Level::from_symbols(
        &rows.map(|(first, part)| format!("#{first}{}#", part.repeat(14))).join("|"),
    )
    .unwrap()
}

#[test]
fn a_portfolio_offers_ends_that_are_as_close_as_it_says() {
    let (level, limits) = (corridor_without_a_solution(), Limits::default());
    let bit_level = bit_level(&level, level.start(), (usize::MAX, limits.memory)).ok().unwrap();
    let mut portfolio = bit_level.portfolio(0, limits);
    let mut offers = (0..500).filter_map(|_| {
        assert_eq!(portfolio.run(1_000_000), Outcome::Paused);
        portfolio.take_close_ends()
    });
    let CloseEnds { misplaced, pushes: [first, last] } = offers.next().unwrap();
    let whole = division(&level, level.start(), 0, 0).search.stages.remove(0).remainder;
    let between = whole.without(MoveMode::Push, &first).without(MoveMode::Pull, &last);
    assert!(misplaced < level.start().misplaced() && between.position.misplaced() == misplaced);
}

#[test]
fn joining_keeps_to_the_limit_on_nodes() {
    let level = corridor_without_a_solution();
    let mut search = any_solution(&level, level.start(), 0, Limits::default().with_nodes(100_000));
    assert_eq!(search.run(u64::MAX), Outcome::Stopped(Limit::Nodes));
    assert!((90_000..=100_000).contains(&search.nodes()), "{}", search.nodes());
}
