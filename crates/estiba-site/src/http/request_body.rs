//! Receiving the body of a request within the limits on memory.

use std::sync::Arc;
use std::time::Duration;

use axum::body::{Body, BodyDataStream, HttpBody};
use estiba_rules::msg;
use futures_util::StreamExt;
use tokio::sync::OwnedSemaphorePermit;

use super::context::Context;
use crate::error::{HttpError, HttpResult};
use crate::limits;

/// How long the rest of a refused body is read and thrown away.
const DISCARD_TIME: Duration = Duration::from_secs(5);

/// The bytes, and their permits from the memory that all requests share.
type Received = (Vec<u8>, Option<OwnedSemaphorePermit>);

/// Nothing is kept of a request that is not `allowed`, or that announces too much.
pub async fn receive(ctx: &Context, body: Body, allowed: HttpResult<()>) -> HttpResult<Received> {
    if body.is_end_stream() {
        return allowed.map(|()| Received::default());
    }
    let allowed = allowed.and_then(|()| within_limit(body.size_hint().lower()));
    if allowed.is_err() && ctx.header("expect").is_some() {
        return allowed.map(|()| Received::default());
    }
    let mut chunks = body.into_data_stream();
    let received = match allowed {
        Ok(()) => collect(ctx, &mut chunks).await,
        Err(error) => Err(error),
    };
    if received.is_err() {
        // Many clients read no answer until they have sent everything.
        tokio::spawn(tokio::time::timeout(DISCARD_TIME, async move {
            while let Some(Ok(_)) = chunks.next().await {}
        }));
    }
    received
}

fn within_limit(bytes: u64) -> HttpResult<()> {
    match bytes > limits::BODY_BYTES as u64 {
        true => Err(HttpError::invalid(msg!("limit.body", limit = limits::BODY_BYTES >> 20))),
        false => Ok(()),
    }
}

/// Permits are taken as the bytes arrive, so that a slow sender holds no more than it has sent.
async fn collect(ctx: &Context, chunks: &mut BodyDataStream) -> HttpResult<Received> {
    let (mut bytes, mut held) = Received::default();
    while let Some(chunk) = chunks.next().await {
        let chunk = chunk.map_err(HttpError::malformed)?;
        within_limit((bytes.len() + chunk.len()) as u64)?;
        let permit = Arc::clone(&ctx.site.body_bytes).try_acquire_many_owned(chunk.len() as u32);
        let mut permit = permit.map_err(|_| HttpError::busy())?;
        held.into_iter().for_each(|before| permit.merge(before));
        held = Some(permit);
        bytes.extend_from_slice(&chunk);
    }
    Ok((bytes, held))
}
