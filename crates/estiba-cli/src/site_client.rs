//! The HTTP client with which `estiba submit` and `estiba admin` call a site's API.

use std::io::ErrorKind;
use std::net::IpAddr;
use std::str::FromStr;
use std::thread;
use std::time::Duration;

use estiba_game::Language;
use estiba_rules::{Message, msg};
use estiba_site::Status;
use serde_json::Value;
use ureq::http::{Method, Uri};
use ureq::tls::{RootCerts, TlsConfig};
use ureq::{Agent, AsSendBody, RequestBuilder};

use crate::options::values::BadValue;
use crate::printing::console::Console;

const TIMEOUT: Duration = Duration::from_secs(90);
const ATTEMPTS: u32 = 3;

/// A site, or the private link of one of its sets.
#[derive(Clone)]
pub struct SiteAddress {
    pub origin: String,
    /// The set's ID and its token.
    pub private_link: Option<(String, String)>,
}

impl FromStr for SiteAddress {
    type Err = BadValue;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let malformed = || BadValue(msg!("usage.expected-site"));
        let (address, fragment) = text.split_once('#').unwrap_or((text, ""));
        let uri: Uri = address.parse().map_err(|_| malformed())?;
        let (Some(scheme @ ("http" | "https")), Some(host)) = (uri.scheme_str(), uri.authority())
        else {
            return Err(malformed());
        };
        // Authors may have kept a link with its key in the query, and such a link must still open.
        let mut parts = [fragment].into_iter().chain(uri.query().unwrap_or_default().split('&'));
        let key = parts.find_map(|it| it.strip_prefix("key="));
        let private_link = match (uri.path().strip_prefix("/mine/"), key) {
            (Some(id), Some(key)) => Some((id.to_owned(), key.to_owned())),
            (Some(_), None) => return Err(BadValue(msg!("usage.expected-private-link"))),
            _ if matches!(uri.path(), "/" | "/submit") => None,
            _ => return Err(malformed()),
        };
        Ok(Self { origin: format!("{scheme}://{host}"), private_link })
    }
}

