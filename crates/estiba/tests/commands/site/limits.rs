use std::io::{Read, Write};
use std::net::TcpStream;

use serde_json::Value;

use super::test_server::{ADMIN, MULTIPART, Site, multipart, set};
use crate::test_folder::{TestFolder, WEST};

/// Sends the start of a request, and reads until the site hangs up.
fn answer_to(site: &Site, start: &str) -> String {
    let mut stream = TcpStream::connect(site.url.trim_start_matches("http://")).unwrap();
    stream.write_all(start.as_bytes()).unwrap();
    let mut answer = Vec::new();
    drop(stream.read_to_end(&mut answer));
    String::from_utf8(answer).unwrap()
}

#[test]
fn what_is_too_large_is_refused_with_its_limit() {
    let test_folder = TestFolder::new();
    let site = Site::start(&test_folder, "");
    site.submit(&[("levels", &"#".repeat(9 << 20))]).assert_has(413, "4 MiB");
    let announced = "POST /api/v1/sets HTTP/1.1\r\nHost: a\r\nConnection: close\r\n\
        Expect: 100-continue\r\nContent-Length: 99999999999\r\n\r\n";
    assert!(answer_to(&site, announced).starts_with("HTTP/1.1 413"));
    let chunk = format!("100000\r\n{}\r\n", "#".repeat(1 << 20)).repeat(5);
    let head =
        "POST /api/v1/sets HTTP/1.1\r\nHost: a\r\nConnection: close\r\nTransfer-Encoding: chunked";
    assert!(
        answer_to(&site, &format!("{head}\r\n\r\n{chunk}0\r\n\r\n")).starts_with("HTTP/1.1 413")
    );

    site.submit(&[("levels", &vec![WEST; 2_001].join("\n"))]).assert_has(413, "limit of 2000");
    site.submit(&[("levels", WEST), ("solutions", &"l\n".repeat(200_001))])
        .assert_has(413, "200000 lines");
    let hall = "900#|#@$.895-#|900(#898-#|)900#\n\n";
    site.submit(&[("levels", &hall.repeat(3))]).assert_has(413, "2000000 squares");
    let (levels, dawdling) = ([WEST; 4].join("\n"), "4500000(lr)lL\n");
    site.submit(&[("levels", &levels), ("solutions", &dawdling.repeat(4))])
        .assert_has(413, "30000000 steps");
    site.play(&site.player("Bea"), &site.scores_of("starter", 1), "3000000(rl)")
        .assert_has(413, "5000000 steps");

    // Each member of this gzip file unpacks to 64 KiB of zeros.
    let bomb = include_bytes!("zeros.gz").repeat(65);
    site.request("POST /api/v1/sets", &[MULTIPART], &multipart(&[("levels", &bomb)]))
        .assert_has(413, "4 MiB");
    site.add(&set("Still up"));
}

#[test]
fn a_request_that_never_ends_is_given_up() {
    let test_folder = TestFolder::new();
    let site = Site::start(&test_folder, "--timeout 0.5");
    let answer =
        answer_to(&site, "POST /api/v1/sets HTTP/1.1\r\nHost: a\r\nContent-Length: 9\r\n\r\nhalf");
    assert!(answer.starts_with("HTTP/1.1 408") && answer.contains("0.5 seconds"), "{answer}");
    assert_eq!(answer_to(&site, "GET / HTTP/1.1\r\nHo"), "");
}

#[test]
fn a_forwarded_address_counts_only_from_a_trusted_proxy() {
    for (options, is_believed) in
        [("", true), ("--trust-proxy 192.0.2.9", false), ("--trust-no-proxy", false)]
    {
        let test_folder = TestFolder::new();
        let site = Site::start(&test_folder, options);
        let body = multipart(&[("levels", b"Nothing")]);
        let send = |clients: &str| {
            site.request("POST /api/v1/sets", &[MULTIPART, ("x-forwarded-for", clients)], &body)
        };
        // What stands before the last address is the client's own word.
        let mut replies = (0..100).map(|claim| send(&format!("198.51.100.{claim}, 192.0.2.1")));
        assert!(replies.by_ref().take(60).all(|reply| reply.status == 422));
        let refusal = replies.find(|reply| reply.status != 422).unwrap();
        refusal.assert_has(429, "60 requests of its kind in 60 minutes");
        assert!(refusal.header("retry-after").parse::<u32>().is_ok());
        assert_eq!(send("192.0.2.2").status == 422, is_believed);
        assert_eq!(site.get("/").status, 200);
    }
}

#[test]
fn guessing_the_admin_token_is_cut_short() {
    let test_folder = TestFolder::new();
    let site = Site::start(&test_folder, "");
    let guess = |token: &str| site.request_as(token, "GET /api/v1/queue", Value::Null).status;
    assert!((0..50).any(|number| guess(&number.to_string()) == 429));
    assert_eq!(guess(ADMIN), 429);
}
