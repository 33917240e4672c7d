//! The module that gives the requests' TypeScript types. It is run while the page is built, and is
//! WebAssembly so that the solvers need not be compiled twice.

use cardsharp_table::Options;
use report::{Request, deck, fields, make24, slap};
use wasm_bindgen::prelude::wasm_bindgen;

/// The page fills any field with text, so the names of a request's fields are its whole type.
fn member(command: &str, fields: Vec<(String, Option<String>)>) -> String {
    let names = Vec::from_iter(fields.iter().map(|(name, _)| format!("{name:?}")));
    format!("  {command:?}: {};\n", names.join(" | "))
}

fn request<R: Request>() -> String {
    member(R::COMMAND, fields::<R>())
}

/// The declaration of each request's fields.
#[wasm_bindgen]
pub fn typescript() -> String {
    let grade = [fields::<Options>(), fields::<make24::RuleFields>()];
    let members = String::from_iter([
        request::<deck::CheckRequest>(),
        request::<deck::CompleteRequest>(),
        request::<deck::KruskalRequest>(),
        request::<deck::UpstartRequest>(),
        request::<make24::DealRequest>(),
        member("make24 grade", grade.concat()),
        request::<make24::OddsRequest>(),
        request::<make24::SolveRequest>(),
        request::<slap::CheckRequest>(),
        request::<slap::CountRequest>(),
        request::<slap::EstimateRequest>(),
        request::<slap::SearchRequest>(),
    ]);
    format!("export interface Fields {{\n{members}}}\n")
}

fn main() {}
