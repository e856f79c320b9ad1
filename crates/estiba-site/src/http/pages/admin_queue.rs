//! The owner's lists of sets, one for each status.

use axum::extract::Query;
use estiba_rules::msg;
use maud::html;

use super::{layout, widgets};
use crate::error::HttpResult;
use crate::http::admin_actions::QueueQuery;
use crate::http::auth::Admin;
use crate::http::context::Context;

pub async fn show(ctx: Context, _: Admin, Query(query): Query<QueueQuery>) -> HttpResult {
    let sets = query.read(&ctx).await?;
    let body = html! {
        @if sets.items.is_empty() { p.empty { (ctx.say(msg!("site.empty-list"))) } }
        ul.rows {
            @for (set, copies) in &sets.items {
                @let page = format!("/admin/sets/{}", set.newest.id);
                li.row {
                    @if set.newest.levels > 0 { (widgets::thumbnail(&format!("{page}/thumbnails/1"))) } @else { span.thumbnail {} }
                    div {
                        h2 { a href=(page) dir="auto" { (set.newest.name()) } }
                        (widgets::byline(&ctx, &set.newest))
                        p {
                            (widgets::badges(&ctx, set))
                            @for count in widgets::copy_counts(&ctx, copies) {
                                " " span.badge.rejected { (count) }
                            }
                        }
                    }
                    a.button href=(page) { (ctx.say(msg!("site.review"))) }
                }
            }
        }
        (widgets::pager(&ctx, sets.next))
    };
    Ok(layout::admin_page(&ctx, Some(query.status), body))
}
