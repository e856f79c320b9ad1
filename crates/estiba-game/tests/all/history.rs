use estiba_game::boxes::BoxRules;
use estiba_game::{Attempt, TurnInput, UndoUnit};
use estiba_rules::Direction;
use estiba_rules::boxes::{Level, MoveMode, lurd};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

fn attempt() -> Attempt<BoxRules> {
    let level =
        Level::from_symbols("########|#      #|#@ $   #|#  $   #|#     .#|#.     #|########")
            .unwrap();
    Attempt::new(BoxRules::new(&level, MoveMode::Push))
}

fn play(attempt: &mut Attempt<BoxRules>, moves: &str) {
    moves
        .chars()
        .for_each(|letter| attempt.input(TurnInput::Move(Direction::from_letter(letter).unwrap())));
}

#[test]
fn undo_and_redo_go_by_move_or_by_push() {
    let mut attempt = attempt();
    play(&mut attempt, "rrurdl");
    let mut seen = vec![lurd(attempt.taken())];
    for (undo, unit) in [
        (true, UndoUnit::Move),
        (true, UndoUnit::Push),
        (true, UndoUnit::Push),
        (true, UndoUnit::Push),
        (false, UndoUnit::Push),
        (false, UndoUnit::Move),
    ] {
        assert!(if undo { attempt.undo(unit) } else { attempt.redo(unit) });
        seen.push(lurd(attempt.taken()));
    }
    assert_eq!(seen, ["rRurDl", "rRurD", "rRur", "r", "", "rR", "rRu"]);
}

#[test]
fn repeating_a_step_keeps_the_redo_and_another_step_drops_it() {
    let mut attempt = attempt();
    play(&mut attempt, "rrr");
    attempt.seek(0);
    play(&mut attempt, "r");
    assert_eq!(lurd(attempt.steps()), "rRR");
    play(&mut attempt, "u");
    assert_eq!(lurd(attempt.steps()), "ru");
}

#[test]
fn a_restart_can_be_undone_even_after_other_moves_and_redone() {
    let mut attempt = attempt();
    play(&mut attempt, "rr");
    attempt.restart();
    play(&mut attempt, "u");
    let undone: Vec<_> =
        (0..3).map(|_| (attempt.undo(UndoUnit::Move), lurd(attempt.taken())).1).collect();
    assert_eq!(undone, ["", "rR", "r"]);
    let redone: Vec<_> =
        (0..3).map(|_| (attempt.redo(UndoUnit::Move), lurd(attempt.taken())).1).collect();
    assert_eq!(redone, ["rR", "", "u"]);
    assert!(!attempt.redo(UndoUnit::Move));
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(4), failure_persistence: None, ..Default::default() })]

    #[test]
    fn the_position_is_always_the_replay_of_the_steps_taken(commands in prop::collection::vec(0..14usize, 0..200)) {
        let mut played = attempt();
        for command in commands {
            match command {
                0..8 => played.input(TurnInput::Move(Direction::ALL[command % 4])),
                8 | 9 => drop(played.undo([UndoUnit::Move, UndoUnit::Push][command % 2])),
                10 | 11 => drop(played.redo([UndoUnit::Move, UndoUnit::Push][command % 2])),
                12 => played.restart(),
                _ => played.seek(3),
            }
            let mut fresh = attempt();
            prop_assert_eq!(fresh.play_steps(played.taken().to_vec()), played.taken().len());
            prop_assert_eq!(fresh.rules().position(), played.rules().position());
        }
        while played.undo(UndoUnit::Move) {}
        let start = attempt();
        prop_assert_eq!(played.rules().position(), start.rules().position());
    }
}
