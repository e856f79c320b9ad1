//! Tests that no pruning rule rejects a position on a known solution.

use std::sync::Arc;

use estiba_rules::Direction;
use estiba_rules::boxes::{Level, Metric, MoveMode, Position, Solution, Tile, Verdict};

use crate::bit_level::BitLevel;
use crate::board::{BitLayout, BitPosition, Bitboard};
use crate::context::Context;
use crate::deadlock::Survival;
use crate::hashing::BoxHash;
use crate::optimal::{self, AStar, TableSearch};
use crate::portfolio::Worker;
use crate::reduced_level::ReducedLevel;
use crate::search::Sliced;
use crate::tree::{OpenNode, Scope};
use crate::widths::a_star;
use crate::{Limits, Outcome, Search};

/// The start, and the position after each push.
fn positions(level: &Level, lurd: &str) -> Vec<Position> {
    let replay = level.replay(lurd.chars().filter_map(Direction::from_letter));
    assert_eq!(replay.verdict(), Verdict::Solved);
    let (mut position, mut positions) = (level.start().clone(), vec![level.start().clone()]);
    for &step in replay.steps() {
        position.apply(level.floor(), step);
        positions.extend(step.moves_box().then(|| position.clone()));
    }
    positions
}

/// Tests every position with every rule, once the searches have had `work` to learn patterns with.
/// Returns the number of patterns that were tried.
fn check(level: &Level, lurd: &str, work: u64) -> usize {
    let (positions, rows) = (positions(level, lurd), level.draft().rows());
    for (push, position) in positions[..positions.len() - 1].iter().enumerate() {
        let limits = Limits::default().with_nodes(1);
        let outcome =
            a_star(level, position, (Metric::Pushes, (positions.len() - 1 - push) as u32), limits)
                .run(u64::MAX);
        assert_ne!(outcome, Outcome::Exhausted, "A* after push {push} of {rows:#?}");
    }
    let moves = (Metric::Moves, lurd.len() as u32);
    let outcome =
        a_star(level, level.start(), moves, Limits::default().with_nodes(20)).run(u64::MAX);
    assert_ne!(outcome, Outcome::Exhausted, "the bound on moves of {rows:#?}");
    let reduced = ReducedLevel::new(level.floor(), level.start()).unwrap();
    let layout = BitLayout::new(&reduced.floor);
    match layout.map(|layout| (layout, layout.words())) {
        Some((layout, ..=4)) => check_portfolio::<4>(level, &reduced, layout, &positions, work),
        Some((layout, ..=16)) => check_portfolio::<16>(level, &reduced, layout, &positions, work),
        Some((layout, ..=256)) => check_portfolio::<256>(level, &reduced, layout, &positions, work),
        _ => 0,
    }
}

fn check_portfolio<const N: usize>(
    level: &Level,
    reduced: &ReducedLevel,
    layout: BitLayout,
    positions: &[Position],
    work: u64,
) -> usize {
    let state = |position: &Position| BitPosition::<N> {
        boxes: position
            .boxes(&reduced.floor)
            .filter(|&cell| reduced.floor.contains(cell))
            .map(|cell| layout.bit(cell))
            .collect(),
        player: layout.bit(position.player()),
    };
    let (states, rows): (Vec<_>, _) = (positions.iter().map(state).collect(), level.draft().rows());
    let last = positions.len() - 1;
    for (push, position) in positions[..last].iter().enumerate().step_by(last.div_ceil(4)) {
        let reduced = ReducedLevel::new(level.floor(), position).unwrap();
        let rest = BitLevel::<N>::new(level, position, &reduced, layout);
        if position.misplaced() > 0 {
            let bounds = optimal::lower_bounds(rest, work / 4);
            assert!(
                bounds.iter().all(|&it| it <= last - push),
                "{bounds:?} after push {push} of {rows:#?}"
            );
        }
    }
    let mut worker = Sliced::new(Worker::new(
        BitLevel::<N>::new(level, level.start(), reduced, layout).into(),
        0,
        Limits::default(),
    ));
    assert_ne!(worker.run(work), Outcome::Exhausted, "{rows:#?}");
    let mut patterns = 0;
    for context in worker.search.contexts.iter_mut().flatten() {
        let mode = context.problem.mode;
        let mut line = states.clone();
        if mode == MoveMode::Pull {
            line.reverse();
        }
        line.iter().for_each(|state| learn_around(context, state));
        let mut usable =
            context.usable_squares(line[0].boxes, context.problem.board.reach(&line[0])).unwrap();
        for (index, state) in line.iter().enumerate() {
            let (place, reach) =
                (|| format!("{mode:?} {index} of {rows:#?}"), context.reach(state));
            let moved =
                (state.boxes - line[index.saturating_sub(1)].boxes).first().unwrap_or(state.player);
            // A corral is searched only once it has come up a few times.
            for _ in 0..16 {
                match context.test_deadlocks(state, &reach, (moved, &usable.floor)) {
                    Survival::Dead => panic!("dead: {}", place()),
                    Survival::Unchanged => {}
                    Survival::Changed(changed) => usable = *changed,
                }
            }
            let afresh = context.usable_squares(state.boxes, reach).unwrap();
            assert!(afresh.floor.is_subset(usable.floor), "frozen: {}", place());
            assert!(
                !state.boxes.squares().any(|square| context.matches_pattern_at(state, square)),
                "pattern: {}",
                place()
            );
            if let Some(next) = line.get(index + 1) {
                assert!(
                    (next.boxes - state.boxes).is_subset(usable.live),
                    "dead square: {}",
                    place()
                );
                let (usable, hash, mut movable) = (usable.into(), BoxHash::of([]), Vec::new());
                let open = OpenNode { node: 0, state: *state, reach, usable, hash, moved };
                open.list_movable(context, Scope::All, &mut movable);
                // The fence of a PI-corral has to move at some time, and none of its boxes before these.
                let is_moved = |later: &BitPosition<N>| {
                    movable.iter().any(|it| !later.boxes.contains(it.square))
                };
                assert!(line[index..].iter().any(is_moved), "corral: {}", place());
            }
        }
        let counts =
            line.iter().map(|state| context.detector.pattern_count(&context.problem, state.player));
        patterns += usize::from(counts.max().unwrap_or(0));
    }
    patterns
}

