//! Tests that A* finds the same optimum on any number of threads, and on a board of any width.

use std::sync::Arc;
use std::thread;

use estiba_rules::boxes::{Level, Metric, MoveMode, Position};

use super::{AStar, Part, Stage};
use crate::bit_level::BitLevel;
use crate::board::BitLayout;
use crate::reduced_level::ReducedLevel;
use crate::search::Splittable;
use crate::soundness_tests::scrambled;
use crate::{Limit, Limits, Outcome};

const WAYS: [(Metric, MoveMode); 3] = [
    (Metric::Moves, MoveMode::Push),
    (Metric::Pushes, MoveMode::Push),
    (Metric::Pushes, MoveMode::Pull),
];

fn a_star<const N: usize>(
    (level, from): &(Level, Position),
    (metric, mode): (Metric, MoveMode),
    limits: Limits,
) -> Box<dyn Splittable> {
    let reduced = ReducedLevel::new(level.floor(), from).unwrap();
    let layout = BitLayout::new(&reduced.floor).unwrap();
    let level = Arc::new(BitLevel::<N>::new(level, from, &reduced, layout));
    let stage: Stage = Box::new(move |limits| match mode {
        MoveMode::Push => Box::new(AStar::forward(level, metric, u32::MAX, limits)),
        MoveMode::Pull => Box::new(AStar::new(level, mode, limits)),
    });
    Box::new(Part::new(vec![stage], limits, &Arc::default()))
}

/// With the player elsewhere, many of them have no solution.
fn starts(levels: usize) -> impl Iterator<Item = (Level, Position)> {
    let of_level = |(level, _): (Level, String)| {
        let (floor, start) = (level.floor(), level.start());
        let players = floor.cells().filter(|&cell| !start.has_box(cell)).step_by(13);
        let starts = players.map(|player| Position::new(floor, start.boxes(floor), player));
        let alive = starts.filter(|from| ReducedLevel::new(floor, from).is_some());
        Vec::from_iter(alive.map(|from| (level.clone(), from)))
    };
    (0..).filter_map(scrambled).take(levels).flat_map(of_level)
}

fn score(outcome: Outcome, metric: Metric) -> Option<usize> {
    match outcome {
        Outcome::Solved { solution, .. } => Some(solution.scores().rank(metric)[0]),
        Outcome::Exhausted => None,
        other => panic!("{other:?}"),
    }
}

/// Splits a search in four once it has done some `work`. Returns the outcome and the nodes of each part.
fn on_threads(mut first: Box<dyn Splittable>, work: u64) -> Vec<(Outcome, u64)> {
    first.run(work);
    let mut parts = Vec::from_iter([4, 3, 2].into_iter().filter_map(|it| first.split_off(it)));
    parts.push(first);
    let start =
        |mut part: Box<dyn Splittable>| thread::spawn(move || (part.run(u64::MAX), part.nodes()));
    Vec::from_iter(parts.into_iter().map(start)).into_iter().map(|it| it.join().unwrap()).collect()
}

#[test]
fn every_thread_ends_with_the_optimum_of_one() {
    let (limits, mut verdicts, mut shared) = (Limits::default(), [0, 0], 0);
    for (start, number) in starts(200).zip(0..) {
        let way = WAYS[number % 3];
        let search = if number % 2 == 0 { a_star::<2> } else { a_star::<128> };
        let alone = search(&start, way, limits).run(3_000_000);
        if alone == Outcome::Paused {
            continue;
        }
        let (least, work) = (score(alone, way.0), number as u64 % 5 * 1000);
        let parts = on_threads(search(&start, way, limits), work);
        verdicts[usize::from(least.is_some())] += 1;
        shared += usize::from(parts.iter().filter(|part| part.1 > 0).count() > 1);
        for (outcome, _) in parts {
            assert_eq!(score(outcome, way.0), least, "{way:?} on {}", start.0);
        }
    }
    assert!(shared >= 10 && verdicts.iter().all(|&count| count >= 10), "{shared}, {verdicts:?}");
}

#[test]
fn threads_that_run_out_of_nodes_prove_nothing_and_keep_the_limit() {
    let mut stopped = 0;
    for start in starts(100) {
        let alone = a_star::<2>(&start, WAYS[0], Limits::default()).run(3_000_000);
        if alone == Outcome::Paused {
            continue;
        }
        let least = score(alone, Metric::Moves);
        let parts = on_threads(a_star::<2>(&start, WAYS[0], Limits::default().with_nodes(40)), 0);
        assert!(parts.iter().map(|part| part.1).sum::<u64>() <= 40);
        for (outcome, _) in parts {
            match outcome {
                Outcome::Stopped(Limit::Nodes) => stopped += 1,
                outcome => assert_eq!(score(outcome, Metric::Moves), least, "{}", start.0),
            }
        }
    }
    assert!(stopped >= 40, "{stopped}");
}

#[test]
fn a_thread_that_stops_before_its_first_step_leaves_the_others_the_whole_search() {
    for (start, number) in starts(30).zip(0..) {
        let (way, limits) = (WAYS[number % 3], Limits::default());
        let alone = a_star::<2>(&start, way, limits).run(1_000_000);
        if alone != Outcome::Paused {
            let mut second = a_star::<2>(&start, way, limits).split_off(2).unwrap();
            assert_eq!(score(second.run(u64::MAX), way.0), score(alone, way.0), "{}", start.0);
        }
        assert!(a_star::<2>(&start, way, limits.with_nodes(0)).split_off(2).is_none());
    }
}

/// A wide board queues the steps of a node in batches.
#[test]
fn a_wide_board_gives_as_few_moves_as_a_narrow_one() {
    let (limits, mut long) = (Limits::default(), 0);
    for start in starts(300) {
        let narrow = a_star::<2>(&start, WAYS[0], limits).run(1_000_000);
        // The tests for deadlocks are weaker on a wide board, so a proof may take far longer there.
        let wide = a_star::<128>(&start, WAYS[0], limits).run(3_000_000);
        if narrow != Outcome::Paused && wide != Outcome::Paused {
            let least = score(narrow, Metric::Moves);
            assert_eq!(score(wide, Metric::Moves), least, "{}", start.0);
            long += usize::from(least > Some(30));
        }
    }
    assert!(long >= 10, "{long}");
}
