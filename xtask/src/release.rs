//! The checks before a release.

use std::path::Path;

use anyhow::{Result, ensure};
use serde_json::Value;

use crate::tools::{self, cargo, command};
use crate::{python, snapshots, web};

const LIBRARIES: [&str; 6] = [
    "cardsharp-core",
    "cardsharp-report",
    "cardsharp-table",
    "deck-stack",
    "make24",
    "slap-search",
];
const BINARY: &str = "cardsharp";
const VERSION: &str = env!("CARGO_PKG_VERSION");

/// A command for each puzzle, and a key that must be true in its JSON.
const TRIALS: [(&str, &str); 3] = [
    ("slap search --n 7 --double-check", "proved"),
    ("deck complete 5 2 2 3 3 4 4 1", "winnable"),
    ("make24 solve 3 3 8 8", "solvable"),
];

pub fn run() -> Result<()> {
    tools::run(&mut cargo("fmt --all --check"))?;
    for features in ["", "--all-features"] {
        let clippy = format!("clippy --workspace --all-targets --locked {features} -- -D warnings");
        tools::run(&mut cargo(&clippy))?;
    }
    snapshots::check()?;
    tools::run(cargo("doc --workspace --no-deps --locked").env("RUSTDOCFLAGS", "-D warnings"))?;
    python::test()?;

    let scratch = tools::Scratch::new()?;
    let outside = &scratch.0;
    web::test(&outside.join("site"))?;
    install(outside)?;
    python::try_release(outside)?;
    for (arguments, key) in TRIALS {
        let mut trial = command(outside.join("bin").join(BINARY), arguments);
        trial.current_dir(outside).args(["--json", "--quiet"]);
        let result: Value = serde_json::from_str(&tools::output(&mut trial)?)?;
        ensure!(result[key] == true, "`{BINARY} {arguments}` gave {result}");
    }
    eprintln!("Version {VERSION} is ready to release. Nothing was published.");
    Ok(())
}

/// Packages every public crate in `folder`, and installs the binary there from those packages alone,
/// which is what verifies them.
fn install(folder: &Path) -> Result<()> {
    let names = [&LIBRARIES[..], &[BINARY]].concat();
    let package = format!("package --locked --no-verify -p {}", names.join(" -p "));
    tools::run(cargo(&package).arg("--target-dir").arg(folder))?;
    for name in names {
        let archive = format!("-xzf package/{name}-{VERSION}.crate");
        tools::run(command("tar", &archive).current_dir(folder))?;
    }
    let mut install = cargo(&format!("install --root . --path {BINARY}-{VERSION}"));
    for name in LIBRARIES {
        let path = serde_json::to_string(&folder.join(format!("{name}-{VERSION}")))?;
        install.arg(format!("--config=patch.crates-io.{name}.path={path}"));
    }
    tools::run(install.current_dir(folder))
}
