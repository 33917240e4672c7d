//! The module that grades a file. The reader is large, so the first view does not wait for it.

use cardsharp_web::{order::Order, reply};
use wasm_bindgen::prelude::wasm_bindgen;

/// Grades a file as this JSON orders.
#[wasm_bindgen]
pub fn grade(order: &str, file: Vec<u8>) {
    reply::finish(Order::read(order).and_then(|order| cardsharp_web::grade::grade(order, file)));
}

fn main() {}
