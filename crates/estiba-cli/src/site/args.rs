//! The arguments of the site's commands.

use std::net::{IpAddr, SocketAddr, ToSocketAddrs};
use std::path::PathBuf;
use std::time::Duration;

use clap::{Subcommand, ValueHint};
use estiba_rules::{Message, msg};
use estiba_site::Status;
use estiba_store::paths;

use super::client::Address;
use crate::args::{Beside, Output};
use crate::values::{self, choice};

#[derive(Subcommand)]
pub enum Command {
    /// Run the community site, where authors submit sets and everyone plays them
    Serve(Serve),
    /// Send a set with its solutions to a community site
    Submit(Submit),
    /// Review the sets and scores of your site, with its token in ESTIBA_ADMIN_TOKEN
    Admin(Admin),
    /// Copy a site's database to one file, even while the site runs
    Backup(Backup),
    /// Put a backup in the place of a stopped site's database
    Restore(Restore),
}

#[derive(clap::Args)]
pub struct Data {
    /// The site's folder [default: "site" in the folder of your progress]
    #[arg(long, value_name = "DIR", value_hint = ValueHint::DirPath)]
    data: Option<PathBuf>,
}

impl Data {
    pub fn folder(&self) -> Result<PathBuf, Message> {
        self.data.clone().or_else(paths::site_folder).ok_or_else(|| msg!("no-home"))
    }
}

#[derive(clap::Args)]
pub struct Serve {
    /// The address to listen on; port 0 picks a free one
    #[arg(long, value_name = "ADDR", default_value = "127.0.0.1:8080", value_parser = socket)]
    pub listen: SocketAddr,
    #[command(flatten)]
    pub data: Data,
    /// Publish sets without review
    #[arg(long)]
    pub open: bool,
    /// The name at the top of every page
    #[arg(long, value_name = "TEXT", default_value = "Estiba")]
    pub name: String,
    /// The address that visitors use, such as https://levels.example.org
    #[arg(long, value_name = "URL", value_parser = origin)]
    pub public_url: Option<String>,
    /// Believe the X-Forwarded-For of the reverse proxy at this address; may be repeated
    #[arg(long, value_name = "IP", value_delimiter = ',', default_value = "127.0.0.1,::1")]
    pub trust_proxy: Vec<IpAddr>,
    /// Believe no X-Forwarded-For, for a proxy that passes on what visitors send
    #[arg(long, conflicts_with = "trust_proxy")]
    pub trust_no_proxy: bool,
    /// Make a new admin token in place of the stored one
    #[arg(long)]
    pub new_token: bool,
    /// Seconds in which a request must be received and answered
    #[arg(long, value_name = "S", default_value = "30", value_parser = patience)]
    pub timeout: Duration,
    /// Refuse whatever would make the database larger than this
    #[arg(long, value_name = "MB", value_parser = clap::value_parser!(u32).range(1..))]
    pub max_size: Option<u32>,
    /// Lift the limits on how often a client may ask
    #[arg(long)]
    pub no_rate_limits: bool,
}

#[derive(clap::Args)]
pub struct Submit {
    /// A level file
    pub file: PathBuf,
    /// The site, or the private link of a set to replace
    #[arg(long, value_name = "URL", value_hint = ValueHint::Url)]
    pub to: Address,
    #[command(flatten)]
    pub beside: Beside,
    /// The title, instead of the file's
    #[arg(long, value_name = "TEXT")]
    pub title: Option<String>,
    /// The author, instead of the file's
    #[arg(long, value_name = "TEXT")]
    pub author: Option<String>,
    /// Your address, which only the site's owner sees
    #[arg(long, value_name = "ADDRESS")]
    pub email: Option<String>,
    /// Show players the e-mail address that is inside the file
    #[arg(long)]
    pub show_email: bool,
}

#[derive(clap::Args)]
pub struct Admin {
    /// The site (required)
    #[arg(long, global = true, value_name = "URL", value_hint = ValueHint::Url)]
    pub to: Option<Address>,
    #[command(subcommand)]
    pub action: Action,
}

#[derive(Subcommand)]
pub enum Action {
    /// List the sets that wait for review, or those of another status
    Queue {
        /// The status to list
        #[arg(long, default_value = "pending", value_parser = choice(Status::ALL.map(|s| (s.name(), s))))]
        status: Status,
    },
    /// Show a set as it would be published, or write it to a file to play
    Preview {
        #[command(flatten)]
        set: Set,
        #[command(flatten)]
        output: Output,
    },
    /// Publish a set, or its replacement
    Approve {
        #[command(flatten)]
        set: Set,
        /// Only if this is still the newest revision
        #[arg(long, value_name = "N")]
        revision: Option<i64>,
    },
    /// Turn down a set, or its replacement
    Reject {
        #[command(flatten)]
        set: Set,
        /// What the author is told
        #[arg(long, value_name = "TEXT")]
        reason: String,
    },
    /// Take a published set offline
    Unpublish {
        #[command(flatten)]
        set: Set,
        /// What the author is told
        #[arg(long, value_name = "TEXT")]
        reason: Option<String>,
    },
    /// Issue a new private link for a set, in place of all its earlier ones
    NewLink {
        #[command(flatten)]
        set: Set,
    },
    /// List the latest scores
    Scores {
        /// Only those of this player
        #[arg(long, value_name = "NAME")]
        nickname: Option<String>,
        /// How many to list at most
        #[arg(long, value_name = "N", default_value_t = 100)]
        count: usize,
    },
    /// Take a score off the boards
    RemoveScore {
        /// Its ID in the list of scores
        id: i64,
        /// Also remove the nickname, with all its scores
        #[arg(long)]
        player: bool,
    },
}

#[derive(clap::Args)]
pub struct Set {
    /// The ID of the set
    #[arg(value_parser = set_id)]
    pub id: String,
}

#[derive(clap::Args)]
pub struct Backup {
    #[command(flatten)]
    pub data: Data,
    /// The file to write, for estiba restore
    #[arg(short, long, value_name = "OUT")]
    pub output: PathBuf,
    /// Replace an existing file even if something in it would be lost
    #[arg(long)]
    pub force: bool,
}

#[derive(clap::Args)]
pub struct Restore {
    /// A file that estiba backup has written
    pub backup: PathBuf,
    #[command(flatten)]
    pub data: Data,
}

fn socket(text: &str) -> Result<SocketAddr, &'static str> {
    let found = text.to_socket_addrs().ok().and_then(|all| all.min_by_key(SocketAddr::is_ipv6));
    found.ok_or("expected an address and a port, such as 127.0.0.1:8080 or [::]:8080")
}

fn origin(text: &str) -> Result<String, &'static str> {
    let Address { origin, private_link } = text.parse()?;
    private_link.is_none().then_some(origin).ok_or("expected an address without a path")
}

fn patience(text: &str) -> Result<Duration, &'static str> {
    let within_an_hour = |time: &Duration| time.as_secs() <= 3600;
    Some(values::seconds(text)?).filter(within_an_hour).ok_or("expected at most 3600 seconds")
}

fn set_id(text: &str) -> Result<String, &'static str> {
    let is_id = !text.is_empty() && text.chars().all(|it| it.is_ascii_alphanumeric() || it == '-');
    is_id.then(|| text.to_owned()).ok_or("expected the ID of a set, as the queue lists it")
}
