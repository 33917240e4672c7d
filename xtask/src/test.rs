//! `cargo xtask test`: every test of the project.

use anyhow::{Result, ensure};
use clap::ValueEnum;

use crate::tools::{self, cargo};
use crate::{python, web};

/// A part of the tests. Each sets up what it needs.
#[derive(Clone, Copy, ValueEnum)]
pub enum Suite {
    /// The crates, the command line, and the examples in the manual
    Rust,
    /// The Python package, built and installed in target/python
    Python,
    /// The page: its types, its lints, and each view in Chromium and Firefox
    Web,
}

/// Runs these suites or, if none is named, all of them. A missing tool is named before any starts.
pub fn run(suites: &[Suite]) -> Result<()> {
    let suites = match suites {
        [] => Suite::value_variants(),
        named => named,
    };
    let lacks = suites.iter().filter_map(|suite| match suite {
        Suite::Rust => None,
        Suite::Python => python::require_tools().err(),
        Suite::Web => web::browsers().err(),
    });
    let lacks = Vec::from_iter(lacks.map(|error| format!("{error:#}")));
    ensure!(
        lacks.is_empty(),
        "{}\n`cargo xtask test rust` needs nothing but Rust.",
        lacks.join("\n")
    );
    suites.iter().try_for_each(|suite| match suite {
        Suite::Rust => tools::run(cargo("test --workspace --locked").env("INSTA_UPDATE", "no")),
        Suite::Python => python::test(),
        Suite::Web => web::test(&web::site()),
    })
}
