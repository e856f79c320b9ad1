//! The progress store, as the page reads and changes it.

use std::sync::{Arc, Mutex, PoisonError};

use axum::Json;
use axum::extract::State;
use axum::http::StatusCode;
use estiba_formats::progress::{Change, LevelInfo};
use estiba_game::worlds::HighScore;
use serde::Deserialize;
use serde_json::{Map, Value, json};

use super::{Reply, refusal};
use crate::store::{GameInfo, Store, StoreResult};

type Shared = State<Arc<Mutex<Store>>>;

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum Update {
    Level { level: Box<LevelInfo>, change: Change },
    HighScore { game: String, title: String, score: HighScore },
    Bookmark { file: String, number: usize },
}

pub async fn read(store: Shared) -> Reply {
    with_store(&store, |store| {
        let mut high_scores = Map::new();
        for game in store.games()? {
            high_scores.insert(game.id.clone(), json!(store.high_scores(&game.id)?));
        }
        let (levels, bookmarks) = (store.all_progress()?, store.bookmarks()?);
        Ok(json!({ "levels": levels, "highScores": high_scores, "bookmarks": bookmarks }))
    })
}

pub async fn write(store: Shared, Json(updates): Json<Vec<Update>>) -> Reply {
    with_store(&store, |store| {
        for update in updates {
            match update {
                Update::Level { level, change: Change::Resume(moves) } => {
                    store.set_resume(&level, moves.as_deref())?
                }
                Update::Level { level, change } => drop(store.apply(&level, change)?),
                Update::HighScore { game, title, score } => {
                    store.offer_high_score(&GameInfo { id: game, title }, score)?
                }
                Update::Bookmark { file, number } => store.set_bookmark(&file, number)?,
            }
        }
        Ok(Value::Null)
    })
}

fn with_store(store: &Shared, job: impl FnOnce(&Store) -> StoreResult<Value>) -> Reply {
    job(&store.lock().unwrap_or_else(PoisonError::into_inner))
        .map(Json)
        .map_err(|error| refusal(StatusCode::INTERNAL_SERVER_ERROR, error.message()))
}
