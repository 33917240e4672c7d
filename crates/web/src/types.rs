//! The requests that the page fills, as TypeScript.

use std::collections::BTreeMap;

use report::{deck, make24, slap};
use ts_rs::{TS, TypeVisitor};

/// Each named type's declaration.
#[derive(Default)]
struct Declarations(BTreeMap<String, String>);

impl TypeVisitor for Declarations {
    fn visit<T: TS + 'static + ?Sized>(&mut self) {
        if T::output_path().is_some() && self.0.insert(T::ident(), T::decl()).is_none() {
            T::visit_dependencies(self);
        }
    }
}

/// The text of `generated/requests.ts`.
pub fn typescript() -> String {
    let mut all = Declarations::default();
    all.visit::<crate::order::More>();
    all.visit::<cardsharp_table::Options>();
    all.visit::<deck::CheckRequest>();
    all.visit::<deck::CompleteRequest>();
    all.visit::<deck::KruskalRequest>();
    all.visit::<deck::UpstartRequest>();
    all.visit::<make24::DealRequest>();
    all.visit::<make24::OddsRequest>();
    all.visit::<make24::SolveRequest>();
    all.visit::<slap::CheckRequest>();
    all.visit::<slap::CountRequest>();
    all.visit::<slap::EstimateRequest>();
    all.visit::<slap::SearchRequest>();
    let lines = all.0.into_values().map(|it| format!("export {it}\n"));
    lines.collect()
}
