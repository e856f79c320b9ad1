//! The browser player on this computer, for `play --web` and `edit`.

use axum::Router;
use estiba_publish::{Content, PublishedSet, site};
use estiba_rules::msg;
use serde_json::json;

use super::args::Common;
use super::console::Console;
use crate::edited_file::EditedFile;
use crate::level_file::built_in_name;
use crate::store::Store;
use crate::web::{LocalServer, editing};

pub struct LocalPage {
    pub content: Content,
    routes: Router,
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
        Self { content, routes: Router::new() }
    }

    pub fn edit(&mut self, file: EditedFile) {
        self.content.edited_file = Some(file.name());
        self.routes = editing::routes(file);
    }

    /// Until the program is interrupted.
    pub fn serve(
        self,
        console: &mut Console,
        port: Option<u16>,
        no_open: bool,
        fragment: &str,
    ) -> Option<()> {
        let store = Store::open().or_else(|error| {
            console.warn(error.message());
            Store::temporary()
        });
        let store = store.map_err(|error| console.fail(error.message())).ok()?;
        let server = LocalServer::bind(port.unwrap_or(0));
        let server =
            server.map_err(|error| console.fail(msg!("web.failed", cause = error))).ok()?;
        let address = server.address() + fragment;
        console.print_record(&json!({ "url": address }));
        console.print_line(&msg!("web.listening", address = address));
        if !no_open && open::that_detached(&address).is_err() {
            console.warn(msg!("web.not-opened"));
        }
        let served = server.serve(site::page(&self.content, false), store, self.routes);
        served.map_err(|error| console.fail(msg!("web.failed", cause = error))).ok()
    }
}
