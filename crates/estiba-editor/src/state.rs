//! One step of the history.

use std::rc::Rc;

use estiba_formats::Collection;

use crate::canvas::Area;
use crate::page::{Mistyped, Page};

/// A step of the history shares with the others all the levels that it did not change.
#[derive(Clone)]
pub(crate) struct State {
    /// The set without its levels.
    pub head: Rc<Collection>,
    /// At least one.
    pub pages: Vec<Rc<Page>>,
    pub mistyped_header: Option<Mistyped>,
    pub current: usize,
    pub selection: Option<Area>,
    pub revision: u32,
}
