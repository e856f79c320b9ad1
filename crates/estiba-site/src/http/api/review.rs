//! The API for the owner's queue and decisions, and for a set that is not yet published.

use axum::Json;
use axum::body::Bytes;
use axum::extract::{Path, Query};
use axum::response::IntoResponse;
use serde_json::{Value, json};

use super::{JsonResult, list_json, summary_json};
use crate::database::catalogue;
use crate::database::copies::CopiedLevel;
use crate::database::review::{Decision, DecisionDetails, SetState};
use crate::error::{HttpError, HttpResult};
use crate::http::admin_actions::{self, QueueQuery};
use crate::http::auth::{Admin, AuthorOrAdmin};
use crate::http::context::Context;
use crate::http::downloads::TEXT;

pub fn state_json(set: &SetState) -> Value {
    let mut fields = summary_json(&set.newest);
    fields["status"] = set.status.name().into();
    fields["revision"] = set.newest.revision.into();
    fields["replacement_pending"] = set.has_replacement.into();
    fields["replacement_rejected"] = set.is_replacement_rejected.into();
    fields["reason"] = set.reason.clone().into();
    fields
}

fn admin_json(set: &SetState, copies: &[CopiedLevel]) -> Value {
    let copy = |copy: &CopiedLevel| {
        let CopiedLevel { level, of_set, of_level, similarity } = copy;
        let mut fields = json!({ "level": level, "of_set": of_set.id, "of_level": of_level });
        if copy.is_near() {
            fields["similarity"] = ((similarity * 1e3).round() / 1e3).into();
        }
        fields
    };
    let mut fields = state_json(set);
    fields["email"] = set.email.clone().into();
    fields["copies"] = copies.iter().filter(|it| !it.is_near()).map(copy).collect();
    fields["near_copies"] = copies.iter().filter(|it| it.is_near()).map(copy).collect();
    fields
}

pub async fn queue(ctx: Context, _: Admin, Query(query): Query<QueueQuery>) -> JsonResult {
    let sets = query.read(&ctx).await?;
    Ok(Json(list_json(&ctx, "sets", &sets, |(set, copies)| admin_json(set, copies))))
}

pub async fn status(ctx: Context, AuthorOrAdmin { set, author }: AuthorOrAdmin) -> JsonResult {
    match author {
        Some(_) => Ok(Json(state_json(&set))),
        None => Ok(Json(admin_json(&set, &admin_actions::copies_in(&ctx, &set).await?))),
    }
}

pub async fn new_link(ctx: Context, _: Admin, Path(id): Path<String>) -> JsonResult {
    let author = admin_actions::issue_link(&ctx, id).await?;
    Ok(Json(json!({ "id": author.id, "link": ctx.origin() + &author.link(), "token": author.key })))
}

pub async fn preview(ctx: Context, viewer: AuthorOrAdmin) -> HttpResult {
    let revision = viewer.set.newest.revision;
    Ok((TEXT, ctx.site.db.read(move |db| catalogue::text(db, revision)).await?).into_response())
}

/// The body may be empty, or hold the reason and the revision as JSON or as a form.
pub async fn decide(
    ctx: Context,
    _: Admin,
    Path((id, decision)): Path<(String, Decision)>,
    body: Bytes,
) -> JsonResult {
    let details: DecisionDetails = match body.trim_ascii_start().starts_with(b"{") {
        true => serde_json::from_slice(&body).map_err(HttpError::malformed)?,
        false => serde_urlencoded::from_bytes(&body).map_err(HttpError::malformed)?,
    };
    Ok(Json(state_json(&admin_actions::decide(&ctx, id, decision, details).await?)))
}
