//! The module that gives the requests' TypeScript types. It is run while the page is built, and is
//! WebAssembly so that the solvers need not be compiled twice.

use wasm_bindgen::prelude::wasm_bindgen;

/// The declarations.
#[wasm_bindgen]
pub fn typescript() -> String {
    cardsharp_web::typescript()
}

fn main() {}
