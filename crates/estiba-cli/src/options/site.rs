//! Where the commands of the community site find its folder and its owner's token.

use std::env;
use std::path::PathBuf;

use clap::ValueHint;
use estiba_rules::{Message, msg};
use estiba_store::paths;

#[derive(clap::Args)]
pub struct SiteFolder {
    #[arg(long, value_name = "DIR", value_hint = ValueHint::DirPath)]
    data: Option<PathBuf>,
}

impl SiteFolder {
    pub fn folder(&self) -> Result<PathBuf, Message> {
        self.data.clone().or_else(paths::site_folder).ok_or_else(|| msg!("no-home"))
    }
}

pub fn admin_token() -> Result<Option<String>, Message> {
    let token = env::var_os("ESTIBA_ADMIN_TOKEN").unwrap_or_default();
    match token.to_string_lossy().trim() {
        "" => Ok(None),
        token if token.bytes().all(|byte| matches!(byte, b' '..=b'~')) => {
            Ok(Some(token.to_owned()))
        }
        _ => Err(msg!("site.odd-token")),
    }
}
