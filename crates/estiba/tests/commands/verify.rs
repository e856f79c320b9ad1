use serde_json::{Value, json};

use crate::test_folder::{BEND, TestFolder, WEST};

#[track_caller]
fn replay(board: &str, moves: &str, exit: i32, record: Value) {
    TestFolder::with(&board.replace('|', "\n")).expect(
        &format!("verify set --level 1 --moves {moves}"),
        exit,
        json!([record]),
    );
}

#[test]
fn a_player_on_a_goal_fills_nothing_and_may_start_there() {
    replay(
        "#####|# $.#|#  @#|#####",
        "u",
        1,
        json!({"verdict": "unfinished", "moves": 1, "pushes": 0, "player": [3, 1]}),
    );
    replay(
        "#####|#+  #|#$  #|#   #|#####",
        "rddlU",
        0,
        json!({"verdict": "solved", "moves": 5, "pushes": 1}),
    );
}

#[test]
fn walls_and_second_boxes_stop_the_player() {
    replay("######|#.*$@#|######", "L", 1, json!({"verdict": "illegal", "step": 1}));
    replay(WEST, "ld", 1, json!({"verdict": "illegal", "step": 2, "lurd": "l"}));
}

#[test]
fn case_and_scores_come_from_the_board() {
    let scores = json!({"lurd": "LLdL", "box_lines": 2, "box_changes": 2, "pushing_sessions": 2, "player_lines": 3});
    replay("#######|# . $@#|#.$   #|#######", "llDl", 0, scores);
}

#[test]
fn steps_after_the_win_are_surplus() {
    replay(WEST, "llrrr", 0, json!({"verdict": "solved", "moves": 2, "pushes": 1, "surplus": 3}));
}

#[test]
fn a_level_that_starts_solved_must_be_disturbed_and_restored() {
    let tidy = "####|#@ #|#  #|#* #|#  #|#  #|####";
    replay(tidy, "d", 1, json!({"verdict": "unfinished", "pushes": 0}));
    replay(tidy, "dDrddlU", 0, json!({"verdict": "solved", "moves": 7, "pushes": 2}));
}

#[test]
fn counts_of_two_digits_stand_on_either_side() {
    for (moves, counts) in [("12L", "before"), ("L12", "after")] {
        replay("16#|#.11-$@#|16#", moves, 0, json!({"pushes": 12, "counts": counts}));
    }
}

#[test]
fn the_board_decides_ambiguous_counts_unless_a_reading_is_forced() {
    replay(BEND, "d2R", 0, json!({"lurd": "ddR", "counts": "after"}));
    replay("######|#@####|# $ .#|######", "d2R", 0, json!({"lurd": "dRR", "counts": "before"}));
    replay(BEND, "d2R --read-counts before", 1, json!({"verdict": "illegal", "step": 2}));
}

#[test]
fn abbreviations_are_read_and_written_in_each_spelling() {
    let hall = "10#|#@3-$2-.#|7#-2#|#.2-$3-2#|10#";
    let moves = "r3R3d2l2L3";
    for (spelling, lurd) in [("none", "rrrRRRddllLLL"), ("before", "3r3R2d2l3L"), ("after", moves)]
    {
        replay(
            hall,
            &format!("{moves} --write-counts {spelling}"),
            0,
            json!({"verdict": "solved", "lurd": lurd}),
        );
    }
}

#[test]
fn stored_moves_are_joined_before_they_are_counted_and_stop_at_their_star() {
    let set = TestFolder::with(
        "16#\n#.11-$@#\n16#\n\nSolution\nL1\n1L\n\nSaved game\n2L*10L\n\nBackward\n[]l\n",
    );
    set.expect("verify set", 1, json!([{"verdict": "solved", "moves": 12}, {"verdict": "unfinished", "moves": 2, "name": "Saved game"}]));
}

#[test]
fn solutions_come_beside_the_set_by_number_or_by_board() {
    let set = TestFolder::with(&format!("{BEND}\n{WEST}"));
    set.write("list", "1: d2R\r\n2: lL\r\n");
    set.expect(
        "verify set --solutions list",
        0,
        json!([{"level": 1, "verdict": "solved"}, {"level": 2, "verdict": "solved"}]),
    );
    set.write("other.sok", format!("{WEST}\nMine\nllr\n"));
    set.expect("verify set --solutions other.sok", 0, json!([{"level": 2, "surplus": 1}]));
    set.write("list", "1: dxR\n3: lL\n");
    let answer =
        set.expect("verify set --solutions list", 2, json!([{"verdict": "illegal", "step": 2}]));
    assert!(answer.err.contains("list:1:5") && answer.err.contains("list:2:4"), "{}", answer.err);
    set.write("list", "2: lL\n2: lLr\n3: lL\n");
    let stray = json!([{"code": "unmatched-solution", "file": "list", "line": 3}]);
    let records = json!([{"level": 2, "problems": stray}, {"level": 2, "problems": []}]);
    set.expect("verify set --solutions list", 2, records);
    set.expect("check set --solutions list", 2, json!([{"valid": true, "problems": stray}, {}]));
}

#[test]
fn a_job_that_cannot_be_done_exits_with_2_and_says_why() {
    let set = TestFolder::with(&format!("{BEND}\n{WEST}"));
    for (arguments, cause) in [
        ("verify set", "nothing to verify"),
        ("verify set --moves l", "--level"),
        ("verify set --level 2 --moves lxl", "--moves:1:2"),
        ("verify set --level 2 --moves 88888888888L", "limit"),
    ] {
        let answer = set.run(arguments);
        assert!(answer.exit == 2 && answer.err.contains(cause), "{arguments}");
    }
}

#[test]
fn moves_that_cannot_be_read_still_get_a_record() {
    let problems = json!([{"code": "unreadable-moves", "file": "--moves", "column": 2}]);
    let record = json!([{"verdict": "illegal", "step": 2, "problems": problems}]);
    TestFolder::with(WEST).expect("verify set --moves lxL", 2, record);
    let world = TestFolder::with("estiba world 1\n[level]\n@.X\n");
    world.expect("verify set --moves rx", 2, json!([{"verdict": "illegal", "problems": problems}]));
    world.expect("verify set --moves r,r", 0, json!([{"verdict": "solved"}]));
}
