//! The API for the catalogue, and for what authors do to their sets.

use axum::Json;
use axum::extract::{Path, Query};
use axum::http::StatusCode;
use axum::response::IntoResponse;
use estiba_publish::site_api::SubmittedSet;
use serde_json::{Value, json};

use super::review::state_json;
use super::{JsonResult, list_json, summary_json};
use crate::database::Paging;
use crate::database::catalogue::{self, LevelSummary, Search};
use crate::error::HttpResult;
use crate::http::auth::Author;
use crate::http::author_actions::{self, Receipt};
use crate::http::context::Context;
use crate::http::upload::Upload;

pub async fn list(ctx: Context, Query(search): Query<Search>) -> JsonResult {
    Ok(Json(list_json(&ctx, "sets", &*ctx.site.db.search(search).await?, summary_json)))
}

pub async fn show(ctx: Context, Path(id): Path<String>) -> JsonResult {
    let read = move |db: &_| {
        let set = catalogue::published(db, &id)?;
        let (details, mut fields) = (catalogue::details(db, &set)?, summary_json(&set));
        (fields["notes"], fields["url"]) = (details.notes.into(), details.url.into());
        fields["contact"] = details.contact.into();
        Ok(Json(fields))
    };
    ctx.site.db.read(read).await
}

pub async fn levels(
    ctx: Context,
    Path(id): Path<String>,
    Query(paging): Query<Paging>,
) -> JsonResult {
    let read =
        move |db: &_| Ok(catalogue::levels(db, &catalogue::published(db, &id)?, paging.after)?);
    let levels = ctx.site.db.read(read).await?;
    let item = |it: &LevelSummary| json!({ "level": it.number, "id": it.id, "title": it.title });
    Ok(Json(list_json(&ctx, "levels", &levels, item)))
}

pub async fn submit(ctx: Context, upload: Upload) -> HttpResult {
    let receipt = author_actions::submit(&ctx, &upload).await?;
    Ok((StatusCode::CREATED, Json(receipt_json(&ctx, &receipt))).into_response())
}

pub async fn replace(ctx: Context, author: Author, upload: Upload) -> JsonResult {
    Ok(Json(receipt_json(&ctx, &author_actions::replace(&ctx, &upload, &author).await?)))
}

pub async fn cancel_replacement(ctx: Context, author: Author) -> JsonResult {
    Ok(Json(state_json(&author_actions::cancel_replacement(&ctx, &author).await?)))
}

pub async fn withdraw(ctx: Context, author: Author) -> JsonResult {
    Ok(Json(state_json(&author_actions::withdraw(&ctx, &author).await?)))
}

fn receipt_json(ctx: &Context, Receipt { set, author, warnings }: &Receipt) -> Value {
    let problems = warnings.iter().map(|it| it.for_api(ctx.language)).collect();
    let told =
        SubmittedSet { link: ctx.origin() + &author.link(), token: author.key.clone(), problems };
    let objects = [state_json(set), json!(told)];
    objects.iter().filter_map(Value::as_object).flat_map(|fields| fields.clone()).collect()
}
