//! What all requests share.

use std::net::{IpAddr, SocketAddr};
use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::sync::Arc;
use std::thread;
use std::time::Duration;

use estiba_game::{BUILT_IN_SETS, Language};
use estiba_rules::Message;
use rusqlite::Connection;
use tokio::sync::Semaphore;

use crate::assets::Assets;
use crate::lane::Lane;
use crate::limits;
use crate::picture_cache::PictureCache;
use crate::rates::Rates;
use crate::secret::{self, Hash};
use crate::sessions::Sessions;
use crate::store::review::Status;
use crate::store::{Queries, Store, StoreError, Stored, copies, sets};
use crate::submission::Submission;

pub struct Options {
    pub listen: SocketAddr,
    pub data: PathBuf,
    pub name: String,
    /// For a visitor whose browser asks for none that there are messages for.
    pub language: Language,
    /// Sets are published without review.
    pub is_open: bool,
    /// Used instead of the stored one, and never stored.
    pub admin_token: Option<String>,
    pub renews_token: bool,
    /// As `https://example.org`. Without it, links are made from each request's `Host`.
    pub public_url: Option<String>,
    /// Those whose `X-Forwarded-For` and `X-Forwarded-Proto` are believed.
    pub trusted_proxies: Vec<IpAddr>,
    pub limits_rates: bool,
    pub request_time: Duration,
    /// The size at which the database counts as full.
    pub most_bytes: Option<u64>,
}

pub struct Site {
    pub options: Options,
    pub admin_token: Hash,
    /// With the key of a submission it gives the private link, so that a retry gets the same.
    pub link_secret: String,
    pub store: Store,
    pub rates: Rates,
    pub sessions: Sessions,
    pub assets: Assets,
    pub pictures: PictureCache,
    /// A permit for each byte of a request that is held in memory.
    pub body_bytes: Arc<Semaphore>,
    pub submissions: Lane,
    pub replays: Lane,
    /// Pictures and downloads.
    pub renderings: Lane,
}

impl Site {
    /// Also returns the admin token, if this start has made one.
    pub fn open(mut options: Options) -> Result<(Self, Option<String>), Message> {
        let given = options.admin_token.take();
        let prepare = |db: &Connection| {
            copies::renew_shapes(db)?;
            add_built_in_sets(db)?;
            let admin = match given {
                Some(token) => (Hash::of(token), None),
                None => stored_token(db, options.renews_token)?,
            };
            Ok((admin, link_secret(db)?))
        };
        let (store, ((admin_token, made), link_secret)) =
            Store::open(&options.data, options.most_bytes, prepare)?;
        let cores = thread::available_parallelism().map_or(1, NonZeroUsize::get);
        let site = Self {
            options,
            admin_token,
            link_secret,
            store,
            rates: Rates::new(),
            sessions: Sessions::default(),
            assets: Assets::new(),
            pictures: PictureCache::new(),
            body_bytes: Arc::new(Semaphore::new(limits::BODY_BYTES_IN_ALL)),
            submissions: Lane::new(cores.div_ceil(2).min(4), 64),
            replays: Lane::new(cores, limits::CONNECTIONS),
            renderings: Lane::new(cores.div_ceil(2).min(4), 128),
        };
        Ok((site, made))
    }
}

fn stored_token(db: &Connection, renews: bool) -> Stored<(Hash, Option<String>)> {
    let stored = db.one("SELECT value FROM settings WHERE name = 'admin'", [], |row| row.get(0))?;
    if let Some(hash) = stored.filter(|_| !renews) {
        return Ok((hash, None));
    }
    let token = secret::token();
    db.run("INSERT OR REPLACE INTO settings VALUES ('admin', ?1)", [Hash::of(&token)])?;
    Ok((Hash::of(&token), Some(token)))
}

fn link_secret(db: &Connection) -> Stored<String> {
    db.run("INSERT OR IGNORE INTO settings VALUES ('links', ?1)", [secret::token().as_bytes()])?;
    let sql = "SELECT CAST(value AS TEXT) FROM settings WHERE name = 'links'";
    Ok(db.one(sql, [], |row| row.get(0))?.unwrap_or_default())
}

/// They pass the same checks as any set. One that the owner has unpublished stays so.
fn add_built_in_sets(db: &Connection) -> Stored<()> {
    for (id, text) in BUILT_IN_SETS.into_iter().rev() {
        if db.one("SELECT 1 FROM sets WHERE id = ?1", [id], |_| Ok(()))?.is_none() {
            let set = Submission { levels: text.into(), ..Submission::default() }
                .accept(Default::default());
            let set = set.map_err(|refusal| StoreError::Other(refusal.message.to_string()))?;
            sets::add(db, id, &set, Status::Published)?;
        }
    }
    Ok(())
}
