//! Authentication. A handler that takes an [`Admin`], an [`Author`] or an [`AuthorOrAdmin`] runs only for
//! that person.
//!
//! The API takes bearer tokens and ignores cookies, so no other site can make a browser use it in
//! the visitor's name.

use axum::extract::{FromRequestParts, Path};
use axum::http::request::Parts;
use estiba_rules::msg;
use serde::Deserialize;

use super::context::Context;
use super::cookies;
use crate::database::review::{self, SetState};
use crate::database::sets;
use crate::error::{HttpError, HttpResult};
use crate::rate_limits::RateLimit;
use crate::tokens::Hash;

/// A client that has guessed too often is not told even when it is right.
pub fn check_admin_token(ctx: &Context, token: &str) -> HttpResult<()> {
    ctx.charge(RateLimit::WrongTokens, 0)?;
    if Hash::of(token) == ctx.site.admin_token {
        return Ok(());
    }
    ctx.charge(RateLimit::WrongTokens, 1)?;
    Err(HttpError::unauthorized(msg!("unauthorized.wrong")))
}

pub fn is_signed_in(ctx: &Context) -> bool {
    ctx.cookie(cookies::ADMIN_SESSION).is_some_and(|token| ctx.site.sessions.contains(&token))
}

/// The site's owner, who has the admin token.
pub struct Admin;

impl<S: Sync> FromRequestParts<S> for Admin {
    type Rejection = HttpError;

    async fn from_request_parts(request: &mut Parts, state: &S) -> HttpResult<Self> {
        let ctx = Context::from_request_parts(request, state).await?;
        match ctx.bearer() {
            Some(token) if ctx.is_for_api() => check_admin_token(&ctx, &token).map(|()| Self),
            _ if !ctx.is_for_api() && is_signed_in(&ctx) => Ok(Self),
            _ => Err(HttpError::unauthorized(msg!("unauthorized.owner"))),
        }
    }
}

/// Someone with the private link of the set that the path names.
#[derive(Clone)]
pub struct Author {
    pub id: String,
    pub key: String,
}

impl Author {
    pub async fn checked(ctx: &Context, id: String, key: String) -> HttpResult<Self> {
        let check = move |db: &_| match sets::private_links(db, &id)? {
            links if links.contains(&Hash::of(&key)) => Ok(Self { id, key }),
            _ => Err(HttpError::unauthorized(msg!("unauthorized.author"))),
        };
        ctx.site.db.read(check).await
    }

    /// The path of the set's page, or of one under it.
    pub fn path(&self, below: &str) -> String {
        format!("/mine/{}{below}", self.id)
    }

    /// The private link, from its path. A proxy's logs have queries, but never a fragment.
    pub fn link(&self) -> String {
        format!("{}#key={}", self.path(""), self.key)
    }

    pub fn set_cookie(&self, ctx: &Context) {
        ctx.set_cookie(cookies::author_key(self.key.clone(), self.path("")));
    }
}

async fn set_in_path(request: &mut Parts) -> HttpResult<String> {
    #[derive(Deserialize)]
    struct Named {
        id: String,
    }
    let path = Path::<Named>::from_request_parts(request, &()).await;
    Ok(path.map_err(|_| HttpError::not_found())?.0.id)
}

impl<S: Sync> FromRequestParts<S> for Author {
    type Rejection = HttpError;

    async fn from_request_parts(request: &mut Parts, state: &S) -> HttpResult<Self> {
        let ctx = Context::from_request_parts(request, state).await?;
        let key = match ctx.is_for_api() {
            true => ctx.bearer(),
            // The links of the first release have it in their query.
            false => ctx.parameter("key").or(ctx.cookie(cookies::AUTHOR_KEY)),
        };
        Self::checked(&ctx, set_in_path(request).await?, key.unwrap_or_default()).await
    }
}

/// The author of a set or the owner, who both may see it before it is published.
pub struct AuthorOrAdmin {
    pub set: SetState,
    /// `None` for the owner.
    pub author: Option<Author>,
}

impl AuthorOrAdmin {
    /// The path of the set's page for this person, or of one under it.
    pub fn path(&self, below: &str) -> String {
        let of_owner = || format!("/admin/sets/{}{below}", self.set.newest.id);
        self.author.as_ref().map_or_else(of_owner, |author| author.path(below))
    }
}

impl<S: Sync> FromRequestParts<S> for AuthorOrAdmin {
    type Rejection = HttpError;

    async fn from_request_parts(request: &mut Parts, state: &S) -> HttpResult<Self> {
        let ctx = Context::from_request_parts(request, state).await?;
        let author = match Author::from_request_parts(request, state).await {
            author if ctx.uri.path().starts_with("/mine/") => Some(author?),
            Ok(author) if ctx.is_for_api() => Some(author),
            _ => Admin::from_request_parts(request, state).await.map(|_| None)?,
        };
        let id = set_in_path(request).await?;
        Ok(Self { set: ctx.site.db.read(move |db| review::set_state(db, &id)).await?, author })
    }
}
