//! The routes by which the page reads and changes the stored progress.

use std::sync::{Arc, Mutex, PoisonError};

use axum::extract::State;
use axum::http::StatusCode;
use axum::routing::get;
use axum::{Json, Router};
use estiba_formats::progress::Backup;
use estiba_game::controller::Update;
use estiba_store::backup;
use estiba_store::progress::{Store, StoreResult};
use serde::Serialize;
use serde_json::json;

use super::reply::{Reply, refusal};

type SharedStore = State<Arc<Mutex<Store>>>;

pub fn routes(store: Store) -> Router {
    Router::new()
        .route("/progress", get(read).post(write))
        .route("/files", get(files))
        .route("/backup", get(back_up).post(restore))
        .with_state(Arc::new(Mutex::new(store)))
}

async fn read(store: SharedStore) -> Reply {
    with_store(&store, |store| {
        Ok(Backup {
            levels: store.all_progress()?,
            high_scores: store.all_high_scores()?,
            bookmarks: store.bookmarks()?,
            ..Backup::default()
        })
    })
}

async fn write(store: SharedStore, Json(updates): Json<Vec<Update>>) -> Reply {
    with_store(&store, |store| updates.into_iter().try_for_each(|update| store.update(update)))
}

async fn files(store: SharedStore) -> Reply {
    with_store(&store, Store::files)
}

async fn back_up(store: SharedStore) -> Reply {
    with_store(&store, backup::create)
}

async fn restore(store: SharedStore, Json(contents): Json<Backup>) -> Reply {
    with_store(&store, |store| backup::restore(store, contents))
}

fn with_store<T: Serialize>(
    store: &SharedStore,
    job: impl FnOnce(&Store) -> StoreResult<T>,
) -> Reply {
    job(&store.lock().unwrap_or_else(PoisonError::into_inner))
        .map(|answer| Json(json!(answer)))
        .map_err(|error| refusal(StatusCode::INTERNAL_SERVER_ERROR, error))
}
