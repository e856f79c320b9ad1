//! What every request passes on its way in and out: the limits, the words of a refusal, the log.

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

use super::visit::Visit;
use super::{access, body, pages, policy};
use crate::rates::Rate;
use crate::refusal::{Answer, Refusal};
use crate::site::Site;

pub async fn admit(State(site): State<Arc<Site>>, request: Request, next: Next) -> Response {
    let (started, (mut request, body)) = (Instant::now(), request.into_parts());
    let (visit, method) = (Visit::new(site, &request), request.method.clone());
    // The pattern of the route is logged and the address is not, since that may hold a token.
    let route = request.extensions.get::<MatchedPath>().cloned();
    request.extensions.insert(visit.clone());

    let answer = pass(&visit, request, body, next).await;
    let mut response = worded(&visit, answer.into_response()).await;
    policy::apply(response.headers_mut());
    for cookie in visit.cookie_jar().delta().filter_map(|it| it.to_string().parse().ok()) {
        response.headers_mut().append(SET_COOKIE, cookie);
    }
    tracing::info!(
        %method,
        route = route.as_ref().map(MatchedPath::as_str),
        status = response.status().as_u16(),
        microseconds = started.elapsed().as_micros() as u64,
        client = %visit.client,
        "request"
    );
    response
}

async fn pass(visit: &Visit, request: Parts, body: Body, next: Next) -> Answer {
    let patience = visit.site.options.request_time;
    let deadline = tokio::time::Instant::now() + patience;
    let late = |status| Refusal::new(status, msg!("timeout", seconds = patience.as_secs_f32()));
    let allowed = visit.spend(Rate::Requests, 1).and_then(|()| match request.method.is_safe() {
        true => Ok(()),
        false => access::check_origin(visit),
    });
    let received = timeout_at(deadline, body::receive(visit, body, allowed)).await;
    let (bytes, _held) = received.map_err(|_| late(StatusCode::REQUEST_TIMEOUT))??;
    let handled = AssertUnwindSafe(next.run(Request::from_parts(request, bytes.into())));
    let handled = timeout_at(deadline, handled.catch_unwind()).await;
    handled.map_err(|_| late(StatusCode::SERVICE_UNAVAILABLE))?.map_err(|_| Refusal::internal())
}

/// Gives a refusal its body. Those of the framework get the same form as ours.
async fn worded(visit: &Visit, response: Response) -> Response {
    let status = response.status();
    let is_page = response.extensions().get::<pages::Rendered>().is_some();
    if is_page || status < StatusCode::BAD_REQUEST {
        return response;
    }
    let (mut parts, body) = response.into_parts();
    let refusal = match parts.extensions.remove::<Refusal>() {
        Some(refusal) => refusal,
        None => {
            let said = to_bytes(body, 1 << 16).await.unwrap_or_default();
            let cause = match said.is_empty() {
                true => status.to_string(),
                false => String::from_utf8_lossy(&said).into_owned(),
            };
            Refusal::new(status, msg!("bad-request", cause = cause))
        }
    };
    let mut response = match visit.is_for_api() {
        true => (status, Json(refusal.to_json(visit.language))).into_response(),
        false => pages::refused(visit, &refusal),
    };
    let headers = response.headers_mut();
    headers.extend(refusal.retry_after.map(|wait| (RETRY_AFTER, wait.as_secs().into())));
    if status == StatusCode::UNAUTHORIZED {
        headers.insert(WWW_AUTHENTICATE, HeaderValue::from_static("Bearer"));
    } else if status == StatusCode::REQUEST_TIMEOUT {
        headers.insert(CONNECTION, HeaderValue::from_static("close"));
    }
    response
}
