//! A set as it would be published, on the pages of its author and of the owner.

use estiba_rules::msg;
use maud::{Markup, html};

use super::widgets::{badges, byline, level_name, notes_and_contact, pager, thumbnail};
use crate::database::Paged;
use crate::database::catalogue::{self, LevelSummary, SetDetails};
use crate::database::review::Status;
use crate::error::HttpResult;
use crate::http::auth::AuthorOrAdmin;
use crate::http::context::Context;

pub struct Preview {
    pub details: SetDetails,
    levels: Paged<LevelSummary>,
}

impl Preview {
    pub async fn read(
        ctx: &Context,
        viewer: &AuthorOrAdmin,
        after: Option<i64>,
    ) -> HttpResult<Self> {
        let set = viewer.set.newest.clone();
        let read = move |db: &_| {
            let details = catalogue::details(db, &set)?;
            Ok(Self { details, levels: catalogue::levels(db, &set, after)? })
        };
        ctx.site.db.read(read).await
    }

    pub fn heading(&self, ctx: &Context, viewer: &AuthorOrAdmin) -> Markup {
        let (set, summary) = (&viewer.set, &viewer.set.newest);
        html! {
            section.heading {
                p { (badges(ctx, set)) }
                h1 dir="auto" { (summary.name()) }
                @if set.status != Status::Withdrawn { (byline(ctx, summary)) }
                (notes_and_contact(&self.details))
                p.row {
                    @if set.status != Status::Withdrawn {
                        a.button href=(viewer.path("/play")) { (ctx.say(msg!("site.play-preview"))) }
                    }
                    @if set.status == Status::Published {
                        a.button href={ "/sets/" (summary.id) } {
                            (ctx.say(msg!("site.public-page")))
                        }
                    }
                }
                @if let Some(reason) = &set.reason {
                    div.notice.alarm {
                        b { (ctx.say(msg!("site.reason-given"))) }
                        p.notes dir="auto" { (reason) }
                    }
                }
            }
        }
    }

    pub fn levels(&self, ctx: &Context, viewer: &AuthorOrAdmin) -> Markup {
        html! {
            @if !self.levels.items.is_empty() { h2 { (ctx.say(msg!("browser.levels"))) } }
            ul.cards.small {
                @for level in &self.levels.items {
                    li.card {
                        a href={ (viewer.path("/play")) "#level=" (level.number) } {
                            (thumbnail(&viewer.path(&format!("/thumbnails/{}", level.number))))
                            h3 dir="auto" { (level_name(ctx, level)) }
                        }
                    }
                }
            }
            (pager(ctx, self.levels.next))
        }
    }
}
