//! The options of a site, and the state that all its requests share.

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

use crate::admin_sessions::AdminSessions;
use crate::assets::Assets;
use crate::blocking_pool::BlockingPool;
use crate::database::review::Status;
use crate::database::{Database, DbResult, Statements, copies, other_error, sets};
use crate::limits;
use crate::picture_cache::PictureCache;
use crate::rate_limits::RateLimiter;
use crate::submission::Submission;
use crate::tokens::{self, Hash};

pub struct Options {
    pub listen: SocketAddr,
    pub data: PathBuf,
    pub name: String,
    /// For a visitor whose browser asks for no language that the site has.
    pub language: Language,
    /// Sets are published without review.
    pub is_open: bool,
    /// If given, it is used instead of the stored token, and is never stored.
    pub admin_token: Option<String>,
    pub renews_token: bool,
    /// As `https://example.org`. Without it, links are made from each request's `Host`.
    pub public_url: Option<String>,
    /// The proxies whose `X-Forwarded-For` and `X-Forwarded-Proto` are believed.
    pub trusted_proxies: Vec<IpAddr>,
    pub limits_rates: bool,
    pub request_timeout: Duration,
    /// The size at which the database counts as full.
    pub max_database_bytes: Option<u64>,
}

pub struct Site {
    pub options: Options,
    pub admin_token: Hash,
    /// A private link is derived from this and the submission's retry key, so a retry gets the same
    /// link.
    pub link_secret: String,
    pub db: Database,
    pub rate_limiter: RateLimiter,
    pub sessions: AdminSessions,
    pub assets: Assets,
    pub picture_cache: PictureCache,
    /// A permit for each byte of a request that is held in memory.
    pub body_bytes: Arc<Semaphore>,
    pub submission_pool: BlockingPool,
    pub replay_pool: BlockingPool,
    /// Pictures and downloads.
    pub render_pool: BlockingPool,
}

impl Site {
    /// Also returns the admin token, if this start has made one.
    pub fn open(mut options: Options) -> Result<(Self, Option<String>), Message> {
        let given = options.admin_token.take();
        let prepare = |db: &Connection| {
            copies::rehash_shapes(db)?;
            add_built_in_sets(db)?;
            let admin = match given {
                Some(token) => (Hash::of(token), None),
                None => stored_token(db, options.renews_token)?,
            };
            Ok((admin, link_secret(db)?))
        };
        let (db, ((admin_token, made), link_secret)) =
            Database::open(&options.data, options.max_database_bytes, prepare)?;
        let cores = thread::available_parallelism().map_or(1, NonZeroUsize::get);
        let site = Self {
            options,
            admin_token,
            link_secret,
            db,
            rate_limiter: RateLimiter::new(),
            sessions: AdminSessions::default(),
            assets: Assets::new(),
            picture_cache: PictureCache::new(),
            body_bytes: Arc::new(Semaphore::new(limits::TOTAL_BODY_BYTES)),
            submission_pool: BlockingPool::new(cores.div_ceil(2).min(4), 64),
            replay_pool: BlockingPool::new(cores, limits::CONNECTIONS),
            render_pool: BlockingPool::new(cores.div_ceil(2).min(4), 128),
        };
        Ok((site, made))
    }
}

fn stored_token(db: &Connection, renews: bool) -> DbResult<(Hash, Option<String>)> {
    let stored = db.one("SELECT value FROM settings WHERE name = 'admin'", [], |row| row.get(0))?;
    if let Some(hash) = stored.filter(|_| !renews) {
        return Ok((hash, None));
    }
    let token = tokens::random_token();
    db.run("INSERT OR REPLACE INTO settings VALUES ('admin', ?1)", [Hash::of(&token)])?;
    Ok((Hash::of(&token), Some(token)))
}

fn link_secret(db: &Connection) -> DbResult<String> {
    let secret = tokens::random_token();
    db.run("INSERT OR IGNORE INTO settings VALUES ('links', ?1)", [secret.as_bytes()])?;
    let sql = "SELECT CAST(value AS TEXT) FROM settings WHERE name = 'links'";
    Ok(db.one(sql, [], |row| row.get(0))?.unwrap_or_default())
}

/// The built-in sets pass the same checks as any other. One that the owner has unpublished stays
/// so.
fn add_built_in_sets(db: &Connection) -> DbResult<()> {
    for (id, text) in BUILT_IN_SETS.into_iter().rev() {
        if db.one("SELECT 1 FROM sets WHERE id = ?1", [id], |_| Ok(()))?.is_none() {
            let submission = Submission { levels: text.into(), ..Submission::default() };
            let set =
                submission.validate(Default::default()).map_err(|it| other_error(it.message))?;
            sets::add(db, id, &set, Status::Published)?;
        }
    }
    Ok(())
}
