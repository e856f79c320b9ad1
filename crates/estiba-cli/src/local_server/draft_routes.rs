//! The routes by which the page reads and changes the editor's drafts.

use std::io;
use std::sync::Arc;

use axum::extract::{Path, State};
use axum::http::StatusCode;
use axum::routing::{get, put};
use axum::{Json, Router};
use estiba_rules::msg;
use estiba_store::drafts::Drafts;
use serde_json::Value;

use super::reply::{Reply, refusal};

/// The drafts that belong to no file, and those of the file being edited with its full path.
struct DraftFolders {
    without_file: Drafts,
    of_file: Option<(String, Drafts)>,
}

type SharedFolders = State<Arc<DraftFolders>>;

pub fn routes(file: Option<&std::path::Path>) -> Router {
    let of_file = file.map(|path| (path.to_string_lossy().into_owned(), Drafts::of(Some(path))));
    Router::new()
        .route("/drafts", get(list))
        .route("/drafts/{id}", put(save).delete(delete))
        .with_state(Arc::new(DraftFolders { without_file: Drafts::of(None), of_file }))
}

impl DraftFolders {
    fn all(&self) -> impl Iterator<Item = &Drafts> {
        [&self.without_file].into_iter().chain(self.of_file.as_ref().map(|it| &it.1))
    }
}

async fn list(folders: SharedFolders) -> Reply {
    Ok(Json(Value::Object(folders.all().flat_map(Drafts::all).collect())))
}

async fn save(folders: SharedFolders, Path(id): Path<String>, Json(draft): Json<Value>) -> Reply {
    let drafts = match (draft["path"].as_str(), &folders.of_file) {
        (None, _) => Some(&folders.without_file),
        (Some(path), Some((own, drafts))) if path == own => Some(drafts),
        _ => None,
    };
    reply_for(drafts.ok_or(io::ErrorKind::InvalidInput.into()).and_then(|it| it.save(&id, &draft)))
}

async fn delete(folders: SharedFolders, Path(id): Path<String>) -> Reply {
    reply_for(folders.all().try_for_each(|drafts| drafts.remove(&id)))
}

fn reply_for(result: io::Result<()>) -> Reply {
    let explain = |error: io::Error| {
        refusal(StatusCode::INTERNAL_SERVER_ERROR, msg!("editor.draft-unwritable", cause = error))
    };
    result.map(|()| Json(Value::Null)).map_err(explain)
}
