use std::fs;

use serde_json::json;

use crate::test_folder::{BEND, TestFolder, WEST};

fn bytes(test_folder: &TestFolder, name: &str) -> Vec<u8> {
    fs::read(test_folder.path(name)).unwrap()
}

#[test]
fn a_picture_has_the_kind_of_its_ending_and_the_size_asked_for() {
    let test_folder = TestFolder::with(&format!("<b> & co\n{WEST}\nSolution\nlL\n"));
    for (name, start) in [("a.png", &b"\x89PNG"[..]), ("a.SVG", b"<svg"), ("a.gif", b"GIF89a")] {
        let expected = json!([{"level": 1, "width": 60, "height": 30}]);
        test_folder.expect(&format!("render set --size 10 -o {name}"), 0, expected);
        assert!(bytes(&test_folder, name).starts_with(start), "{name}");
    }
    assert!(test_folder.read("a.SVG").contains("<title>&lt;b&gt; &amp; co</title>"));
}

#[test]
fn moves_give_the_position_after_them() {
    let test_folder = TestFolder::with(WEST);
    test_folder.write("later", "######\n#.$@ #\n######\n");
    for arguments in ["set -o start.png", "set --moves l -o l.png", "later --moves rl -o rl.png"] {
        assert_eq!(test_folder.run(&format!("render {arguments}")).exit, 0);
    }
    assert_eq!(bytes(&test_folder, "l.png"), bytes(&test_folder, "rl.png"));
    assert_ne!(bytes(&test_folder, "l.png"), bytes(&test_folder, "start.png"));
}

#[test]
fn a_world_is_drawn_and_animated() {
    let test_folder = TestFolder::with("estiba world 1\n[level]\n@.$\n");
    test_folder.expect("render set -o a.png", 0, json!([{"width": 144, "height": 48}]));
    test_folder.expect("render set --moves r -o short.gif", 0, json!([{"width": 144}]));
    test_folder.expect("render set --moves rr -o long.gif", 0, json!([{"width": 144}]));
    assert!(bytes(&test_folder, "short.gif").len() < bytes(&test_folder, "long.gif").len());
}

#[test]
fn what_cannot_be_drawn_is_refused_with_its_cause() {
    let test_folder = TestFolder::with(WEST);
    test_folder.write("two", format!("{WEST}\n{BEND}"));
    test_folder.write("wide", "200#|#@$.195-#|200#\n");
    for (arguments, exit, cause) in [
        ("set -o out.jpg", 2, "out.jpg"),
        ("set --skin marble -o out.png", 2, "harbour, garden"),
        ("set --skin two -o out.png", 2, "PNG"),
        ("two -o out.png", 2, "--level"),
        ("set -o out.gif", 2, "--moves"),
        ("set --moves lu -o out.png", 1, "step 2"),
        ("wide --size 512 -o out.png", 2, "102400"),
    ] {
        let answer = test_folder.run(&format!("render {arguments}"));
        assert!(answer.exit == exit && answer.err.contains(cause), "{arguments}: {answer:?}");
        assert!(!test_folder.path(arguments.rsplit(' ').next().unwrap()).exists());
    }
}
