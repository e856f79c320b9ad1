use std::fs;
use std::io::{Read, Write};
use std::net::{TcpListener, TcpStream};
use std::thread;

use serde_json::json;

use super::test_server::{ADMIN, MULTIPART, Site, multipart, set, wait_for_log};
use crate::test_folder::{Answer, BEND, TestFolder, WEST};

#[test]
fn an_author_submits_mends_and_replaces_a_set() {
    let test_folder = TestFolder::with(&[WEST, BEND].join("\n"));
    let site = Site::start(&test_folder, "");
    let submit = format!("submit set --solutions list --to {}", site.url);
    test_folder.write("list", "1: l2\n2: d3\n");
    let refused = test_folder.expect(
        &submit,
        1,
        json!([{ "problems": [{ "level": 2, "step": 3, "file": "list" }] }]),
    );
    assert!(refused.err.contains("list:2:4") && refused.err.contains("2: d3"), "{}", refused.err);

    test_folder.write("list", "1: l2\n2: d2R\n");
    let taken = test_folder.run(&format!("{submit} --title First"));
    assert!(taken.exit == 0 && taken.out.contains("waiting for review"), "{taken:?}");
    let link = taken.out.split_whitespace().last().unwrap();
    let replace = format!("submit set --solutions list --title Second --to {link}");
    test_folder.expect(&replace, 0, json!([{ "link": link }]));
    assert_eq!(site.listed("/api/v1/queue", "sets", "title"), ["Second"]);

    assert!(test_folder.run(&format!("{replace}x")).err.contains("private link"));
    assert_eq!(test_folder.run("submit set --to example").exit, 2);
    drop(site);
    let gone = test_folder.run(&submit);
    assert!(gone.exit == 2 && gone.err.contains("cannot be reached"), "{gone:?}");
}

#[test]
fn a_submission_whose_answer_is_lost_is_repeated_and_kept_once() {
    let test_folder = TestFolder::with(&set("Once"));
    let site = Site::start(&test_folder, "");
    let relay = TcpListener::bind("127.0.0.1:0").unwrap();
    let submit = format!("submit set --to http://{}", relay.local_addr().unwrap());
    let host = site.url.replace("http://", "");
    thread::spawn(move || {
        for (client, passes_answer) in relay.incoming().map(Result::unwrap).zip([false, true]) {
            let server = TcpStream::connect(&host).unwrap();
            let (mut from, mut to) = (client.try_clone().unwrap(), server.try_clone().unwrap());
            thread::spawn(move || std::io::copy(&mut from, &mut to));
            let mut first = [0];
            (&server).read_exact(&mut first).unwrap();
            if passes_answer {
                (&client).write_all(&first).unwrap();
                drop(std::io::copy(&mut &server, &mut &client));
            }
            drop(client.shutdown(std::net::Shutdown::Both));
        }
    });
    test_folder.expect(&submit, 0, json!([{ "status": "pending" }]));
    assert_eq!(wait_for_log(&test_folder, "\"submitted\"", 2).matches("\"submitted\"").count(), 2);
    assert_eq!(site.listed("/api/v1/queue", "sets", "title"), ["Once"]);
}

#[test]
fn only_its_author_submits_a_sealed_pack() {
    let (author, stranger) = (TestFolder::with(&set("Sealed")), TestFolder::new());
    let site = Site::start(&author, "");
    author.run("seal set --keep-solutions -o pack");
    let pack = fs::read(author.path("pack")).unwrap();
    site.request("POST /api/v1/sets", &[MULTIPART], &multipart(&[("levels", &pack)]))
        .assert_has(422, "sealed");
    stranger.write("pack", pack);
    let submit = format!("submit pack --to {}", site.url);
    stranger.expect(&submit, 2, json!([]));
    author.expect(&submit, 0, json!([{ "title": "Sealed" }]));
}

#[test]
fn the_owner_does_everything_from_the_command_line() {
    let test_folder = TestFolder::new();
    let site = Site::start(&test_folder, "");
    let with_token = |token: &str, arguments: &str| {
        let mut command = test_folder.command(&format!("admin {arguments} --to {}", site.url));
        Answer::from(command.env("ESTIBA_ADMIN_TOKEN", token).output().unwrap())
    };
    let assert_has = |arguments: &str, words: &str| {
        let answer = with_token(ADMIN, arguments);
        assert!(answer.exit == 0 && answer.out.contains(words), "{arguments}: {answer:?}");
    };
    let [good, bad] = ["Good", "Bad"].map(|title| site.add(&set(title)).id);
    for (token, cause) in [("", "ESTIBA_ADMIN_TOKEN"), ("guess", "wrong")] {
        let answer = with_token(token, &format!("approve {good}"));
        assert!(answer.exit == 2 && answer.err.contains(cause), "{answer:?}");
    }
    assert_eq!(with_token(ADMIN, "queue --json").records().len(), 2);
    assert_has(&format!("preview {good} -o preview.sok"), "--revision");
    test_folder.expect("list preview.sok", 0, json!([{ "title": "West" }, { "title": "Bend" }]));
    assert_has(&format!("approve {good}"), "published");
    assert_has(&format!("preview {bad}"), &format!("Level 2 is level 2 of {good}"));
    assert_has(&format!("reject {bad} --reason Copied"), "rejected");
    assert_has("queue", "nothing");
    assert_has("queue --status rejected", "Bad");

    let scores = site.scores_of(&good, 1);
    site.play(&site.player("Añita"), &scores, "lL").json(200);
    let listed = with_token(ADMIN, "scores --nickname añita --json").records();
    assert_has(&format!("remove-score {}", listed[0]["id"]), "Removed");
    assert_eq!(site.leaderboards(&scores), json!([[], []]));
    let again = with_token(ADMIN, &format!("remove-score {} --json", listed[0]["id"]));
    assert!(again.exit == 2 && again.err.contains("no score"), "{again:?}");
    assert_eq!(again.records()[0]["code"], "not-found");
    assert_has(&format!("unpublish {good}"), "unpublished");
}
