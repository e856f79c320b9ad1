//! `estiba serve`

use estiba_rules::{Message, msg};
use estiba_site::{Options, Server};
use serde_json::json;

use super::args::Serve;
use crate::args::Common;
use crate::console::Console;

const SAFE_TOKEN_LENGTH: usize = 16;

pub fn run(console: &mut Console, common: &Common, args: &Serve) -> Result<(), Message> {
    let admin_token = super::admin_token()?;
    if admin_token.is_some() && args.new_token {
        return Err(msg!("site.two-tokens"));
    } else if admin_token.as_ref().is_some_and(|token| token.len() < SAFE_TOKEN_LENGTH) {
        console.warn(msg!("site.short-token", length = SAFE_TOKEN_LENGTH));
    }
    let mut server = Server::start(Options {
        listen: args.listen,
        data: args.data.folder()?,
        name: args.name.clone(),
        language: common.lang.unwrap_or_default(),
        is_open: args.open,
        admin_token,
        renews_token: args.new_token,
        public_url: args.public_url.clone(),
        trusted_proxies: args
            .trust_proxy
            .iter()
            .filter(|_| !args.trust_no_proxy)
            .map(|proxy| proxy.to_canonical())
            .collect(),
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
