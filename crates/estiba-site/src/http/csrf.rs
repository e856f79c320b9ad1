//! Protection from cross-site request forgery: a check of the origin, and a token in each form.

use axum::body::Bytes;
use axum::extract::{FromRequest, Request};
use axum::http::StatusCode;
use estiba_rules::msg;
use serde::Deserialize;
use serde::de::DeserializeOwned;

use super::context::Context;
use super::cookies;
use crate::error::{HttpError, HttpResult};
use crate::tokens::{self, Hash};

pub const FORM_FIELD: &str = "form_token";

/// Refuses a change that a page of another origin has asked a browser for.
pub fn check_origin(ctx: &Context) -> HttpResult<()> {
    let is_own = match (ctx.header("sec-fetch-site"), ctx.header("origin")) {
        (Some(site), _) => matches!(site, "same-origin" | "none"),
        (None, Some(origin)) => {
            let host = origin.split_once("://").map(|(_, host)| host);
            origin == ctx.origin() || host.is_some() && host == ctx.header("host")
        }
        (None, None) => true,
    };
    is_own
        .then_some(())
        .ok_or_else(|| HttpError::new(StatusCode::FORBIDDEN, msg!("forbidden.origin")))
}

/// The token that a form must send back. Another site can read neither the page nor the cookie.
pub fn form_token(ctx: &Context) -> String {
    ctx.cookie(cookies::FORM_TOKEN).filter(|token| !token.is_empty()).unwrap_or_else(|| {
        let token = tokens::random_token();
        ctx.set_cookie(cookies::form_token(token.clone()));
        token
    })
}

pub fn check_form_token(ctx: &Context, sent: &str) -> HttpResult<()> {
    match Hash::of(form_token(ctx)) == Hash::of(sent) {
        true => Ok(()),
        false => Err(HttpError::new(StatusCode::FORBIDDEN, msg!("forbidden.form"))),
    }
}

/// The fields of a form that has come back with its token.
pub struct CheckedForm<T>(pub T);

#[derive(Deserialize)]
pub struct NoFields {}

impl<S: Send + Sync, T: DeserializeOwned> FromRequest<S> for CheckedForm<T> {
    type Rejection = HttpError;

    async fn from_request(request: Request, state: &S) -> HttpResult<Self> {
        let ctx = request.extensions().get::<Context>().cloned().ok_or_else(HttpError::internal)?;
        let body = Bytes::from_request(request, state).await.map_err(HttpError::malformed)?;
        let fields: Vec<(String, String)> = serde_urlencoded::from_bytes(&body).unwrap_or_default();
        let sent = fields.iter().find(|(name, _)| name == FORM_FIELD);
        check_form_token(&ctx, sent.map_or("", |(_, token)| token))?;
        serde_urlencoded::from_bytes(&body).map(Self).map_err(HttpError::malformed)
    }
}
