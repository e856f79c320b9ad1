//! The middleware around every route: it applies the limits, gives errors their bodies, adds the
//! security headers and cookies, and logs the request.

use std::panic::AssertUnwindSafe;
use std::sync::Arc;
use std::time::Instant;

use axum::Json;
use axum::body::{Body, to_bytes};
use axum::extract::{MatchedPath, Request, State};
use axum::http::header::{CONNECTION, RETRY_AFTER, SET_COOKIE, WWW_AUTHENTICATE};
use axum::http::request::Parts;
use axum::http::{HeaderValue, StatusCode};
use axum::middleware::Next;
use axum::response::{IntoResponse, Response};
use estiba_rules::msg;
use futures_util::FutureExt;
use tokio::time::timeout_at;

use super::context::Context;
use super::{csrf, pages, request_body, security_headers};
use crate::error::{HttpError, HttpResult};
use crate::rate_limits::RateLimit;
use crate::state::Site;

pub async fn handle(State(site): State<Arc<Site>>, request: Request, next: Next) -> Response {
    let (started, (mut request, body)) = (Instant::now(), request.into_parts());
    let (ctx, method) = (Context::new(site, &request), request.method.clone());
    // The route's pattern is logged instead of the URL, which may hold a token.
    let route = request.extensions.get::<MatchedPath>().cloned();
    request.extensions.insert(ctx.clone());

    let answer = run_within_limits(&ctx, request, body, next).await;
    let mut response = with_error_body(&ctx, answer.into_response()).await;
    security_headers::add_defaults(response.headers_mut());
    for cookie in ctx.cookies.lock().delta().filter_map(|it| it.to_string().parse().ok()) {
        response.headers_mut().append(SET_COOKIE, cookie);
    }
    tracing::info!(
        %method,
        route = route.as_ref().map(MatchedPath::as_str),
        status = response.status().as_u16(),
        microseconds = started.elapsed().as_micros() as u64,
        client = %ctx.client,
        "request"
    );
    response
}

async fn run_within_limits(ctx: &Context, request: Parts, body: Body, next: Next) -> HttpResult {
    let time_limit = ctx.site.options.request_timeout;
    let deadline = tokio::time::Instant::now() + time_limit;
    let timed_out =
        |status| HttpError::new(status, msg!("timeout", seconds = time_limit.as_secs_f32()));
    let allowed =
        ctx.charge(RateLimit::Requests, 1).and_then(|()| match request.method.is_safe() {
            true => Ok(()),
            false => csrf::check_origin(ctx),
        });
    let received = timeout_at(deadline, request_body::receive(ctx, body, allowed)).await;
    let (bytes, _held) = received.map_err(|_| timed_out(StatusCode::REQUEST_TIMEOUT))??;
    let handled = AssertUnwindSafe(next.run(Request::from_parts(request, bytes.into())));
    let handled = timeout_at(deadline, handled.catch_unwind()).await;
    handled
        .map_err(|_| timed_out(StatusCode::SERVICE_UNAVAILABLE))?
        .map_err(|_| HttpError::internal())
}

/// Gives an error its body, as a page or as JSON. Errors from axum get the same form as ours.
async fn with_error_body(ctx: &Context, response: Response) -> Response {
    let status = response.status();
    let is_page = response.extensions().get::<pages::layout::Rendered>().is_some();
    if is_page || status < StatusCode::BAD_REQUEST {
        return response;
    }
    let (mut parts, body) = response.into_parts();
    let error = match parts.extensions.remove::<HttpError>() {
        Some(error) => error,
        None => {
            let text = to_bytes(body, 1 << 16).await.unwrap_or_default();
            let cause = match text.is_empty() {
                true => status.to_string(),
                false => String::from_utf8_lossy(&text).into_owned(),
            };
            HttpError::new(status, msg!("bad-request", cause = cause))
        }
    };
    let mut response = match ctx.is_for_api() {
        true => (status, Json(error.for_api(ctx.language))).into_response(),
        false => pages::error::page(ctx, &error),
    };
    let headers = response.headers_mut();
    headers.extend(error.retry_after.map(|wait| (RETRY_AFTER, wait.as_secs().into())));
    if status == StatusCode::UNAUTHORIZED {
        headers.insert(WWW_AUTHENTICATE, HeaderValue::from_static("Bearer"));
    } else if status == StatusCode::REQUEST_TIMEOUT {
        headers.insert(CONNECTION, HeaderValue::from_static("close"));
    }
    response
}
