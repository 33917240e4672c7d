//! The module that grades a file. The reader is large, so the first view does not wait for it.

use wasm_bindgen::prelude::wasm_bindgen;

/// Grades a file as this JSON orders.
#[wasm_bindgen]
pub fn grade(order: &str, file: Vec<u8>) {
    cardsharp_web::grade(order, file);
}

fn main() {}
