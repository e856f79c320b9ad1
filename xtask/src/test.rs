//! Every test.

use std::env::consts::EXE_SUFFIX;
use std::process::Command;

use crate::tools::{browser, cargo, node_tool, run, target_folder};
use crate::{Outcome, bundle};

pub fn all(requires_browser: bool) -> Outcome {
    match browser().and_then(|_| node_tool("npm")).and_then(|_| bundle::ensure_target()) {
        Err(lack) if !requires_browser => {
            run(&mut rust_tests())?;
            eprintln!("\nThe Rust tests passed. The browser tests were NOT RUN: {lack}.");
            Ok(())
        }
        _ => with_fresh_bundle(&mut rust_tests(), &[]),
    }
}

pub fn in_browser(arguments: &[&str]) -> Outcome {
    // Built as for the Rust tests, the executable shares their dependencies.
    with_fresh_bundle(rust_tests().args(["--no-run", "--test", "commands"]), arguments)
}

fn rust_tests() -> Command {
    let mut command = cargo();
    command.args(["test", "--workspace", "--exclude", "xtask", "--locked"]);
    command
}

/// Has `build` make an executable with a bundle fresh from the sources, and runs the browser tests
/// on it. No tracked file changes.
fn with_fresh_bundle(build: &mut Command, arguments: &[&str]) -> Outcome {
    let (browser, fresh) = (browser()?, target_folder().join("bundle"));
    bundle::build(&fresh)?;
    run(build.env("ESTIBA_BUNDLE", &fresh))?;
    run(node_tool("npx")?
        .args(["--no-install", "playwright", "test"])
        .args(arguments)
        .env("ESTIBA_BROWSER", browser)
        .env("ESTIBA", target_folder().join(format!("debug/estiba{EXE_SUFFIX}"))))
}
