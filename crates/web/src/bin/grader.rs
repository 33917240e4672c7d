//! The module that grades a file. The reader is large, so the first view does not wait for it.

use cardsharp_table::grade_file;
use cardsharp_web::{order::Order, reply};
use wasm_bindgen::prelude::wasm_bindgen;

/// Grades a file as this JSON orders.
#[wasm_bindgen]
pub fn grade(order: &str, file: Vec<u8>) {
    reply::finish(Order::read(order).and_then(|order| {
        let options = report::from_fields(order.fields)?;
        let graded = grade_file("the file", file, &options, &Default::default())?;
        Ok(serde_json::json!(graded))
    }));
}

fn main() {}
