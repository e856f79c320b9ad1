use serde_json::Value;

use super::test_server::{ADMIN, Site, SubmittedSet, wait_for_log};
use crate::test_folder::TestFolder;

const WITH_SECRETS: &str = "\
Collection: <script>alert(1)</script> \"Ñandú\"; a/b
Author: Ana <in-name@example.org>
Email: in-set@example.org
URL: javascript:alert(1)

Greetings. Write to in-notes@example.org. The first is r5 if you are stuck.

Long <img src=x>
#########
#@    $.#
#########

A kept note. The way is r r r r R, or else rlrl,
rrrrR as a detour.

Solution
rrlrrrR
";

/// All that is served about a set, apart from what its author and the owner are told.
fn all_served(site: &Site, set: &SubmittedSet) -> String {
    let paths = [
        "/",
        "/sets/ID",
        "/sets/ID/levels/1",
        "/play/ID",
        "/embed/ID",
        "/embed/ID/levels.txt",
        "/estiba.html",
        "/api/v1/sets",
        "/api/v1/sets/ID",
        "/api/v1/sets/ID/levels",
    ];
    let formats = ["sok", "xsb", "slc", "js", "rle", "link", "html"];
    let paths = paths.map(|path| path.replace("ID", &set.id)).into_iter();
    let paths = paths.chain(formats.map(|format| format!("/sets/{}/download/{format}", set.id)));
    let paths = paths.chain([set.page("/play"), site.scores_of(&set.id, 1)]);
    let served = paths.map(|path| site.get(&path)).inspect(|reply| assert_eq!(reply.status, 200));
    // The player's own script is noise in which anything short occurs.
    served
        .map(|reply| reply.text.split("id=\"estiba-engine\">").next().unwrap().to_owned())
        .collect()
}

#[test]
fn solutions_and_addresses_are_not_served_and_markup_stays_text() {
    let test_folder = TestFolder::new();
    let site = Site::start(&test_folder, "--open");
    let sent =
        site.submit(&[("levels", WITH_SECRETS), ("email", "in-form@example.org")]).submitted_set();
    let player = site.player("Bea");
    site.play(&player, &site.scores_of(&sent.id, 1), "rrrlrrR").json(200);

    let served = all_served(&site, &sent);
    assert!(served.contains("A kept note.") && served.contains("Greetings."));
    for secret in
        ["in-name", "in-set", "in-notes", "in-form", " r5 ", "r r r", "rlrl", "rrrr", "rrlr", "3rl"]
    {
        assert!(!served.contains(secret), "{secret}");
    }
    assert!(site.get(&sent.page("")).text.contains("masked in the public copy: r r r r R"));
    for page in
        ["/".to_owned(), format!("/sets/{}", sent.id), format!("/play/{}", sent.id), sent.page("")]
    {
        let page = site.get(&page).text;
        assert!(page.contains("&lt;script&gt;alert"));
        assert!(["<script>alert", "<img src=x", "javascript:"].iter().all(|it| !page.contains(it)));
    }
    assert_eq!(
        site.get(&format!("/sets/{}/download/js", sent.id)).header("content-disposition"),
        "attachment; filename=\"niveles_script_alert_1_script__and__a_b.js\"; \
         filename*=UTF-8''niveles_script_alert_1_script_%C3%91and%C3%BA_a_b.js"
    );
    let status = format!("GET /api/v1/sets/{}/status", sent.id);
    site.request_as(ADMIN, &status, Value::Null).assert_has(200, "in-form@example.org");
    assert!(!site.request_as(&sent.token, &status, Value::Null).text.contains("in-form"));

    let forged = "%0A%7B%22message%22:%22forged%22%7D";
    site.get(&format!("/sets/{forged}?q={forged}")).assert_has(404, "");
    site.request("GET /healthz", &[("x-forwarded-for", "\",\"forged\":\"")], &[]);
    wait_for_log(&test_folder, "/healthz", 1);
    drop(site);
    let log = test_folder.read("log");
    let lines: Vec<Value> = log.lines().map(|line| serde_json::from_str(line).unwrap()).collect();
    let health = lines.iter().find(|line| line["route"] == "/healthz").unwrap();
    assert!(health["client"] == "127.0.0.1" && health["status"] == 200, "{health}");
    assert!(!log.contains("forged"), "{log}");
    assert!(log.contains("\"route\":\"/mine/{id}\""));
    let stored = ["", "-wal"]
        .map(|it| std::fs::read(test_folder.path(&format!("data/site.sqlite{it}"))).unwrap());
    let stored = String::from_utf8_lossy(&stored.concat()).into_owned();
    for token in [ADMIN, &sent.token, player.split_once('.').unwrap().1] {
        assert!(!log.contains(token) && !stored.contains(token));
    }
    assert!(!log.contains("example.org"));
}

#[test]
fn the_address_in_a_set_is_shown_if_its_author_ticks_that() {
    let test_folder = TestFolder::new();
    let site = Site::start(&test_folder, "--open");
    let fields = [("levels", WITH_SECRETS), ("email", "in-form@example.org"), ("show_email", "on")];
    let sent = site.submit(&fields).submitted_set();
    site.get(&format!("/sets/{}", sent.id)).assert_has(200, "href=\"mailto:in-set@example.org\"");
    assert!(!all_served(&site, &sent).contains("in-form"));
}

#[test]
fn a_world_is_served_without_its_comments_and_runs() {
    let test_folder = TestFolder::new();
    let site = Site::start(&test_folder, "--open");
    let sent = site.add(
        "estiba world 1\nemail: ana@example.org\n; Private\nnote: Try r.r.r now\n[legend]\n\
         S = sign \"Ask ana@example.org\"\n[level]\n@S.$\n\nsolution: rrr\n",
    );
    let world = site.get(&format!("/sets/{}/download/world", sent.id)).text;
    assert!(world.contains("Try … now") && world.contains("Ask …"), "{world}");
    assert!(["example.org", "Private", "solution"].iter().all(|it| !world.contains(it)), "{world}");
    for page in ["/editor", "/embed", "/play/starter", "/play/night-watch"] {
        let page = site.get(page).text;
        assert!(!page.contains("Solution ") && !page.contains("solution:"));
    }
}
