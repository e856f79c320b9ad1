//! The routes under `/api/v1`, which answer in JSON.

pub mod review;
pub mod scores;
pub mod sets;

use serde_json::{Value, json};

use super::visit::Visit;
use crate::store::Page;
use crate::store::catalogue::Listing;

type Reply = crate::refusal::Answer<axum::Json<Value>>;

/// `next` is the path of the page that follows, or null.
fn paged<T>(visit: &Visit, name: &str, page: &Page<T>, item: impl Fn(&T) -> Value) -> Value {
    let items = Value::from_iter(page.items.iter().map(item));
    let mut list = json!({ "next": next_path(visit, page.next) });
    list[name] = items;
    list
}

fn next_path(visit: &Visit, after: Option<i64>) -> Option<String> {
    Some(visit.uri.path().to_owned() + &visit.query_with("after", after?))
}

fn of_listing(set: &Listing) -> Value {
    json!({
        "id": set.id,
        "title": set.title,
        "author": set.author,
        "levels": set.levels,
        "kind": if set.is_world { "world" } else { "boxes" },
        "date": set.date,
    })
}
