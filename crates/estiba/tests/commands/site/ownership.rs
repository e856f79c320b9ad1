//! Private links, retries and replacements: only its author changes a set, and what was approved is
//! never lost.

use serde_json::{Value, json};

use super::test_server::{ADMIN, FORM, MULTIPART, Reply, Site, SubmittedSet, multipart, set};
use crate::test_folder::{TestFolder, WEST};

/// A browser: it has a token for forms, and whatever other cookies it is given.
struct Browser<'a> {
    site: &'a Site,
    cookies: Vec<String>,
}

impl<'a> Browser<'a> {
    fn new(site: &'a Site) -> Self {
        Self { site, cookies: vec![site.get("/submit").cookie()] }
    }

    fn form_token(&self) -> &str {
        self.cookies[0].split_once('=').unwrap().1
    }

    fn request(&mut self, request: &str, kind: (&str, &str), body: &[u8]) -> Reply {
        let reply = self.site.request(request, &[kind, ("cookie", &self.cookies.join("; "))], body);
        if !reply.cookie().is_empty() {
            self.cookies.insert(1, reply.cookie());
        }
        reply
    }

    fn get(&mut self, path: &str) -> Reply {
        self.request(&format!("GET {}", path.split('#').next().unwrap()), FORM, &[])
    }

    fn post(&mut self, path: &str, fields: &str) -> Reply {
        let body = format!("form_token={}&{fields}", self.form_token());
        self.request(&format!("POST {path}"), FORM, body.as_bytes())
    }

    fn upload(&mut self, path: &str, levels: &str) -> Reply {
        let body = multipart(&[
            ("form_token", self.form_token().as_bytes()),
            ("levels", levels.as_bytes()),
        ]);
        self.request(&format!("POST {path}"), MULTIPART, &body)
    }
}

#[test]
fn only_the_same_key_repeats_an_answer() {
    let test_folder = TestFolder::with(&set("By command"));
    let site = Site::start(&test_folder, "");
    let body = multipart(&[("levels", set("Once").as_bytes())]);
    let send =
        |key| site.request("POST /api/v1/sets", &[MULTIPART, ("idempotency-key", key)], &body);
    let first = send("one").json(201);
    assert_eq!(send("one").json(201), first);
    for stranger in ["two", ""] {
        send(stranger).assert_has(409, "already-submitted");
    }
    let submit = format!("submit set --to {}", site.url);
    let first = test_folder.expect(&submit, 0, json!([{"status": "pending"}])).records();
    assert_eq!(test_folder.expect(&submit, 0, json!([{}])).records(), first);
    TestFolder::with(&set("By command")).expect(&submit, 2, json!([{"code": "already-submitted"}]));
    let with_address = format!("{submit} --email ana@example.org");
    TestFolder::with(&set("By command")).expect(
        &with_address,
        2,
        json!([{"code": "already-submitted"}]),
    );
    assert_eq!(test_folder.expect(&with_address, 0, json!([{}])).records(), first);
    site.request_as(ADMIN, "GET /api/v1/queue", Value::Null).assert_has(200, "ana@example.org");
    assert_eq!(site.listed("/api/v1/queue", "sets", "id").len(), 2);
}

#[test]
fn a_private_link_opens_by_its_fragment_and_keeps_its_warnings() {
    let test_folder = TestFolder::new();
    let site = Site::start(&test_folder, "");
    let receipt =
        Browser::new(&site).upload("/submit", &format!("Email: a@example.org\n{}", set("Mine")));
    let (page, key) = receipt.header("location").split_once("#key=").unwrap();
    let mut other = Browser::new(&site);
    other.get(page).assert_has(401, "data-opens-link");
    assert!(!other.post(&format!("{page}/open"), "link=wrong").text.contains("data-opens-link"));
    assert_eq!(other.post(&format!("{page}/open"), &format!("link=%23key%3D{key}")).status, 303);
    let shown = other.get(page);
    shown.assert_has(200, "an e-mail address is left out");
    assert!(!shown.text.contains("?key="));
    other.get(&format!("{page}?lang=es")).assert_has(200, "se omite una dirección");
}

#[test]
fn a_new_link_ends_the_earlier_ones() {
    let test_folder = TestFolder::new();
    let site = Site::start(&test_folder, "");
    let body = multipart(&[("levels", set("Lost").as_bytes())]);
    let send =
        || site.request("POST /api/v1/sets", &[MULTIPART, ("idempotency-key", "one")], &body);
    let old = send().submitted_set();
    let mut issue =
        test_folder.command(&format!("admin --to {} new-link {} --json", site.url, old.id));
    let issued: Value =
        serde_json::from_slice(&issue.env("ESTIBA_ADMIN_TOKEN", ADMIN).output().unwrap().stdout)
            .unwrap();
    let new =
        SubmittedSet { id: old.id.clone(), token: issued["token"].as_str().unwrap().to_owned() };
    assert_eq!(
        [site.get(&old.page("")).status, site.get(&new.page("")).status, send().status],
        [401, 200, 409]
    );
    site.request_as(&new.token, &format!("POST /api/v1/sets/{}/link", new.id), Value::Null)
        .json(401);
}

