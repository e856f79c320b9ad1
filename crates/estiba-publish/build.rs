//! Chooses the browser bundle: the committed one, unless the tests name a fresh one.

use std::env;

fn main() {
    println!("cargo::rerun-if-env-changed=ESTIBA_BUNDLE");
    let folder = env::var("ESTIBA_BUNDLE").unwrap_or_else(|_| "../bundle".to_owned());
    println!("cargo::rustc-env=BUNDLE={folder}");
}
