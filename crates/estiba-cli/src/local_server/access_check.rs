//! Keeps out other users of this computer, and other pages in the player's browser.

use std::sync::Arc;

use axum::extract::{Request, State};
use axum::http::{HeaderValue, StatusCode, header};
use axum::middleware::Next;
use axum::response::{IntoResponse, Response};
use estiba_store::drafts::EditorAddress;
use subtle::ConstantTimeEq;

/// The one address that needs no token.
pub const PUBLIC_PATH: &str = "/play";

fn reason_to_refuse(request: &Request, address: &EditorAddress) -> Option<&'static str> {
    let header = |name| request.headers().get(name).map(|it| it.to_str().unwrap_or_default());
    let host = header(header::HOST).unwrap_or_default();
    let mut parameters = request.uri().query().unwrap_or_default().split('&');
    let token = parameters.find_map(|pair| pair.strip_prefix("token=")).unwrap_or_default();
    let has_token = bool::from(token.as_bytes().ct_eq(address.token.as_bytes()));
    // Any other host is a web site that has pointed its name at this computer (DNS rebinding).
    if !["127.0.0.1", "localhost"].iter().any(|name| host == format!("{name}:{}", address.port)) {
        Some("Refused: the Host is not this computer.\n")
    } else if header(header::ORIGIN).is_some_and(|origin| origin != format!("http://{host}")) {
        Some("Refused: the request comes from another page.\n")
    } else if request.uri().path() != PUBLIC_PATH && !has_token {
        Some("Refused: open the whole address that estiba printed, with its token.\n")
    } else {
        None
    }
}

pub async fn check(address: State<Arc<EditorAddress>>, request: Request, next: Next) -> Response {
    let mut response = match reason_to_refuse(&request, &address) {
        Some(reason) => (StatusCode::FORBIDDEN, reason).into_response(),
        None => next.run(request).await,
    };
    let headers = [
        (header::CACHE_CONTROL, "no-store"),
        (header::X_FRAME_OPTIONS, "DENY"),
        (header::X_CONTENT_TYPE_OPTIONS, "nosniff"),
    ];
    for (name, value) in headers {
        response.headers_mut().insert(name, HeaderValue::from_static(value));
    }
    response
}
