//! No command destroys a file unless it is told to.

use std::fs;
use std::io::{BufRead, BufReader};

use serde_json::json;

use crate::test_folder::{BEND, HARD, TestFolder, WEST};

/// Each writes `OUT` and has the ending that it needs.
const COMMANDS: [(&str, &str); 16] = [
    ("solve set -o OUT", "sok"),
    ("solve set -o OUT", "lurd"),
    ("optimize set -o OUT", "sok"),
    ("convert set --to sok -o OUT", "txt"),
    ("convert set -o OUT", "lurd"),
    ("generate --count 1 --boxes 1 --size 5x5 -o OUT", "sok"),
    ("progress export -o OUT", "sok"),
    ("progress backup -o OUT", "json"),
    ("check set --solve --report OUT", "sok"),
    ("publish set -o OUT", "html"),
    ("publish -o OUT", "js"),
    ("render set -o OUT", "png"),
    ("render set -o OUT", "gif"),
    ("render set -o OUT", "svg"),
    ("seal set -o OUT", "pack"),
    ("new OUT", "world"),
];

fn test_folder() -> TestFolder {
    let test_folder = TestFolder::with(&format!("{WEST}\nSolution\nlL\n"));
    test_folder.run("progress import set");
    test_folder
}

#[test]
fn a_file_with_anything_of_its_own_is_replaced_only_by_force() {
    let test_folder = test_folder();
    test_folder.run("seal set -o own.pack");
    let others = [("unseal own.pack -o OUT", "sok"), ("key export -o OUT", "txt")];
    for (command, ending) in COMMANDS.into_iter().chain(others) {
        let name = format!("out.{ending}");
        let command = command.replace("OUT", &name);
        let _ = fs::remove_file(test_folder.path(&name));
        for (contents, loss) in [
            (format!("{BEND}\nSolution\nddR\n\n{BEND}").into_bytes(), "2 levels, 1 solution"),
            (b"Buy milk.\n".to_vec(), "all its contents"),
            (b"SQLite format 3\0\x10\0\x01\x01\0\0\0".to_vec(), "all its contents"),
            (b"<!doctype html>\n<html><p>My blog</p></html>\n".to_vec(), "all its contents"),
            (b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR\0\0\0\x01".to_vec(), "all its contents"),
        ] {
            test_folder.write(&name, &contents);
            let answer = test_folder.run(&command);
            let says = |part: &&str| answer.err.contains(part);
            assert!(
                answer.exit == 2 && [loss, "--force", &name].iter().all(says),
                "{command}: {answer:?}"
            );
            assert_eq!(fs::read(test_folder.path(&name)).unwrap(), contents, "{command}");
        }
        assert_eq!(test_folder.run(&format!("{command} --force")).exit, 0, "{command}");
        assert!(
            !fs::read(test_folder.path(&name)).unwrap().ends_with(b"IHDR\0\0\0\x01"),
            "{command}"
        );
    }
}

#[test]
fn every_command_can_be_run_again_and_may_fill_an_empty_file() {
    let test_folder = test_folder();
    for (index, (command, ending)) in COMMANDS.into_iter().enumerate() {
        let name = format!("{index}.{ending}");
        test_folder.write(&name, "");
        let answers = [0; 2].map(|_| test_folder.run(&command.replace("OUT", &name)));
        assert!(answers.iter().all(|answer| answer.exit == 0), "{command}: {answers:?}");
    }
    assert_eq!([0; 2].map(|_| test_folder.run("man -o man").exit), [0; 2]);
    test_folder.write("man/estiba-solve.1", "My own page\n");
    assert_eq!(test_folder.run("man -o man").exit, 2);
}

#[test]
fn the_decision_comes_before_the_long_work() {
    let test_folder = TestFolder::with(HARD);
    test_folder.write("a.sok", WEST);
    for command in [
        "solve set --time 9999 -o a.sok",
        "check --solve --time 9999 --report a.sok set",
        "generate --effort 10000 -o a.sok",
    ] {
        let answer = test_folder.run(command);
        assert!(answer.exit == 2 && answer.out.is_empty(), "{answer:?}");
    }
}

#[test]
fn the_same_levels_replace_a_file_unless_solutions_or_words_would_go() {
    let test_folder = TestFolder::with(&format!("New name\n\n{WEST}\nSolution\nlL\n\n{BEND}"));
    for (old, loss) in [
        (format!("Old name\n{WEST}\nSolution\n2l\n"), None),
        (format!("{WEST}\nSolution\nlrlL\n"), Some("1 solution")),
        (format!("{WEST}\nSaved game\nl\n"), Some("1 solution")),
        (format!("{WEST}\nComment: My idea\n"), Some("notes")),
        (format!(":: My remark\n{WEST}"), Some("comments")),
        ("level = ['######', '#.$ @#', '######']\n".to_owned(), Some("other text")),
    ] {
        test_folder.write("out.sok", &old);
        let answer = test_folder.run("convert set -o out.sok");
        assert_eq!(answer.exit, if loss.is_some() { 2 } else { 0 }, "{old}");
        assert!(answer.err.contains(loss.unwrap_or_default()), "{answer:?}");
    }
    test_folder.write("out.sok", format!("{WEST}\nComment: My idea\n\nSaved game\nl\n"));
    assert_eq!(test_folder.run("solve set -o out.sok").exit, 0);
    assert!(
        ["My idea", "Saved game", "New name"]
            .iter()
            .all(|it| test_folder.read("out.sok").contains(it))
    );
}

#[test]
fn solving_into_the_input_only_adds_the_solutions() {
    let text = b":: Mine\r\n; Caf\xe9 ma\xf1ana\r\n\r\n6#|#.$-@#|6#\r\n; 110\r\n\r\n####\r\n#@-#\r\n#$#-\r\n#---\r\n#.-#\r\n#**#\r\n###-\r\n####\r\n; 1984";
    let test_folder = TestFolder::new();
    test_folder.write("a.xsb", text);
    let lines = || {
        Vec::from_iter(
            fs::read(test_folder.path("a.xsb"))
                .unwrap()
                .split_inclusive(|&it| it == b'\n')
                .map(<[u8]>::to_vec),
        )
    };
    let before = lines();
    for command in [
        "solve a.xsb -o a.xsb --level 1",
        "solve a.xsb -o a.xsb",
        "optimize a.xsb -o a.xsb --time 0.1",
    ] {
        assert_eq!(test_folder.run(command).exit, 0, "{command}");
    }
    let is_added =
        |line: &Vec<u8>| [&b"Sol"[..], b"lL", b"DD"].iter().any(|it| line.starts_with(it));
    let words = |lines: Vec<Vec<u8>>| {
        Vec::from_iter(
            lines
                .into_iter()
                .filter(|it| !is_added(it) && it.len() > 2)
                .map(|it| it.trim_ascii().to_vec()),
        )
    };
    assert_eq!(words(lines()), words(before));
    assert!(lines().iter().rev().skip(1).all(|line| line.ends_with(b"\r\n")));
    test_folder.expect(
        "check a.xsb",
        0,
        json!([{"title": "110", "proof": "solution"}, {"title": "1984", "proof": "solution"}]),
    );
}

#[test]
fn a_site_replaces_its_own_files_and_no_others() {
    let test_folder = TestFolder::with(WEST);
    test_folder.write("blog/index.html", "My blog");
    assert_eq!(test_folder.run("publish set -o blog/").exit, 2);
    assert_eq!(fs::read_dir(test_folder.path("blog")).unwrap().count(), 1);
    for (text, light) in [(WEST, ""), (BEND, " --light"), (WEST, "")] {
        test_folder.write("set", text);
        assert_eq!(test_folder.run(&format!("publish set -o site/{light}")).exit, 0);
    }
    test_folder.write("site/sets/set.sok", format!("{WEST}\nSolution\nlL\n"));
    assert!(test_folder.run("publish set -o site/").err.contains("1 solution"));
}

#[test]
fn a_level_that_is_shown_as_solved_is_on_disk_and_a_change_meanwhile_is_left_alone() {
    let test_folder = TestFolder::with(&format!("{WEST}\n{BEND}\n{HARD}"));
    let start = || {
        let mut child =
            test_folder.command("solve set --time 9999 -o out.sok --json").spawn().unwrap();
        assert_eq!(BufReader::new(child.stdout.as_mut().unwrap()).lines().take(2).count(), 2);
        child
    };
    let mut child = start();
    child.kill().and_then(|()| child.wait()).unwrap();
    test_folder.expect("verify out.sok", 0, json!([{"level": 1}, {"level": 2}]));

    #[cfg(unix)]
    {
        let child = start();
        test_folder.write("out.sok", "Typed meanwhile");
        std::process::Command::new("kill")
            .args(["-INT", &child.id().to_string()])
            .status()
            .unwrap();
        assert_eq!(child.wait_with_output().unwrap().status.code(), Some(2));
        assert_eq!(test_folder.read("out.sok"), "Typed meanwhile");
    }
}

#[test]
fn solving_or_converting_in_place_spares_a_file_that_is_more_than_its_levels() {
    let test_folder = TestFolder::with(WEST);
    for (name, text, commands) in [
        ("a.yaml", "map: |\n  #####\n  #@$.#\n  #####\nnext: 2\n", &["solve", "convert"][..]),
        ("a.rb", "L = <<~E\n  #####\n  #@$.#\n  #####\nE\nputs L\n", &["solve", "convert"]),
        ("map.txt", "?SIZE 2 2\nLL\nLL\n", &["solve", "convert"]),
        ("a.md", "## One\n\n```\n#####\n#@$.#\n#####\n```\n", &["convert"]),
    ] {
        test_folder.write(name, text);
        for command in commands {
            let answer = test_folder.run(&format!("{command} {name} -o {name}"));
            assert!(answer.exit == 2 && answer.err.contains("--force"), "{name}: {answer:?}");
            assert_eq!(fs::read_to_string(test_folder.path(name)).unwrap(), text);
        }
    }
}
