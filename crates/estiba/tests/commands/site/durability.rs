use std::sync::mpsc;
use std::{fs, thread};

use serde_json::{Value, json};

use super::test_server::{ADMIN, MULTIPART, Site, SubmittedSet, multipart, set};
use crate::test_folder::TestFolder;

/// Never to be changed. Each has a set of each status and some scores, under the same tokens.
const VERSION_1: &[u8] = include_bytes!("../../frozen/1/site.sqlite");
const VERSION_2: &[u8] = include_bytes!("../../frozen/2/site.sqlite");
const VERSION_3: &[u8] = include_bytes!("../../frozen/3/site.sqlite");
const TOKENS: &str = include_str!("../../frozen/1/site-tokens.json");

fn assert_sound(test_folder: &TestFolder, file: &str) {
    let database = rusqlite::Connection::open(test_folder.path(file)).unwrap();
    let request = |sql| database.query_row(sql, [], |row| row.get::<_, String>(0)).unwrap();
    assert_eq!(request("PRAGMA integrity_check"), "ok");
    let halves =
        "SELECT CAST(count(*) AS TEXT) FROM sets LEFT JOIN revisions ON revisions.number = current
        WHERE levels IS NOT (SELECT count(*) FROM levels WHERE revision = current)";
    assert_eq!(request(halves), "0");
}

/// Four authors submit without pause. Once 20 sets are in, `interrupt` runs while they go on.
fn submitting_during(site: &Site, round: usize, interrupt: impl FnOnce()) -> Vec<SubmittedSet> {
    let (acknowledge, acknowledged) = mpsc::sync_channel(0);
    thread::scope(|scope| {
        for author in 0..4 {
            let acknowledge = acknowledge.clone();
            scope.spawn(move || {
                for number in 0..30 {
                    let levels = set(&format!("Set {round}-{author}-{number}"));
                    let body = multipart(&[("levels", levels.as_bytes())]);
                    let Some(reply) = site.try_request("POST /api/v1/sets", &[MULTIPART], &body)
                    else {
                        break;
                    };
                    acknowledge.send(reply.submitted_set()).unwrap();
                }
            });
        }
        drop(acknowledge);
        let mut early: Vec<SubmittedSet> = acknowledged.iter().take(20).collect();
        let late = scope.spawn(move || Vec::from_iter(acknowledged));
        interrupt();
        early.extend(late.join().unwrap());
        early
    })
}

fn assert_has(site: &Site, sets: &[SubmittedSet]) {
    for SubmittedSet { id, token } in sets {
        site.request_as(token, &format!("GET /api/v1/sets/{id}/preview"), Value::Null)
            .assert_has(200, "Bend");
    }
}

#[test]
fn every_acknowledged_set_survives_a_kill() {
    let (test_folder, mut acknowledged) = (TestFolder::new(), Vec::new());
    for round in 0..3 {
        let site = Site::start(&test_folder, "--no-rate-limits");
        assert_has(&site, &acknowledged);
        acknowledged.extend(submitting_during(&site, round, || site.child().kill().unwrap()));
    }
    assert!(acknowledged.len() >= 60);
    assert_has(&Site::start(&test_folder, "--no-rate-limits"), &acknowledged);
    assert_sound(&test_folder, "data/site.sqlite");
}

#[test]
fn a_backup_taken_during_submissions_is_a_whole_site() {
    let (test_folder, elsewhere) = (TestFolder::new(), TestFolder::new());
    let site = Site::start(&test_folder, "--no-rate-limits");
    let all = submitting_during(&site, 0, || {
        test_folder.expect("backup --data data -o copy", 0, json!([{ "output": "copy" }]));
    });
    assert_eq!(all.len(), 120);
    assert_sound(&test_folder, "copy");
    elsewhere.write("data/site.sqlite", fs::read(test_folder.path("copy")).unwrap());
    assert_has(&Site::start(&elsewhere, ""), &all[..20]);

    for (arguments, cause) in [
        ("--data data -o copy", "--force"),
        ("--data data -o data/site.sqlite --force", "in use"),
        ("--data data -o data --force", "is not"),
        ("--data nowhere -o other", "no site"),
    ] {
        let answer = test_folder.run(&format!("backup {arguments}"));
        assert!(answer.exit == 2 && answer.err.contains(cause), "{answer:?}");
    }
}

#[test]
fn a_full_store_refuses_a_whole_set_and_goes_on() {
    let test_folder = TestFolder::new();
    let site = Site::start(&test_folder, "--open --max-size 1");
    let wordy = set(&format!("Wordy\n{}", "Some more words.\n".repeat(25_000)));
    site.submit(&[("levels", &wordy)]).assert_has(507, "nothing was saved");
    site.add(&set("Brief"));
    assert_eq!(site.titles("q=ana"), ["Brief"]);
    assert_sound(&test_folder, "data/site.sqlite");
}

