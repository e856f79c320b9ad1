//! Solving, shortening and generating, with their budgets.

use std::collections::HashSet;
use std::time::Duration;

use estiba::{
    Budget, Cancel, Conclusion, GenerateOptions, Level, Limit, Metric, Position, Reason,
    SearchProgress, Wanted,
};

/// It has no solution, and too many positions for a search to prove that.
pub fn hard_level() -> Level {
    estiba::read(include_bytes!("../hard.xsb")).unwrap().entries[0].try_level().unwrap()
}

pub fn cancelled() -> Budget {
    let cancel = Cancel::new();
    cancel.cancel();
    Budget::default().with_cancel(&cancel)
}

#[test]
fn a_search_says_which_limit_ended_it() {
    let (level, wanted) = (hard_level(), Wanted::Fewest(Metric::Moves));
    for (budget, reason) in [
        (Budget::default().with_time(Duration::ZERO), Reason::Time),
        (Budget::default().with_nodes(10), Reason::Limit(Limit::Nodes)),
        (Budget::default().with_work(10), Reason::Work),
        (Budget::default().with_memory(1), Reason::Limit(Limit::Memory)),
        (cancelled(), Reason::Interrupted),
    ] {
        let result = estiba::solve(&level, wanted, &budget);
        assert_eq!(
            (&result.conclusion, result.nodes),
            (&Conclusion::Unknown(reason), budget.nodes_spent())
        );
        assert_eq!(result.into_solution().unwrap_err().reason(), Some(reason));
    }
}

#[test]
fn the_threads_of_an_optimal_search_say_which_limit_ended_it() {
    let threads = || Budget::default().with_time(None).with_threads(12);
    for (budget, reason) in [
        (threads().with_time(Duration::from_millis(100)), Reason::Time),
        (threads().with_nodes(1000), Reason::Limit(Limit::Nodes)),
        (threads().with_work(5_000_000), Reason::Work),
        (threads().with_memory(4 << 20), Reason::Limit(Limit::Memory)),
    ] {
        let result = estiba::solve(&hard_level(), Wanted::Fewest(Metric::Moves), &budget);
        assert_eq!(result.conclusion, Conclusion::Unknown(reason));
    }
}

#[test]
fn a_search_without_an_answer_hands_over_the_best_position_of_all_its_threads() {
    let level = hard_level();
    for threads in [1, 3] {
        let progress = SearchProgress::default();
        let budget = Budget::default().with_time(None).with_work(30_000_000);
        let budget = budget.with_threads(threads).with_progress(&progress);
        let result = estiba::solve(&level, Wanted::First, &budget);
        assert_eq!(
            (result.conclusion, result.work),
            (Conclusion::Unknown(Reason::Work), 30_000_000)
        );
        // Which thread gets the work is up to the system, and one that searches backward has no best.
        assert!(threads > 1 || result.best.is_some());
        assert_eq!(result.best.as_ref().map(Position::boxes_off_goals), progress.boxes_off_goals());
        if let Some(best) = result.best {
            let mut replayed = Position::new(&level);
            assert!(best.boxes_off_goals() < replayed.boxes_off_goals());
            replayed.play(&best.lurd()).unwrap();
            assert_eq!(replayed, best);
        }
    }
}

#[test]
fn the_work_that_a_search_reports_is_what_it_needs() {
    let level: Level = "#######|# #   #|# $ $ #|#.    #|# . @##|#######".parse().unwrap();
    let solve = |work: Option<u64>| {
        let budget = Budget::default().with_time(None).with_work(work);
        estiba::solve(&level, Wanted::Fewest(Metric::Moves), &budget)
    };
    let free = solve(None);
    assert!(matches!(free.conclusion, Conclusion::Solved { .. }) && free.best.is_none());
    let enough = solve(Some(free.work));
    assert_eq!((enough.conclusion, enough.work), (free.conclusion, free.work));
    let too_little = free.work - (free.work / 64).max(1000);
    assert_eq!(solve(Some(too_little)).conclusion, Conclusion::Unknown(Reason::Work));
}

