use estiba_game::boxes::BoxRules;
use estiba_game::{Input, Run, Stride};
use estiba_rules::Direction;
use estiba_rules::boxes::{Handling, Level, lurd};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

fn run() -> Run<BoxRules> {
    let level =
        Level::from_symbols("########|#      #|#@ $   #|#  $   #|#     .#|#.     #|########")
            .unwrap();
    Run::new(BoxRules::new(&level, Handling::Push))
}

fn play(run: &mut Run<BoxRules>, moves: &str) {
    moves
        .chars()
        .for_each(|letter| run.input(Input::Move(Direction::from_letter(letter).unwrap())));
}

#[test]
fn undo_and_redo_go_by_move_or_by_push() {
    let mut run = run();
    play(&mut run, "rrurdl");
    let mut seen = vec![lurd(run.taken())];
    for (undo, stride) in [
        (true, Stride::Move),
        (true, Stride::Push),
        (true, Stride::Push),
        (true, Stride::Push),
        (false, Stride::Push),
        (false, Stride::Move),
    ] {
        assert!(if undo { run.undo(stride) } else { run.redo(stride) });
        seen.push(lurd(run.taken()));
    }
    assert_eq!(seen, ["rRurDl", "rRurD", "rRur", "r", "", "rR", "rRu"]);
}

#[test]
fn repeating_a_step_keeps_the_redo_and_another_step_drops_it() {
    let mut run = run();
    play(&mut run, "rrr");
    run.seek(0);
    play(&mut run, "r");
    assert_eq!(lurd(run.steps()), "rRR");
    play(&mut run, "u");
    assert_eq!(lurd(run.steps()), "ru");
}

#[test]
fn a_restart_can_be_undone_even_after_other_moves_and_redone() {
    let mut run = run();
    play(&mut run, "rr");
    run.restart();
    play(&mut run, "u");
    let undone: Vec<_> = (0..3).map(|_| (run.undo(Stride::Move), lurd(run.taken())).1).collect();
    assert_eq!(undone, ["", "rR", "r"]);
    let redone: Vec<_> = (0..3).map(|_| (run.redo(Stride::Move), lurd(run.taken())).1).collect();
    assert_eq!(redone, ["rR", "", "u"]);
    assert!(!run.redo(Stride::Move));
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(4), failure_persistence: None, ..Default::default() })]

    #[test]
    fn the_position_is_always_the_replay_of_the_steps_taken(commands in prop::collection::vec(0..14usize, 0..200)) {
        let mut played = run();
        for command in commands {
            match command {
                0..8 => played.input(Input::Move(Direction::ALL[command % 4])),
                8 | 9 => drop(played.undo([Stride::Move, Stride::Push][command % 2])),
                10 | 11 => drop(played.redo([Stride::Move, Stride::Push][command % 2])),
                12 => played.restart(),
                _ => played.seek(3),
            }
            let mut fresh = run();
            prop_assert_eq!(fresh.take(played.taken().to_vec()), played.taken().len());
            prop_assert_eq!(fresh.rules().position(), played.rules().position());
        }
        while played.undo(Stride::Move) {}
        let start = run();
        prop_assert_eq!(played.rules().position(), start.rules().position());
    }
}
