//! `estiba admin` reviews the sets and scores of a community site, through the site's API.

use clap::ValueHint;
use estiba_rules::{Message, msg};
use estiba_site::Status;
use estiba_system::printable::printable;
use serde_json::json;
use ureq::http::Method;

use crate::files::output::Output;
use crate::files::overwrite::NewContent;
use crate::options::site::admin_token;
use crate::options::values::{BadValue, choice};
use crate::printing::console::Console;
use crate::printing::table::{Column, Table};
use crate::site_client::{SiteAddress, SiteClient, field_text, print_status};

#[derive(clap::Args)]
pub struct Args {
    #[arg(long, global = true, value_name = "URL", value_hint = ValueHint::Url)]
    to: Option<SiteAddress>,
    #[command(subcommand)]
    command: AdminCommand,
}

#[derive(clap::Subcommand)]
enum AdminCommand {
    Queue {
        #[arg(long, default_value = "pending", value_parser = choice(Status::ALL.map(|s| (s.name(), s))))]
        status: Status,
    },
    Preview {
        #[command(flatten)]
        set: SetId,
        #[command(flatten)]
        output: Output,
    },
    Approve {
        #[command(flatten)]
        set: SetId,
        #[arg(long, value_name = "N")]
        revision: Option<i64>,
    },
    Reject {
        #[command(flatten)]
        set: SetId,
        #[arg(long, value_name = "TEXT")]
        reason: String,
    },
    Unpublish {
        #[command(flatten)]
        set: SetId,
        #[arg(long, value_name = "TEXT")]
        reason: Option<String>,
    },
    NewLink {
        #[command(flatten)]
        set: SetId,
    },
    Scores {
        #[arg(long, value_name = "NAME")]
        nickname: Option<String>,
        #[arg(long, value_name = "N", default_value_t = 100)]
        count: usize,
    },
    RemoveScore {
        id: i64,
        #[arg(long)]
        player: bool,
    },
}

#[derive(clap::Args)]
struct SetId {
    #[arg(value_parser = set_id)]
    id: String,
}

fn set_id(text: &str) -> Result<String, BadValue> {
    let is_id = !text.is_empty() && text.chars().all(|it| it.is_ascii_alphanumeric() || it == '-');
    is_id.then(|| text.to_owned()).ok_or(BadValue(msg!("usage.expected-set-id")))
}

pub fn run(console: &mut Console, args: &Args) -> Result<(), Message> {
    let address = args.to.as_ref().ok_or_else(|| msg!("site.no-address"))?;
    let token = admin_token()?.ok_or_else(|| msg!("site.no-token"))?;
    let client = SiteClient::new(&address.origin, Some(&token), console.language);
    let mut change = |method, path: String, body: String| {
        let answer = client.json_of(&client.request(console, method, &path, body)?)?;
        console.print_record(&answer);
        Ok::<_, Message>(answer)
    };
    let mut post = |set: &SetId, action: &str, body: String| {
        change(Method::POST, format!("/api/v1/sets/{}/{action}", set.id), body)
    };
    match &args.command {
        AdminCommand::Queue { status } => queue(console, &client, status.name())?,
        AdminCommand::Preview { set, output } => preview(console, &client, &set.id, output)?,
        AdminCommand::Scores { nickname, count } => {
            scores(console, &client, nickname.as_deref().unwrap_or_default(), *count)?;
        }
        AdminCommand::RemoveScore { id, player } => {
            change(Method::DELETE, format!("/api/v1/scores/{id}?player={player}"), String::new())?;
            console.print_line(&msg!("site.removed", number = id));
        }
        AdminCommand::NewLink { set } => {
            let answer = post(set, "link", String::new())?;
            console.print_line(&msg!("site.new-link-made"));
            console.print_line(&msg!("remote", text = field_text(&answer["link"])));
        }
        AdminCommand::Approve { set, revision } => {
            let set = post(set, "approve", json!({ "revision": revision }).to_string())?;
            print_status(console, &set);
        }
        AdminCommand::Reject { set, reason } => {
            let set = post(set, "reject", json!({ "reason": reason }).to_string())?;
            print_status(console, &set);
            if set["status"] == "published" {
                console.print_line(&msg!("site.replacement-rejected"));
            }
        }
        AdminCommand::Unpublish { set, reason } => {
            let reason = reason.as_deref().unwrap_or_default();
            let set = post(set, "unpublish", json!({ "reason": reason }).to_string())?;
            print_status(console, &set);
        }
    }
    Ok(())
}

