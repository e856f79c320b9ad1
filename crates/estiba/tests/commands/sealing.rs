use std::fs;

use serde_json::json;

use crate::test_folder::{Answer, TestFolder, WEST};

const WORLD: &str = "estiba world 1\n; Mine\n\n[level]\n@.$\n";

/// Another person, who has been sent the file `pack`.
fn friend_of(author: &TestFolder) -> TestFolder {
    let friend = TestFolder::new();
    friend.write("pack", fs::read(author.path("pack")).unwrap());
    friend
}

#[test]
fn anyone_reads_a_pack_and_only_its_author_copies_it_out() {
    for text in [WEST, WORLD] {
        let author = TestFolder::with(text);
        let sealed = author.run("seal set -o pack --json").records().remove(0);
        assert_eq!(sealed["key"], author.path("home/author.key").to_str().unwrap());

        let friend = friend_of(&author);
        let id = &author.run("list set --json").records()[0]["id"];
        friend.expect("list pack", 0, json!([{"id": id, "fingerprint": sealed["fingerprint"]}]));
        for arguments in [
            "unseal pack -o out",
            "convert pack -o out",
            "convert pack",
            "solve pack -o out",
            "seal pack -o out",
        ] {
            assert!(
                friend.expect(arguments, 2, json!([])).err.contains("author's key"),
                "{arguments}"
            );
        }
        assert_eq!(fs::read_dir(friend.path(".")).unwrap().count(), 1);

        author.run("key export -o mine.key");
        friend.write("mine.key", author.read("mine.key"));
        friend.expect("key import mine.key", 0, json!([{"fingerprint": sealed["fingerprint"]}]));
        assert_eq!((friend.run("unseal pack -o out").exit, friend.read("out").as_str()), (0, text));
    }
}

#[test]
fn solutions_are_left_out_unless_asked_for() {
    for text in [format!("{WEST}\nSolution\nlL\n"), format!("{WORLD}solution: rr\n")] {
        let set = TestFolder::with(&text);
        set.run("seal set -o pack");
        set.expect("check pack", 0, json!([{"proof": "unknown"}]));
        set.run("seal set -o pack --keep-solutions");
        set.expect("check pack", 0, json!([{"proof": "solution"}]));
    }
}

#[test]
fn neither_the_original_nor_a_key_is_ever_overwritten() {
    let set = TestFolder::with(WEST);
    set.run("seal set -o pack");
    let key = set.read("home/author.key");
    set.write("other.key", {
        let other = TestFolder::new();
        other.run("key");
        other.read("home/author.key")
    });
    set.write("later.key", "estiba author key 2\nwith other words than today\n");
    assert!(set.run("key import later.key").err.contains("version 2"));
    for arguments in [
        "seal set -o ./set",
        "unseal pack -o pack",
        "seal set -o home/author.key",
        "key export -o set",
        "unseal pack -o other.key --force",
        "seal set -o other.key",
        "convert set -o home/author.key",
        "convert set -o other.key",
        "convert set -o later.key",
        "solve pack -o pack --force",
        "key import other.key",
    ] {
        assert_eq!(set.run(arguments).exit, 2, "{arguments}");
    }
    assert_eq!([set.read("set"), set.read("home/author.key")], [WEST, &key]);
    assert_eq!(set.run("key import other.key --force").exit, 0);
    assert_eq!(set.read("home/author.1.key"), key);
    assert_eq!(TestFolder::with("#####\n#.$ #\n#####\n").run("seal set -o pack").exit, 1);
}

#[cfg(unix)]
#[test]
fn only_its_owner_can_read_a_key() {
    use std::os::unix::fs::PermissionsExt;

    let set = TestFolder::new();
    set.run("key export -o copy");
    for name in ["home/author.key", "copy"] {
        assert_eq!(fs::metadata(set.path(name)).unwrap().permissions().mode() & 0o777, 0o600);
    }
}

#[test]
fn a_passphrase_locks_a_pack_in_an_age_file() {
    let set = TestFolder::with(WORLD);
    let run = |arguments, passphrase| {
        Answer::from(set.command(arguments).env("ESTIBA_PASSPHRASE", passphrase).output().unwrap())
    };
    assert!(
        run("seal set -o pack --passphrase", "").err.contains("ESTIBA_PASSPHRASE")
            && !set.path("pack").exists()
    );
    assert_eq!(run("seal set -o pack --passphrase", "año nuevo").exit, 0);
    assert!(fs::read(set.path("pack")).unwrap().starts_with(b"age-encryption.org/v1\n-> scrypt "));
    assert!(run("check pack", "año nuevo").out.contains("sealed by"));
    assert!(run("check pack", "ano nuevo").err.contains("passphrase is wrong"));
    assert!(run("check pack", "").err.contains("passphrase is needed"));
}

#[test]
fn the_store_keeps_no_board_of_a_pack() {
    let set = TestFolder::with(&format!("{WEST}\nSolution\nlL\n"));
    set.run("seal set -o pack --keep-solutions");
    set.expect("progress import pack", 0, json!([{"solutions": 1}]));
    assert!(
        !String::from_utf8_lossy(&fs::read(set.path("home/progress.sqlite")).unwrap())
            .contains("#.$ @#")
    );
    assert!(set.run("progress export").err.contains("1 solved level is left out"));
}

#[cfg(unix)]
#[test]
fn a_key_file_that_never_ends_is_refused() {
    let set = TestFolder::new();
    assert_eq!(set.run("key import /dev/zero").exit, 2);
    assert!(!set.path("home/author.key").exists());
}
