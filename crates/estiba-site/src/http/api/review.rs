//! The owner's queue and decisions, and a set before it is published.

use axum::Json;
use axum::body::Bytes;
use axum::extract::{Path, Query};
use axum::response::IntoResponse;
use serde_json::{Value, json};

use super::{Reply, of_listing, paged};
use crate::http::access::{Insider, Owner};
use crate::http::downloads::TEXT;
use crate::http::errands::{self, Shelf, carry_out};
use crate::http::visit::Visit;
use crate::refusal::{Answer, Refusal};
use crate::store::catalogue;
use crate::store::copies::CopiedLevel;
use crate::store::review::{Decision, Grounds, Standing};

pub fn of_standing(set: &Standing) -> Value {
    let mut fields = of_listing(&set.newest);
    fields["status"] = set.status.name().into();
    fields["revision"] = set.newest.revision.into();
    fields["replacement_pending"] = set.has_replacement.into();
    fields["replacement_rejected"] = set.is_replacement_rejected.into();
    fields["reason"] = set.reason.clone().into();
    fields
}

fn for_owner(set: &Standing, copies: &[CopiedLevel]) -> Value {
    let copy = |copy: &CopiedLevel| {
        let CopiedLevel { level, of_set, of_level, similarity } = copy;
        let mut fields = json!({ "level": level, "of_set": of_set.id, "of_level": of_level });
        if copy.is_near() {
            fields["similarity"] = ((similarity * 1e3).round() / 1e3).into();
        }
        fields
    };
    let mut fields = of_standing(set);
    fields["email"] = set.email.clone().into();
    fields["copies"] = copies.iter().filter(|it| !it.is_near()).map(copy).collect();
    fields["near_copies"] = copies.iter().filter(|it| it.is_near()).map(copy).collect();
    fields
}

pub async fn queue(visit: Visit, _: Owner, Query(shelf): Query<Shelf>) -> Reply {
    let sets = shelf.read(&visit).await?;
    Ok(Json(paged(&visit, "sets", &sets, |(set, copies)| for_owner(set, copies))))
}

pub async fn status(visit: Visit, Insider { set, author }: Insider) -> Reply {
    match author {
        Some(_) => Ok(Json(of_standing(&set))),
        None => Ok(Json(for_owner(&set, &errands::copies_in(&visit, &set).await?))),
    }
}

pub async fn new_link(visit: Visit, _: Owner, Path(id): Path<String>) -> Reply {
    let author = errands::issue_link(&visit, id).await?;
    Ok(Json(
        json!({ "id": author.id, "link": visit.origin() + &author.link(), "token": author.key }),
    ))
}

pub async fn preview(visit: Visit, insider: Insider) -> Answer {
    let revision = insider.set.newest.revision;
    Ok((TEXT, visit.site.store.read(move |db| catalogue::text(db, revision)).await?)
        .into_response())
}

/// The body may be empty, or hold the grounds as JSON or as a form.
pub async fn decide(
    visit: Visit,
    _: Owner,
    Path((id, decision)): Path<(String, Decision)>,
    body: Bytes,
) -> Reply {
    let grounds: Grounds = match body.trim_ascii_start().starts_with(b"{") {
        true => serde_json::from_slice(&body).map_err(Refusal::malformed)?,
        false => serde_urlencoded::from_bytes(&body).map_err(Refusal::malformed)?,
    };
    Ok(Json(of_standing(&carry_out(&visit, id, decision, grounds).await?)))
}
