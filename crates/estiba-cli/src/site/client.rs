//! Talking to a site's API.

use std::io::ErrorKind;
use std::net::IpAddr;
use std::str::FromStr;
use std::thread;
use std::time::Duration;

use estiba_game::Language;
use estiba_rules::{Message, msg};
use estiba_site::Status;
use serde_json::Value;
use ureq::Agent;
use ureq::http::{Method, Request, Uri};
use ureq::tls::{RootCerts, TlsConfig};

use crate::console::Console;

const PATIENCE: Duration = Duration::from_secs(90);
const ATTEMPTS: u32 = 3;

/// A site, or the private link of one of its sets.
#[derive(Clone)]
pub struct Address {
    pub origin: String,
    /// The set's ID and its token.
    pub private_link: Option<(String, String)>,
}

impl FromStr for Address {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        const EXPECTED: &str = "expected an address such as https://levels.example.org";
        let (address, fragment) = text.split_once('#').unwrap_or((text, ""));
        let uri: Uri = address.parse().map_err(|_| EXPECTED)?;
        let (Some(scheme @ ("http" | "https")), Some(host)) = (uri.scheme_str(), uri.authority())
        else {
            return Err(EXPECTED);
        };
        // The links of the first release have it in their query.
        let mut parts = [fragment].into_iter().chain(uri.query().unwrap_or_default().split('&'));
        let key = parts.find_map(|it| it.strip_prefix("key="));
        let private_link = match (uri.path().strip_prefix("/mine/"), key) {
            (Some(id), Some(key)) => Some((id.to_owned(), key.to_owned())),
            (Some(_), None) => return Err("this private link is cut short: it has no #key="),
            _ if matches!(uri.path(), "/" | "/submit") => None,
            _ => return Err(EXPECTED),
        };
        Ok(Self { origin: format!("{scheme}://{host}"), private_link })
    }
}

pub struct Client {
    agent: Agent,
    origin: String,
    headers: Vec<(&'static str, String)>,
}

pub struct Reply {
    pub status: u16,
    pub text: String,
}

impl Client {
    pub fn new(origin: &str, token: Option<&str>, language: Language) -> Self {
        #[allow(deprecated, reason = "the other provider is a far larger library to compile")]
        drop(rustls::crypto::ring::default_provider().install_default());
        // A redirect is not followed, since that would take a token or solutions elsewhere.
        let config = Agent::config_builder().http_status_as_error(false).max_redirects(0);
        let certificates = TlsConfig::builder().root_certs(RootCerts::PlatformVerifier).build();
        let config = config.timeout_global(Some(PATIENCE)).tls_config(certificates);
        let config = if is_this_computer(origin) { config.proxy(None) } else { config };
        let mut headers = vec![("accept-language", language.code().to_owned())];
        headers.extend(token.map(|token| ("authorization", format!("Bearer {token}"))));
        Self { agent: config.build().into(), origin: origin.to_owned(), headers }
    }

    pub fn with_header(mut self, name: &'static str, value: String) -> Self {
        self.headers.push((name, value));
        self
    }

    /// For a request that may be made twice: it is repeated if its answer is lost on the way.
    pub fn send_patiently(
        &self,
        method: &Method,
        path: &str,
        body: &[u8],
    ) -> Result<Reply, Message> {
        for attempt in 1..ATTEMPTS {
            match self.exchange(method, path, body) {
                Err(ureq::Error::Io(error)) if is_interruption(error.kind()) => {}
                Ok((Reply { status: 502..=504, .. }, _)) => {}
                outcome => return self.explained(outcome),
            }
            thread::sleep(Duration::from_secs(attempt.into()));
        }
        self.send(method, path, body)
    }

    pub fn send(&self, method: &Method, path: &str, body: &[u8]) -> Result<Reply, Message> {
        self.explained(self.exchange(method, path, body))
    }

