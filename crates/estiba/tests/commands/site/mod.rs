//! The community site, through a running `estiba serve`.

mod access;
mod browsing;
mod commands;
mod durability;
mod erasing;
mod limits;
mod owning;
mod privacy;
#[cfg(unix)]
mod proxy;
mod public_copy;
mod reviewing;
mod running;
mod scores;
mod submitting;
