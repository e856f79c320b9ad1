//! The file of `estiba edit`, as the page reads and saves it.

use std::sync::{Arc, Mutex, PoisonError};

use axum::extract::State;
use axum::http::StatusCode;
use axum::routing::get;
use axum::{Json, Router};
use serde::Deserialize;
use serde_json::json;

use super::{Reply, refusal};
use crate::edited_file::EditedFile;

type Shared = State<Arc<Mutex<EditedFile>>>;

#[derive(Deserialize)]
struct Saving {
    bytes: String,
    companion: Option<String>,
    /// That of the file which they were made from.
    version: String,
}

pub fn routes(file: EditedFile) -> Router {
    Router::new()
        .route("/file", get(read).put(save))
        .route("/file/version", get(version))
        .with_state(Arc::new(Mutex::new(file)))
}

async fn version(file: Shared) -> Reply {
    Ok(Json(json!({ "version": file.lock().unwrap_or_else(PoisonError::into_inner).version() })))
}

async fn read(file: Shared) -> Reply {
    let file = file.lock().unwrap_or_else(PoisonError::into_inner);
    // A change between the two then shows as a later one.
    let version = file.version();
    let contents = file.contents().map_err(|it| refusal(StatusCode::UNPROCESSABLE_ENTITY, it))?;
    Ok(Json(json!({ "contents": contents, "version": version })))
}

async fn save(file: Shared, Json(saving): Json<Saving>) -> Reply {
    let mut file = file.lock().unwrap_or_else(PoisonError::into_inner);
    if saving.version != file.version() {
        return Err(refusal(
            StatusCode::CONFLICT,
            estiba_rules::msg!("editor.changed", name = file.name()),
        ));
    }
    let written = file.save(&saving.bytes, saving.companion.as_deref());
    let written = written.map_err(|message| refusal(StatusCode::INTERNAL_SERVER_ERROR, message))?;
    Ok(Json(json!({ "version": file.version(), "written": written })))
}