#[test]
fn the_approved_revision_outlasts_any_replacement_that_is_not() {
    let test_folder = TestFolder::new();
    let site = Site::start(&test_folder, "");
    let sent = site.add(&set("Approved"));
    site.decide(&sent, "approve", Value::Null).json(200);
    site.replace(&sent, &set("Second")).json(200);
    assert_eq!(site.decide(&sent, "unpublish", Value::Null).json(200)["replacement_pending"], true);
    site.replace(&sent, &set("Third")).json(200);
    let rejected = site.decide(&sent, "reject", json!({"reason": "No"})).json(200);
    assert_eq!([&rejected["status"], &rejected["title"]], ["unpublished", "Approved"]);
    site.get(&sent.page("")).assert_has(200, "Replacement rejected");
    assert_eq!(site.decide(&sent, "approve", Value::Null).json(200)["replacement_rejected"], false);

    site.replace(&sent, &set("Fourth")).json(200);
    let cancel = || {
        site.request_as(
            &sent.token,
            &format!("DELETE /api/v1/sets/{}/replacement", sent.id),
            Value::Null,
        )
    };
    assert_eq!(cancel().json(200)["title"], "Approved");
    cancel().assert_has(409, "no replacement");
    assert_eq!(site.titles("q=Approved"), ["Approved"]);
}

#[test]
fn a_replacement_has_its_own_credits_or_else_the_earlier_ones() {
    let test_folder = TestFolder::new();
    let site = Site::start(&test_folder, "");
    let (sent, mut browser) = (site.add(&set("First")), Browser::new(&site));
    assert!(!browser.get(&sent.page("")).text.contains("value=\"First\""));
    for (levels, title) in
        [(set("Second"), "Second"), (format!("{WEST}\nSolution\nlL\n"), "Second")]
    {
        assert_eq!(browser.upload(&format!("/mine/{}", sent.id), &levels).status, 303);
        let status = site.status(&sent);
        assert_eq!([&status["title"], &status["author"]], [title, "Ana"]);
    }
}

#[test]
fn a_typed_reason_outlasts_an_expired_sign_in_and_a_stale_revision() {
    let test_folder = TestFolder::new();
    let site = Site::start(&test_folder, "");
    let (sent, mut owner) = (site.add(&set("First")), Browser::new(&site));
    let page = format!("/admin/sets/{}", sent.id);
    let verdict = |reason: &str| {
        format!("decision=reject&revision={}&reason={reason}", site.status(&sent)["revision"])
    };
    let stale = verdict("Too+easy");
    owner.post(&page, &stale).assert_has(401, "value=\"Too easy\"");
    owner
        .post(&page, "decision=reject&reason=Too+easy&token=wrong")
        .assert_has(401, "value=\"Too easy\"");
    owner
        .post(&page, &format!("decision=reject&reason=Too+easy&token={ADMIN}"))
        .assert_has(200, ">Too easy</textarea>");
    site.replace(&sent, &set("Second")).json(200);
    owner.post(&page, &stale).assert_has(409, ">Too easy</textarea>");
    assert_eq!(site.status(&sent)["status"], "pending");
    let full_box = "a%0D%0A".repeat(999) + "bb";
    assert_eq!(owner.post(&page, &verdict(&full_box)).header("location"), page);

    let mut later = Browser::new(&site);
    later.get(&page).assert_has(401, &format!("name=\"next\" value=\"{page}\""));
    for (next, wanted) in [(&*page, &*page), ("//example.org", "/admin")] {
        assert_eq!(
            later.post("/admin", &format!("token={ADMIN}&next={next}")).header("location"),
            wanted
        );
    }
}

#[test]
fn near_copies_are_flagged_for_the_owner() {
    let test_folder = TestFolder::new();
    let site = Site::start(&test_folder, "");
    let hall = |last: &str| {
        format!("#########\n#@$.    #\n#       #\n#       #\n#{last}#\n#########\n\nSolution\nR\n")
    };
    let original = site.add(&hall("       "));
    site.decide(&original, "approve", Value::Null).json(200);
    site.add(&hall("      #"));
    let near = json!([[{"level": 1, "of_set": original.id, "of_level": 1, "similarity": 0.969}]]);
    assert_eq!(json!(site.listed("/api/v1/queue", "sets", "near_copies")), near);
    let mut owner = Browser::new(&site);
    owner.post("/admin", &format!("token={ADMIN}"));
    owner.get("/admin").assert_has(200, "1 near copy");
    assert!(!owner.get(&format!("/admin/sets/{}", original.id)).text.contains("near cop"));
}

#[test]
fn a_nickname_may_be_in_any_script_and_is_one_however_it_is_typed() {
    let test_folder = TestFolder::new();
    let site = Site::start(&test_folder, "");
    let join = |nickname: &str| {
        site.request_as("", "POST /api/v1/players", json!({ "nickname": nickname }))
    };
    for nickname in ["O’Neil", "कृष्ण", "สมศักดิ์", "علی\u{200c}رضا", "ジョン・スミス", "Núria"]
    {
        let token = join(nickname).json(201)["token"].as_str().unwrap().to_owned();
        assert_eq!(
            site.request_as(&token, "GET /api/v1/players/me", Value::Null).json(200)["nickname"],
            nickname
        );
    }
    for twin in ["o'neil", "Nu\u{301}ria", "Nú\u{200d}ria"] {
        join(twin).assert_has(409, "recovery link");
    }
    for odd in ["\u{301}", &format!("a{}", "\u{301}".repeat(9)), "a\u{202e}b"] {
        join(odd).json(422);
    }
}
