//! How often one client may do each kind of thing.

use std::net::{IpAddr, Ipv6Addr};
use std::num::NonZeroUsize;
use std::sync::{Mutex, PoisonError};
use std::time::{Duration, Instant};

use axum::http::StatusCode;
use estiba_rules::msg;
use lru::LruCache;

use crate::refusal::{Answer, Refusal};

const REMEMBERED: NonZeroUsize = NonZeroUsize::new(50_000).unwrap();

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Rate {
    Requests,
    Scores,
    Submissions,
    Nicknames,
    WholeSite,
    WrongTokens,
}

impl Rate {
    /// So many in so many minutes. All of them may come at once.
    fn allowance(self) -> (u32, u32) {
        match self {
            Self::Requests => (1_200, 1),
            Self::Scores => (120, 1),
            Self::Submissions | Self::Nicknames => (60, 60),
            Self::WholeSite => (20, 60),
            Self::WrongTokens => (30, 10),
        }
    }
}

/// For each client and rate, the time at which the whole allowance will be back.
pub struct Rates(Mutex<LruCache<(IpAddr, Rate), Instant>>);

impl Rates {
    pub fn new() -> Self {
        Self(Mutex::new(LruCache::sparse(REMEMBERED)))
    }

    /// Refuses a client whose allowance is used up, and otherwise takes `cost` from it.
    pub fn spend(&self, client: IpAddr, rate: Rate, cost: u32, now: Instant) -> Answer<()> {
        let (count, minutes) = rate.allowance();
        let period = Duration::from_secs(60) * minutes;
        let mut clients = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        let restored = clients.get_or_insert_mut((network_of(client), rate), || now);
        let owed = restored.saturating_duration_since(now);
        let wait = (owed + period / count).saturating_sub(period);
        if wait.is_zero() {
            *restored = now + owed + period / count * cost;
            return Ok(());
        }
        let seconds = wait.as_secs() + 1;
        let message = msg!("rate", count = count, minutes = minutes, seconds = seconds);
        let retry_after = Some(Duration::from_secs(seconds));
        Err(Refusal { retry_after, ..Refusal::new(StatusCode::TOO_MANY_REQUESTS, message) })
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
        let (rates, start) = (Rates::new(), Instant::now());
        let is_allowed = |client: &str, seconds| {
            let now = start + Duration::from_secs(seconds);
            rates.spend(client.parse().unwrap(), Rate::Submissions, 1, now).is_ok()
        };
        assert_eq!((0..70).filter(|_| is_allowed("2001:db8::1", 0)).count(), 60);
        assert!(!is_allowed("2001:db8::2", 59));
        assert!(is_allowed("2001:db8:0:1::1", 59));
        assert_eq!((0..70).filter(|_| is_allowed("2001:db8::1", 120)).count(), 2);
    }
}
