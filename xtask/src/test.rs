//! Every test.

use std::env::consts::EXE_SUFFIX;
use std::process::Command;

use crate::tools::{Outcome, browser, cargo, node_tool, run, target_folder};
use crate::{bundle, stamp};

pub fn all(requires_browser: bool) -> Outcome {
    let can_have_bundle = || stamp::check().or_else(|_| bundle::ensure_target());
    match browser().and_then(|_| node_tool("npm")).and_then(|_| can_have_bundle()) {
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

/// Has `build` make an executable with a bundle of today's sources, and runs the browser tests on
/// it. That is the committed bundle, unless it is older.
fn with_fresh_bundle(build: &mut Command, arguments: &[&str]) -> Outcome {
    let (browser, fresh) = (browser()?, target_folder().join("bundle"));
    bundle::install_packages()?;
    if stamp::check().is_err() {
        bundle::build(&fresh)?;
        build.env("ESTIBA_BUNDLE", &fresh);
    }
    run(build)?;
    run(node_tool("npx")?
        .args(["--no-install", "playwright", "test"])
        .args(arguments)
        .env("ESTIBA_BROWSER", browser)
        .env("ESTIBA", target_folder().join(format!("debug/estiba{EXE_SUFFIX}"))))
}
