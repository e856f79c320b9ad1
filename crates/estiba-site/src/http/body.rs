//! Receiving the body of a request within the limits on memory.

use std::sync::Arc;
use std::time::Duration;

use axum::body::{Body, BodyDataStream, HttpBody};
use estiba_rules::msg;
use futures_util::StreamExt;
use tokio::sync::OwnedSemaphorePermit;

use super::visit::Visit;
use crate::limits;
use crate::refusal::{Answer, Refusal};

/// How long the rest of a refused body is read and thrown away.
const LINGER: Duration = Duration::from_secs(5);

/// The bytes, and their share of all that requests may hold at once.
type Received = (Vec<u8>, Option<OwnedSemaphorePermit>);

/// Nothing is kept of a request that is not `allowed`, or that announces too much.
pub async fn receive(visit: &Visit, body: Body, allowed: Answer<()>) -> Answer<Received> {
    if body.is_end_stream() {
        return allowed.map(|()| Received::default());
    }
    let allowed = allowed.and_then(|()| within_limit(body.size_hint().lower()));
    if allowed.is_err() && visit.header("expect").is_some() {
        return allowed.map(|()| Received::default());
    }
    let mut chunks = body.into_data_stream();
    let received = match allowed {
        Ok(()) => collect(visit, &mut chunks).await,
        Err(refusal) => Err(refusal),
    };
    if received.is_err() {
        // Many clients read no answer until they have sent everything.
        tokio::spawn(tokio::time::timeout(LINGER, async move {
            while let Some(Ok(_)) = chunks.next().await {}
        }));
    }
    received
}

fn within_limit(bytes: u64) -> Answer<()> {
    match bytes > limits::BODY_BYTES as u64 {
        true => Err(Refusal::invalid(msg!("limit.body", limit = limits::BODY_BYTES >> 20))),
        false => Ok(()),
    }
}

/// The share grows with what has come, so that a slow sender holds no more than it has sent.
async fn collect(visit: &Visit, chunks: &mut BodyDataStream) -> Answer<Received> {
    let (mut bytes, mut held) = Received::default();
    while let Some(chunk) = chunks.next().await {
        let chunk = chunk.map_err(Refusal::malformed)?;
        within_limit((bytes.len() + chunk.len()) as u64)?;
        let share = Arc::clone(&visit.site.body_bytes).try_acquire_many_owned(chunk.len() as u32);
        let mut share = share.map_err(|_| Refusal::busy())?;
        held.into_iter().for_each(|before| share.merge(before));
        held = Some(share);
        bytes.extend_from_slice(&chunk);
    }
    Ok((bytes, held))
}
