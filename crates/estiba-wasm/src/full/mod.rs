//! What the full player has and the light one lacks.

mod controller;
mod editor;
mod editor_view;
pub mod host;
mod level_set;
mod page;
mod progress;
mod search;
mod skin;
