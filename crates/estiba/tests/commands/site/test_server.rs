//! A site on a free port of this computer, and a client of it.

use std::fs::File;
use std::io::{BufRead, BufReader};
use std::process::{Child, ChildStdout, Command};
use std::sync::{Mutex, MutexGuard};

use serde_json::{Value, json};
use ureq::Agent;
use ureq::http::{HeaderMap, Request};

use crate::test_folder::{BEND, TestFolder, WEST};

pub const ADMIN: &str = "the-token-of-the-owner";
pub const MULTIPART: (&str, &str) = ("content-type", "multipart/form-data; boundary=BOUNDARY");
pub const FORM: (&str, &str) = ("content-type", "application/x-www-form-urlencoded");

/// Two levels, solved by `lL` and `ddR`.
pub fn set(title: &str) -> String {
    format!(
        "Collection: {title}\nAuthor: Ana\n\nWest\n{WEST}\nSolution\nlL\n\nBend\n{BEND}\nSolution\nddR\n"
    )
}

pub fn multipart(fields: &[(&str, &[u8])]) -> Vec<u8> {
    let mut body = Vec::new();
    for (name, value) in fields {
        let file = if *name == "levels" { "; filename=\"niveles_my_set.js\"" } else { "" };
        let head = format!("--BOUNDARY\r\nContent-Disposition: form-data; name=\"{name}\"{file}");
        body.extend([head.as_bytes(), b"\r\n\r\n", value, b"\r\n"].concat());
    }
    [&body[..], b"--BOUNDARY--\r\n"].concat()
}

/// The log, once it has `words` so many times. It is written a little after the answers.
#[track_caller]
pub fn wait_for_log(test_folder: &TestFolder, words: &str, times: usize) -> String {
    let read = |_| {
        std::thread::sleep(std::time::Duration::from_millis(10));
        Some(test_folder.read("log")).filter(|log| log.matches(words).count() >= times)
    };
    (0..6_000).find_map(read).expect("the words are logged")
}

pub struct Site {
    child: Mutex<Child>,
    pub url: String,
    /// What follows the line with the address.
    pub output: BufReader<ChildStdout>,
    agent: Agent,
}

#[derive(Debug)]
pub struct Reply {
    pub status: u16,
    pub headers: HeaderMap,
    pub text: String,
}

/// A set that the site has taken.
pub struct SubmittedSet {
    pub id: String,
    pub token: String,
}

impl Site {
    /// Its data is in the folder `data`, and its log in the file `log`.
    pub fn start(test_folder: &TestFolder, options: &str) -> Self {
        Self::of(Self::command(test_folder, options).env("ESTIBA_ADMIN_TOKEN", ADMIN))
    }

    pub fn command(test_folder: &TestFolder, options: &str) -> Command {
        let arguments = format!("serve --listen 127.0.0.1:0 --data data {options}");
        let mut command = test_folder.command(arguments.trim_end());
        command
            .env_remove("ESTIBA_ADMIN_TOKEN")
            .stderr(File::create(test_folder.path("log")).unwrap());
        command
    }

    pub fn of(command: &mut Command) -> Self {
        let mut child = command.spawn().unwrap();
        let (mut output, mut line) = (BufReader::new(child.stdout.take().unwrap()), String::new());
        output.read_line(&mut line).unwrap();
        let url =
            line.trim_end().strip_prefix("listening on ").expect("the site starts").to_owned();
        let config = Agent::config_builder().http_status_as_error(false).max_redirects(0);
        Self { child: Mutex::new(child), url, output, agent: config.proxy(None).build().into() }
    }

