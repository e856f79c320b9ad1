//! The responses of the routes that the page calls.

use axum::Json;
use axum::http::StatusCode;
use estiba_rules::Message;
use serde_json::{Value, json};

/// A failure is a message, for the page to put into words.
pub type Reply = Result<Json<Value>, (StatusCode, Json<Value>)>;

pub fn refusal(status: StatusCode, message: Message) -> (StatusCode, Json<Value>) {
    (status, Json(json!(message)))
}
