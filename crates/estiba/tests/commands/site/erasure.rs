//! What a withdrawal erases, and what a restore brings back.

use std::fs;

use serde_json::{Value, json};

use super::test_server::{ADMIN, Site, SubmittedSet, set};
use crate::test_folder::TestFolder;

const PRIVATE: &str = "Collection: Quokka docks\nAuthor: Zebedee\nEmail: inside@example.org\n\nWombat\n##########\n#@     $.#\n##########\n\nSolution\nrrlrrlrrrR\n";
const TRACES: [&str; 9] = [
    "Quokka",
    "uok",
    "Zebedee",
    "inside@",
    "typed@",
    "Wombat",
    "#@     $.#",
    "rrlrrlrrrR",
    "Earlier name",
];

fn traces_in(test_folder: &TestFolder, traces: &[&'static str]) -> Vec<&'static str> {
    let files = fs::read_dir(test_folder.path("data")).unwrap();
    let bytes: Vec<u8> = files.flat_map(|file| fs::read(file.unwrap().path()).unwrap()).collect();
    let text = String::from_utf8_lossy(&bytes);
    traces.iter().copied().filter(|trace| text.contains(trace)).collect()
}

fn withdraw(site: &Site, set: &SubmittedSet) {
    site.request_as(&set.token, &format!("DELETE /api/v1/sets/{}", set.id), Value::Null).json(200);
}

#[test]
fn once_a_withdrawal_is_answered_nothing_of_the_set_is_in_any_file_or_page() {
    let test_folder = TestFolder::new();
    let site = Site::start(&test_folder, "--open");
    let fields = [
        ("levels", PRIVATE),
        ("email", "typed@example.org"),
        ("title", "Earlier name"),
        ("show_email", "on"),
    ];
    let sent = site.submit(&fields).submitted_set();
    site.replace(&sent, PRIVATE).json(200);
    let (player, scores) = (site.player("Bea"), site.scores_of(&sent.id, 1));
    site.play(&player, &scores, "rrlrrlrrrR").json(200);
    // Enough for SQLite to move rows from page to page.
    (0..40).for_each(|number| drop(site.add(&set(&format!("Other {number}")))));
    assert_eq!(traces_in(&test_folder, &TRACES), TRACES);

    withdraw(&site, &sent);
    assert_eq!(traces_in(&test_folder, &TRACES), [""; 0]);
    let page = site.get(&sent.page(""));
    page.assert_has(200, "are erased");
    let status =
        site.request_as(ADMIN, &format!("GET /api/v1/sets/{}/status", sent.id), Value::Null);
    assert!(TRACES.iter().all(|trace| !page.text.contains(trace) && !status.text.contains(trace)));
    assert_eq!(site.titles("q=Other").len(), 40);

    site.replace(&sent, PRIVATE).json(200);
    assert_eq!(site.leaderboards(&scores), json!([["Bea"], ["Bea"]]));
    assert_eq!(site.listed("/api/v1/scores", "scores", "id").len(), 1);
}

#[test]
fn an_upgrade_erases_what_an_earlier_withdrawal_left() {
    let test_folder = TestFolder::new();
    test_folder.write("data/site.sqlite", include_bytes!("../../frozen/2/site.sqlite"));
    let database = rusqlite::Connection::open(test_folder.path("data/site.sqlite")).unwrap();
    let left = "UPDATE revisions SET title = 'Quokka' WHERE number IN (SELECT current FROM sets WHERE status = 'withdrawn');
        INSERT INTO settings VALUES ('freed', CAST(printf('%.*c', 9000, 'x') || 'typed@' AS BLOB));
        DELETE FROM settings WHERE name = 'freed'";
    database.execute_batch(left).unwrap();
    drop(database);
    assert_eq!(traces_in(&test_folder, &["Quokka", "typed@"]).len(), 2);
    let _site = Site::start(&test_folder, "");
    assert_eq!(traces_in(&test_folder, &["Quokka", "typed@"]), [""; 0]);
}

#[test]
fn a_restore_refuses_a_running_site_and_sets_the_old_log_aside() {
    let test_folder = TestFolder::new();
    let site = Site::start(&test_folder, "--open");
    site.add(&set("Kept"));
    test_folder.expect("backup --data data -o copy", 0, json!([{"sets": 4}]));
    site.add(&set("Later"));
    assert!(test_folder.expect("restore copy --data data", 2, json!([])).err.contains("running"));
    assert_eq!(site.titles("q=Ana"), ["Later", "Kept"]);
    // A kill leaves the log.
    drop(site);

    let copy = fs::read(test_folder.path("copy")).unwrap();
    for bad in [&b""[..], b"Notes", &copy[..copy.len() / 2]] {
        test_folder.write("bad", bad);
        test_folder.expect("restore bad --data data", 2, json!([]));
    }
    assert_eq!(fs::read_dir(test_folder.path("data")).unwrap().count(), 3);
    #[cfg(unix)]
    let _ = std::os::unix::fs::chown(test_folder.path("data"), Some(1234), Some(1234));
    test_folder.expect("restore copy --data data", 0, json!([{"sets": 4}]));
    #[cfg(unix)]
    {
        use std::os::unix::fs::MetadataExt;
        let [folder, file] =
            ["data", "data/site.sqlite"].map(|it| fs::metadata(test_folder.path(it)).unwrap());
        assert_eq!((file.uid(), file.mode() & 0o777), (folder.uid(), 0o600));
    }
    assert_eq!(Site::start(&test_folder, "").titles("q=Ana"), ["Kept"]);
    test_folder.expect("backup --data data/replaced-1 -o old", 0, json!([{"sets": 5}]));
}
