//! The file of `estiba edit`, as the page reads and saves it.

use std::sync::{Arc, Mutex, PoisonError};

use axum::extract::State;
use axum::http::StatusCode;
use axum::routing::get;
use axum::{Json, Router};
use serde::Deserialize;
use serde_json::json;

use super::{Reply, refusal};
use crate::edited_file::{Contents, EditedFile};

type Shared = State<Arc<Mutex<EditedFile>>>;

#[derive(Deserialize)]
struct Saving {
    text: String,
    /// That of the file which the text was made from.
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
    let Contents { text, warnings, .. } =
        file.read().map_err(|it| refusal(StatusCode::UNPROCESSABLE_ENTITY, it.problem.message))?;
    let warnings: Vec<_> = warnings.into_iter().map(|it| (it.key, it.arguments)).collect();
    Ok(Json(json!({ "text": text, "version": version, "warnings": warnings })))
}

async fn save(file: Shared, Json(saving): Json<Saving>) -> Reply {
    let mut file = file.lock().unwrap_or_else(PoisonError::into_inner);
    if saving.version != file.version() {
        return Err(refusal(
            StatusCode::CONFLICT,
            estiba_rules::msg!("editor.changed", name = file.name()),
        ));
    }
    let set = estiba_formats::parse(&saving.text)
        .map_err(|it| refusal(StatusCode::UNPROCESSABLE_ENTITY, it.message))?;
    let written =
        file.save(&set).map_err(|message| refusal(StatusCode::INTERNAL_SERVER_ERROR, message))?;
    Ok(Json(json!({ "version": file.version(), "written": written })))
}
