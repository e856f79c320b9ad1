//! The API for nicknames and scores. A client sends moves, and the numbers come from their replay.

use std::collections::BTreeMap;

use axum::Json;
use axum::extract::{Path, Query};
use axum::http::StatusCode;
use axum::response::IntoResponse;
use estiba_formats::Playable;
use estiba_publish::site_api::{AcceptedScore, Account, Leaderboard, Ranking, Rankings};
use serde::Deserialize;
use serde_json::json;

use super::{JsonResult, list_json, next_path};
use crate::database::{Paging, catalogue, players, scores};
use crate::error::{HttpError, HttpResult};
use crate::http::admin_actions::{ScoresQuery, remove_score};
use crate::http::auth::Admin;
use crate::http::context::Context;
use crate::rate_limits::RateLimit;
use crate::score_replay::verify;

#[derive(Deserialize)]
pub struct NicknameBody {
    nickname: String,
}

#[derive(Deserialize)]
pub struct SolutionBody {
    solution: String,
}

#[derive(Deserialize)]
pub struct RemovalQuery {
    #[serde(default)]
    player: bool,
}

/// A JSON body whose error is held back, so that a wrong token is reported first.
type JsonBody<T> = Result<Json<T>, axum::extract::rejection::JsonRejection>;

fn fields_of<T>(sent: JsonBody<T>) -> HttpResult<T> {
    sent.map(|json| json.0).map_err(|rejection| HttpError::malformed(rejection.body_text()))
}

pub async fn add_player(ctx: Context, body: JsonBody<NicknameBody>) -> HttpResult {
    ctx.charge(RateLimit::Nicknames, 1)?;
    let wanted = fields_of(body)?.nickname;
    let (player, token) = ctx.site.db.write(move |db| players::add(db, &wanted)).await?;
    let fields = Account { nickname: player.nickname, token: Some(token) };
    Ok((StatusCode::CREATED, Json(fields)).into_response())
}

pub async fn show_player(ctx: Context) -> JsonResult {
    let token = ctx.bearer();
    let player = ctx.site.db.read(move |db| players::required(db, token.as_deref())).await?;
    Ok(Json(json!(Account { nickname: player.nickname, token: None })))
}

pub async fn rename_player(ctx: Context, body: JsonBody<NicknameBody>) -> JsonResult {
    ctx.charge(RateLimit::Nicknames, 1)?;
    let token = ctx.bearer();
    let rename = move |db: &_| {
        let player = players::required(db, token.as_deref())?;
        players::rename(db, &player, &fields_of(body)?.nickname)
    };
    Ok(Json(json!(Account { nickname: ctx.site.db.write(rename).await?, token: None })))
}

pub async fn submit(
    ctx: Context,
    Path(id): Path<String>,
    body: JsonBody<SolutionBody>,
) -> JsonResult {
    ctx.charge(RateLimit::Scores, 1)?;
    let (database, token, wanted) = (&ctx.site.db, ctx.bearer(), id.clone());
    let find = move |db: &_| {
        let player = players::required(db, token.as_deref())?;
        let (set, number) =
            catalogue::locate_level(db, &wanted)?.ok_or_else(HttpError::not_found)?;
        Ok((player, catalogue::stored_level(db, set.revision, number)?))
    };
    let ((player, level), SolutionBody { solution }) =
        (database.read(find).await?, fields_of(body)?);
    let replay = move || {
        let level =
            level.entry().as_ref().and_then(Playable::of).ok_or_else(HttpError::internal)?;
        verify(&level, &solution).map_err(HttpError::of_field)
    };
    let win = ctx.site.replay_pool.run(replay).await?;
    let keep = move |db: &_| {
        let (improved, mut ranks) =
            (scores::store_if_best(db, &id, &player, &win)?, BTreeMap::new());
        for board in Leaderboard::of_kind(win.points.is_some()) {
            let rank = scores::rank_of(db, &id, board, &player)?.map(|place| place.rank);
            ranks.insert(board, rank);
        }
        let (moves, pushes, points) = (win.moves, win.pushes, win.points);
        Ok(Json(json!(AcceptedScore { moves, pushes, points, improved, ranks })))
    };
    database.write(keep).await
}

/// With a player's token, each leaderboard also has that player's own rank.
pub async fn leaderboards(
    ctx: Context,
    Path(id): Path<String>,
    Query(paging): Query<Paging>,
) -> JsonResult {
    let (token, own_ctx) = (ctx.bearer(), ctx.clone());
    let read = move |db: &_| {
        let (set, _) = catalogue::locate_level(db, &id)?.ok_or_else(HttpError::not_found)?;
        let player = players::with_token(db, token.as_deref())?;
        let (mut boards, mut next) = (Vec::new(), None);
        for board in Leaderboard::of_kind(set.is_world) {
            let page = scores::leaderboard(db, &id, board, paging.after)?;
            let own = player.as_ref().map(|player| scores::rank_of(db, &id, board, player));
            next = next.or(page.next);
            boards.push(Ranking { by: board, scores: page.items, own: own.transpose()?.flatten() });
        }
        let nickname = player.map(|player| player.nickname);
        Ok(Json(json!(Rankings { boards, nickname, next: next_path(&own_ctx, next) })))
    };
    ctx.site.db.read(read).await
}

pub async fn recent(ctx: Context, _: Admin, Query(query): Query<ScoresQuery>) -> JsonResult {
    Ok(Json(list_json(&ctx, "scores", &query.read(&ctx).await?, |(score, location)| {
        let mut fields = json!(score);
        fields["set"] = location.as_ref().map(|(set, _)| set.id.clone()).into();
        fields["level"] = location.as_ref().map(|(_, number)| *number).into();
        fields
    })))
}

pub async fn remove(
    ctx: Context,
    _: Admin,
    Path(number): Path<i64>,
    Query(query): Query<RemovalQuery>,
) -> JsonResult {
    remove_score(&ctx, number, query.player).await?;
    Ok(Json(json!({ "removed": number })))
}