/// Examines every step from a state. Wrong turns off a solution give the patterns that come
/// closest to it.
fn learn_around<const N: usize>(context: &mut Context<N>, state: &BitPosition<N>) {
    let (board, mode, reach) = (context.problem.board, context.problem.mode, context.reach(state));
    for direction in 0..4 {
        let movable =
            board.movable_along(mode, direction, reach, context.problem.live - state.boxes);
        for from in (state.boxes & movable).squares() {
            let (child, moved) = board.stepped(mode, state.boxes, from, direction);
            let reach = context.reach(&child);
            if !context.matches_pattern_at(&child, moved) {
                context.test_deadlocks(&child, &reach, (moved, &board.floor));
            }
        }
    }
}

/// A crowded level and its solution, made by pulling boxes off their goals at random.
pub(crate) fn scrambled(seed: u64) -> Option<(Level, String)> {
    scrambled_within(seed, 7, 400)
}

/// The same with sides of at `least` so many squares, and so many steps.
fn scrambled_within(seed: u64, least: usize, steps: usize) -> Option<(Level, String)> {
    let mut counter = 0;
    let mut random = |below: usize| {
        counter += 1;
        Bitboard::<1>::EMPTY.hash(seed << 32 | counter) as usize % below
    };
    let (width, height) = (least + random(6), least + random(4));
    let is_inner = |square: usize| {
        (1..width - 1).contains(&(square % width)) && (1..height - 1).contains(&(square / width))
    };
    let floor: Vec<bool> =
        (0..width * height).map(|square| is_inner(square) && random(5) > 0).collect();
    let goals: Vec<bool> = floor.iter().map(|&is_floor| is_floor && random(5) == 0).collect();
    let mut player = Some(random(floor.len())).filter(|&square| floor[square] && !goals[square])?;
    let (mut boxes, mut lurd) = (goals.clone(), String::new());
    for _ in 0..steps {
        let direction = Direction::ALL[random(4)];
        let offset = (direction.offset().0 + direction.offset().1 * width as i32) as isize;
        let (ahead, behind) =
            (player.wrapping_add_signed(offset), player.wrapping_add_signed(-offset));
        if floor[ahead] && !boxes[ahead] {
            if random(2) == 0 && boxes[behind] {
                boxes.swap(behind, player);
            }
            player = ahead;
            lurd.insert(0, direction.opposite().letter());
        }
    }
    let tile = |square: usize| {
        if floor[square] {
            Tile::compose(goals[square], boxes[square], square == player)
        } else {
            Tile::Wall
        }
    };
    let level = Level::from_tiles((0..floor.len()).map(tile), width)?;
    (boxes != goals).then_some((level, lurd))
}

#[test]
fn no_rule_rejects_a_position_of_a_scrambled_level() {
    let levels = (0..).filter_map(scrambled).take(300);
    let patterns: usize = levels.map(|(level, lurd)| check(&level, &lurd, 300_000)).sum();
    assert!(patterns > 100, "only {patterns} patterns were put to the test");
}

#[test]
fn no_rule_rejects_a_position_that_it_sees_through_a_window() {
    let check = |(level, lurd): (Level, String)| {
        let reduced = ReducedLevel::new(level.floor(), level.start()).unwrap();
        let layout = BitLayout::new(&reduced.floor).unwrap();
        check_portfolio::<64>(&level, &reduced, layout, &positions(&level, &lurd), 300_000)
    };
    let levels = (0..).filter_map(|seed| scrambled_within(seed, 44, 6000)).take(12);
    let patterns: usize = levels.map(check).sum();
    assert!(patterns > 10, "only {patterns} patterns were put to the test");
}

