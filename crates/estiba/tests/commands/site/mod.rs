//! The community site, through a running `estiba serve`.

mod access;
mod browsing;
mod commands;
mod durability;
mod erasure;
mod limits;
mod ownership;
mod privacy;
#[cfg(unix)]
mod proxy;
mod public_copy;
mod reviewing;
mod scores;
mod submitting;
mod test_server;
