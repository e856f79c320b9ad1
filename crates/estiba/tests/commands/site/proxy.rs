//! The site behind a real nginx with TLS, set up as the manual has it.

use std::net::{TcpListener, TcpStream};
use std::process::{Child, Command};
use std::time::Duration;

use serde_json::Value;

use super::test_server::{ADMIN, Site, set, wait_for_log};
use crate::test_folder::{Answer, TestFolder};

const MANUAL: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../../docs/site.md");

struct Nginx(Child);

impl Nginx {
    fn start(test_folder: &TestFolder, site: &Site) -> (Self, String) {
        let key = "-newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes";
        run(
            test_folder,
            &format!("openssl req -x509 {key} -subj /CN=Test -keyout ca.key -out ca.pem"),
        );
        run(
            test_folder,
            &format!(
                "openssl req -x509 {key} -subj /CN=127.0.0.1 -keyout key.pem -out fullchain.pem -CA ca.pem -CAkey ca.key \
             -addext subjectAltName=IP:127.0.0.1 -addext basicConstraints=CA:FALSE"
            ),
        );
        let address = TcpListener::bind("127.0.0.1:0").unwrap().local_addr().unwrap();
        let folder = test_folder.path("").display().to_string();
        let manual = std::fs::read_to_string(MANUAL).unwrap();
        let server = manual.split("```nginx").nth(1).unwrap().split("```").next().unwrap();
        let server = (server.replace("listen 443", &format!("listen {address}")))
            .replace("/etc/ssl/levels/", &folder)
            .replace("http://127.0.0.1:8080", &site.url);
        let temporary = ["client_body", "proxy", "fastcgi", "uwsgi", "scgi"]
            .map(|it| format!("{it}_temp_path {it};"));
        let temporary = temporary.concat();
        test_folder.write("nginx.conf", format!(
            "daemon off; master_process off; pid pid; events {{}} http {{ access_log access.log; {temporary} {server} }}"
        ));
        let arguments = ["-p", &folder, "-c", "nginx.conf", "-e", "error.log"];
        let nginx =
            Self(Command::new("nginx").args(arguments).spawn().expect("nginx is installed"));
        let is_up = |_| {
            TcpStream::connect(address)
                .inspect_err(|_| std::thread::sleep(Duration::from_millis(10)))
                .is_ok()
        };
        assert!((0..3_000).any(is_up), "{}", test_folder.read("error.log"));
        (nginx, format!("https://{address}"))
    }
}

impl Drop for Nginx {
    fn drop(&mut self) {
        self.0.kill().unwrap();
        self.0.wait().unwrap();
    }
}

fn run(test_folder: &TestFolder, line: &str) -> String {
    let words = Vec::from_iter(line.split_whitespace());
    let output =
        Command::new(words[0]).args(&words[1..]).current_dir(test_folder.path("")).output();
    let answer = Answer::from(output.unwrap());
    assert_eq!(answer.exit, 0, "{line}: {answer:?}");
    answer.out
}

#[test]
#[ignore = "needs nginx, openssl and curl"]
fn visitors_behind_nginx_have_their_own_rates_and_sets_and_no_token_is_logged() {
    let test_folder = TestFolder::with(&set("Behind"));
    let site = Site::start(&test_folder, "");
    let (_nginx, url) = Nginx::start(&test_folder, &site);
    let curl = |client: u8, rest: &str| {
        let options = format!("-s --noproxy * --cacert ca.pem --interface 127.0.0.{client}");
        run(&test_folder, &format!("curl {options} {}", rest.replace("URL", &url)))
    };

    let submit = |client| {
        serde_json::from_str::<Value>(&curl(client, "-F levels=@set URL/api/v1/sets")).unwrap()
    };
    let first = submit(2);
    let (link, token) = (first["link"].as_str().unwrap(), first["token"].as_str().unwrap());
    assert!(link.starts_with(&url) && link.ends_with(&format!("#key={token}")), "{link}");
    assert_eq!([&submit(2)["code"], &submit(3)["code"]], ["already-submitted"; 2]);

    let status = |client, token| {
        curl(
            client,
            &format!("-o /dev/null -w %{{http_code}} --oauth2-bearer {token} URL/api/v1/queue"),
        )
    };
    assert!((0..40).any(|_| status(2, "wrong") == "429"));
    assert_eq!([status(2, ADMIN), status(3, ADMIN)], ["429", "200"]);
    wait_for_log(&test_folder, "\"client\":\"127.0.0.3\"", 1);

    // The commands believe the certificates that the system does.
    test_folder.write("set", set("Replaced"));
    let replace = |certificates: &str| {
        let mut command = test_folder.command(&format!("submit set --to {link}"));
        command.env("SSL_CERT_FILE", certificates).env_remove("SSL_CERT_DIR");
        Answer::from(command.output().unwrap())
    };
    assert!(replace("ca.pem").out.contains("Replaced"));
    run(
        &test_folder,
        "openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -subj /CN=Other -keyout other.key -out other.pem",
    );
    assert!(replace("other.pem").err.contains("certificate"));

    // While the site is down, nginx writes each request into its log of errors.
    drop(site);
    assert!(curl(2, link).contains("502"));
    let logs = test_folder.read("error.log") + &test_folder.read("access.log");
    assert!(test_folder.read("error.log").contains("/mine/") && !logs.contains(token));
}