    /// Its `kill` is SIGKILL on Unix.
    pub fn child(&self) -> MutexGuard<'_, Child> {
        self.child.lock().unwrap()
    }

    /// `request` is a method and a path. `None` if the connection fails.
    pub fn try_request(
        &self,
        request: &str,
        headers: &[(&str, &str)],
        body: &[u8],
    ) -> Option<Reply> {
        let (method, path) = request.split_once(' ').unwrap();
        let request = Request::builder().method(method).uri(format!("{}{path}", self.url));
        let request =
            headers.iter().fold(request, |request, (name, it)| request.header(*name, *it));
        let (head, mut body) = self.agent.run(request.body(body).unwrap()).ok()?.into_parts();
        let text = String::from_utf8_lossy(&body.read_to_vec().ok()?).into_owned();
        Some(Reply { status: head.status.as_u16(), headers: head.headers, text })
    }

    pub fn request(&self, request: &str, headers: &[(&str, &str)], body: &[u8]) -> Reply {
        self.try_request(request, headers, body).expect("the site answers")
    }

    pub fn get(&self, path: &str) -> Reply {
        self.request(&format!("GET {path}"), &[], &[])
    }

    /// With a bearer token, and with JSON unless that is null.
    pub fn request_as(&self, token: &str, request: &str, fields: Value) -> Reply {
        let body = if fields.is_null() { String::new() } else { fields.to_string() };
        let bearer = format!("Bearer {token}");
        let headers = [("authorization", &*bearer), ("content-type", "application/json")];
        self.request(request, &headers, body.as_bytes())
    }

    pub fn submit(&self, fields: &[(&str, &str)]) -> Reply {
        let fields: Vec<_> = fields.iter().map(|&(name, value)| (name, value.as_bytes())).collect();
        self.request("POST /api/v1/sets", &[MULTIPART], &multipart(&fields))
    }

    #[track_caller]
    pub fn add(&self, levels: &str) -> SubmittedSet {
        self.submit(&[("levels", levels)]).submitted_set()
    }

    pub fn replace(&self, set: &SubmittedSet, levels: &str) -> Reply {
        let headers = [MULTIPART, ("authorization", &format!("Bearer {}", set.token))];
        let body = multipart(&[("levels", levels.as_bytes())]);
        self.request(&format!("PUT /api/v1/sets/{}", set.id), &headers, &body)
    }

    pub fn decide(&self, set: &SubmittedSet, decision: &str, details: Value) -> Reply {
        self.request_as(ADMIN, &format!("POST /api/v1/sets/{}/{decision}", set.id), details)
    }

    /// The status of a set, as its author sees it.
    pub fn status(&self, set: &SubmittedSet) -> Value {
        let request = format!("GET /api/v1/sets/{}/status", set.id);
        self.request_as(&set.token, &request, Value::Null).json(200)
    }

    /// One field of each item of a list, through all its pages.
    pub fn listed(&self, path: &str, list: &str, field: &str) -> Vec<Value> {
        let page = self.request_as(ADMIN, &format!("GET {path}"), Value::Null).json(200);
        let items = page[list].as_array().unwrap().iter().map(|item| item[field].clone());
        let rest = page["next"].as_str().map(|next| self.listed(next, list, field));
        items.chain(rest.into_iter().flatten()).collect()
    }

    pub fn titles(&self, query: &str) -> Vec<Value> {
        self.listed(&format!("/api/v1/sets?{query}"), "sets", "title")
    }

    /// The path of the scores of a level.
    pub fn scores_of(&self, set: &str, level: usize) -> String {
        let ids = self.listed(&format!("/api/v1/sets/{set}/levels"), "levels", "id");
        format!("/api/v1/levels/{}/scores", ids[level - 1].as_str().unwrap())
    }

    /// Returns the token of a new player.
    pub fn player(&self, nickname: &str) -> String {
        let made = self.request_as("", "POST /api/v1/players", json!({ "nickname": nickname }));
        made.json(201)["token"].as_str().unwrap().to_owned()
    }

    pub fn play(&self, player: &str, scores: &str, moves: &str) -> Reply {
        self.request_as(player, &format!("POST {scores}"), json!({ "solution": moves }))
    }

    /// The nicknames on each of the two leaderboards.
    pub fn leaderboards(&self, scores: &str) -> Value {
        let nicknames = |board: &Value| {
            Value::from_iter(
                board["scores"].as_array().unwrap().iter().map(|it| it["nickname"].clone()),
            )
        };
        self.get(scores).json(200)["boards"].as_array().unwrap().iter().map(nicknames).collect()
    }
}

impl Drop for Site {
    fn drop(&mut self) {
        self.child().kill().unwrap();
        self.child().wait().unwrap();
    }
}

impl Reply {
    #[track_caller]
    pub fn json(&self, status: u16) -> Value {
        assert_eq!(self.status, status, "{}", self.text);
        serde_json::from_str(&self.text).unwrap()
    }

    #[track_caller]
    pub fn submitted_set(&self) -> SubmittedSet {
        let fields = self.json(201);
        let [id, token] = ["id", "token"].map(|name| fields[name].as_str().unwrap().to_owned());
        SubmittedSet { id, token }
    }

    #[track_caller]
    pub fn assert_has(&self, status: u16, words: &str) {
        assert!(
            self.status == status && self.text.contains(words),
            "expected {status} {words}: {self:?}"
        );
    }

    pub fn header(&self, name: &str) -> &str {
        self.headers.get(name).map_or("", |value| value.to_str().unwrap())
    }

    /// The cookie that it sets, as `name=value`.
    pub fn cookie(&self) -> String {
        self.header("set-cookie").split(';').next().unwrap().to_owned()
    }
}

impl SubmittedSet {
    /// As the first release wrote its links.
    pub fn page(&self, below: &str) -> String {
        format!("/mine/{}{below}?key={}", self.id, self.token)
    }
}