#[test]
fn another_thread_cancels_a_search_that_has_begun() {
    let budget = Budget::default().with_time(None);
    let result = std::thread::scope(|scope| {
        let search =
            scope.spawn(|| estiba::solve(&hard_level(), Wanted::Fewest(Metric::Moves), &budget));
        while budget.nodes_spent() == 0 {
            std::thread::yield_now();
        }
        budget.cancel.cancel();
        search.join().unwrap()
    });
    assert_eq!(result.conclusion, Conclusion::Unknown(Reason::Interrupted));
}

#[test]
fn many_levels_come_back_in_their_order() {
    let levels = ["#@$.#", "#$@.#", "#. $@#"].map(|row| row.parse().unwrap());
    let results = estiba::solve_all(&levels, Wanted::Short, &Budget::default().with_threads(2));
    let said = results
        .into_iter()
        .map(|it| it.into_solution().map_or_else(|it| it.to_string(), |it| it.lurd()));
    assert_eq!(Vec::from_iter(said), ["R", "the level is proved to have no solution", "LL"]);
}

#[test]
fn optimizing_shortens_keeps_what_it_has_when_cancelled_and_refuses_another_level() {
    let mut position: Position = "########|#      #|# @$   #|#  .   #|########".parse().unwrap();
    position.play("RurrdLulD").unwrap();
    let (level, long) = (position.level(), position.solution().unwrap());
    let budget = Budget::default();
    let optimize = |level, budget| estiba::optimize(level, &long, Metric::Pushes, budget);
    let many = Budget::default().with_threads(usize::MAX).with_memory(32 << 20);
    for budget in [&budget, &many] {
        assert_eq!(optimize(level, budget).unwrap().solution.lurd(), "urD");
    }
    let (stop, other) = (cancelled(), hard_level());
    let stopped = optimize(level, &stop).unwrap();
    assert_eq!((&stopped.solution, stopped.stopped), (&long, Some(Reason::Interrupted)));
    assert_eq!(optimize(&other, &budget).unwrap_err().code(), "wrong-solution");
}

#[test]
fn generated_levels_repeat_on_any_number_of_threads_and_are_no_copies() {
    let careful = GenerateOptions::default().with_boxes(1).with_size(6, 6).with_count(3);
    for options in [careful, GenerateOptions::fast().with_boxes(1).with_size(6, 6).with_count(150)]
    {
        let generate =
            |threads| estiba::generate(&options, &Budget::default().with_threads(threads));
        let levels = generate(1).unwrap();
        assert_eq!(generate(3).unwrap(), levels);
        assert_eq!(
            HashSet::<u64>::from_iter(levels.iter().map(|it| it.level.copy_key())).len(),
            options.count
        );
        assert_ne!(
            estiba::generate(&options.clone().with_seed(2), &Budget::default()).unwrap(),
            levels
        );
        assert_eq!(
            estiba::generate(&options, &cancelled()).unwrap_err().reason(),
            Some(Reason::Interrupted)
        );
    }
}

#[test]
fn a_fast_level_has_its_size_and_nothing_on_a_goal() {
    for (seed, (boxes, size)) in
        (0..60).zip([(4, [10, 10]), (1, [5, 5]), (3, [7, 7]), (8, [20, 9])].into_iter().cycle())
    {
        let made = estiba::fast_level(seed, boxes, size).unwrap();
        let (draft, text) = (made.level.draft(), made.level.to_string());
        assert_eq!([draft.width(), draft.height()], size);
        assert_eq!(['$', '.', '@'].map(|it| text.matches(it).count()), [boxes, boxes, 1], "{text}");
        let replay = made.level.replay(made.solution.steps().iter().map(|it| it.direction));
        assert_eq!(replay.verdict(), estiba::Verdict::Solved);
    }
}

#[test]
fn impossible_options_are_refused_by_name() {
    let fast = GenerateOptions::fast;
    for (options, words) in [
        (fast().with_boxes(0), "boxes is 0, and must be from 1 to 20"),
        (fast().with_size(10, 0), "size is 0"),
        (fast().with_size(5, 5), "no room"),
        (fast().with_difficulty(1..=2), "takes no difficulty"),
        (GenerateOptions::default().with_difficulty(3..=11), "difficulty is 11"),
        (fast().with_boxes(1).with_size(5, 5).with_count(5_000), "no new level"),
    ] {
        let error = estiba::generate(&options, &Budget::default()).unwrap_err();
        assert!(error.to_string().contains(words), "{error}");
    }
}
