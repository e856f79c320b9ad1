use serde_json::{Value, json};

use super::test_server::{ADMIN, Site, SubmittedSet, set};
use crate::test_folder::{BEND, TestFolder};

#[track_caller]
fn assert_public(site: &Site, SubmittedSet { id, .. }: &SubmittedSet, is_public: bool) {
    let paths = ["/sets/ID", "/sets/ID/levels/1", "/sets/ID/download/sok", "/play/ID", "/embed/ID"];
    let more =
        ["/embed/ID/levels.txt", "/pictures/ID-1.png", "/thumbnails/ID-1.png", "/api/v1/sets/ID"];
    for path in paths.iter().chain(&more).map(|path| path.replace("ID", id)) {
        assert_eq!(site.get(&path).status, if is_public { 200 } else { 404 }, "{path}");
    }
    for list in ["/", "/api/v1/sets", "/estiba.html"] {
        assert_eq!(site.get(list).text.contains(id), is_public, "{list}");
    }
}

#[test]
fn a_set_is_public_only_while_it_is_approved() {
    let test_folder = TestFolder::new();
    let site = Site::start(&test_folder, "");
    let sent = site.add(&set("Reviewed"));
    assert_public(&site, &sent, false);
    site.decide(&sent, "reject", Value::Null).assert_has(422, "needs a reason");
    site.decide(&sent, "unpublish", Value::Null).assert_has(409, "pending");
    site.decide(&sent, "reject", json!({ "reason": "Too <b>easy" })).json(200);
    site.get(&sent.page("")).assert_has(200, "Too &lt;b&gt;easy");
    assert_public(&site, &sent, false);

    assert_eq!(site.replace(&sent, &set("Harder")).json(200)["status"], "pending");
    assert_eq!(site.decide(&sent, "approve", Value::Null).json(200)["status"], "published");
    assert_public(&site, &sent, true);
    site.decide(&sent, "unpublish", Value::Null).json(200);
    assert_public(&site, &sent, false);

    site.decide(&sent, "approve", Value::Null).json(200);
    site.request_as(&sent.token, &format!("DELETE /api/v1/sets/{}", sent.id), Value::Null)
        .json(200);
    assert_public(&site, &sent, false);
    site.decide(&sent, "approve", Value::Null).assert_has(409, "withdrawn");
}

#[test]
fn a_replacement_is_reviewed_and_unchanged_levels_keep_their_scores() {
    let test_folder = TestFolder::new();
    let site = Site::start(&test_folder, "");
    let (sent, player) = (site.add(&set("Edition one")), site.player("Bea"));
    site.decide(&sent, "approve", Value::Null).json(200);
    site.play(&player, &site.scores_of(&sent.id, 1), "lL").json(200);
    site.play(&player, &site.scores_of(&sent.id, 2), "ddR").json(200);

    let edition = |title| {
        format!(
            "Collection: {title}\n\n1\n{BEND}\nSolution\nddR\n\n2\n#####\n#@$.#\n#####\n\nSolution\nR\n"
        )
    };
    let seen = site.replace(&sent, &edition("Edition two")).json(200)["revision"].clone();
    site.replace(&sent, "Nothing").assert_has(422, "no-level");
    site.replace(&sent, &edition("Edition three")).json(200);
    site.decide(&sent, "approve", json!({ "revision": seen })).assert_has(409, "newest revision");
    site.decide(&sent, "reject", json!({ "reason": "No" })).json(200);
    assert_eq!(site.status(&sent)["status"], "published");
    assert_eq!(site.titles("q=edition"), ["Edition one"]);

    site.replace(&sent, &edition("Edition four")).json(200);
    assert_eq!(site.listed("/api/v1/queue", "sets", "title"), ["Edition four"]);
    site.decide(&sent, "approve", Value::Null).json(200);
    assert_eq!(site.titles("q=edition"), ["Edition four"]);
    assert_eq!(site.leaderboards(&site.scores_of(&sent.id, 1)), json!([["Bea"], ["Bea"]]));
    assert_eq!(site.leaderboards(&site.scores_of(&sent.id, 2)), json!([[], []]));
}

#[test]
fn an_open_site_does_not_let_an_author_undo_the_owner() {
    let test_folder = TestFolder::new();
    let site = Site::start(&test_folder, "--open");
    let sent = site.add(&set("Open"));
    assert_eq!(site.replace(&sent, &set("Open again")).json(200)["replacement_pending"], false);
    assert_eq!(site.titles("q=open"), ["Open again"]);
    site.decide(&sent, "unpublish", Value::Null).json(200);
    site.request_as(&sent.token, &format!("DELETE /api/v1/sets/{}", sent.id), Value::Null)
        .json(200);
    assert_eq!(site.replace(&sent, &set("Open once more")).json(200)["status"], "pending");
}

#[test]
fn copies_of_published_levels_are_flagged_even_when_turned() {
    let test_folder = TestFolder::new();
    let site = Site::start(&test_folder, "");
    let original = site.add(&set("Original"));
    let upright = "###\n#.#\n#$#\n# #\n#@#\n###\n";
    let levels = ["#####\n#@$.#\n#####\n", BEND, upright].join("\n");
    let copy = site.submit(&[("levels", &levels), ("solutions", "R\nddR\nuU")]).submitted_set();
    assert_eq!(site.listed("/api/v1/queue", "sets", "copies"), [json!([]), json!([])]);

    site.decide(&original, "approve", Value::Null).json(200);
    let flags = json!([
        { "level": 2, "of_set": original.id, "of_level": 2 },
        { "level": 3, "of_set": original.id, "of_level": 1 },
    ]);
    let status = format!("GET /api/v1/sets/{}/status", copy.id);
    assert_eq!(site.request_as(ADMIN, &status, Value::Null).json(200)["copies"], flags);
    site.decide(&copy, "approve", Value::Null).json(200);
    assert_eq!(
        site.listed("/api/v1/queue?status=published", "sets", "copies")[..2],
        [flags, json!([])]
    );
}

#[test]
fn a_copy_is_flagged_whatever_its_decoration_and_whichever_came_first() {
    let test_folder = TestFolder::new();
    let site = Site::start(&test_folder, "");
    // Mirrored, with the player a step further on, and with a thicker wall.
    let disguised = "######\n######\n# @$.#\n######\n";
    site.submit(&[("levels", disguised), ("solutions", "R")]).submitted_set();
    let original = site.add(&set("Original"));
    site.decide(&original, "approve", Value::Null).json(200);
    assert_eq!(
        site.listed("/api/v1/queue", "sets", "copies"),
        [json!([{ "level": 1, "of_set": original.id, "of_level": 1 }])]
    );
}
