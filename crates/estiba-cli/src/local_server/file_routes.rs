//! The routes by which the page reads and changes the file of `estiba edit`.

use std::sync::{Arc, Mutex, PoisonError};

use axum::extract::State;
use axum::http::StatusCode;
use axum::routing::get;
use axum::{Json, Router};
use estiba_publish::edit_api::{FileOnDisk, SavedFile};
use estiba_rules::msg;
use serde::Deserialize;
use serde_json::json;

use super::edited_file::EditedFile;
use super::reply::{Reply, refusal};

type SharedFile = State<Arc<Mutex<EditedFile>>>;

#[derive(Deserialize)]
struct SaveRequest {
    bytes: String,
    companion: Option<String>,
    /// The version of the file that the editor last read.
    version: String,
}

pub fn routes(file: EditedFile) -> Router {
    Router::new()
        .route("/file", get(read).put(save))
        .route("/file/version", get(version))
        .with_state(Arc::new(Mutex::new(file)))
}

async fn version(file: SharedFile) -> Reply {
    Ok(Json(json!({ "version": file.lock().unwrap_or_else(PoisonError::into_inner).version() })))
}

async fn read(file: SharedFile) -> Reply {
    let file = file.lock().unwrap_or_else(PoisonError::into_inner);
    // The version is taken first, so that a change during the reading is noticed later.
    let version = file.version();
    let contents = file.contents().map_err(|it| refusal(StatusCode::UNPROCESSABLE_ENTITY, it))?;
    Ok(Json(json!(FileOnDisk { contents, version })))
}

async fn save(file: SharedFile, Json(request): Json<SaveRequest>) -> Reply {
    let mut file = file.lock().unwrap_or_else(PoisonError::into_inner);
    if request.version != file.version() {
        return Err(refusal(StatusCode::CONFLICT, msg!("editor.changed", name = file.name())));
    }
    let written = file.save(&request.bytes, request.companion.as_deref());
    let written = written.map_err(|message| refusal(StatusCode::INTERNAL_SERVER_ERROR, message))?;
    Ok(Json(json!(SavedFile { version: file.version(), written })))
}
