//! Building, testing and trying the Python package.

use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Result, ensure};

use crate::tools::{self, root};

const PACKAGE: &str = "crates/python";

fn python() -> Command {
    Command::new(if cfg!(windows) { "python" } else { "python3" })
}

/// Requires a Python that can make a virtual environment. The rest is fetched into that.
pub fn require_tools() -> Result<()> {
    let probe = "import ensurepip, sys, venv; sys.exit(sys.version_info < (3, 10))";
    let found = python().args(["-c", probe]).output();
    let install = match std::env::consts::OS {
        "macos" => "brew install python",
        "windows" => "winget install Python.Python.3.13",
        _ => "sudo apt-get install python3-venv",
    };
    ensure!(
        found.is_ok_and(|it| it.status.success()),
        "the Python package needs Python 3.10 or later, with its venv module: `{install}`"
    );
    Ok(())
}

/// A virtual environment.
struct Environment(PathBuf);

impl Environment {
    fn new(folder: PathBuf) -> Result<Self> {
        let environment = Self(folder);
        if !environment.program("pip").exists() {
            require_tools()?;
            eprintln!("Making a Python environment in {}", environment.0.display());
            tools::run(python().args(["-m", "venv"]).arg(&environment.0))?;
        }
        Ok(environment)
    }

    /// The one that has maturin and what the tests import.
    fn for_development() -> Result<Self> {
        let environment = Self::new(root().join("target/python"))?;
        let requirements = root().join(PACKAGE).join("requirements-test.txt");
        eprintln!("Installing the Python tools that are missing");
        tools::run(environment.pip_install().arg("-r").arg(requirements))?;
        Ok(environment)
    }

    fn program(&self, name: &str) -> PathBuf {
        let programs = self.0.join(if cfg!(windows) { "Scripts" } else { "bin" });
        programs
            .join(name)
            .with_extension(std::env::consts::EXE_EXTENSION)
    }

    fn pip_install(&self) -> Command {
        let mut pip = Command::new(self.program("pip"));
        pip.args([
            "install",
            "--quiet",
            "--no-compile",
            "--disable-pip-version-check",
        ]);
        pip
    }

    /// Builds a wheel into `out` with these arguments of maturin's, and installs it in `into`.
    fn build(&self, arguments: &[&str], out: &Path, into: &Self) -> Result<()> {
        let mut maturin = Command::new(self.program("maturin"));
        maturin.current_dir(root().join(PACKAGE));
        tools::run(maturin.arg("build").args(arguments).arg("--out").arg(out))?;
        let mut install = into.pip_install();
        install.args([
            "--force-reinstall",
            "--no-index",
            "--only-binary=:all:",
            "cardsharp",
        ]);
        tools::run(install.arg("--find-links").arg(out))
    }
}

/// Tests a development build as it is installed.
pub fn test() -> Result<()> {
    let (environment, wheels) = (Environment::for_development()?, tools::Scratch::new()?);
    environment.build(
        &["--locked", "--profile", "dev"],
        wheels.path(),
        &environment,
    )?;
    let mut pytest = Command::new(environment.program("pytest"));
    pytest
        .current_dir(root().join(PACKAGE))
        .env("PYTHONDONTWRITEBYTECODE", "1");
    let pages = ["--doctest-glob=*.md", "README.md", "../../docs"];
    tools::run(
        pytest
            .args([
                "-q",
                "-c",
                "pyproject.toml",
                "tests",
                "--pyargs",
                "cardsharp",
            ])
            .args(pages),
    )
}

/// Builds the source distribution and from it the wheel, and tries that alone in `outside`.
pub fn try_release(outside: &Path) -> Result<()> {
    let (out, user) = (
        outside.join("wheels"),
        Environment::new(outside.join("python"))?,
    );
    Environment::for_development()?.build(&["--release", "--sdist"], &out, &user)?;
    let reward =
        "from cardsharp import rewards; print(rewards.score_answer('4*6', {'nums': [4, 6]}))";
    for (program, arguments, expected) in [
        ("python", &["-c", reward][..], "1.0"),
        ("cardsharp", &["make24", "solve", "4", "6"], "4*6 = 24"),
    ] {
        let mut trial = Command::new(user.program(program));
        let printed = tools::output(trial.args(arguments).current_dir(outside))?;
        ensure!(
            printed.trim() == expected,
            "the wheel's {program} printed {printed}"
        );
    }
    Ok(())
}
