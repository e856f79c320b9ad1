use std::time::Duration;

use estiba_game::UndoUnit;
use estiba_game::boxes::{BoxGame, Event, HintDetail, HintRequest, Mark, Records};
use estiba_rules::boxes::{Level, Metric, lurd};
use estiba_rules::{Direction, Square};

const HOLD: &str = "#######|#     #|#@ $  #|#    .#|#######";

fn game(symbols: &str) -> BoxGame {
    BoxGame::new(Level::from_symbols(symbols).unwrap(), Records::default())
}

fn directions(moves: &str) -> impl Iterator<Item = Direction> {
    moves.chars().map(|letter| Direction::from_letter(letter).unwrap())
}

fn play(game: &mut BoxGame, moves: &str) {
    directions(moves).for_each(|direction| game.step(direction, false));
}

fn records(game: &mut BoxGame) -> Vec<String> {
    let record = |event| match event {
        Event::Won(win) if !win.beaten.is_empty() => Some(win.solution.lurd()),
        _ => None,
    };
    game.take_events().into_iter().filter_map(record).collect()
}

#[test]
fn only_a_better_win_is_a_record() {
    let mut game = game(HOLD);
    for (moves, expected) in
        [("udrrrurd", vec!["udrRRurD"]), ("ududrrrurd", vec![]), ("rrrurd", vec!["rRRurD"])]
    {
        game.update_attempt(|attempt| attempt.restart());
        play(&mut game, moves);
        assert_eq!(records(&mut game), expected);
        assert_eq!(game.win().unwrap().beaten.is_empty(), expected.is_empty());
    }
    assert_eq!(game.records().best(Metric::Pushes).unwrap().scores().moves, 6);
}

#[test]
fn a_click_walks_or_picks_a_box_and_takes_it_where_it_can_go() {
    let mut game = game(HOLD);
    assert!(game.click(Square::new(4, 1)) && !game.click(Square::new(0, 0)));
    assert_eq!(game.player(), Square::new(4, 1));
    game.click(Square::new(3, 2));
    let mark = |game: &BoxGame, column, row| game.square_view(Square::new(column, row)).mark;
    assert_eq!(
        [mark(&game, 3, 2), mark(&game, 5, 3), mark(&game, 0, 2)],
        [Some(Mark::Selected), Some(Mark::Target), None]
    );
    assert!(game.click(Square::new(5, 3)));
    assert_eq!(game.win().unwrap().solution.scores().pushes, 3);
}

#[test]
fn a_deadlock_is_marked_unless_the_warning_is_off() {
    let mut game = game(HOLD);
    play(&mut game, "rdru");
    assert_eq!(game.square_view(Square::new(3, 1)).mark, Some(Mark::Stuck));
    game.warn_of_deadlocks(false);
    assert!(!game.is_deadlocked());
    game.warn_of_deadlocks(true);
    game.update_attempt(|attempt| attempt.undo(UndoUnit::Push));
    assert!(!game.is_deadlocked());
}

#[test]
fn a_reverse_win_is_recorded_forward_and_the_forward_game_waits() {
    let mut game = game("########|#@$ .  #|########");
    play(&mut game, "r");
    game.switch_direction();
    play(&mut game, "rr");
    game.step(Direction::Left, true);
    assert_eq!(game.scores().pushes, 0);
    play(&mut game, "rll");
    assert_eq!(records(&mut game), ["RR"]);
    game.switch_direction();
    assert_eq!(lurd(game.attempt().taken()), "R");
}

#[test]
fn reverse_play_jumps_off_a_goal_and_between_areas() {
    let mut game = game("#########|#  +$   #|## ### ##|#########");
    game.switch_direction();
    let first = game.player();
    assert!(game.jump_to_next_area());
    assert_eq!([first, game.player()], [Square::new(2, 1), Square::new(4, 1)]);
    play(&mut game, "r");
    assert!(game.scores().pushes == 1 && !game.jump_to_next_area());
}

#[test]
fn hints_follow_one_plan_without_searching_again() {
    let mut game = game(HOLD);
    let searches = |game: &mut BoxGame| {
        game.take_events().iter().filter(|e| matches!(e, Event::Search)).count()
    };
    game.ask(HintRequest::Hint);
    play(&mut game, "r");
    assert!(searches(&mut game) == 1 && game.is_searching());
    game.receive_solution("rrrurd");
    game.ask(HintRequest::Hint);
    game.ask(HintRequest::Hint);
    assert_eq!(game.square_view(Square::new(3, 2)).mark, Some(Mark::Hint(Direction::Right)));
    play(&mut game, "rr");
    (0..3).for_each(|_| _ = game.ask(HintRequest::Hint));
    assert_eq!((game.hint(), searches(&mut game)), (Some(Direction::Down), 0));

    game.ask(HintRequest::Solve);
    game.update_attempt(|attempt| attempt.advance(Duration::from_secs(1)));
    assert_eq!(game.win().unwrap().solution.lurd(), "rRRurD");
}

#[test]
fn a_push_cancels_the_search_and_its_late_answer_is_ignored() {
    let mut game = game(HOLD);
    game.ask(HintRequest::Solve);
    play(&mut game, "rr");
    assert!(game.take_events().iter().any(|event| matches!(event, Event::CancelSearch)));
    game.receive_solution("rrrurd");
    assert_eq!((game.attempt().playback(), game.hint()), (None, None));
}

#[test]
fn watching_a_solution_neither_wins_nor_touches_the_game() {
    let mut finished = game(HOLD);
    play(&mut finished, "rrrurd");
    let mut game = game(HOLD);
    play(&mut game, "u");
    game.watch(&finished.saved());
    game.update_attempt(|attempt| attempt.advance(Duration::from_secs(1)));
    assert_eq!((game.scores().moves, game.win().is_none(), records(&mut game)), (6, true, vec![]));
    game.stop_watching();
    assert_eq!(lurd(game.attempt().taken()), "u");
}

#[test]
fn graded_hints_give_away_a_little_more_each_time() {
    let mut game = game(HOLD);
    game.ask(HintRequest::Hint);
    game.receive_solution("rrrurd");
    assert_eq!((game.hint_detail(), game.hint()), (Some(HintDetail::Winnable), None));
    game.ask(HintRequest::Hint);
    assert_eq!((game.hint_detail(), game.hint()), (Some(HintDetail::Box), None));
    assert_eq!(game.focus(), Square::new(3, 2));
    game.ask(HintRequest::Hint);
    assert_eq!((game.hint_detail(), game.hint()), (Some(HintDetail::Push), Some(Direction::Right)));
    game.ask(HintRequest::Hint);
    game.update_attempt(|attempt| attempt.advance(Duration::from_secs(60)));
    assert!(game.win().is_some() && !game.is_searching());
}