/// A board of over 64 words counts as large, whatever is on it.
#[test]
fn the_searches_of_a_large_level_give_the_verdicts_of_a_small_one() {
    const WORK: u64 = 3_000_000;
    let (limits, mut verdicts) = (Limits::default(), [0, 0]);
    let pushes = |outcome| match outcome {
        Outcome::<Solution>::Solved { solution, .. } => Some(solution.scores().pushes),
        Outcome::Exhausted => None,
        other => panic!("{other:?}"),
    };
    for (level, _) in (0..).filter_map(scrambled).take(150) {
        // With the player elsewhere, many of them have no solution.
        let (floor, start) = (level.floor(), level.start());
        for player in floor.cells().filter(|&cell| !start.has_box(cell)).step_by(11) {
            let from = Position::new(floor, start.boxes(floor), player);
            let Some(reduced) = ReducedLevel::new(floor, &from) else { continue };
            let small = a_star(&level, &from, (Metric::Pushes, u32::MAX), limits).run(100_000);
            if small == Outcome::Paused {
                continue;
            }
            let (fewest, layout) = (pushes(small), BitLayout::new(&reduced.floor).unwrap());
            let large = Arc::new(BitLevel::<128>::new(&level, &from, &reduced, layout));
            for mode in [MoveMode::Push, MoveMode::Pull] {
                let outcome = Sliced::new(AStar::new(Arc::clone(&large), mode, limits)).run(WORK);
                assert!(
                    outcome == Outcome::Paused || pushes(outcome) == fewest,
                    "{mode:?} on {level}"
                );
            }
            let outcome = Sliced::new(Worker::new(large, 0, limits)).run(WORK);
            if outcome != Outcome::Paused {
                assert_eq!(pushes(outcome).is_some(), fewest.is_some(), "{level}");
                verdicts[usize::from(fewest.is_some())] += 1;
            }
        }
    }
    assert!(verdicts.iter().all(|&count| count >= 20), "{verdicts:?}");
}

#[test]
fn tables_from_both_ends_find_as_few_moves_as_a_star() {
    let (limits, mut verdicts) = (Limits::default(), [0, 0]);
    let moves = |outcome| match outcome {
        Outcome::<Solution>::Solved { solution, .. } => Some(solution.scores().moves),
        Outcome::Exhausted => None,
        other => panic!("{other:?}"),
    };
    for (level, _) in (0..).filter_map(scrambled).take(600) {
        // With the player elsewhere, many of them have no solution.
        let (floor, start) = (level.floor(), level.start());
        for player in floor.cells().filter(|&cell| !start.has_box(cell)).step_by(7) {
            let from = Position::new(floor, start.boxes(floor), player);
            let small = limits.with_memory(8 << 20);
            let Some(tables) = TableSearch::new(&level, &from, small) else { continue };
            let least =
                moves(a_star(&level, &from, (Metric::Moves, u32::MAX), limits).run(u64::MAX));
            assert_eq!(moves(Sliced::new(tables).run(u64::MAX)), least, "{level}");
            verdicts[usize::from(least.is_some())] += 1;
        }
    }
    assert!(verdicts.iter().all(|&count| count >= 10), "{verdicts:?}");
}

#[test]
fn no_lower_bound_is_above_the_fewest_pushes_and_most_reach_it() {
    let (mut levels, mut exact) = (0, [0; 3]);
    for (level, _) in (0..).filter_map(scrambled).take(400) {
        let (floor, from) = (level.floor(), level.start());
        let mut search = a_star(&level, from, (Metric::Pushes, u32::MAX), Limits::default());
        let Outcome::Solved { solution, .. } = search.run(3_000_000) else { continue };
        let (fewest, reduced) = (solution.scores().pushes, ReducedLevel::new(floor, from).unwrap());
        let layout = BitLayout::new(&reduced.floor).unwrap();
        let bounds =
            optimal::lower_bounds(BitLevel::<2>::new(&level, from, &reduced, layout), 3_000_000);
        for (exact, bound) in exact.iter_mut().zip(bounds) {
            assert!(bound <= fewest, "{bounds:?} for {fewest} pushes on {level}");
            *exact += usize::from(bound == fewest);
        }
        levels += 1;
    }
    assert!(levels > 300 && exact.iter().all(|&count| count > levels / 2), "{exact:?} of {levels}");
}

/// `ESTIBA_SOLUTIONS` names a table with tabs, whose columns `board` and `lurd` hold a level with
/// `|` between its rows, and a solution. Other people's levels are no part of this project.
#[test]
#[ignore = "needs the table of solutions that ESTIBA_SOLUTIONS names"]
fn no_rule_rejects_a_position_of_a_published_solution() {
    let path = std::env::var("ESTIBA_SOLUTIONS").expect("ESTIBA_SOLUTIONS must name a table");
    let table = std::fs::read_to_string(&path).unwrap_or_else(|error| panic!("{path}: {error}"));
    let mut rows = table.lines().map(|line| line.split('\t').collect::<Vec<_>>());
    let heading = rows.next().expect("the table must have a heading");
    let [board, lurd] =
        ["board", "lurd"].map(|name| heading.iter().position(|&own| own == name).expect(name));
    let patterns: usize = rows
        .map(|row| check(&Level::from_symbols(row[board]).unwrap(), row[lurd], 3_000_000))
        .sum();
    assert!(patterns > 0, "{path} put no pattern to the test");
}
