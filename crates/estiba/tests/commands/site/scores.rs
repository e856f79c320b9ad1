use serde_json::{Value, json};

use super::test_server::{ADMIN, Site};
use crate::test_folder::TestFolder;

/// Solved by `RR`, with room to waste moves or pushes.
const ROOM: &str = "#######\n#     #\n#   # #\n#@$ . #\n#     #\n#######\n\nSolution\nRR\n";

#[test]
fn a_score_is_what_the_replay_says_and_each_player_keeps_the_best() {
    let test_folder = TestFolder::new();
    let site = Site::start(&test_folder, "--open");
    let scores = site.scores_of(&site.add(ROOM).id, 1);
    let [ana, bea, eva] = ["Ana", "Bea", "Eva"].map(|nickname| site.player(nickname));

    let claim = json!({ "solution": "udududududRRlll", "pushes": 1, "score": 0 });
    let judged = site.request_as(&ana, &format!("POST {scores}"), claim).json(200);
    assert_eq!((&judged["moves"], &judged["pushes"]), (&json!(12), &json!(2)));
    site.play(&bea, &scores, "R").assert_has(422, "not solved");
    site.play(&bea, &scores, "l").assert_has(422, "step 1");
    site.play(&bea, &scores, "x").assert_has(422, "cannot be read");
    site.request_as(&bea, &format!("POST {scores}"), json!({ "solution": 2 }))
        .assert_has(400, "bad-request");
    assert_eq!(site.leaderboards(&scores), json!([["Ana"], ["Ana"]]));

    let pushed_back = site.play(&bea, &scores, "RdrruLdlluRR").json(200);
    assert_eq!(
        (&pushed_back["pushes"], &pushed_back["ranks"]),
        (&json!(4), &json!({ "moves": 2, "pushes": 2 }))
    );
    site.play(&ana, &scores, "ududududududRR").assert_has(200, "\"improved\":false");
    site.play(&eva, &scores, "ududududududRR").json(200);
    assert_eq!(site.leaderboards(&scores), json!([["Ana", "Bea", "Eva"], ["Ana", "Eva", "Bea"]]));
    site.play(&eva, &scores, "2r").assert_has(200, "\"improved\":true");
    site.play(&bea, &scores, "r2").json(200);
    assert_eq!(site.leaderboards(&scores), json!([["Eva", "Bea", "Ana"], ["Eva", "Bea", "Ana"]]));
    let own = site.request_as(&ana, &format!("GET {scores}"), Value::Null).json(200);
    assert_eq!(own["boards"][1]["own"]["rank"], 3);
}

#[test]
fn a_run_counts_with_the_fixed_seed_and_the_lives_of_its_level() {
    let test_folder = TestFolder::new();
    let site = Site::start(&test_folder, "--open");
    let world = "estiba world 1\nlives: 1\nwin: exit\n[legend]\nE = enemy wander\n^ = harmful\n\
        [level]\n$@X#E.\n#^####\n\nsolution: r\n";
    let scores = site.scores_of(&site.add(world).id, 1);
    let [ana, bea] = ["Ana", "Bea"].map(|nickname| site.player(nickname));
    site.play(&ana, &scores, "w1 seed=2 r").assert_has(422, "seed 1");
    site.play(&ana, &scores, "w1 seed=1 lives=9 dr").assert_has(422, "loses");
    let direct = site.play(&ana, &scores, "w1 seed=1 lives=1 score=5000 r").json(200);
    let rich = site.play(&bea, &scores, "lrr").json(200);
    assert!(
        rich["points"].as_u64() > direct["points"].as_u64() && rich["points"].as_u64() < Some(5000)
    );
    assert_eq!(site.leaderboards(&scores), json!([["Bea", "Ana"], ["Ana", "Bea"]]));
}

#[test]
fn a_nickname_has_one_holder_until_the_owner_removes_it() {
    let test_folder = TestFolder::new();
    let site = Site::start(&test_folder, "");
    let (scores, ana) = (site.scores_of("starter", 1), site.player("Añita"));
    let name =
        |token, request, nickname| site.request_as(token, request, json!({ "nickname": nickname }));
    name("", "POST /api/v1/players", " AÑITA ").assert_has(409, "taken");
    for nickname in ["", "...", "<b>", "a\u{202e}b", "far too long to be anyone's nickname"] {
        name("", "POST /api/v1/players", nickname).assert_has(422, "bad-field");
    }
    site.play(&ana, &scores, "rRR").json(200);
    name(&ana, "PUT /api/v1/players/me", "Ana").json(200);
    assert_eq!(site.leaderboards(&scores), json!([["Ana"], ["Ana"]]));

    let remove = |query| {
        let [score] = &site.listed("/api/v1/scores?nickname=ana", "scores", "id")[..] else {
            panic!()
        };
        site.request_as(ADMIN, &format!("DELETE /api/v1/scores/{score}{query}"), Value::Null)
            .json(200);
        assert_eq!(site.leaderboards(&scores), json!([[], []]));
    };
    remove("");
    site.play(&ana, &scores, "rRR").json(200);
    remove("?player=true");
    site.play(&ana, &scores, "rRR").assert_has(401, "unauthorized");
    site.player("Ana");
}

#[test]
fn a_refusal_that_is_about_no_file_names_none() {
    let test_folder = TestFolder::new();
    let site = Site::start(&test_folder, "");
    let nickname =
        site.request_as("", "POST /api/v1/players", json!({ "nickname": "a".repeat(99) }));
    let moves = site.play(&site.player("Ana"), &site.scores_of("starter", 1), "l");
    for refusal in [nickname.json(422), moves.json(422)] {
        assert_eq!(refusal["problems"][0].get("file"), Some(&json!(null)), "{refusal}");
    }
}
