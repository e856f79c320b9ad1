//! Finding and running other programs.

use std::env;
use std::path::{Path, PathBuf};
use std::process::Command;

pub type Outcome<T = ()> = Result<T, Box<dyn std::error::Error>>;

pub fn root() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR")).parent().expect("xtask is inside the workspace")
}

pub fn target_folder() -> PathBuf {
    root().join(env::var_os("CARGO_TARGET_DIR").unwrap_or_else(|| "target".into()))
}

pub fn cargo() -> Command {
    let mut command = Command::new(env::var_os("CARGO").unwrap_or_else(|| "cargo".into()));
    command.current_dir(root());
    command
}

/// `node`, `npm` or `npx`, to be run in `web/`.
pub fn node_tool(name: &str) -> Outcome<Command> {
    let path = which::which(name)
        .map_err(|_| format!("{name} is not on the PATH; install Node.js 20 or later"))?;
    let mut command = Command::new(path);
    command.current_dir(root().join("web"));
    Ok(command)
}

pub fn browser() -> Outcome<PathBuf> {
    const NAMES: [&str; 4] = ["chromium", "chromium-browser", "google-chrome", "chrome"];
    let named = env::var_os("ESTIBA_BROWSER").map(PathBuf::from);
    named.or_else(|| NAMES.into_iter().find_map(|name| which::which(name).ok())).ok_or_else(|| {
        let names = NAMES.join(", ");
        let causes = format!("none of {names} is on the PATH, and ESTIBA_BROWSER is not set");
        format!("no browser was found: {causes}").into()
    })
}

pub fn run(command: &mut Command) -> Outcome {
    let name = command.get_program().to_string_lossy().into_owned();
    let status = command.status().map_err(|error| format!("cannot run {name}: {error}"))?;
    if status.success() { Ok(()) } else { Err(format!("{name} failed").into()) }
}
