//! Every test.

use std::env::consts::EXE_SUFFIX;

use crate::tools::{browser, cargo, node_tool, run, target_folder};
use crate::{Outcome, bundle};

pub fn all(requires_browser: bool) -> Outcome {
    run(cargo().args(["test", "--workspace", "--exclude", "xtask", "--locked"]))?;
    match browser().and_then(|_| node_tool("npm")).and_then(|_| bundle::ensure_target()) {
        Err(lack) if !requires_browser => {
            eprintln!("\nThe Rust tests passed. The browser tests were NOT RUN: {lack}.");
            Ok(())
        }
        _ => in_browser(&[]),
    }
}

/// Tests an executable with a bundle fresh from the sources, and changes no tracked file.
pub fn in_browser(arguments: &[&str]) -> Outcome {
    let (browser, fresh) = (browser()?, target_folder().join("bundle"));
    bundle::build(&fresh)?;
    let build = ["build", "--workspace", "--exclude", "xtask", "--bin", "estiba", "--locked"];
    run(cargo().args(build).env("ESTIBA_BUNDLE", &fresh))?;
    run(node_tool("npx")?
        .args(["--no-install", "playwright", "test"])
        .args(arguments)
        .env("ESTIBA_BROWSER", browser)
        .env("ESTIBA", target_folder().join(format!("debug/estiba{EXE_SUFFIX}"))))
}
