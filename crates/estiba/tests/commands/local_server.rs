//! The commands that serve a page to this computer alone.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpStream;
use std::process::Child;

use serde_json::Value;

use crate::test_folder::{TestFolder, WEST};

pub struct LocalServer {
    child: Child,
    host: String,
    pub token: String,
}

impl LocalServer {
    pub fn start(test_folder: &TestFolder, arguments: &str) -> Self {
        let mut child =
            test_folder.command(&format!("{arguments} --no-open --json")).spawn().unwrap();
        let mut line = String::new();
        BufReader::new(child.stdout.as_mut().unwrap()).read_line(&mut line).unwrap();
        let record: Value = serde_json::from_str(&line).unwrap();
        let address = record["url"].as_str().unwrap().split('#').next().unwrap();
        let (host, token) = address.trim_start_matches("http://").split_once("/?token=").unwrap();
        Self { host: host.to_owned(), token: token.to_owned(), child }
    }

    /// `request` is a method and a path. Returns the status and the body.
    pub fn ask(&self, request: &str, body: &str) -> (u16, String) {
        let head = format!("{request}?token={} HTTP/1.0\r\nHost: {}", self.token, self.host);
        self.send(&head, body)
    }

    fn send(&self, head: &str, body: &str) -> (u16, String) {
        let mut stream = TcpStream::connect(&self.host).unwrap();
        let kind = format!("Content-Type: application/json\r\nContent-Length: {}", body.len());
        stream.write_all(format!("{head}\r\n{kind}\r\n\r\n{body}").as_bytes()).unwrap();
        let mut answer = String::new();
        stream.read_to_string(&mut answer).unwrap();
        (answer[9..12].parse().unwrap(), answer.split_once("\r\n\r\n").unwrap().1.to_owned())
    }

    pub fn assert_is_guarded(&self, request: &str) {
        let Self { host, token, .. } = self;
        let elsewhere = host.replace("127.0.0.1", "example.org");
        for (query, headers, cause) in [
            ("", format!("Host: {host}"), "token"),
            (&token[1..], format!("Host: {host}"), "token"),
            (token, format!("Host: {elsewhere}"), "Host"),
            (token, format!("Host: {host}\r\nOrigin: http://{elsewhere}"), "another page"),
            (token, format!("Host: {host}\r\nOrigin: null"), "another page"),
        ] {
            let answer = self.send(&format!("{request}?token={query} HTTP/1.0\r\n{headers}"), "");
            assert!(answer.0 == 403 && answer.1.contains(cause), "{request} {headers}: {answer:?}");
        }
    }
}

impl Drop for LocalServer {
    fn drop(&mut self) {
        self.child.kill().and_then(|()| self.child.wait()).unwrap();
    }
}

#[test]
fn the_local_player_answers_only_its_own_page() {
    let test_folder = TestFolder::with(WEST);
    let server = LocalServer::start(&test_folder, "play --web set");
    assert!(server.host.starts_with("127.0.0.1:"));
    assert!(server.ask("GET /", "").1.contains("#.$ @#"));
    assert_eq!(server.ask("GET /progress", "").0, 200);
    for request in ["GET /", "GET /progress", "POST /progress"] {
        server.assert_is_guarded(request);
    }
    let open = server.send(&format!("GET /play HTTP/1.0\r\nHost: {}", server.host), "");
    assert!(open.0 == 200 && !open.1.contains("#.$ @#") && !open.1.contains(&server.token));
    assert_ne!(LocalServer::start(&test_folder, "play --web").token, server.token);
}