    /// The JSON of an answer, be it a refusal.
    pub fn fields(&self, reply: &Reply) -> Result<Value, Message> {
        let is_ours =
            |it: &Value| it.is_object() && (reply.status < 300 || it["message"].is_string());
        let fields = serde_json::from_str(&reply.text).ok().filter(is_ours);
        fields.ok_or_else(|| msg!("site.not-a-site", address = self.origin, status = reply.status))
    }

    /// Turns a refusal into an error. For `--json` it is also a record.
    pub fn granted(&self, console: &mut Console, reply: Reply) -> Result<Reply, Message> {
        if reply.status < 300 {
            return Ok(reply);
        }
        let refusal = self.fields(&reply)?;
        console.print_record(&refusal);
        Err(message_of(&refusal))
    }

    pub fn ask(
        &self,
        console: &mut Console,
        method: &Method,
        path: &str,
        body: &[u8],
    ) -> Result<Value, Message> {
        self.fields(&self.granted(console, self.send(method, path, body)?)?)
    }

    fn explained(
        &self,
        outcome: Result<(Reply, Option<String>), ureq::Error>,
    ) -> Result<Reply, Message> {
        match outcome {
            Ok((_, Some(location))) => {
                Err(msg!("site.moved", address = self.origin, location = location))
            }
            Ok((reply, None)) => Ok(reply),
            Err(cause) => Err(msg!("site.unreachable", address = self.origin, cause = cause)),
        }
    }

    /// The answer, and where it redirects to.
    fn exchange(
        &self,
        method: &Method,
        path: &str,
        body: &[u8],
    ) -> Result<(Reply, Option<String>), ureq::Error> {
        let start = Request::builder().method(method).uri(format!("{}{path}", self.origin));
        let request =
            self.headers.iter().fold(start, |request, (name, value)| request.header(*name, value));
        let mut response = match body {
            [] if matches!(*method, Method::GET | Method::DELETE) => {
                self.agent.run(request.body(())?)
            }
            _ => self.agent.run(request.body(body)?),
        }?;
        let location =
            response.headers().get("location").filter(|_| response.status().is_redirection());
        let location = location.map(|to| String::from_utf8_lossy(to.as_bytes()).into_owned());
        let text = String::from_utf8_lossy(&response.body_mut().read_to_vec()?).into_owned();
        Ok((Reply { status: response.status().as_u16(), text }, location))
    }
}

fn is_interruption(kind: ErrorKind) -> bool {
    use ErrorKind::{BrokenPipe, ConnectionAborted, ConnectionReset, UnexpectedEof};
    matches!(kind, BrokenPipe | ConnectionAborted | ConnectionReset | UnexpectedEof)
}

/// A proxy from the environment could not reach it.
fn is_this_computer(origin: &str) -> bool {
    let uri: Uri = origin.parse().unwrap_or_default();
    let host = uri.host().unwrap_or_default().trim_matches(['[', ']']);
    host == "localhost" || host.parse::<IpAddr>().is_ok_and(|address| address.is_loopback())
}

/// A field as a table shows it.
pub fn plain(value: &Value) -> String {
    match value {
        Value::Null => String::new(),
        Value::String(text) => text.clone(),
        other => other.to_string(),
    }
}

/// The site's own words for a refusal or a problem.
pub fn message_of(fields: &Value) -> Message {
    msg!("remote", text = plain(&fields["message"]))
}

/// Says where a set stands.
pub fn print_standing(console: &mut Console, set: &Value) {
    let [title, id, status] = ["title", "id", "status"].map(|name| plain(&set[name]));
    let mut status = Status::of_name(&status).map_or(status, |known| console.say(&known.label()));
    if set["replacement_pending"] == true {
        status = format!("{status}; {}", console.say(&msg!("site.replacement-pending")));
    } else if set["replacement_rejected"] == true {
        status = format!("{status}; {}", console.say(&msg!("site.replacement-was-rejected")));
    }
    console.print_line(&msg!(
        "site.standing",
        title = title,
        id = id,
        status = status.to_lowercase()
    ));
}
