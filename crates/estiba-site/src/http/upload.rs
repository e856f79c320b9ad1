//! A submission as multipart, from the form, the editor or a script, and its way into the store.

use std::collections::HashMap;
use std::sync::Arc;

use axum::extract::multipart::MultipartError;
use axum::extract::{FromRequest, Multipart, Request};
use axum::http::StatusCode;
use estiba_rules::msg;

use super::access::{Author, FORM_FIELD};
use super::visit::Visit;
use crate::rates::Rate;
use crate::refusal::{Answer, Fault, Refusal};
use crate::secret::{self, Hash};
use crate::store::catalogue::Listing;
use crate::store::review::{self, Standing};
use crate::store::{erasure, sets};
use crate::submission::{Accepted, Credits, Submission};

pub const RETRY_FIELD: &str = "retry_key";

pub struct Upload {
    pub submission: Arc<Submission>,
    pub form_token: String,
    pub retry_key: String,
}

/// A set that is on disk.
pub struct Receipt {
    pub set: Standing,
    pub author: Author,
    pub warnings: Vec<Fault>,
}

impl<S: Send + Sync> FromRequest<S> for Upload {
    type Rejection = Refusal;

    async fn from_request(request: Request, state: &S) -> Answer<Self> {
        let multipart = Multipart::from_request(request, state).await;
        let mut multipart = multipart
            .map_err(|_| Refusal::new(StatusCode::BAD_REQUEST, msg!("bad-request.multipart")))?;
        let (mut fields, mut file_name) = (HashMap::new(), None);
        let malformed = |error: MultipartError| Refusal::malformed(error.body_text());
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
                return Err(Refusal::invalid(msg!("bad-field.twice", name = name)));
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

impl Upload {
    pub async fn submit(&self, visit: &Visit) -> Answer<Receipt> {
        let set = self.accept(visit, Credits::default()).await?;
        let retry_key = Some(visit.header("idempotency-key").unwrap_or(&self.retry_key))
            .filter(|it| !it.is_empty());
        let derive = |retry_key: &str| {
            let secret = visit.site.link_secret.as_bytes();
            Hash::of_parts(&[secret, retry_key.as_bytes(), set.digest.bytes()]).as_token()
        };
        let (key, warnings) = (retry_key.map_or_else(secret::token, derive), set.warnings.clone());
        let (retry_key, link, is_open) =
            (retry_key.map(Hash::of), Hash::of(&key), visit.site.options.is_open);
        let store = move |db: &_| sets::submit(db, &set, retry_key, link, is_open);
        let set = visit.site.store.write_sets(store).await?;
        tracing::info!(set = set.newest.id, status = set.status.name(), "submitted");
        Ok(Receipt { author: Author { id: set.newest.id.clone(), key }, set, warnings })
    }

    pub async fn replace(&self, visit: &Visit, author: &Author) -> Answer<Receipt> {
        let id = author.id.clone();
        let Listing { title, author: name, .. } =
            visit.site.store.read(move |db| review::standing(db, &id)).await?.newest;
        let set = self.accept(visit, Credits { title, author: name }).await?;
        let warnings = set.warnings.clone();
        let (id, is_open) = (author.id.clone(), visit.site.options.is_open);
        let set =
            visit.site.store.write_sets(move |db| sets::replace(db, &id, &set, is_open)).await?;
        tracing::info!(set = set.newest.id, status = set.status.name(), "replaced");
        Ok(Receipt { set, author: author.clone(), warnings })
    }

    async fn accept(&self, visit: &Visit, earlier: Credits) -> Answer<Accepted> {
        visit.spend(Rate::Submissions, 1)?;
        let submission = Arc::clone(&self.submission);
        visit.site.submissions.run(move || submission.accept(earlier)).await
    }
}

pub async fn cancel_replacement(visit: &Visit, author: &Author) -> Answer<Standing> {
    let id = author.id.clone();
    let set = visit.site.store.write_sets(move |db| sets::cancel_replacement(db, &id)).await?;
    tracing::info!(set = set.newest.id, "replacement cancelled");
    Ok(set)
}

/// Succeeds only once nothing of the set is left in any file.
pub async fn withdraw(visit: &Visit, author: &Author) -> Answer<Standing> {
    let id = author.id.clone();
    let set = visit.site.store.write_sets(move |db| sets::withdraw(db, &id)).await?;
    tracing::info!(set = set.newest.id, "withdrawn");
    // The writer is asked, since a reader could see the middle of another set's erasure.
    match visit.site.store.write(|db| Ok(erasure::is_due(db)?)).await? {
        true => Err(Refusal { message: msg!("busy.erasing"), ..Refusal::busy() }),
        false => Ok(set),
    }
}
