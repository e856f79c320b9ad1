//! The community site, through a running `estiba serve`.

mod access;
mod browsing;
mod commands;
mod durability;
mod limits;
mod privacy;
mod reviewing;
mod running;
mod scores;
mod submitting;
