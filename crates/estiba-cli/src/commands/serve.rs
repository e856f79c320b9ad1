//! `estiba serve` runs a community site.

use std::net::{IpAddr, SocketAddr, ToSocketAddrs};
use std::time::Duration;

use estiba_rules::{Message, msg};
use estiba_site::{Options, Server};
use serde_json::json;

use crate::options::global::GlobalOptions;
use crate::options::site::{SiteFolder, admin_token};
use crate::options::values::{self, BadValue};
use crate::printing::console::Console;
use crate::site_client::SiteAddress;

const SAFE_TOKEN_LENGTH: usize = 16;

#[derive(clap::Args)]
pub struct Args {
    #[arg(long, value_name = "ADDRESS", default_value = "127.0.0.1:8080", value_parser = socket_address)]
    listen: SocketAddr,
    #[command(flatten)]
    data: SiteFolder,
    #[arg(long)]
    open: bool,
    #[arg(long, value_name = "TEXT", default_value = "Estiba")]
    name: String,
    #[arg(long, value_name = "URL", value_parser = origin)]
    public_url: Option<String>,
    #[arg(long, value_name = "IP", value_delimiter = ',', default_value = "127.0.0.1,::1")]
    trust_proxy: Vec<IpAddr>,
    #[arg(long, conflicts_with = "trust_proxy")]
    trust_no_proxy: bool,
    #[arg(long)]
    new_token: bool,
    #[arg(long, value_name = "SECONDS", default_value = "30", value_parser = timeout)]
    timeout: Duration,
    #[arg(long, value_name = "MB", value_parser = values::in_range(1..=u32::MAX))]
    max_size: Option<u32>,
    #[arg(long)]
    no_rate_limits: bool,
}

pub fn run(console: &mut Console, global: &GlobalOptions, args: &Args) -> Result<(), Message> {
    let admin_token = admin_token()?;
    if admin_token.is_some() && args.new_token {
        return Err(msg!("site.two-tokens"));
    } else if admin_token.as_ref().is_some_and(|token| token.len() < SAFE_TOKEN_LENGTH) {
        console.warn(msg!("site.short-token", length = SAFE_TOKEN_LENGTH));
    }
    let proxies = if args.trust_no_proxy { &[] } else { &args.trust_proxy[..] };
    let mut server = Server::start(Options {
        listen: args.listen,
        data: args.data.folder()?,
        name: args.name.clone(),
        language: global.lang.unwrap_or_default(),
        is_open: args.open,
        admin_token,
        renews_token: args.new_token,
        public_url: args.public_url.clone(),
        trusted_proxies: proxies.iter().map(IpAddr::to_canonical).collect(),
        limits_rates: !args.no_rate_limits,
        request_timeout: args.timeout,
        max_database_bytes: args.max_size.map(|megabytes| u64::from(megabytes) << 20),
    })?;
    let (url, token) = (format!("http://{}", server.address), server.new_token.take());
    if console.json {
        console.print_record(&json!({ "url": url, "admin_token": token }));
    } else {
        // Scripts wait for these words, so they are not translated.
        console.print(&format!("listening on {url}\n"));
    }
    if let Some(token) = token {
        console.print_line(&msg!("site.new-token", token = token));
    }
    server.run();
    Ok(())
}

fn socket_address(text: &str) -> Result<SocketAddr, BadValue> {
    let found = text.to_socket_addrs().ok().and_then(|all| all.min_by_key(SocketAddr::is_ipv6));
    found.ok_or(BadValue(msg!("usage.expected-socket")))
}

fn origin(text: &str) -> Result<String, BadValue> {
    let SiteAddress { origin, private_link } = text.parse()?;
    private_link.is_none().then_some(origin).ok_or(BadValue(msg!("usage.expected-origin")))
}

fn timeout(text: &str) -> Result<Duration, BadValue> {
    let time = values::seconds(text)?;
    (time.as_secs() <= 3600).then_some(time).ok_or(BadValue(msg!("usage.expected-timeout")))
}
