use serde_json::json;

use crate::test_folder::{BEND, CORNERED, HARD, TestFolder, WEST};

#[test]
fn each_flaw_has_its_code_and_only_errors_invalidate() {
    for (board, code, severity) in [
        ("#####|#.$ #|#####", "no-player", "error"),
        ("######|#@.$+#|######", "many-players", "error"),
        ("####|#.@#|####", "no-boxes", "error"),
        ("#######|# $.$@#|#######", "box-goal-mismatch", "error"),
        ("#######|#$#.$@#|#######", "unreachable", "warning"),
        ("#####| .$@#|#####", "open", "warning"),
        ("######|#.$ @#|######||Solution|lu", "wrong-solution", "error"),
    ] {
        let valid = severity == "warning";
        let record = json!([{"valid": valid, "problems": [{"code": code, "severity": severity}]}]);
        TestFolder::with(&board.replace('|', "\n")).expect("check set", i32::from(!valid), record);
    }
}

#[test]
fn an_error_shows_its_line_and_spares_the_other_levels() {
    let set = TestFolder::with(&format!("{WEST}\n######\n#@.$@#\n######\n\n{BEND}"));
    let answer = set.expect("check set", 1, json!([{"valid": true}, {"valid": false, "problems": [{"line": 6, "column": 5}]}, {"valid": true}]));
    assert!(answer.err.contains("set:6:5") && answer.err.contains("6 | #@.$@#"), "{}", answer.err);
    assert!(set.run("check set --lang es").err.contains("hay 2 jugadores"));
    let by_locale = set.command("check set").env("LC_ALL", "es_ES.UTF-8").output().unwrap();
    assert!(String::from_utf8_lossy(&by_locale.stdout).contains("3 niveles"));
}

#[test]
fn collapsed_spaces_are_named_as_the_cause() {
    let set = TestFolder::with(
        r#########"var nivel_1 = " #### |" + "### #|" + "# $ . #|" + "# ###|" + "# # $ .#|" + "#@ #|" + "########";"#########,
    );
    assert!(
        set.expect("check set", 1, json!([{"valid": false}])).err.contains("spaces were collapsed")
    );
}

#[test]
fn a_problem_of_the_file_is_on_its_first_record() {
    let set = TestFolder::new();
    set.write("set", b"var numNiveles = 5\nvar nombreDeNivel = 'Pa\xf1ol'; var autorDeNivel = 'In&eacute;s'\nvar nivel_1 = '#####|#.$@#|#####'\nvar nivel_2 = '###|#.#|#$#|#@#|###'");
    set.expect("check set", 0, json!([{"valid": true, "problems": [{"code": "count-mismatch", "line": 1}]}, {"problems": []}]));
    set.expect(
        "list set --level 1",
        0,
        json!([{"collection": "Pañol", "author": "Inés", "rows": ["#####", "#.$@#", "#####"]}]),
    );
}

#[test]
fn a_full_check_needs_a_proof_for_every_level() {
    let set = TestFolder::with(&format!("{WEST}\nSolution\nlL\n\n{BEND}\n{CORNERED}\n{HARD}"));
    let proofs = |proofs: &[&str]| {
        proofs.iter().map(|proof| json!({"valid": true, "proof": proof, "problems": []})).collect()
    };
    set.expect("check set", 0, proofs(&["solution", "unknown", "unknown", "unknown"]));
    set.expect("check set --solve --no-advice --level 1-2", 0, proofs(&["solution", "solver"]));
    set.expect("check set --solve --no-advice --level 3", 1, proofs(&["unsolvable"]));
    set.expect("check set --solve --no-advice --level 4 --nodes 20", 1, proofs(&["unknown"]));
}

#[test]
fn bare_solutions_go_in_level_order() {
    let set = TestFolder::with(&format!("{BEND}\n{WEST}"));
    set.write("list", "2dR\nll\n");
    set.expect(
        "check set --solutions list",
        0,
        json!([{"proof": "solution"}, {"proof": "solution"}]),
    );
    set.write("list", "2dR\nl\n");
    set.expect(
        "check set --solutions list",
        1,
        json!([{}, {"problems": [{"code": "wrong-solution", "file": "list", "line": 2}]}]),
    );
}
