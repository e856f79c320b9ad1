//! Reading the multipart body of a submission, which comes from the form, the editor or a script.

use std::collections::HashMap;
use std::sync::Arc;

use axum::extract::multipart::MultipartError;
use axum::extract::{FromRequest, Multipart, Request};
use axum::http::StatusCode;
use estiba_rules::msg;

use super::csrf::FORM_FIELD;
use crate::error::{HttpError, HttpResult};
use crate::submission::Submission;

pub const RETRY_FIELD: &str = "retry_key";

pub struct Upload {
    pub submission: Arc<Submission>,
    pub form_token: String,
    pub retry_key: String,
}

impl<S: Send + Sync> FromRequest<S> for Upload {
    type Rejection = HttpError;

    async fn from_request(request: Request, state: &S) -> HttpResult<Self> {
        let multipart = Multipart::from_request(request, state).await;
        let mut multipart = multipart
            .map_err(|_| HttpError::new(StatusCode::BAD_REQUEST, msg!("bad-request.multipart")))?;
        let (mut fields, mut file_name) = (HashMap::new(), None);
        let malformed = |error: MultipartError| HttpError::malformed(error.body_text());
        while let Some(field) = multipart.next_field().await.map_err(malformed)? {
            let name = field.name().unwrap_or_default().to_owned();
            let sent_as = field.file_name().map(str::to_owned);
            let bytes = Vec::from(field.bytes().await.map_err(malformed)?);
            if bytes.is_empty() {
                continue;
            } else if name == "levels" {
                file_name = sent_as;
            }
            if fields.insert(name.clone(), bytes).is_some() {
                return Err(HttpError::invalid(msg!("bad-field.twice", name = name)));
            }
        }
        // The form has a box to paste into beside each file, and the file wins.
        let [levels, solutions] = ["levels", "solutions"].map(|name| {
            let pasted = fields.remove(&format!("{name}_text"));
            fields.remove(name).or(pasted).unwrap_or_default()
        });
        let text = |name: &str| {
            String::from_utf8_lossy(fields.get(name).map_or(&[], Vec::as_slice)).trim().to_owned()
        };
        let submission = Submission {
            levels,
            file_name: file_name.unwrap_or_else(|| text("file_name")),
            solutions,
            title: text("title"),
            author: text("author"),
            email: text("email"),
            shows_email: matches!(&*text("show_email"), "on" | "true" | "yes" | "1"),
        };
        let (form_token, retry_key) = (text(FORM_FIELD), text(RETRY_FIELD));
        Ok(Self { submission: Arc::new(submission), form_token, retry_key })
    }
}
