use serde_json::{Value, json};

use super::test_server::{MULTIPART, Site, multipart, set};
use crate::test_folder::{BEND, TestFolder, WEST};

#[test]
fn any_format_is_taken_with_solutions_in_any_spelling() {
    let test_folder = TestFolder::with(&set("Formats"));
    let site = Site::start(&test_folder, "--open");
    let spellings = ["lL\nddR", "1: 2l\n2: 2dr", "2: d2R\n1: l2", &set("Beside")];
    for (format, solutions) in ["js", "slc", "link", "rle"].into_iter().zip(spellings) {
        let levels = test_folder.run(&format!("convert set --to {format}")).out;
        let taken = site.submit(&[("levels", &levels), ("solutions", solutions)]).json(201);
        assert_eq!((&taken["status"], &taken["levels"]), (&json!("published"), &json!(2)));
    }
    // A list of links has no title, so its file gives it one.
    assert_eq!(site.titles("q=my+set"), ["my set"]);
}

#[test]
fn a_refusal_lists_each_level_at_fault_with_its_cause_and_step() {
    let test_folder = TestFolder::new();
    let site = Site::start(&test_folder, "");
    let levels = [WEST, BEND, "#####\n#$ .#\n#####\n", BEND, WEST].join("\n");
    let refusal =
        site.submit(&[("levels", &levels), ("solutions", "1: lL\n2: ddd\n4: d")]).json(422);
    let facts = |it: &Value| json!([it["level"], it["code"], it["step"], it["file"], it["line"]]);
    assert_eq!(
        Value::from_iter(refusal["problems"].as_array().unwrap().iter().map(facts)),
        json!([
            [2, "wrong-solution", 3, "solutions", 2],
            [3, "no-player", null, "levels", 11],
            [4, "wrong-solution", null, "solutions", 3],
            [5, "no-solution", null, "levels", 21],
        ])
    );
    site.submit(&[("levels", "Hello")]).assert_has(422, "no-level");
    site.submit(&[("solutions", "lL")]).assert_has(422, "no levels were sent");
    site.submit(&[("levels", WEST), ("levels", BEND)]).assert_has(422, "twice");
    site.submit(&[("levels", &set("A")), ("email", "ana")]).assert_has(422, "e-mail");
    site.request("POST /api/v1/sets", &[], b"levels").assert_has(400, "multipart");
    site.request("POST /api/v1/sets", &[MULTIPART], b"--BOUNDARY\r\nCont")
        .assert_has(400, "bad-request");
    let in_spanish = [MULTIPART, ("accept-language", "fr, es-MX;q=0.8")];
    site.request("POST /api/v1/sets", &in_spanish, &multipart(&[("levels", WEST.as_bytes())]))
        .assert_has(422, "solución");
    assert!(site.listed("/api/v1/queue", "sets", "id").is_empty());
}

#[test]
fn a_world_needs_a_run_that_wins_with_the_seed_of_the_site() {
    let test_folder = TestFolder::new();
    let site = Site::start(&test_folder, "");
    // The wanderer is walled in, but makes the seed matter.
    let world = "estiba world 1\n[legend]\nE = enemy wander\n[level]\n@.$#E.\n";
    site.submit(&[("levels", world)]).assert_has(422, "no-solution");
    site.submit(&[("levels", world), ("solutions", "1: seed=2 rr")]).assert_has(422, "seed 1");
    site.submit(&[("levels", world), ("solutions", "1: r")]).assert_has(422, "wrong-solution");
    assert_eq!(
        site.submit(&[("levels", world), ("solutions", "1: r2")]).json(201)["kind"],
        "world"
    );
}

#[test]
fn the_form_comes_back_with_all_that_was_entered() {
    let test_folder = TestFolder::new();
    let site = Site::start(&test_folder, "");
    let cookie = site.get("/submit").cookie();
    let send = |solutions: &str| {
        let fields = [
            ("form_token", cookie.split_once('=').unwrap().1),
            ("levels", WEST),
            ("solutions_text", solutions),
            ("title", "A \"title\""),
            ("email", "ana@example.org"),
            ("show_email", "on"),
        ];
        let body = multipart(&fields.map(|(name, value)| (name, value.as_bytes())));
        site.request("POST /submit", &[MULTIPART, ("cookie", &cookie)], &body)
    };
    let refused = send("1: lu");
    for kept in [WEST, "1: lu", "A &quot;title&quot;", "ana@example.org", "checked", "step 2"] {
        refused.assert_has(422, kept);
    }
    let taken = send("1: lL");
    let (path, _) = taken.header("location").split_once("#key=").unwrap();
    site.request(&format!("GET {path}"), &[("cookie", &taken.cookie())], &[])
        .assert_has(200, "Waiting for review");
}
