use serde_json::json;

use crate::test_folder::{BEND, TestFolder, WEST};

#[test]
fn a_set_and_its_list_of_solutions_survive_the_script_format() {
    let set = TestFolder::with(&format!(
        "Collection: Año\n\nBend\n{BEND}\nSolution\nd2R\n\nWest\n{WEST}\nSolution\nlL\n"
    ));
    assert!(set.run("convert set -o niveles_mios.js").err.contains("cannot hold solutions"));
    assert_eq!(set.run("convert set --to lurd --write-counts after -o list").exit, 0);
    assert_eq!(set.read("list"), "1: d2R\n2: lL\n");
    let back = set.run("convert niveles_mios.js --solutions list");
    assert_eq!(
        back.out,
        format!(
            "Collection: Año\n\nBend\n\n{BEND}\nSolution\nddR\n\nWest\n\n{WEST}\nSolution\nlL\n"
        )
    );
}

#[test]
fn an_input_is_replaced_if_nothing_in_it_is_lost() {
    let set = TestFolder::with(&format!("{WEST}\n{BEND}"));
    assert!(set.expect("convert set --level 1 -o ./set", 2, json!([])).err.contains("1 level"));
    assert_eq!(set.run("convert set --level 1 -o set --force").exit, 0);
    assert_eq!(set.run("convert set --to rle -o set").exit, 0);
    set.write("list", "1: ll");
    assert_eq!(set.run("convert set --solutions list -o set").exit, 0);
    assert_eq!(set.read("set"), "6#|#.$-@#|6#\n\nSolution\nlL\n");
}

#[test]
fn a_failed_conversion_leaves_the_old_output() {
    let set = TestFolder::with(WEST);
    set.write("out", "precious");
    for arguments in
        ["convert missing -o out", "convert set --to lurd -o out", "convert set -o nowhere/out"]
    {
        assert_eq!(
            (set.run(arguments).exit, set.read("out").as_str()),
            (2, "precious"),
            "{arguments}"
        );
    }
    assert_eq!(std::fs::read_dir(set.path(".")).unwrap().count(), 2);
}

#[test]
fn an_invalid_level_is_copied_but_a_misread_one_fails() {
    assert_eq!(TestFolder::with("#####\n#.$ #\n#####\n").run("convert set").exit, 0);
    assert_eq!(TestFolder::with("######\n#.$x@#\n######\n").run("convert set").exit, 1);
}

#[test]
fn a_board_that_was_not_read_whole_is_never_lost_from_its_file() {
    let text = format!("{WEST}\n######\n#.$x@#\n######\n");
    let set = TestFolder::with(&text);
    assert_eq!((set.run("convert set -o set --force").exit, &set.read("set")), (2, &text));
    assert_eq!(set.run("solve set -o set").exit, 1);
    assert!(
        set.read("set").ends_with("######\n#.$x@#\n######\n") && set.read("set").contains("lL")
    );
}

#[test]
fn no_command_trades_the_boards_of_an_input_for_something_else() {
    let (set, text) = (TestFolder::new(), format!("{WEST}\nSolution\nlL\n"));
    set.write("set.sok", &text);
    for (arguments, cause) in [
        ("convert set.sok --to lurd -o set.sok", "1 level"),
        ("publish set.sok -o set.sok --force", "end a page in .html"),
        ("check set.sok --report set.sok", "choose another name"),
        ("solve set.sok set.sok -o both.lurd", "for one file"),
        ("key export -o set.sok", "--force"),
    ] {
        let answer = set.run(arguments);
        assert!(answer.exit == 2 && answer.err.contains(cause), "{arguments}: {answer:?}");
        assert_eq!(set.read("set.sok"), text);
    }
}

#[test]
fn whatever_a_copy_lacks_is_named_in_its_record() {
    let set = TestFolder::with("var nivel_2 = \"#####|#@$.#|#####\";\n");
    set.expect("convert set --to js", 0, json!([{"losses": [{"what": "numbers"}]}]));
    set.write("set", format!("{WEST}Game: Hexoban\n\n{BEND}"));
    let lacks = json!({"losses": [{"what": "levels"}], "problems": [{"code": "unsupported-grid"}]});
    set.expect("convert set --to slc", 1, json!([lacks]));
    set.write("set", "######\n#@$Z.#\n######\nGame: Trioban\n");
    let problems = json!([{"code": "unsupported-grid"}, {"code": "unknown-character"}]);
    set.expect("convert set", 1, json!([{"problems": problems}]));
}

#[test]
fn merging_the_same_solutions_again_adds_none() {
    let set = TestFolder::with(WEST);
    set.write("list", "1: l2\n");
    for _ in 0..2 {
        assert_eq!(set.run("convert set --solutions list -o set --force").exit, 0);
    }
    set.expect("verify set", 0, json!([{"lurd": "lL"}]));
}