#[cfg(unix)]
#[test]
fn a_request_under_way_is_finished_before_the_site_stops() {
    use std::io::{Read, Write};
    use std::net::TcpStream;

    let test_folder = TestFolder::new();
    let site = Site::start(&test_folder, "");
    let (host, body) =
        (site.url.trim_start_matches("http://"), multipart(&[("levels", set("Late").as_bytes())]));
    let mut stream = TcpStream::connect(host).unwrap();
    let head = format!(
        "Host: a\r\nExpect: 100-continue\r\nContent-Type: {}\r\nContent-Length: {}",
        MULTIPART.1,
        body.len()
    );
    stream.write_all(format!("POST /api/v1/sets HTTP/1.1\r\n{head}\r\n\r\n").as_bytes()).unwrap();
    stream.read_exact(&mut [0; "HTTP/1.1 100 Continue\r\n\r\n".len()]).unwrap();

    let signal = format!("kill -TERM {}", site.child().id());
    assert!(std::process::Command::new("sh").args(["-c", &signal]).status().unwrap().success());
    super::test_server::wait_for_log(&test_folder, "stopping", 1);
    stream.write_all(&body).unwrap();
    assert!(std::io::read_to_string(stream).unwrap().starts_with("HTTP/1.1 201"));
    assert!(site.child().wait().unwrap().success());
    assert!(!test_folder.path("data/site.sqlite-wal").exists());
    assert!(test_folder.read("log").contains("stopped"));
}

#[test]
fn the_database_of_each_version_opens() {
    [VERSION_1, VERSION_2, VERSION_3].into_iter().for_each(assert_opens_whole);
}

fn assert_opens_whole(database: &[u8]) {
    let test_folder = TestFolder::new();
    test_folder.write("data/site.sqlite", database);
    let site = Site::of(&mut Site::command(&test_folder, ""));
    let tokens: Value = serde_json::from_str(TOKENS).unwrap();
    let token = |name: &str| tokens[name].as_str().unwrap();
    for status in ["pending", "rejected", "unpublished", "withdrawn"] {
        let queue = site.request_as(
            token("admin"),
            &format!("GET /api/v1/queue?status={status}"),
            Value::Null,
        );
        let title = (status != "withdrawn").then(|| format!("Is {status}"));
        assert_eq!(queue.json(200)["sets"][0]["title"], json!(title));
    }
    assert_eq!(site.titles("q=published"), ["Is published"]);
    let status = format!("GET /api/v1/sets/{}/status", token("set"));
    site.request_as(token("author"), &status, Value::Null)
        .assert_has(200, "\"replacement_pending\":true");
    let scores = site.scores_of(token("set"), 1);
    assert_eq!(site.leaderboards(&scores), json!([["Bea"], ["Bea"]]));
    site.play(token("player"), &scores, "lL").assert_has(200, "\"improved\":true");
    assert_eq!(site.leaderboards(&site.scores_of("gull-haven", 1)), json!([["Bea"], ["Bea"]]));

    let copy = json!({ "level": 1, "of_set": token("set"), "of_level": 1 });
    let rejected =
        site.request_as(token("admin"), "GET /api/v1/queue?status=rejected", Value::Null);
    assert_eq!(rejected.json(200)["sets"][0]["copies"], json!([copy]));
    let status = format!("GET /api/v1/sets/{}/status", site.add(&set("New")).id);
    assert_eq!(site.request_as(token("admin"), &status, Value::Null).json(200)["copies"][0], copy);
}

#[test]
fn a_database_that_is_not_for_this_release_is_left_untouched() {
    let test_folder = TestFolder::new();
    let changed = |start: &[u8], sql| {
        test_folder.write("other", start);
        rusqlite::Connection::open(test_folder.path("other")).unwrap().execute_batch(sql).unwrap();
        fs::read(test_folder.path("other")).unwrap()
    };
    for (bytes, cause) in [
        (changed(VERSION_1, "PRAGMA user_version = 99"), "newer"),
        (changed(b"", "CREATE TABLE recipes (name)"), "not the database"),
        (b"A letter, and no database at all.\n".repeat(9), "cannot be used"),
    ] {
        test_folder.write("data/site.sqlite", &bytes);
        let ended =
            Site::command(&test_folder, "").env("ESTIBA_ADMIN_TOKEN", ADMIN).status().unwrap();
        assert!(ended.code() == Some(2) && test_folder.read("log").contains(cause), "{cause}");
        assert!(fs::read(test_folder.path("data/site.sqlite")).unwrap() == bytes);
    }
}
