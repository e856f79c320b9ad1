//! The browser player on this computer, for `play --web` and `edit`.

use estiba_publish::{Content, PublishedSet, site};
use estiba_rules::msg;
use estiba_store::drafts::Drafts;
use estiba_store::progress::Store;
use estiba_system::level_file::built_in_name;
use serde_json::json;

use super::args::Common;
use super::console::Console;
use crate::edited_file::EditedFile;
use crate::local_server::{LocalServer, Pages, drafts, editing};

pub struct LocalPage {
    pub content: Content,
    pub file: Option<EditedFile>,
    /// Whether it comes back at the address that it had, so that a tab left open goes on.
    pub keeps_address: bool,
}

impl LocalPage {
    /// With these sets before the built-in ones.
    pub fn new(common: &Common, sets: Vec<PublishedSet>) -> Self {
        let mut content = Content {
            title: "Estiba".to_owned(),
            lang: common.lang.map(|language| language.code().to_owned()),
            seed: common.seed.map(|seed| seed.to_string()),
            is_local: true,
            ..Content::default()
        };
        let built_in = estiba_game::BUILT_IN_SETS.map(|(name, text)| PublishedSet {
            file: Some(built_in_name(name)),
            ..PublishedSet::of_text(name, text.to_owned())
        });
        sets.into_iter().chain(built_in).for_each(|set| content.add(set));
        Self { content, file: None, keeps_address: false }
    }

    /// Until the program is interrupted.
    pub fn serve(
        mut self,
        console: &mut Console,
        port: Option<u16>,
        no_open: bool,
        fragment: &str,
    ) -> Option<()> {
        let store = Store::open().or_else(|error| {
            console.warn(error.message());
            Store::in_memory()
        });
        let store = store.map_err(|error| console.fail(error.message())).ok()?;
        let path = self.file.as_ref().map(EditedFile::full_path);
        let memory = self.keeps_address.then(|| Drafts::of(path.as_deref()));
        let server = LocalServer::bind(port, memory.as_ref());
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
        let pages =
            Pages { own: site::page(&self.content, false), for_links: site::page(&public, false) };
        let routes = drafts::routes(path.as_deref())
            .merge(self.file.map(editing::routes).unwrap_or_default());
        let served = server.serve(pages, store, routes);
        served.map_err(|error| console.fail(msg!("web.failed", cause = error))).ok()
    }
}
