//! Nicknames and scores. A client sends moves, and the numbers come from their replay.

use axum::Json;
use axum::extract::{Path, Query};
use axum::http::StatusCode;
use axum::response::IntoResponse;
use estiba_formats::Playable;
use serde::Deserialize;
use serde_json::{Map, Value, json};

use super::{Reply, next_path, paged};
use crate::http::access::Owner;
use crate::http::errands::{Filter, carry_out_removal};
use crate::http::paging::Paging;
use crate::http::visit::Visit;
use crate::judging::judge;
use crate::rates::Rate;
use crate::refusal::{Answer, Refusal};
use crate::store::scores::{self, Board, Ranked, Score};
use crate::store::{catalogue, players};

#[derive(Deserialize)]
pub struct Naming {
    nickname: String,
}

#[derive(Deserialize)]
pub struct Offer {
    solution: String,
}

#[derive(Deserialize)]
pub struct Extent {
    #[serde(default)]
    player: bool,
}

/// JSON whose faults are told only after those of the token.
type Sent<T> = Result<Json<T>, axum::extract::rejection::JsonRejection>;

fn fields_of<T>(sent: Sent<T>) -> Answer<T> {
    sent.map(|json| json.0).map_err(|rejection| Refusal::malformed(rejection.body_text()))
}

fn token_of(visit: &Visit) -> Option<String> {
    visit.bearer().map(str::to_owned)
}

pub async fn add_player(visit: Visit, naming: Sent<Naming>) -> Answer {
    visit.spend(Rate::Nicknames, 1)?;
    let wanted = fields_of(naming)?.nickname;
    let (player, token) = visit.site.store.write(move |db| players::add(db, &wanted)).await?;
    let fields = json!({ "nickname": player.nickname, "token": token });
    Ok((StatusCode::CREATED, Json(fields)).into_response())
}

pub async fn show_player(visit: Visit) -> Reply {
    let token = token_of(&visit);
    let player = visit.site.store.read(move |db| players::required(db, token.as_deref())).await?;
    Ok(Json(json!({ "nickname": player.nickname })))
}

pub async fn rename_player(visit: Visit, naming: Sent<Naming>) -> Reply {
    visit.spend(Rate::Nicknames, 1)?;
    let token = token_of(&visit);
    let rename = move |db: &_| {
        let player = players::required(db, token.as_deref())?;
        players::rename(db, &player, &fields_of(naming)?.nickname)
    };
    Ok(Json(json!({ "nickname": visit.site.store.write(rename).await? })))
}

pub async fn offer(visit: Visit, Path(id): Path<String>, offer: Sent<Offer>) -> Reply {
    visit.spend(Rate::Scores, 1)?;
    let (store, token, wanted) = (&visit.site.store, token_of(&visit), id.clone());
    let find = move |db: &_| {
        let player = players::required(db, token.as_deref())?;
        let (set, number) = catalogue::home_of(db, &wanted)?.ok_or_else(Refusal::not_found)?;
        Ok((player, catalogue::stored_level(db, set.revision, number)?))
    };
    let ((player, level), Offer { solution }) = (store.read(find).await?, fields_of(offer)?);
    let replay = move || {
        let level = level.entry().as_ref().and_then(Playable::of).ok_or_else(Refusal::internal)?;
        judge(&level, &solution).map_err(Refusal::of_field)
    };
    let win = visit.site.replays.run(replay).await?;
    let keep = move |db: &_| {
        let (improved, mut ranks) = (scores::offer(db, &id, &player, &win)?, Map::new());
        for board in Board::of_kind(win.points.is_some()) {
            let rank = scores::place_of(db, &id, board, &player)?.map(|place| place.rank);
            ranks.insert(board.name().to_owned(), rank.into());
        }
        Ok(Json(json!({
            "moves": win.moves, "pushes": win.pushes, "points": win.points,
            "improved": improved, "ranks": ranks,
        })))
    };
    store.write(keep).await
}

/// With a player's token, each board also has that player's own place.
pub async fn boards(visit: Visit, Path(id): Path<String>, Query(paging): Query<Paging>) -> Reply {
    let (token, asker) = (token_of(&visit), visit.clone());
    let read = move |db: &_| {
        let (set, _) = catalogue::home_of(db, &id)?.ok_or_else(Refusal::not_found)?;
        let player = players::holding(db, token.as_deref())?;
        let (mut boards, mut next) = (Vec::new(), None);
        for board in Board::of_kind(set.is_world) {
            let page = scores::board(db, &id, board, paging.after)?;
            let own = player.as_ref().map(|player| scores::place_of(db, &id, board, player));
            next = next.or(page.next);
            boards.push(json!({
                "by": board.name(),
                "scores": Value::from_iter(page.items.iter().map(of_ranked)),
                "own": own.transpose()?.flatten().as_ref().map(of_ranked),
            }));
        }
        let nickname = player.map(|player| player.nickname);
        Ok(Json(json!({ "boards": boards, "nickname": nickname, "next": next_path(&asker, next) })))
    };
    visit.site.store.read(read).await
}

pub async fn recent(visit: Visit, _: Owner, Query(filter): Query<Filter>) -> Reply {
    Ok(Json(paged(&visit, "scores", &filter.read(&visit).await?, |(score, home)| {
        let mut fields = of_score(score);
        fields["set"] = home.as_ref().map(|(set, _)| set.id.clone()).into();
        fields["level"] = home.as_ref().map(|(_, number)| *number).into();
        fields
    })))
}

pub async fn remove(
    visit: Visit,
    _: Owner,
    Path(number): Path<i64>,
    Query(extent): Query<Extent>,
) -> Reply {
    carry_out_removal(&visit, number, extent.player).await?;
    Ok(Json(json!({ "removed": number })))
}

fn of_score(score: &Score) -> Value {
    let Score { number, nickname, moves, pushes, points, date, .. } = score;
    json!({
        "id": number, "nickname": nickname, "date": date,
        "moves": moves, "pushes": pushes, "points": points,
    })
}

fn of_ranked(Ranked { rank, score }: &Ranked) -> Value {
    let mut fields = of_score(score);
    fields["rank"] = (*rank).into();
    fields
}
