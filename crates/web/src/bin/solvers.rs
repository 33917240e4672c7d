//! The module that the page starts with, which does every job but grading.

use wasm_bindgen::prelude::wasm_bindgen;

/// A job, for JavaScript.
#[wasm_bindgen]
pub struct Task(cardsharp_web::Task);

#[wasm_bindgen]
impl Task {
    /// Begins the job that this JSON orders.
    #[wasm_bindgen(constructor)]
    pub fn new(order: &str) -> Self {
        Self(cardsharp_web::Task::new(order))
    }

    /// Works for a moment, or with `stop` hands in what is known. Says whether there is more to do.
    pub fn advance(&mut self, stop: bool) -> bool {
        self.0.advance(stop)
    }
}

fn main() {}
