//! Every route of the site. What a handler takes says who may call it: see `access`.

mod access;
mod api;
mod assets;
mod body;
mod cookies;
mod downloads;
mod errands;
mod feed;
mod gate;
mod pages;
mod paging;
mod pictures;
mod player;
mod policy;
mod upload;
mod visit;

use std::sync::Arc;

use axum::extract::DefaultBodyLimit;
use axum::routing::{delete, get, post, put};
use axum::{Router, middleware};

use crate::refusal::{Answer, Refusal};
use crate::site::Site;
use crate::store::Queries;
use visit::Visit;

pub fn routes(site: Arc<Site>) -> Router {
    use pages::{
        author, catalogue, level, owner, owner_review, owner_scores, private_link, set, sign_in,
        submit,
    };
    let preview = Router::new()
        .route("/play", get(player::preview))
        .route("/thumbnails/{number}", get(pictures::preview));
    Router::new()
        .route("/healthz", get(health))
        .nest("/api/v1", api_routes())
        .route("/", get(catalogue::show))
        .route("/sets/{id}", get(set::show))
        .route("/sets/{id}/levels/{number}", get(level::show))
        .route("/sets/{id}/download/{format}", get(downloads::set))
        .route("/estiba.html", get(downloads::whole_site))
        .route(feed::PATH, get(feed::show))
        .route("/play", get(player::editor))
        .route("/play/{id}", get(player::play))
        .route("/editor", get(player::editor))
        .route("/embed", get(player::empty_frame))
        .route("/embed/{id}", get(player::frame))
        .route("/embed/{id}/levels.txt", get(downloads::for_embedding))
        .route("/pictures/{name}", get(pictures::full_size))
        .route("/thumbnails/{name}", get(pictures::thumbnail))
        .route("/submit", get(submit::show).post(submit::take))
        .route("/mine/{id}", get(author::show).post(author::replace))
        .route("/mine/{id}/open", post(private_link::open).get(private_link::again))
        .route("/mine/{id}/cancel", post(author::cancel))
        .route("/mine/{id}/withdraw", post(author::withdraw))
        .nest("/mine/{id}", preview.clone())
        .route("/admin", get(owner::queue).post(sign_in::take))
        .route("/admin/sign-out", post(sign_in::sign_out))
        .route("/admin/scores", get(owner_scores::show).post(owner_scores::remove))
        .route("/admin/sets/{id}", get(owner_review::show).post(owner_review::decide))
        .route("/admin/sets/{id}/link", post(owner_review::new_link))
        .nest("/admin/sets/{id}", preview)
        .route("/estiba.js", get(assets::serve))
        .route("/robots.txt", get(assets::serve))
        .route("/skins/{name}", get(assets::serve))
        .route("/assets/{name}", get(assets::serve))
        .fallback(async || Refusal::not_found())
        // The gate has the limit, and words for it.
        .layer(DefaultBodyLimit::disable())
        .layer(middleware::from_fn_with_state(site, gate::admit))
}

fn api_routes() -> Router {
    use api::{review, scores, sets};
    Router::new()
        .route("/sets", get(sets::list).post(sets::submit))
        .route("/sets/{id}", get(sets::show).put(sets::replace).delete(sets::withdraw))
        .route("/sets/{id}/levels", get(sets::levels))
        .route("/sets/{id}/status", get(review::status))
        .route("/sets/{id}/preview", get(review::preview))
        .route("/sets/{id}/replacement", delete(sets::cancel_replacement))
        .route("/sets/{id}/link", post(review::new_link))
        .route("/sets/{id}/{decision}", post(review::decide))
        .route("/queue", get(review::queue))
        .route("/players", post(scores::add_player))
        .route("/players/me", put(scores::rename_player).get(scores::show_player))
        .route("/levels/{level}/scores", get(scores::boards).post(scores::offer))
        .route("/scores", get(scores::recent))
        .route("/scores/{number}", delete(scores::remove))
}

async fn health(visit: Visit) -> Answer<&'static str> {
    let probe = "SELECT 1 FROM sets LIMIT 1";
    visit.site.store.read(|db| Ok(db.one(probe, [], |_| Ok(()))?)).await.map(|_| "ok\n")
}
