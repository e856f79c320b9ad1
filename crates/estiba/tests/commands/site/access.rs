use serde_json::{Value, json};

use super::test_server::{ADMIN, FORM, MULTIPART, Site, multipart, set};
use crate::test_folder::TestFolder;

const OF_OWNER: [&str; 6] = [
    "GET /api/v1/queue",
    "POST /api/v1/sets/ID/approve",
    "POST /api/v1/sets/ID/reject",
    "POST /api/v1/sets/ID/unpublish",
    "GET /api/v1/scores",
    "DELETE /api/v1/scores/1",
];
const OF_AUTHOR: [&str; 2] = ["PUT /api/v1/sets/ID", "DELETE /api/v1/sets/ID"];
const OF_BOTH: [&str; 2] = ["GET /api/v1/sets/ID/status", "GET /api/v1/sets/ID/preview"];
const OF_PLAYER: [&str; 2] = ["PUT /api/v1/players/me", "POST SCORES"];
const OWNERS_PAGES: [&str; 8] = [
    "GET /admin",
    "GET /admin/scores",
    "GET /admin/sets/ID",
    "GET /admin/sets/ID/play",
    "GET /admin/sets/ID/thumbnails/1",
    "POST /admin/scores",
    "POST /admin/sets/ID",
    "POST /admin/sign-out",
];
const AUTHORS_PAGES: [&str; 5] = [
    "GET /mine/ID",
    "GET /mine/ID/play",
    "GET /mine/ID/thumbnails/1",
    "POST /mine/ID",
    "POST /mine/ID/withdraw",
];

/// The cookies of a browser in which the owner has signed in, and the field that its forms carry.
fn signed_in(site: &Site) -> (String, String) {
    let cookie = site.get("/admin").cookie();
    let field = cookie.replace("estiba_form", "form_token");
    let send = |token| {
        site.request(
            "POST /admin",
            &[FORM, ("cookie", &cookie)],
            format!("{field}&token={token}").as_bytes(),
        )
    };
    send("wrong").assert_has(401, "The token is wrong");
    let welcome = send(ADMIN);
    assert!(welcome.header("set-cookie").contains("HttpOnly") && !welcome.cookie().contains(ADMIN));
    (format!("{cookie}; {}", welcome.cookie()), field)
}

#[test]
fn every_protected_route_refuses_whoever_lacks_its_token() {
    let test_folder = TestFolder::new();
    let site = Site::start(&test_folder, "--no-rate-limits");
    let (own, other, player) = (site.add(&set("Own")), site.add(&set("Other")), site.player("Bea"));
    let (scores, (cookies, field)) = (site.scores_of("starter", 1), signed_in(&site));
    site.play(&player, &scores, "rRR").json(200);
    let route = |pattern: &str| pattern.replace("ID", &own.id).replace("SCORES", &scores);

    let forged = format!("{}.{}", player.split_once('.').unwrap().0, other.token);
    let groups: [(&[&str], &[&str]); 4] = [
        (&OF_OWNER, &[ADMIN]),
        (&OF_AUTHOR, &[&own.token]),
        (&OF_BOTH, &[ADMIN, &own.token]),
        (&OF_PLAYER, &[&player]),
    ];
    for (patterns, allowed) in groups {
        for request in patterns.iter().map(|pattern| route(pattern)) {
            site.request(&request, &[], &[]).assert_has(401, "unauthorized");
            site.request(&request, &[("cookie", &cookies)], &[]).assert_has(401, "unauthorized");
            let tokens = ["", &ADMIN[1..], ADMIN, &own.token, &other.token, &player, &forged];
            for token in tokens.into_iter().filter(|token| !allowed.contains(token)) {
                let fields = json!({ "reason": "No", "nickname": "Eva", "solution": "rRR" });
                site.request_as(token, &request, fields).assert_has(401, "unauthorized");
            }
        }
    }

    let form_cookie = cookies.split(';').next().unwrap();
    let fields = format!("{field}&score=1&decision=approve&revision=4");
    let open = |request: &str, cookies: &str| {
        site.request(request, &[FORM, ("cookie", cookies)], fields.as_bytes()).status
    };
    for request in OWNERS_PAGES.map(route) {
        assert_eq!(open(&request, form_cookie), 401, "{request}");
        let with_guesses = format!("{form_cookie}; estiba_owner={ADMIN}");
        assert_eq!(open(&format!("{request}?key={}", own.token), &with_guesses), 401, "{request}");
    }
    for request in AUTHORS_PAGES.map(route) {
        for query in [String::new(), format!("?key={}", other.token), format!("?key={ADMIN}")] {
            assert_eq!(open(&format!("{request}{query}"), &cookies), 401, "{request}");
        }
    }
    assert_eq!(site.listed("/api/v1/queue", "sets", "title"), ["Own", "Other"]);
    assert_eq!(site.leaderboards(&scores), json!([["Bea"], ["Bea"]]));

    // The same requests do go through for the owner, until the last of them signs out.
    for request in OWNERS_PAGES.map(route) {
        assert!(matches!(open(&request, &cookies), 200 | 303), "{request}");
    }
    assert_eq!(open("GET /admin", &cookies), 401);
}

