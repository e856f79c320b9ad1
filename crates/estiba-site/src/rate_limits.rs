//! Rate limits: how often one client may do each kind of thing. To add one, add a variant of
//! [`RateLimit`] with its allowance, and call `Context::charge` in the handler.

use std::net::{IpAddr, Ipv6Addr};
use std::num::NonZeroUsize;
use std::time::{Duration, Instant};

use axum::http::StatusCode;
use estiba_rules::msg;
use lru::LruCache;
use parking_lot::Mutex;

use crate::error::{HttpError, HttpResult};

const MAX_CLIENTS: NonZeroUsize = NonZeroUsize::new(50_000).unwrap();

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum RateLimit {
    Requests,
    Scores,
    Submissions,
    Nicknames,
    WholeSiteDownloads,
    WrongTokens,
}

impl RateLimit {
    /// A count, and the minutes in which it is allowed. The whole count may come at once.
    fn allowance(self) -> (u32, u32) {
        match self {
            Self::Requests => (1_200, 1),
            Self::Scores => (120, 1),
            Self::Submissions | Self::Nicknames => (60, 60),
            Self::WholeSiteDownloads => (20, 60),
            Self::WrongTokens => (30, 10),
        }
    }
}

/// For each client and rate, the time at which the whole allowance will be back.
pub struct RateLimiter(Mutex<LruCache<(IpAddr, RateLimit), Instant>>);

impl RateLimiter {
    pub fn new() -> Self {
        Self(Mutex::new(LruCache::sparse(MAX_CLIENTS)))
    }

    /// Refuses a client whose allowance is used up, and otherwise takes `cost` from it.
    pub fn charge(
        &self,
        client: IpAddr,
        rate: RateLimit,
        cost: u32,
        now: Instant,
    ) -> HttpResult<()> {
        let (count, minutes) = rate.allowance();
        let period = Duration::from_secs(60) * minutes;
        let mut clients = self.0.lock();
        let full_again_at = clients.get_or_insert_mut((network_of(client), rate), || now);
        let owed = full_again_at.saturating_duration_since(now);
        let wait = (owed + period / count).saturating_sub(period);
        if wait.is_zero() {
            *full_again_at = now + owed + period / count * cost;
            return Ok(());
        }
        let seconds = wait.as_secs() + 1;
        let message = msg!("rate", count = count, minutes = minutes, seconds = seconds);
        let retry_after = Some(Duration::from_secs(seconds));
        Err(HttpError { retry_after, ..HttpError::new(StatusCode::TOO_MANY_REQUESTS, message) })
    }
}

/// One IPv6 subscriber has a whole /64.
fn network_of(client: IpAddr) -> IpAddr {
    match client.to_canonical() {
        IpAddr::V6(address) => Ipv6Addr::from_bits(address.to_bits() >> 64 << 64).into(),
        address => address,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_allowance_is_shared_by_a_network_and_comes_back_evenly() {
        let (rates, start) = (RateLimiter::new(), Instant::now());
        let is_allowed = |client: &str, seconds| {
            let now = start + Duration::from_secs(seconds);
            rates.charge(client.parse().unwrap(), RateLimit::Submissions, 1, now).is_ok()
        };
        assert_eq!((0..70).filter(|_| is_allowed("2001:db8::1", 0)).count(), 60);
        assert!(!is_allowed("2001:db8::2", 59));
        assert!(is_allowed("2001:db8:0:1::1", 59));
        assert_eq!((0..70).filter(|_| is_allowed("2001:db8::1", 120)).count(), 2);
    }
}
