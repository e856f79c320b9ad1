//! Boards in other alphabets.

use serde_json::json;

use crate::test_folder::TestFolder;

const OTHER: &str = "Box X\n\nXXXXXX\nX&* .X\nXXXXXX\n";
const SYMBOLS: &str = "--symbols wall=X,box=*,player=&";

#[test]
fn every_command_takes_the_symbols_and_a_refusal_suggests_them() {
    let test_folder = TestFolder::with(OTHER);
    let refusal = test_folder.run("check set");
    assert!(refusal.exit == 2 && refusal.err.contains("--symbols"), "{refusal:?}");
    let level = json!([{"title": "Box X", "rows": ["######", "#@$ .#", "######"]}]);
    test_folder.expect(&format!("list set {SYMBOLS}"), 0, level.clone());
    for (command, copy) in [
        ("convert set -o a.slc", "a.slc"),
        ("solve set -o a.sok", "a.sok"),
        ("seal set -o a.pack", "a.pack"),
    ] {
        assert_eq!(
            [0; 2].map(|_| test_folder.run(&format!("{command} {SYMBOLS}")).exit),
            [0; 2],
            "{command}"
        );
        test_folder.expect(&format!("list {copy}"), 0, level.clone());
    }
    for command in [
        "verify set --moves rr",
        "render set -o a.png",
        "publish set -o a.html",
        "duplicates set",
        "solve set -o set",
    ] {
        assert_eq!(test_folder.run(&format!("{command} {SYMBOLS}")).exit, 0, "{command}");
    }
    assert!(test_folder.read("set").starts_with(&format!("{OTHER}\nSolution")));
    let wrong = test_folder.run("list set --symbols crate=B");
    assert!(wrong.exit == 2 && wrong.err.contains("box-on-goal"), "{wrong:?}");
}
