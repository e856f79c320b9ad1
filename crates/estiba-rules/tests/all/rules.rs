//! The box rules on small examples.

use estiba_rules::boxes::*;
use estiba_rules::{Direction, Flaw, Square, msg};

fn level(symbols: &str) -> Level {
    Level::from_symbols(symbols).unwrap()
}

fn moves(text: &str) -> impl Iterator<Item = Direction> {
    text.chars().map(|letter| Direction::from_letter(letter).unwrap())
}

fn flaws(symbols: &str) -> Vec<Flaw> {
    Draft::from_symbols(symbols).unwrap().validate().flaws
}

#[test]
fn secondary_scores_tell_boxes_lines_and_sessions_apart() {
    let level = level("########|#@$    #|#   $  #|#      #|#   . .#|########");
    let replay = level.replay(moves("rrdr"));
    assert_eq!(lurd(&replay.steps()[..4]), "RRdR");
    let scores = Scores::of(&replay.steps()[..4]);
    assert_eq!(scores.rank(Metric::Moves), [4, 3, 2, 2, 2, 3]);
}

#[test]
fn coming_back_to_the_same_box_starts_a_line_but_changes_no_box() {
    let scores = level("#######|#@$  .#|#######").replay(moves("rlrrr")).scores();
    assert_eq!(scores.rank(Metric::Pushes), [3, 5, 2, 1, 2, 3]);
}

#[test]
fn validation_counts_only_what_the_player_can_get_to() {
    assert_eq!(flaws("#####|# $.#|#####"), [Flaw::error(msg!("no-player"), None)]);
    assert_eq!(flaws("#######|#@.#$ #|#######")[0], Flaw::error(msg!("no-boxes"), None));
    let mismatch = Flaw::error(msg!("box-goal-mismatch", boxes = 2, goals = 1), None);
    assert_eq!(flaws("######|#.$@$#|######"), [mismatch]);
    assert_eq!(flaws("#######|#.$@#*#|#######"), []);
    let stray = Flaw::warning(msg!("unreachable", count = 2), Square::new(5, 1));
    assert_eq!(flaws("########|#.$@#..#|########"), [stray]);
}

#[test]
fn the_edge_of_an_open_level_is_a_wall() {
    let open = "## ##|#.$@#|#####";
    assert_eq!(flaws(open), [Flaw::warning(msg!("open"), Square::new(2, 0))]);
    assert_eq!(level("###|@$.|###").replay(moves("l")).verdict(), Verdict::Illegal { step: 1 });
    assert_eq!(level("###|.@$|###").replay(moves("r")).verdict(), Verdict::Illegal { step: 1 });
}

#[test]
fn a_border_of_immovable_boxes_is_closed() {
    assert_eq!(flaws("##*##|#.$@*|#####"), []);
}

#[test]
fn identity_ignores_decoration_but_not_the_player_or_the_orientation() {
    let id = level("######|#@ $.#|######").id();
    assert_eq!(id, level("  * ####|$  #@ $.##|    ####").id());
    assert_ne!(id, level("######|# @$.#|######").id());
    assert_ne!(id, level("######|#.$ @#|######").id());
}

#[test]
fn identity_is_frozen() {
    // printf '@ $.|' | sha256sum
    assert_eq!(
        level("######|#@ $.#|######").id().as_str(),
        "b1-c1713c357f876adc04d5c528cc54581f8d97c5456ac43f79ed73321edca6830e"
    );
}

#[test]
fn a_reverse_win_needs_the_way_home() {
    let level = level("########|#@$ .  #|########");
    let reverse = ReverseLevel::new(&level);
    let pull = MoveMode::Pull.step(Direction::Left);
    let game = [Step::walk(Direction::Right), Step::walk(Direction::Right), pull, pull];
    assert_eq!(reverse.forward_solution(&level, &game).unwrap().lurd(), "RR");

    let level = self::level("#########|#. $  @ #|#########");
    let cut_off = self::level("#########|#@. $   #|#########");
    let jump = vec![Step::new(Direction::Right, StepKind::Jump); 2];
    let game = [jump, vec![MoveMode::Pull.step(Direction::Right); 2]].concat();
    assert_eq!(ReverseLevel::new(&cut_off).replay(&game).verdict(), Verdict::Unfinished);
    assert_eq!(ReverseLevel::new(&level).replay(&game).verdict(), Verdict::Illegal { step: 3 });
}

#[test]
fn jumps_pass_over_boxes_only_before_the_first_pull() {
    let level = level("########|#  .$@ #|########");
    let reverse = ReverseLevel::new(&level);
    let jump = Step::new(Direction::Left, StepKind::Jump);
    assert_eq!(reverse.replay(&[jump; 3]).verdict(), Verdict::Unfinished);
    assert_eq!(reverse.replay(&[jump; 6]).verdict(), Verdict::Illegal { step: 6 });
    let mut game = vec![jump; 3];
    game.push(MoveMode::Pull.step(Direction::Left));
    game.push(Step::new(Direction::Right, StepKind::Jump));
    assert_eq!(reverse.replay(&game).verdict(), Verdict::Illegal { step: 5 });
}

#[test]
fn stuck_boxes_are_cornered_or_frozen_off_goal() {
    let stuck = |symbols| {
        let level = level(symbols);
        let dead = DeadSquares::new(level.floor(), MoveMode::Push);
        stuck_boxes(level.floor(), &dead, level.start(), MoveMode::Push).len()
    };
    assert_eq!(stuck("#####|#$ @#|#  .#|#####"), 1);
    assert_eq!(stuck("########|#. $$ .#|#  @   #|########"), 2);
    assert_eq!(stuck("########|#  **  #|#  @$ .#|########"), 0);
    assert_eq!(stuck("########|#.$ $ .#|#  @   #|########"), 0);
}
