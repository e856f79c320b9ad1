//! What an author does to a set, through a page or the API: submit, replace and withdraw it.

use std::sync::Arc;

use estiba_rules::msg;

use super::auth::Author;
use super::context::Context;
use super::upload::Upload;
use crate::database::catalogue::SetSummary;
use crate::database::review::{self, SetState};
use crate::database::{erasure, sets};
use crate::error::{HttpError, HttpResult, InputProblem};
use crate::rate_limits::RateLimit;
use crate::submission::{Credits, ValidSet};
use crate::tokens::{self, Hash};

/// What the author is told once a set is stored.
pub struct Receipt {
    pub set: SetState,
    pub author: Author,
    pub warnings: Vec<InputProblem>,
}

pub async fn submit(ctx: &Context, upload: &Upload) -> HttpResult<Receipt> {
    let set = validate(ctx, upload, Credits::default()).await?;
    let retry_key = Some(ctx.header("idempotency-key").unwrap_or(&upload.retry_key))
        .filter(|it| !it.is_empty());
    let derive = |retry_key: &str| {
        let secret = ctx.site.link_secret.as_bytes();
        Hash::of_parts(&[secret, retry_key.as_bytes(), set.digest.bytes()]).as_token()
    };
    let (key, warnings) =
        (retry_key.map_or_else(tokens::random_token, derive), set.warnings.clone());
    let (retry_key, link, is_open) =
        (retry_key.map(Hash::of), Hash::of(&key), ctx.site.options.is_open);
    let insert = move |db: &_| sets::submit(db, &set, retry_key, link, is_open);
    let set = ctx.site.db.write_sets(insert).await?;
    tracing::info!(set = set.newest.id, status = set.status.name(), "submitted");
    Ok(Receipt { author: Author { id: set.newest.id.clone(), key }, set, warnings })
}

pub async fn replace(ctx: &Context, upload: &Upload, author: &Author) -> HttpResult<Receipt> {
    let id = author.id.clone();
    let SetSummary { title, author: name, .. } =
        ctx.site.db.read(move |db| review::set_state(db, &id)).await?.newest;
    let set = validate(ctx, upload, Credits { title, author: name }).await?;
    let warnings = set.warnings.clone();
    let (id, is_open) = (author.id.clone(), ctx.site.options.is_open);
    let set = ctx.site.db.write_sets(move |db| sets::replace(db, &id, &set, is_open)).await?;
    tracing::info!(set = set.newest.id, status = set.status.name(), "replaced");
    Ok(Receipt { set, author: author.clone(), warnings })
}

async fn validate(ctx: &Context, upload: &Upload, earlier: Credits) -> HttpResult<ValidSet> {
    ctx.charge(RateLimit::Submissions, 1)?;
    let submission = Arc::clone(&upload.submission);
    ctx.site.submission_pool.run(move || submission.validate(earlier)).await
}

pub async fn cancel_replacement(ctx: &Context, author: &Author) -> HttpResult<SetState> {
    let id = author.id.clone();
    let set = ctx.site.db.write_sets(move |db| sets::cancel_replacement(db, &id)).await?;
    tracing::info!(set = set.newest.id, "replacement cancelled");
    Ok(set)
}

/// Succeeds only once nothing of the set is left in any file.
pub async fn withdraw(ctx: &Context, author: &Author) -> HttpResult<SetState> {
    let id = author.id.clone();
    let set = ctx.site.db.write_sets(move |db| sets::withdraw(db, &id)).await?;
    tracing::info!(set = set.newest.id, "withdrawn");
    // The writer is asked, since a reader could see the middle of another set's erasure.
    match ctx.site.db.write(|db| Ok(erasure::is_due(db)?)).await? {
        true => Err(HttpError { message: msg!("busy.erasing"), ..HttpError::busy() }),
        false => Ok(set),
    }
}
