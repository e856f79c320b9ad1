//! The catalogue, and what authors do to their sets.

use axum::Json;
use axum::extract::{Path, Query};
use axum::http::StatusCode;
use axum::response::IntoResponse;
use serde_json::{Value, json};

use super::review::of_standing;
use super::{Reply, of_listing, paged};
use crate::http::access::Author;
use crate::http::errands::Search;
use crate::http::paging::Paging;
use crate::http::upload::{self, Receipt, Upload};
use crate::http::visit::Visit;
use crate::refusal::Answer;
use crate::store::catalogue;

pub async fn list(visit: Visit, Query(search): Query<Search>) -> Reply {
    Ok(Json(paged(&visit, "sets", &*search.run(&visit).await?, of_listing)))
}

pub async fn show(visit: Visit, Path(id): Path<String>) -> Reply {
    let read = move |db: &_| {
        let set = catalogue::published(db, &id)?;
        let (about, mut fields) = (catalogue::about(db, &set)?, of_listing(&set));
        (fields["notes"], fields["url"]) = (about.notes.into(), about.url.into());
        fields["contact"] = about.contact.into();
        Ok(Json(fields))
    };
    visit.site.store.read(read).await
}

pub async fn levels(visit: Visit, Path(id): Path<String>, Query(paging): Query<Paging>) -> Reply {
    let read =
        move |db: &_| Ok(catalogue::levels(db, &catalogue::published(db, &id)?, paging.after)?);
    let levels = visit.site.store.read(read).await?;
    Ok(Json(paged(
        &visit,
        "levels",
        &levels,
        |level| json!({ "level": level.number, "id": level.id, "title": level.title }),
    )))
}

pub async fn submit(visit: Visit, upload: Upload) -> Answer {
    let receipt = upload.submit(&visit).await?;
    Ok((StatusCode::CREATED, Json(of_receipt(&visit, &receipt))).into_response())
}

pub async fn replace(visit: Visit, author: Author, upload: Upload) -> Reply {
    Ok(Json(of_receipt(&visit, &upload.replace(&visit, &author).await?)))
}

pub async fn cancel_replacement(visit: Visit, author: Author) -> Reply {
    Ok(Json(of_standing(&upload::cancel_replacement(&visit, &author).await?)))
}

pub async fn withdraw(visit: Visit, author: Author) -> Reply {
    Ok(Json(of_standing(&upload::withdraw(&visit, &author).await?)))
}

fn of_receipt(visit: &Visit, Receipt { set, author, warnings }: &Receipt) -> Value {
    let mut fields = of_standing(set);
    fields["link"] = (visit.origin() + &author.link()).into();
    fields["token"] = author.key.clone().into();
    fields["problems"] = warnings.iter().map(|fault| fault.to_json(visit.language)).collect();
    fields
}
