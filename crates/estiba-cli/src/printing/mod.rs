//! What commands print: tables for people, JSON records for programs, and problems.

pub mod console;
mod diagnostic;
pub mod record;
pub mod table;
