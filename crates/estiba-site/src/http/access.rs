//! Who may do what. A handler that takes an [`Owner`], an [`Author`] or an [`Insider`] runs only
//! for them, and one that takes a [`Posted`] only for a form of this site.
//!
//! The API takes bearer tokens and ignores cookies, so no other site can borrow its authority.

use axum::body::Bytes;
use axum::extract::{FromRequest, FromRequestParts, Path, Request};
use axum::http::StatusCode;
use axum::http::request::Parts;
use estiba_rules::msg;
use serde::Deserialize;
use serde::de::DeserializeOwned;

use super::cookies;
use super::visit::Visit;
use crate::rates::Rate;
use crate::refusal::{Answer, Refusal};
use crate::secret::{self, Hash};
use crate::store::review::{self, Standing};
use crate::store::sets;

pub const FORM_FIELD: &str = "form_token";

/// Refuses a change that a page of another origin has asked a browser for.
pub fn check_origin(visit: &Visit) -> Answer<()> {
    let is_own = match (visit.header("sec-fetch-site"), visit.header("origin")) {
        (Some(site), _) => matches!(site, "same-origin" | "none"),
        (None, Some(origin)) => {
            origin == visit.origin()
                || origin
                    .split_once("://")
                    .is_some_and(|(_, host)| Some(host) == visit.header("host"))
        }
        (None, None) => true,
    };
    is_own
        .then_some(())
        .ok_or_else(|| Refusal::new(StatusCode::FORBIDDEN, msg!("forbidden.origin")))
}

/// What a form must send back. Another site can read neither the page nor the cookie.
pub fn form_token(visit: &Visit) -> String {
    visit.cookie(cookies::FORM_TOKEN).filter(|token| !token.is_empty()).unwrap_or_else(|| {
        let token = secret::token();
        visit.set_cookie(cookies::form_token(token.clone()));
        token
    })
}

pub fn check_form_token(visit: &Visit, sent: &str) -> Answer<()> {
    match Hash::of(form_token(visit)) == Hash::of(sent) {
        true => Ok(()),
        false => Err(Refusal::new(StatusCode::FORBIDDEN, msg!("forbidden.form"))),
    }
}

/// A client that has guessed too often is not told even when it is right.
pub fn check_admin_token(visit: &Visit, token: &str) -> Answer<()> {
    visit.spend(Rate::WrongTokens, 0)?;
    if Hash::of(token) == visit.site.admin_token {
        return Ok(());
    }
    visit.spend(Rate::WrongTokens, 1)?;
    Err(Refusal::unauthorized(msg!("unauthorized.wrong")))
}

pub fn is_signed_in(visit: &Visit) -> bool {
    visit.cookie(cookies::ADMIN_SESSION).is_some_and(|token| visit.site.sessions.has(&token))
}

pub struct Owner;

impl<S: Sync> FromRequestParts<S> for Owner {
    type Rejection = Refusal;

    async fn from_request_parts(request: &mut Parts, state: &S) -> Answer<Self> {
        let visit = Visit::from_request_parts(request, state).await?;
        match visit.bearer() {
            Some(token) if visit.is_for_api() => check_admin_token(&visit, token).map(|()| Self),
            _ if !visit.is_for_api() && is_signed_in(&visit) => Ok(Self),
            _ => Err(Refusal::unauthorized(msg!("unauthorized.owner"))),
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
    pub async fn checked(visit: &Visit, id: String, key: String) -> Answer<Self> {
        let check = move |db: &_| match sets::private_links(db, &id)? {
            links if links.contains(&Hash::of(&key)) => Ok(Self { id, key }),
            _ => Err(Refusal::unauthorized(msg!("unauthorized.author"))),
        };
        visit.site.store.read(check).await
    }

    /// The path of the set's page, or of one under it.
    pub fn page(&self, below: &str) -> String {
        format!("/mine/{}{below}", self.id)
    }

    /// The private link, from its path. A proxy's logs have queries, but never a fragment.
    pub fn link(&self) -> String {
        format!("{}#key={}", self.page(""), self.key)
    }

    pub fn set_cookie(&self, visit: &Visit) {
        visit.set_cookie(cookies::author_key(self.key.clone(), self.page("")));
    }
}

async fn set_in_path(request: &mut Parts) -> Answer<String> {
    #[derive(Deserialize)]
    struct Named {
        id: String,
    }
    let path = Path::<Named>::from_request_parts(request, &()).await;
    Ok(path.map_err(|_| Refusal::not_found())?.0.id)
}

impl<S: Sync> FromRequestParts<S> for Author {
    type Rejection = Refusal;

    async fn from_request_parts(request: &mut Parts, state: &S) -> Answer<Self> {
        let visit = Visit::from_request_parts(request, state).await?;
        let key = match visit.is_for_api() {
            true => visit.bearer().map(str::to_owned),
            // The links of the first release have it in their query.
            false => visit.parameter("key").or(visit.cookie(cookies::AUTHOR_KEY)),
        };
        Self::checked(&visit, set_in_path(request).await?, key.unwrap_or_default()).await
    }
}

/// The author of a set or the owner, who both may see it before it is published.
pub struct Insider {
    pub set: Standing,
    /// `None` for the owner.
    pub author: Option<Author>,
}

impl Insider {
    /// The path of the set's page for this person, or of one under it.
    pub fn page(&self, below: &str) -> String {
        let of_owner = || format!("/admin/sets/{}{below}", self.set.newest.id);
        self.author.as_ref().map_or_else(of_owner, |author| author.page(below))
    }
}

impl<S: Sync> FromRequestParts<S> for Insider {
    type Rejection = Refusal;

    async fn from_request_parts(request: &mut Parts, state: &S) -> Answer<Self> {
        let visit = Visit::from_request_parts(request, state).await?;
        let author = match Author::from_request_parts(request, state).await {
            author if visit.uri.path().starts_with("/mine/") => Some(author?),
            Ok(author) if visit.is_for_api() => Some(author),
            _ => Owner::from_request_parts(request, state).await.map(|_| None)?,
        };
        let id = set_in_path(request).await?;
        Ok(Self { set: visit.site.store.read(move |db| review::standing(db, &id)).await?, author })
    }
}

/// The fields of a form that has come back with its token.
pub struct Posted<T>(pub T);

#[derive(Deserialize)]
pub struct NoFields {}

impl<S: Send + Sync, T: DeserializeOwned> FromRequest<S> for Posted<T> {
    type Rejection = Refusal;

    async fn from_request(request: Request, state: &S) -> Answer<Self> {
        let visit = request.extensions().get::<Visit>().cloned().ok_or_else(Refusal::internal)?;
        let body = Bytes::from_request(request, state).await.map_err(Refusal::malformed)?;
        let fields: Vec<(String, String)> = serde_urlencoded::from_bytes(&body).unwrap_or_default();
        let sent = fields.iter().find(|(name, _)| name == FORM_FIELD);
        check_form_token(&visit, sent.map_or("", |(_, token)| token))?;
        serde_urlencoded::from_bytes(&body).map(Self).map_err(Refusal::malformed)
    }
}
