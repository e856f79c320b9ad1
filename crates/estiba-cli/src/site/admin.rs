//! `estiba admin`

use estiba_rules::{Message, msg};
use estiba_system::printable::printable;
use serde_json::json;
use ureq::http::Method;

use super::args::{Action, Admin};
use super::client::{Client, plain, print_standing};
use crate::args::Output;
use crate::console::Console;
use crate::overwrite::Product;
use crate::table::{Column, Table};

pub fn run(console: &mut Console, args: &Admin) -> Result<(), Message> {
    let address = args.to.as_ref().ok_or_else(|| msg!("site.no-address"))?;
    let token = super::admin_token()?.ok_or_else(|| msg!("site.no-token"))?;
    let client = Client::new(&address.origin, Some(&token), console.language);
    let (set, decision, grounds) = match &args.action {
        Action::Queue { status } => return queue(console, &client, status.name()),
        Action::Preview { set, output } => {
            return preview(console, &client, &set.id, output);
        }
        Action::Scores { nickname, count } => {
            return scores(console, &client, nickname.as_deref(), *count);
        }
        Action::RemoveScore { id, player } => {
            let answer = client.ask(
                console,
                &Method::DELETE,
                &format!("/api/v1/scores/{id}?player={player}"),
                &[],
            )?;
            console.print_record(&answer);
            console.print_line(&msg!("site.removed", number = id));
            return Ok(());
        }
        Action::NewLink { set } => {
            let answer = client.ask(
                console,
                &Method::POST,
                &format!("/api/v1/sets/{}/link", set.id),
                &[],
            )?;
            console.print_record(&answer);
            console.print_line(&msg!("site.new-link-made"));
            console.print_line(&msg!("remote", text = plain(&answer["link"])));
            return Ok(());
        }
        Action::Approve { set, revision } => (set, "approve", json!({ "revision": revision })),
        Action::Reject { set, reason } => (set, "reject", json!({ "reason": reason })),
        Action::Unpublish { set, reason } => {
            (set, "unpublish", json!({ "reason": reason.as_deref().unwrap_or_default() }))
        }
    };
    let path = format!("/api/v1/sets/{}/{decision}", set.id);
    let set = client.ask(console, &Method::POST, &path, grounds.to_string().as_bytes())?;
    console.print_record(&set);
    print_standing(console, &set);
    if decision == "reject" && set["status"] == "published" {
        console.print_line(&msg!("site.replacement-rejected"));
    }
    Ok(())
}

/// A column, and the field that it shows. A list is shown as its length.
type Shown = (&'static str, Column);

fn queue(console: &mut Console, client: &Client, status: &str) -> Result<(), Message> {
    let columns = vec![
        ("id", Column::Text(msg!("site.heading-id"), 12)),
        ("date", Column::Text(msg!("site.heading-date"), 10)),
        ("levels", Column::Number(msg!("browser.levels"), 4)),
        ("copies", Column::Number(msg!("site.heading-copies"), 4)),
        ("near_copies", Column::Number(msg!("site.heading-near"), 4)),
        ("author", Column::Text(msg!("heading.author"), 24)),
        ("title", Column::Text(msg!("heading.title"), 0)),
    ];
    list(console, client, (format!("/api/v1/queue?status={status}"), "sets"), columns, usize::MAX)
}

fn scores(
    console: &mut Console,
    client: &Client,
    nickname: Option<&str>,
    count: usize,
) -> Result<(), Message> {
    let columns = vec![
        ("id", Column::Number(msg!("site.heading-id"), 7)),
        ("date", Column::Text(msg!("site.heading-date"), 10)),
        ("set", Column::Text(msg!("heading.set"), 12)),
        ("level", Column::Number(msg!("heading.level"), 4)),
        ("moves", Column::Number(msg!("heading.moves"), 5)),
        ("pushes", Column::Number(msg!("heading.pushes"), 5)),
        ("points", Column::Number(msg!("site.heading-points"), 5)),
        ("nickname", Column::Text(msg!("site.nickname"), 0)),
    ];
    let nickname: String =
        nickname.unwrap_or_default().bytes().map(|it| format!("%{it:02X}")).collect();
    list(console, client, (format!("/api/v1/scores?nickname={nickname}"), "scores"), columns, count)
}

/// Follows a list from page to page, until `most` items are printed.
fn list(
    console: &mut Console,
    client: &Client,
    (mut path, name): (String, &str),
    columns: Vec<Shown>,
    most: usize,
) -> Result<(), Message> {
    let (fields, columns): (Vec<_>, Vec<_>) = columns.into_iter().unzip();
    let (mut table, mut printed) = (Table::new(console, None, &columns), 0);
    while printed < most && path.starts_with('/') && !console.is_closed() {
        let page = client.ask(console, &Method::GET, &path, &[])?;
        let items = page[name].as_array().map_or(&[][..], Vec::as_slice);
        for item in items.iter().take(most - printed) {
            let cell = |&field: &&str| {
                item[field]
                    .as_array()
                    .map_or_else(|| plain(&item[field]), |all| all.len().to_string())
            };
            match console.json {
                true => console.print_record(item),
                false => table.print(console, &fields.iter().map(cell).collect::<Vec<_>>()),
            }
        }
        printed += items.len();
        path = if items.is_empty() { String::new() } else { plain(&page["next"]) };
    }
    if printed == 0 {
        console.print_line(&msg!("site.empty-list"));
    }
    Ok(())
}

fn preview(
    console: &mut Console,
    client: &Client,
    id: &str,
    output: &Output,
) -> Result<(), Message> {
    if !output.is_writable(console) {
        return Ok(());
    }
    // In this order, the revision that is named is never newer than the text that is shown.
    let mut set = client.ask(console, &Method::GET, &format!("/api/v1/sets/{id}/status"), &[])?;
    let text = client
        .granted(console, client.send(&Method::GET, &format!("/api/v1/sets/{id}/preview"), &[])?)?
        .text;
    print_standing(console, &set);
    if set["status"] != "published" || set["replacement_pending"] == true {
        console.print_line(&msg!("site.revision", revision = set["revision"]));
    }
    if let Some(email) = set["email"].as_str() {
        console.print_line(&msg!("site.sent-by", email = email));
    }
    for copy in ["copies", "near_copies"].iter().filter_map(|list| set[list].as_array()).flatten() {
        let [level, other, set] = ["level", "of_level", "of_set"].map(|name| plain(&copy[name]));
        console.print_line(&match copy["similarity"].is_null() {
            true => msg!("site.copy-of", level = level, other = other, set = set),
            false => msg!("site.near-copy-of", level = level, other = other, set = set),
        });
    }
    if let Some(path) = output.path() {
        if !output
            .claim(console, Product::Levels(&text))
            .is_some_and(|mut it| it.write(console, &text))
        {
            return Ok(());
        }
        set["output"] = path.to_string_lossy().into();
    } else if console.json {
        set["text"] = text.into();
    } else {
        console
            .print(&text.lines().fold("\n".to_owned(), |all, line| all + &printable(line) + "\n"));
    }
    console.print_record(&set);
    Ok(())
}
