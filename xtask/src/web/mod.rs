//! `cargo xtask web`: building, serving and testing the page.

mod setup;

use std::fs;
use std::net::{Ipv4Addr, TcpListener};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use anyhow::{Context, Result, ensure};

use crate::tools::{self, cargo};
pub use setup::browsers;
use setup::{node, npm, package};

const BUILD: &str = "build --locked -p cardsharp-web --profile web --target wasm32-unknown-unknown \
    --config target.wasm32-unknown-unknown.rustflags=['-Ctarget-feature=+simd128'] \
    --config profile.web.codegen-units=1 --message-format json-render-diagnostics";
const BUNDLE: &str = "page/index.html page/style.css page/main.ts worker=page/solvers/worker.ts \
    --bundle --minify --format=esm --target=es2022 --loader:.html=copy --loader:.txt=text \
    --log-level=warning";

#[derive(clap::Args)]
pub struct Flags {
    /// The port to serve on, at the loopback address; 0 takes any that is free
    #[arg(long, default_value_t = 8000)]
    port: u16,
    /// Write the page to this folder, for any static host, and do not serve it
    #[arg(long, value_name = "DIR", conflicts_with = "port")]
    out: Option<PathBuf>,
}

pub fn run(flags: &Flags) -> Result<()> {
    let Some(out) = &flags.out else {
        return serve(flags.port);
    };
    build(out).inspect(|()| eprintln!("The page is in {}.", out.display()))
}

/// Builds the page in `site`, checks its types and lints it, and runs its tests in Chromium and Firefox.
pub fn test(site: &Path) -> Result<()> {
    let browsers = browsers()?;
    build(site)?;
    eprintln!("Checking the page's types and lints.");
    tools::run(&mut node("types.js"))?;
    tools::run(&mut npm("run --silent check"))?;
    eprintln!("Testing the page in Chromium and Firefox.");
    let mut tests = node("--test-reporter=spec tests/all.js");
    tools::run(tests.envs(browsers).env("SITE", site))
}

/// Where the page is built to be served and tested.
pub fn site() -> PathBuf {
    package().join("generated").join("site")
}

fn esbuild(arguments: &str) -> Command {
    node(&format!("node_modules/esbuild/bin/esbuild {arguments}"))
}

/// Writes the page's files into `out`, and leaves whatever else is there.
fn build(out: &Path) -> Result<()> {
    let unwritable = || format!("cannot write to {}", out.display());
    fs::create_dir_all(out).with_context(unwritable)?;
    let out = std::path::absolute(out)?;
    setup::packages()?;
    eprintln!("Compiling the solvers to WebAssembly. The first time, this takes some minutes.");
    for module in tools::executables(&mut setup::wasm_cargo(BUILD))? {
        bind(&module)?;
    }
    eprintln!("Putting the page together.");
    for name in ["solvers", "grader"] {
        let bound = package().join("generated").join(format!("{name}_bg.wasm"));
        fs::copy(bound, out.join(format!("{name}.wasm"))).with_context(unwritable)?;
    }
    tools::run(node("manual.js").arg(&out))?;
    let mut outdir = std::ffi::OsString::from("--outdir=");
    outdir.push(&out);
    tools::run(esbuild(BUNDLE).arg(outdir))
}

/// Gives a module its JavaScript side, unless it has it.
fn bind(module: &Path) -> Result<()> {
    let name = module.file_stem().unwrap_or_default().to_string_lossy();
    let generated = package().join("generated");
    let bound = generated.join(format!("{name}_bg.wasm"));
    let written = |path: &Path| path.metadata().and_then(|file| file.modified()).ok();
    if written(&bound) < written(module) {
        eprintln!("Writing the JavaScript side of {name}.");
        let mut bindgen = cargo("run --locked -p cardsharp-web-bindgen --");
        tools::run(bindgen.arg(module).arg(generated))?;
    }
    Ok(())
}

fn serve(port: u16) -> Result<()> {
    // Better to hear of a port that is taken now than after the build.
    let taken = || format!("cannot serve on port {port}; choose another with --port");
    TcpListener::bind((Ipv4Addr::LOCALHOST, port)).with_context(taken)?;
    build(&site())?;
    let serve = format!("--serve=127.0.0.1:{port} --servedir=generated/site");
    let server = esbuild(&serve).stdin(Stdio::piped()).spawn();
    let mut server = server.context("cannot start the server")?;
    // esbuild serves until its input closes, so it ends with this process however that ends.
    let _input = server.stdin.take();
    ensure!(server.wait()?.success(), "the server failed");
    Ok(())
}
