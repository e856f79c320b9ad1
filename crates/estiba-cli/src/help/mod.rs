//! `--help` and usage errors in the user's language, from `command-line.txt` of the messages.

pub mod translation;
pub mod usage_error;
