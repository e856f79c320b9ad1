use std::fs;

use serde_json::json;

use crate::workshop::{BEND, WEST, Workshop};

fn bytes(workshop: &Workshop, name: &str) -> Vec<u8> {
    fs::read(workshop.path(name)).unwrap()
}

#[test]
fn a_picture_has_the_kind_of_its_ending_and_the_size_asked_for() {
    let workshop = Workshop::with(&format!("<b> & co\n{WEST}\nSolution\nlL\n"));
    for (name, start) in [("a.png", &b"\x89PNG"[..]), ("a.SVG", b"<svg"), ("a.gif", b"GIF89a")] {
        let expected = json!([{"level": 1, "width": 60, "height": 30}]);
        workshop.expect(&format!("render set --size 10 -o {name}"), 0, expected);
        assert!(bytes(&workshop, name).starts_with(start), "{name}");
    }
    assert!(workshop.read("a.SVG").contains("<title>&lt;b&gt; &amp; co</title>"));
}

#[test]
fn moves_give_the_position_after_them() {
    let workshop = Workshop::with(WEST);
    workshop.write("later", "######\n#.$@ #\n######\n");
    for arguments in ["set -o start.png", "set --moves l -o l.png", "later --moves rl -o rl.png"] {
        assert_eq!(workshop.run(&format!("render {arguments}")).exit, 0);
    }
    assert_eq!(bytes(&workshop, "l.png"), bytes(&workshop, "rl.png"));
    assert_ne!(bytes(&workshop, "l.png"), bytes(&workshop, "start.png"));
}

#[test]
fn a_world_is_drawn_and_animated() {
    let workshop = Workshop::with("estiba world 1\n[level]\n@.$\n");
    workshop.expect("render set -o a.png", 0, json!([{"width": 144, "height": 48}]));
    workshop.expect("render set --moves r -o short.gif", 0, json!([{"width": 144}]));
    workshop.expect("render set --moves rr -o long.gif", 0, json!([{"width": 144}]));
    assert!(bytes(&workshop, "short.gif").len() < bytes(&workshop, "long.gif").len());
}

#[test]
fn what_cannot_be_drawn_is_refused_with_its_cause() {
    let workshop = Workshop::with(WEST);
    workshop.write("two", format!("{WEST}\n{BEND}"));
    workshop.write("wide", "200#|#@$.195-#|200#\n");
    for (arguments, exit, cause) in [
        ("set -o out.jpg", 2, "out.jpg"),
        ("set --skin marble -o out.png", 2, "harbour, garden"),
        ("set --skin two -o out.png", 2, "PNG"),
        ("two -o out.png", 2, "--level"),
        ("set -o out.gif", 2, "--moves"),
        ("set --moves lu -o out.png", 1, "step 2"),
        ("wide --size 512 -o out.png", 2, "102400"),
    ] {
        let answer = workshop.run(&format!("render {arguments}"));
        assert!(answer.exit == exit && answer.err.contains(cause), "{arguments}: {answer:?}");
        assert!(!workshop.path(arguments.rsplit(' ').next().unwrap()).exists());
    }
}
