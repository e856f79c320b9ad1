//! `estiba play` opens levels in the terminal, or with `--web` in the browser.

pub mod args;
pub mod terminal;
pub mod web;