pub struct SiteClient {
    agent: Agent,
    origin: String,
    headers: Vec<(&'static str, String)>,
}

pub struct Response {
    pub status: u16,
    pub text: String,
    redirect: Option<String>,
}

impl SiteClient {
    pub fn new(origin: &str, token: Option<&str>, language: Language) -> Self {
        #[allow(deprecated, reason = "the other provider is a far larger library to compile")]
        drop(rustls::crypto::ring::default_provider().install_default());
        // A redirect is not followed, since that would take a token or solutions elsewhere.
        let config = Agent::config_builder().http_status_as_error(false).max_redirects(0);
        let certificates = TlsConfig::builder().root_certs(RootCerts::PlatformVerifier).build();
        let config = config.timeout_global(Some(TIMEOUT)).tls_config(certificates);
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
    pub fn send_with_retries<B: AsSendBody>(
        &self,
        method: Method,
        path: &str,
        body: impl Fn() -> B,
    ) -> Result<Response, Message> {
        for attempt in 1..ATTEMPTS {
            match self.exchange(&method, path, body()) {
                Err(ureq::Error::Io(error)) if is_interruption(error.kind()) => {}
                Ok(Response { status: 502..=504, .. }) => {}
                outcome => return self.explain_failure(outcome),
            }
            thread::sleep(Duration::from_secs(attempt.into()));
        }
        self.explain_failure(self.exchange(&method, path, body()))
    }

    /// The JSON of a response, whether the site agreed or refused.
    pub fn json_of(&self, response: &Response) -> Result<Value, Message> {
        let is_from_estiba =
            |it: &Value| it.is_object() && (response.status < 300 || it["message"].is_string());
        let json = serde_json::from_str(&response.text).ok().filter(is_from_estiba);
        json.ok_or_else(|| msg!("site.not-a-site", address = self.origin, status = response.status))
    }

    /// Turns a refusal into an error. For `--json` it is also a record.
    pub fn request(
        &self,
        console: &mut Console,
        method: Method,
        path: &str,
        body: impl AsSendBody,
    ) -> Result<Response, Message> {
        let response = self.explain_failure(self.exchange(&method, path, body))?;
        if response.status < 300 {
            return Ok(response);
        }
        let refusal = self.json_of(&response)?;
        console.print_record(&refusal);
        Err(message_of(&refusal))
    }

    pub fn get_json(&self, console: &mut Console, path: &str) -> Result<Value, Message> {
        self.json_of(&self.request(console, Method::GET, path, ())?)
    }

    /// Puts a failed connection or a redirect into words.
    fn explain_failure(&self, outcome: Result<Response, ureq::Error>) -> Result<Response, Message> {
        match outcome {
            Ok(Response { redirect: Some(location), .. }) => {
                Err(msg!("site.moved", address = self.origin, location = location))
            }
            Ok(response) => Ok(response),
            Err(cause) => Err(msg!("site.unreachable", address = self.origin, cause = cause)),
        }
    }

    fn add_headers<B>(&self, request: RequestBuilder<B>) -> RequestBuilder<B> {
        self.headers.iter().fold(request, |request, (name, value)| request.header(*name, value))
    }

    fn exchange(
        &self,
        method: &Method,
        path: &str,
        body: impl AsSendBody,
    ) -> Result<Response, ureq::Error> {
        let url = format!("{}{path}", self.origin);
        let mut response = match *method {
            Method::GET => self.add_headers(self.agent.get(url)).call(),
            Method::DELETE => self.add_headers(self.agent.delete(url)).call(),
            Method::PUT => self.add_headers(self.agent.put(url)).send(body),
            _ => self.add_headers(self.agent.post(url)).send(body),
        }?;
        let location =
            response.headers().get("location").filter(|_| response.status().is_redirection());
        let redirect = location.map(|to| String::from_utf8_lossy(to.as_bytes()).into_owned());
        let text = String::from_utf8_lossy(&response.body_mut().read_to_vec()?).into_owned();
        Ok(Response { status: response.status().as_u16(), text, redirect })
    }
}

fn is_interruption(kind: ErrorKind) -> bool {
    use ErrorKind::{BrokenPipe, ConnectionAborted, ConnectionReset, UnexpectedEof};
    matches!(kind, BrokenPipe | ConnectionAborted | ConnectionReset | UnexpectedEof)
}

/// Such an address is called directly, since a proxy could not reach it.
fn is_this_computer(origin: &str) -> bool {
    let uri: Uri = origin.parse().unwrap_or_default();
    let host = uri.host().unwrap_or_default().trim_matches(['[', ']']);
    host == "localhost" || host.parse::<IpAddr>().is_ok_and(|address| address.is_loopback())
}

/// A field as a table shows it.
pub fn field_text(value: &Value) -> String {
    match value {
        Value::Null => String::new(),
        Value::String(text) => text.clone(),
        other => other.to_string(),
    }
}

/// The site's own words for a refusal or a problem.
pub fn message_of(fields: &Value) -> Message {
    msg!("remote", text = field_text(&fields["message"]))
}

/// Prints whether a set is published, waits for review, and so on.
pub fn print_status(console: &mut Console, set: &Value) {
    let [title, id, status] = ["title", "id", "status"].map(|name| field_text(&set[name]));
    let mut status = Status::of_name(&status).map_or(status, |known| console.say(&known.label()));
    if set["replacement_pending"] == true {
        status = format!("{status}; {}", console.say(&msg!("site.replacement-pending")));
    } else if set["replacement_rejected"] == true {
        status = format!("{status}; {}", console.say(&msg!("site.replacement-was-rejected")));
    }
    let status = status.to_lowercase();
    console.print_line(&msg!("site.standing", title = title, id = id, status = status));
}
