//! The handlers under `/api/v1`, which answer in JSON, and the JSON that they share.

pub mod review;
pub mod scores;
pub mod sets;

use serde_json::{Value, json};

use super::context::Context;
use crate::database::Paged;
use crate::database::catalogue::SetSummary;

type JsonResult = crate::error::HttpResult<axum::Json<Value>>;

/// `next` is the path of the page that follows, or null.
fn list_json<T>(ctx: &Context, name: &str, page: &Paged<T>, item: impl Fn(&T) -> Value) -> Value {
    let items = Value::from_iter(page.items.iter().map(item));
    let mut list = json!({ "next": next_path(ctx, page.next) });
    list[name] = items;
    list
}

fn next_path(ctx: &Context, after: Option<i64>) -> Option<String> {
    Some(ctx.uri.path().to_owned() + &ctx.query_with("after", after?))
}

fn summary_json(set: &SetSummary) -> Value {
    json!({
        "id": set.id,
        "title": set.title,
        "author": set.author,
        "levels": set.levels,
        "kind": if set.is_world { "world" } else { "boxes" },
        "date": set.date,
    })
}