/// A column, and the field that it shows. A list is shown as its length.
type FieldColumn = (&'static str, Column);

fn queue(console: &mut Console, client: &SiteClient, status: &str) -> Result<(), Message> {
    let columns = vec![
        ("id", Column::Text(msg!("site.heading-id"), 12)),
        ("date", Column::Text(msg!("site.heading-date"), 10)),
        ("levels", Column::Number(msg!("browser.levels"), 4)),
        ("copies", Column::Number(msg!("site.heading-copies"), 4)),
        ("near_copies", Column::Number(msg!("site.heading-near"), 4)),
        ("author", Column::Text(msg!("heading.author"), 24)),
        ("title", Column::Text(msg!("heading.title"), 0)),
    ];
    let path = format!("/api/v1/queue?status={status}");
    print_list(console, client, (path, "sets"), columns, usize::MAX)
}

fn scores(
    console: &mut Console,
    client: &SiteClient,
    nickname: &str,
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
    let nickname: String = nickname.bytes().map(|it| format!("%{it:02X}")).collect();
    let path = format!("/api/v1/scores?nickname={nickname}");
    print_list(console, client, (path, "scores"), columns, count)
}

/// Follows the list `name` from page to page, until `max_count` items are printed.
fn print_list(
    console: &mut Console,
    client: &SiteClient,
    (mut path, name): (String, &str),
    columns: Vec<FieldColumn>,
    max_count: usize,
) -> Result<(), Message> {
    let (fields, columns): (Vec<_>, Vec<_>) = columns.into_iter().unzip();
    let (mut table, mut printed) = (Table::new(console, None, &columns), 0);
    while printed < max_count && path.starts_with('/') && !console.is_stdout_closed() {
        let page = client.get_json(console, &path)?;
        let items = page[name].as_array().map_or(&[][..], Vec::as_slice);
        for item in items.iter().take(max_count - printed) {
            let cell = |&field: &&str| match item[field].as_array() {
                Some(list) => list.len().to_string(),
                None => field_text(&item[field]),
            };
            match console.json {
                true => console.print_record(item),
                false => table.print(console, &fields.iter().map(cell).collect::<Vec<_>>()),
            }
        }
        printed += items.len();
        path = if items.is_empty() { String::new() } else { field_text(&page["next"]) };
    }
    if printed == 0 {
        console.print_line(&msg!("site.empty-list"));
    }
    Ok(())
}

fn preview(
    console: &mut Console,
    client: &SiteClient,
    id: &str,
    output: &Output,
) -> Result<(), Message> {
    output.check_writable()?;
    // The status is fetched first, so that its revision is never newer than the text that is shown.
    let mut set = client.get_json(console, &format!("/api/v1/sets/{id}/status"))?;
    let text =
        client.request(console, Method::GET, &format!("/api/v1/sets/{id}/preview"), ())?.text;
    print_status(console, &set);
    if set["status"] != "published" || set["replacement_pending"] == true {
        console.print_line(&msg!("site.revision", revision = set["revision"]));
    }
    if let Some(email) = set["email"].as_str() {
        console.print_line(&msg!("site.sent-by", email = email));
    }
    for copy in ["copies", "near_copies"].iter().filter_map(|name| set[name].as_array()).flatten() {
        let [level, other, set] =
            ["level", "of_level", "of_set"].map(|name| field_text(&copy[name]));
        console.print_line(&match copy["similarity"].is_null() {
            true => msg!("site.copy-of", level = level, other = other, set = set),
            false => msg!("site.near-copy-of", level = level, other = other, set = set),
        });
    }
    if let Some(path) = output.path() {
        output.permit(console, NewContent::Levels(&text))?.write(console, &text)?;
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
