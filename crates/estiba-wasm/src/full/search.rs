//! A search, for a worker to run a slice at a time.

use std::time::Duration;

use estiba_game::controller::{self, Answer, Job};
use tsify::Ts;
use wasm_bindgen::prelude::*;

use crate::convert::{from_js, to_js};

/// What a phone can spare.
const MEMORY: usize = 256 << 20;

#[wasm_bindgen]
pub struct Search(controller::Search);

#[wasm_bindgen]
impl Search {
    pub fn of(job: Ts<Job>) -> Option<Search> {
        controller::Search::new(&from_js(job).ok()?, MEMORY).map(Self)
    }

    /// Takes the milliseconds since the search began, and returns whether there is more to do.
    pub fn run(&mut self, elapsed: u32) -> bool {
        self.0.run(Duration::from_millis(elapsed.into()))
    }

    pub fn nodes(&self) -> f64 {
        self.0.nodes() as f64
    }

    pub fn answer(&self) -> Ts<Answer> {
        to_js(&self.0.answer())
    }
}
