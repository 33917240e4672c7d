//! What the page needs beyond Rust: the WebAssembly target, npm's packages and, for tests, browsers.

use std::env;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result, bail, ensure};

use crate::tools::{self, cargo, command, install};

const TARGET: &str = "wasm32-unknown-unknown";
const LEAST_NODE: [u32; 2] = [20, 19];
/// Each browser, its names on the PATH, of which the first is Debian's package, and winget's package.
const BROWSERS: [(&str, &str, &str); 2] = [
    (
        "Chromium",
        "chromium chromium-browser google-chrome",
        "Google.Chrome",
    ),
    ("Firefox", "firefox-esr firefox", "Mozilla.Firefox"),
];

/// A cargo that can build for WebAssembly: this one, with the target added if need be, or else the
/// one that CI's script fetches.
pub fn wasm_cargo(arguments: &str) -> Command {
    let has_target = || {
        let folder = tools::output(command("rustc", "--print target-libdir --target").arg(TARGET));
        folder.is_ok_and(|folder| Path::new(folder.trim()).is_dir())
    };
    let add_target = || {
        eprintln!("Fetching Rust's WebAssembly target.");
        tools::run(command("rustup", "target add").arg(TARGET))
    };
    if has_target() || (add_target().is_ok() && has_target()) {
        return cargo(arguments);
    }
    let mut bash = command("bash", "-c");
    bash.args([r#"source .ci/toolchain && cargo "$@""#, "bash"]);
    bash.args(arguments.split_whitespace());
    bash
}

/// The page's folder, in which Node and npm run.
pub fn package() -> PathBuf {
    tools::root().join("crates").join("web")
}

fn in_package(program: &str, arguments: &str) -> Command {
    let mut command = command(program, arguments);
    command.current_dir(package());
    command
}

pub fn node(arguments: &str) -> Command {
    in_package("node", arguments)
}

pub fn npm(arguments: &str) -> Command {
    in_package(if cfg!(windows) { "npm.cmd" } else { "npm" }, arguments)
}

/// Installs the packages of the lock file, unless they are there.
pub fn packages() -> Result<()> {
    if let Some(fault) = node_fault() {
        bail!("the page needs {fault}");
    }
    let lock = fs::read(package().join("package-lock.json"))?;
    let installed = package().join("node_modules").join(".installed");
    if fs::read(&installed).ok().as_ref() != Some(&lock) {
        eprintln!("Fetching the page's tools with npm.");
        let failed = "cannot install the page's tools";
        tools::run(&mut npm("ci --no-audit --no-fund")).context(failed)?;
        fs::write(installed, lock)?;
    }
    Ok(())
}

fn on_path(name: &str) -> Option<PathBuf> {
    let name = format!("{name}{}", env::consts::EXE_SUFFIX);
    let mut paths = Vec::from_iter(env::split_paths(&env::var_os("PATH")?)).into_iter();
    paths.find_map(|folder| Some(folder.join(&name)).filter(|path| path.is_file()))
}

/// Each browser's variable with its path. It fails at once if the tests lack a program that cannot be
/// fetched, and says how to install each.
pub fn browsers() -> Result<Vec<(String, PathBuf)>> {
    let (mut found, mut missing) = (Vec::new(), Vec::from_iter(node_fault()));
    for (name, programs, winget) in BROWSERS {
        match browser(name, programs, winget) {
            Ok(path) => found.push((name.to_uppercase(), path)),
            Err(fault) => missing.push(fault),
        }
    }
    let missing = missing.join("\n  ");
    ensure!(missing.is_empty(), "the page's tests need:\n  {missing}");
    Ok(found)
}

/// What is wrong with Node.js, if it is missing or too old.
fn node_fault() -> Option<String> {
    let version = tools::output(&mut node("--version")).unwrap_or_default();
    let numbers = version.trim().trim_start_matches('v').split('.');
    let numbers = Vec::from_iter(numbers.map_while(|number| number.parse::<u32>().ok()));
    let [major, minor] = LEAST_NODE;
    let is_fit = numbers[..] >= LEAST_NODE[..] && tools::output(&mut npm("--version")).is_ok();
    let command = install("node", "OpenJS.NodeJS.LTS", "nodejs npm");
    let fault = format!("Node.js {major}.{minor} or later, with npm: `{command}`");
    (!is_fit).then(|| format!("{fault}, or nodejs.org's installer if that gives an older one"))
}

/// The program in the environment variable of the browser's name, or one on the PATH; or else what to do.
fn browser(name: &str, programs: &str, winget: &str) -> Result<PathBuf, String> {
    let (variable, programs) = (name.to_uppercase(), Vec::from_iter(programs.split(' ')));
    if let Some(named) = env::var_os(&variable).filter(|named| !named.is_empty()) {
        let path = named.to_str().and_then(on_path).unwrap_or(named.into());
        let file = std::path::absolute(&path).ok().filter(|it| it.is_file());
        let path = path.display();
        return file.ok_or(format!("{name}: {variable} is {path}, which is not a file"));
    }
    let cask = format!("--cask {}", name.to_lowercase());
    let command = install(&cask, winget, programs[0]);
    let fault = format!("{name}: `{command}`, or put its path in {variable}");
    programs.into_iter().find_map(on_path).ok_or(fault)
}
