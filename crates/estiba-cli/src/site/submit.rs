//! `estiba submit`

use std::fs;
use std::path::Path;

use base64::prelude::{BASE64_URL_SAFE_NO_PAD, Engine};
use estiba_formats::{Place, Problem};
use estiba_rules::{Message, Severity, msg};
use estiba_site::limits;
use estiba_store::paths;
use estiba_store::atomic_file::{self, Readers};
use estiba_system::level_file::{LevelFile, Source};
use serde_json::{Value, json};
use sha2::{Digest, Sha256};
use ureq::http::Method;

use super::args::Submit;
use super::client::{Client, message_of, plain, print_standing};
use crate::args::Common;
use crate::console::{Console, Exit};
use crate::input::or_refuse;
use crate::record;

const INVALID: u16 = 422;

/// Files are decoded and unsealed here, where the options and the key are. The site judges them.
pub fn run(console: &mut Console, common: &Common, args: &Submit) -> Option<()> {
    let access = common.access(console.language);
    let levels = or_refuse(console, LevelFile::read(&args.file, access))?.source;
    let solutions = match &args.beside.solutions {
        Some(path) => Some(or_refuse(console, Source::read(path, access))?),
        None => None,
    };
    levels.check_author().map_err(|problem| console.refuse(Some(&levels), &problem)).ok()?;
    let sent = send(console, args, &levels, solutions.as_ref());
    let (status, mut answer) = sent.map_err(|message| console.fail(message)).ok()?;

    let problems = answer.get_mut("problems").and_then(Value::as_array_mut);
    for problem in problems.into_iter().flatten().filter(|it| it.is_object()) {
        let source = match problem["file"].as_str() {
            Some("solutions") => solutions.as_ref(),
            file => file.map(|_| &levels),
        };
        let level = problem["level"].as_u64().map(|level| level as usize);
        console.report(source, level, &problem_of(problem));
        problem["file"] = source.map(|source| &*source.name).into();
    }
    console.print_record(&record::merged([json!({ "file": levels.name }), answer.clone()]));
    if status < 300 {
        print_standing(console, &answer);
        console.print_line(&msg!("site.keep-link", link = plain(&answer["link"])));
    } else {
        if answer["problems"][0]["message"] != answer["message"] {
            console.report(None, None, &Problem::error(message_of(&answer)));
        }
        console.conclude(if status == INVALID { Exit::No } else { Exit::Failed });
    }
    Some(())
}

fn send(
    console: &Console,
    args: &Submit,
    levels: &Source,
    solutions: Option<&Source>,
) -> Result<(u16, Value), Message> {
    let name = Path::new(&levels.name).file_name().filter(|&name| name != "-").unwrap_or_default();
    let name = name.to_string_lossy();
    let fields = [
        ("levels", Some(&*levels.text)),
        ("solutions", solutions.map(|source| &*source.text)),
        ("file_name", Some(&*name)),
        ("title", args.title.as_deref()),
        ("author", args.author.as_deref()),
        ("email", args.email.as_deref()),
        ("show_email", args.show_email.then_some("on")),
    ];
    let boundary = estiba_site::random_token();
    let part = |(name, value): (&str, Option<&str>)| {
        let header = format!("Content-Disposition: form-data; name=\"{name}\"");
        Some(format!("--{boundary}\r\n{header}\r\n\r\n{}\r\n", value?))
    };
    let body: String =
        fields.into_iter().filter_map(part).chain([format!("--{boundary}--\r\n")]).collect();
    if body.len() > limits::BODY_BYTES {
        return Err(msg!("limit.body", limit = limits::BODY_BYTES >> 20));
    }
    let (method, path, token) = match &args.to.private_link {
        Some((id, token)) => (Method::PUT, format!("/api/v1/sets/{id}"), Some(&**token)),
        None => (Method::POST, "/api/v1/sets".to_owned(), None),
    };
    let client = Client::new(&args.to.origin, token, console.language)
        .with_header("content-type", format!("multipart/form-data; boundary={boundary}"))
        .with_header("idempotency-key", retry_key(&args.to.origin));
    let reply = client.send_patiently(&method, &path, body.as_bytes())?;
    let answer = client.fields(&reply)?;
    if reply.status < 300 && !answer["link"].is_string() {
        return Err(msg!("site.not-a-site", address = args.to.origin, status = reply.status));
    }
    Ok((reply.status, answer))
}

/// The same at each run for one person and one site, so that running the command again is a retry.
fn retry_key(site: &str) -> String {
    let kept = paths::submission_key_file().and_then(|path| {
        if !path.exists() {
            fs::create_dir_all(atomic_file::folder_of(&path)).ok()?;
            let _ = atomic_file::write_new(Readers::Owner, &path, estiba_site::random_token().as_bytes());
        }
        fs::read_to_string(path).ok().filter(|secret| !secret.trim().is_empty())
    });
    let secret = kept.unwrap_or_else(estiba_site::random_token);
    BASE64_URL_SAFE_NO_PAD.encode(Sha256::digest(format!("{secret} {site}")))
}

fn problem_of(fields: &Value) -> Problem {
    let severity = if fields["severity"] == "error" { Severity::Error } else { Severity::Warning };
    let [line, column] = ["line", "column"].map(|name| {
        fields[name].as_u64().and_then(|it| u32::try_from(it).ok()).filter(|&it| it > 0)
    });
    let place = line.zip(column).map(|(line, column)| Place { line, column });
    Problem::new(severity, message_of(fields)).at(place)
}
