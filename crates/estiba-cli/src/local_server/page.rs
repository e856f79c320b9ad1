//! The browser player on this computer, for `play --web` and `edit`.

use axum::Router;
use axum::response::Html;
use axum::routing::get;
use estiba_publish::{Content, PublishedSet, site};
use estiba_rules::{Message, msg};
use estiba_store::drafts::Drafts;
use estiba_store::progress::Store;
use estiba_system::level_file::built_in_name;
use serde_json::json;

use super::access_check::PUBLIC_PATH;
use super::edited_file::EditedFile;
use super::server::LocalServer;
use super::{draft_routes, file_routes, progress_routes};
use crate::options::global::GlobalOptions;
use crate::printing::console::Console;

pub struct LocalPage {
    pub content: Content,
    pub file: Option<EditedFile>,
    /// Whether the address of the last run is used again, so that a tab left open still works.
    pub keeps_address: bool,
}

impl LocalPage {
    /// A page with these sets before the built-in ones.
    pub fn new(global: &GlobalOptions, sets: Vec<PublishedSet>) -> Self {
        let mut content =
            Content { title: "Estiba".to_owned(), is_local: true, ..global.page_content() };
        let built_in = estiba_game::BUILT_IN_SETS.map(|(name, text)| PublishedSet {
            file: Some(built_in_name(name)),
            ..PublishedSet::of_text(name, text.to_owned())
        });
        sets.into_iter().chain(built_in).for_each(|set| content.add(set));
        Self { content, file: None, keeps_address: false }
    }

    /// Serves the page until the program is interrupted.
    pub fn serve(
        mut self,
        console: &mut Console,
        port: Option<u16>,
        no_open: bool,
        fragment: &str,
    ) -> Result<(), Message> {
        let store = Store::open().or_else(|error| {
            console.warn(error);
            Store::in_memory()
        })?;
        let path = self.file.as_ref().map(EditedFile::full_path);
        let drafts = self.keeps_address.then(|| Drafts::of(path.as_deref()));
        let failed = |error: std::io::Error| msg!("web.failed", cause = error);
        let server = LocalServer::bind(port, drafts.as_ref()).map_err(failed)?;
        let address = server.address() + fragment;
        console.print_record(&json!({ "url": address }));
        console.print_line(&msg!("web.listening", address = address));
        if !no_open && open::that_detached(&address).is_err() {
            console.warn(msg!("web.not-opened"));
        }
        // This player has no levels and no progress. It opens links, and so needs no token.
        let public = Content {
            title: self.content.title.clone(),
            lang: self.content.lang.clone(),
            seed: self.content.seed.clone(),
            ..Content::default()
        };
        self.content.edited_file = self.file.as_ref().map(EditedFile::name);
        self.content.edited_path = path.as_ref().map(|path| path.to_string_lossy().into_owned());
        let routes = Router::new()
            .route("/", get(Html(site::page(&self.content, false))))
            .route(PUBLIC_PATH, get(Html(site::page(&public, false))))
            .merge(progress_routes::routes(store))
            .merge(draft_routes::routes(path.as_deref()))
            .merge(self.file.map(file_routes::routes).unwrap_or_default());
        server.serve(routes).map_err(failed)
    }
}