#[test]
fn no_form_is_taken_without_its_token_or_from_another_site() {
    let test_folder = TestFolder::new();
    let site = Site::start(&test_folder, "");
    let (sent, (cookies, field)) = (site.add(&set("Kept")), signed_in(&site));
    let fields = format!("token={ADMIN}&score=1&decision=approve&revision=4");
    let review = format!("/admin/sets/{}", sent.id);
    for path in ["/admin", "/admin/sign-out", "/admin/scores", &review, &sent.page("/withdraw")] {
        let send = |token: &str, from| {
            let body = format!("{token}&{fields}");
            site.request(
                &format!("POST {path}"),
                &[FORM, ("cookie", &cookies), from],
                body.as_bytes(),
            )
        };
        send("", ("origin", &site.url)).assert_has(403, "expired");
        send("form_token=guess", ("sec-fetch-site", "same-origin")).assert_has(403, "expired");
        send(&field, ("origin", "https://example.org")).assert_has(403, "another site");
        send(&field, ("sec-fetch-site", "same-site")).assert_has(403, "another site");
    }
    let upload = multipart(&[("levels", set("Forged").as_bytes())]);
    for path in ["/submit", &sent.page("")] {
        site.request(&format!("POST {path}"), &[MULTIPART, ("cookie", &cookies)], &upload)
            .assert_has(403, "expired");
    }
    site.request("POST /api/v1/sets", &[MULTIPART, ("origin", "null")], &upload)
        .assert_has(403, "forbidden");
    assert_eq!(site.listed("/api/v1/queue", "sets", "title"), ["Kept"]);
}

#[test]
fn cookies_have_their_scope_and_are_read_beside_those_of_other_programs() {
    let test_folder = TestFolder::new();
    let site = Site::start(&test_folder, "--public-url https://levels.example.org");
    assert_eq!(
        site.get("/?lang=es").header("set-cookie"),
        "estiba_language=es; HttpOnly; SameSite=Lax; Secure; Path=/; Max-Age=31536000"
    );
    let mixed = "other=\"a=b\"; broken; estiba_language=es; estiba_language=en";
    site.request("GET /", &[("cookie", mixed)], &[]).assert_has(200, "<html lang=\"es\"");

    let (cookies, field) = signed_in(&site);
    let reply =
        site.request("POST /admin/sign-out", &[FORM, ("cookie", &cookies)], field.as_bytes());
    let removal = "estiba_owner=; HttpOnly; SameSite=Strict; Secure; Path=/admin; Max-Age=0";
    assert!(reply.header("set-cookie").starts_with(removal), "{reply:?}");
}

#[test]
fn the_admin_token_is_made_once_and_can_be_renewed() {
    let test_folder = TestFolder::new();
    let start = |options| {
        let mut site = Site::of(&mut Site::command(&test_folder, options));
        assert_eq!(site.get("/healthz").status, 200);
        site.child().kill().unwrap();
        let rest = std::io::read_to_string(&mut site.output).unwrap();
        rest.split_whitespace().last().map(str::to_owned)
    };
    let admits = |token: &str| {
        let site = Site::of(&mut Site::command(&test_folder, ""));
        site.request_as(token, "GET /api/v1/queue", Value::Null).status == 200
    };
    let first = start("").unwrap();
    assert!(first.len() >= 32 && start("").is_none() && admits(&first));
    let second = start("--new-token").unwrap();
    assert!(admits(&second) && !admits(&first));
    let site = Site::start(&test_folder, "");
    site.request_as(&second, "GET /api/v1/queue", Value::Null).assert_has(401, "wrong");
}

#[test]
fn only_embeds_may_be_framed_or_loaded_elsewhere() {
    let test_folder = TestFolder::new();
    let site = Site::start(&test_folder, "");
    let own = ["/", "/submit", "/admin", "/play/starter", "/editor", "/api/v1/sets", "/nothing"];
    for path in own.into_iter().chain(["/sets/starter/download/js", "/assets/player.js"]) {
        let reply = site.get(path);
        let policy = reply.header("content-security-policy");
        assert!(
            policy.starts_with("default-src 'none'") && policy.ends_with("frame-ancestors 'none'")
        );
        assert!(!policy.contains("unsafe-inline") && !policy.contains("'unsafe-eval"));
        assert_eq!(reply.header("access-control-allow-origin"), "", "{path}");
        assert_eq!(reply.header("cross-origin-resource-policy"), "same-origin", "{path}");
        assert_eq!(reply.header("x-content-type-options"), "nosniff");
    }
    let frame = site.get("/embed/starter");
    assert!(frame.header("content-security-policy").ends_with("frame-ancestors *"));
    assert_eq!(frame.header("x-frame-options"), "");
    for path in
        ["/estiba.js", "/skins/neon.js", "/embed/starter/levels.txt", "/pictures/starter-2.png"]
    {
        assert_eq!(site.get(path).header("access-control-allow-origin"), "*", "{path}");
    }
}
