use std::collections::BTreeSet;
use std::fs;

use serde_json::json;

use crate::test_folder::{Answer, BEND, TestFolder, WEST};

const STORE: &str = "home/progress.sqlite";

/// As YASC and JSoko write them.
fn with_exports() -> TestFolder {
    let set = TestFolder::new();
    set.write("old/yasc/a.sok", format!("West\n\n{WEST}\nSolution 4/1\nlrlL\n\nSolver: me\n\nSolution 2/1\nlL\n\nSnapshot 1/0\nl*r\n"));
    set.write("old/jsoko.sok", format!("Bend\n\n{BEND}\nSolution\n2dR\n\nsolution name: Quick\nown solution: yes\n\nSolution\nddR\n\nsolution name: Again\n"));
    set.write("old/readme.txt", "Nothing here");
    set.write("old/picture.png", [0; 64]);
    set
}

fn names(set: &TestFolder, file: &str) -> Vec<String> {
    set.run(&format!("verify {file} --json"))
        .records()
        .iter()
        .map(|r| r["name"].as_str().unwrap().to_owned())
        .collect()
}

#[test]
fn an_import_keeps_every_named_solution_and_survives_a_round_trip() {
    let set = with_exports();
    set.expect("progress", 0, json!([]));
    set.expect(
        "progress import old",
        0,
        json!([{"solutions": 1, "known": 1}, {"solutions": 2, "snapshots": 1}]),
    );
    let listed = set.expect("progress", 0, json!([{"title": "Bend", "lurd": "ddR"}, {"title": "West", "moves": 2, "pushes": 1, "lurd": "lL"}]));
    assert_eq!(listed.records()[0]["id"], set.run("list old/jsoko.sok --json").records()[0]["id"]);

    set.run("progress export -o all.sok");
    assert_eq!(
        names(&set, "all.sok"),
        ["Quick", "Again", "Solution 2/1", "Solution 4/1", "Snapshot 1/0"]
    );
    assert!(set.read("all.sok").contains("Solver: me"));
    set.expect(
        "progress import all.sok",
        0,
        json!([{"solutions": 0, "known": 2}, {"solutions": 0, "snapshots": 0, "known": 3}]),
    );

    let elsewhere = TestFolder::with(&set.read("all.sok"));
    elsewhere.run("progress import set");
    elsewhere.run("progress export -o all.sok");
    let sorted = |set| BTreeSet::from_iter(names(set, "all.sok"));
    assert_eq!(sorted(&elsewhere), sorted(&set));
}

#[test]
fn progress_follows_the_board_and_not_its_name_or_decoration() {
    let set = TestFolder::with(&format!(
        "One\n{WEST}\nSolution\nlrlL\n\nOther\n*######\n##.$ @##\n ######\n\nSolution\nlL\n"
    ));
    set.run("progress import set");
    set.expect("progress", 0, json!([{"moves": 2, "solutions": 2}]));
}

#[test]
fn what_does_not_replay_is_reported_and_not_kept() {
    let set = TestFolder::with(&format!("{WEST}\nSolution\nu\n\nBackward\n[]llR\n"));
    assert!(
        set.expect("progress import set", 1, json!([{"solutions": 1, "refused": 1}]))
            .err
            .contains("set:6:1")
    );
    set.expect("progress", 0, json!([{"lurd": "lL", "solutions": 1}]));
}

#[test]
fn several_imports_at_once_lose_nothing() {
    let set = TestFolder::new();
    let level = |length: usize| {
        format!("{0}#|#.$ {length}-@#|{0}#\n\nSolution\n{1}l\n\n", length + 6, length + 2)
    };
    let start = |writer: usize| {
        set.write(
            &format!("set{writer}"),
            (1..=20).map(|n| level(writer * 20 + n)).collect::<String>(),
        );
        set.command(&format!("progress import set{writer}")).spawn().unwrap()
    };
    for child in (0..4).map(start).collect::<Vec<_>>() {
        let answer = Answer::from(child.wait_with_output().unwrap());
        assert_eq!(answer.exit, 0, "{answer:?}");
    }
    assert_eq!(set.run("progress --json").records().len(), 80);
}

#[test]
fn a_newer_damaged_or_foreign_store_is_never_overwritten() {
    let set = with_exports();
    set.run("progress import old/jsoko.sok");
    let sound = fs::read(set.path(STORE)).unwrap();
    let changed =
        |at: usize, bytes: &[u8]| [&sound[..at], bytes, &sound[at + bytes.len()..]].concat();
    // The file's header has the version at byte 60 and the owner at byte 68.
    for (bytes, cause) in [
        (changed(60, &[0, 0, 0, 99]), "newer"),
        (changed(68, b"Else"), "damaged"),
        (changed(4096, &[0xff; 9000]), "damaged"),
        (sound[..5000].to_vec(), "damaged"),
        (b"my notes, not a database at all".to_vec(), "damaged"),
    ] {
        set.write(STORE, &bytes);
        for arguments in ["progress", "progress import old", "progress export -o out"] {
            assert!(
                set.expect(arguments, 2, json!([])).err.contains(cause),
                "{arguments}: {cause}"
            );
        }
        assert!(fs::read(set.path(STORE)).unwrap() == bytes, "{cause}");
    }
    assert_eq!(set.run(&format!("progress export -o {STORE}")).exit, 2);
}

#[test]
fn having_no_progress_does_not_empty_an_earlier_export() {
    let set = TestFolder::with("An export from another computer.");
    assert!(set.run("progress export -o set").err.contains("no Sokoban progress"));
    assert_eq!(set.read("set"), "An export from another computer.");
}

#[test]
fn an_export_has_a_record_and_takes_no_name_of_another_format() {
    let set = with_exports();
    set.run("progress import old");
    set.expect("progress export -o out.sok", 0, json!([{"output": "out.sok", "levels": 2}]));
    set.expect("progress export", 0, json!([{"text": set.read("out.sok")}]));
    assert!(set.expect("progress export -o out.slc", 2, json!([])).err.contains(".sok"));
}

#[test]
fn an_import_reports_a_board_past_the_limit() {
    let set = TestFolder::with("1200#|#@$.#|5#\n");
    assert!(set.expect("progress import set", 2, json!([])).err.contains("limit"));
}
