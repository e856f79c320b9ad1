//! The browser player on this computer, for `play --web` and `edit`.

use estiba_publish::{Content, PublishedSet, site};
use estiba_rules::msg;
use estiba_store::drafts::Drafts;
use estiba_store::progress::Store;
use estiba_system::level_file::built_in_name;
use serde_json::json;

use super::draft_routes;
use super::edited_file::EditedFile;
use super::file_routes;
use super::server::{LocalServer, Pages};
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
    ) -> Option<()> {
        let store = Store::open().or_else(|error| {
            console.warn(error);
            Store::in_memory()
        });
        let store = store.map_err(|error| console.fail(error)).ok()?;
        let path = self.file.as_ref().map(EditedFile::full_path);
        let drafts = self.keeps_address.then(|| Drafts::of(path.as_deref()));
        let server = LocalServer::bind(port, drafts.as_ref());
        let server =
            server.map_err(|error| console.fail(msg!("web.failed", cause = error))).ok()?;
        let address = server.address() + fragment;
        console.print_record(&json!({ "url": address }));
        console.print_line(&msg!("web.listening", address = address));
        if !no_open && open::that_detached(&address).is_err() {
            console.warn(msg!("web.not-opened"));
        }
        let public = Content {
            title: self.content.title.clone(),
            lang: self.content.lang.clone(),
            seed: self.content.seed.clone(),
            ..Content::default()
        };
        self.content.edited_file = self.file.as_ref().map(EditedFile::name);
        self.content.edited_path = path.as_ref().map(|path| path.to_string_lossy().into_owned());
        let pages = Pages {
            private: site::page(&self.content, false),
            for_links: site::page(&public, false),
        };
        let routes = draft_routes::routes(path.as_deref())
            .merge(self.file.map(file_routes::routes).unwrap_or_default());
        let served = server.serve(pages, store, routes);
        served.map_err(|error| console.fail(msg!("web.failed", cause = error))).ok()
    }
}
