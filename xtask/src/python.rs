//! Building, testing and trying the Python package.

use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Result, ensure};

use crate::tools::{self, root};

const PYTHON: &str = if cfg!(windows) { "python" } else { "python3" };
const INSTALL: &str = "install --quiet --no-compile --disable-pip-version-check";

/// Requires a Python that can make a virtual environment. The rest is fetched into that.
pub fn require_tools() -> Result<()> {
    let probe = "import ensurepip, sys, venv; sys.exit(sys.version_info < (3, 10))";
    let found = Command::new(PYTHON).args(["-c", probe]).output();
    let install = tools::install("python", "Python.Python.3.13", "python3-venv");
    ensure!(
        found.is_ok_and(|it| it.status.success()),
        "the Python package needs Python 3.10 or later, with its venv module: `{install}`"
    );
    Ok(())
}

/// A virtual environment, by its folder of programs.
struct Environment(PathBuf);

impl Environment {
    fn new(folder: &Path) -> Result<Self> {
        let programs = folder.join(if cfg!(windows) { "Scripts" } else { "bin" });
        let pip = format!("pip{}", std::env::consts::EXE_SUFFIX);
        if !programs.join(pip).exists() {
            require_tools()?;
            eprintln!("Making a Python environment in {}", folder.display());
            tools::run(tools::command(PYTHON, "-m venv").arg(folder))?;
        }
        Ok(Self(programs))
    }

    /// The one that has maturin and what the tests import.
    fn for_development() -> Result<Self> {
        let environment = Self::new(&root().join("target/python"))?;
        eprintln!("Installing the Python tools that are missing");
        let mut pip = environment.command("pip", INSTALL);
        tools::run(pip.args(["-r", "requirements-test.txt"]))?;
        Ok(environment)
    }

    /// One of its programs, in the package's folder.
    fn command(&self, name: &str, arguments: &str) -> Command {
        let mut command = tools::command(self.0.join(name), arguments);
        command.current_dir(root().join("crates/python"));
        command
    }

    /// Builds a wheel with these arguments of maturin's, and installs it in `into`.
    fn build(&self, arguments: &str, into: &Self) -> Result<()> {
        let wheels = tools::Scratch::new()?;
        let mut maturin = self.command("maturin", &format!("build {arguments} --out"));
        tools::run(maturin.arg(&wheels.0))?;
        let local = "cardsharp --force-reinstall --no-index --only-binary=:all: --find-links";
        let mut pip = into.command("pip", &format!("{INSTALL} {local}"));
        tools::run(pip.arg(&wheels.0))
    }
}

/// Tests a development build as it is installed.
pub fn test() -> Result<()> {
    let environment = Environment::for_development()?;
    environment.build("--locked --profile dev", &environment)?;
    let mut pytest = environment.command("pytest", "-q -c pyproject.toml tests --pyargs cardsharp");
    pytest.args(["--doctest-glob=*.md", "README.md", "../../docs"]);
    tools::run(pytest.env("PYTHONDONTWRITEBYTECODE", "1"))
}

/// Builds the source distribution and from it the wheel, and tries that alone in `outside`.
pub fn try_release(outside: &Path) -> Result<()> {
    let user = Environment::new(&outside.join("python"))?;
    Environment::for_development()?.build("--release --sdist", &user)?;
    let reward = "from cardsharp.rewards import score_answer as score; \
        print(score('4*6', {'nums': [4, 6], 'target': 24}))";
    let search = "from cardsharp import slap; print(slap.search(n=6).proved)";
    for (program, arguments, expected) in [
        ("python", &["-c", search][..], "True"),
        ("python", &["-c", reward], "1.0"),
        ("cardsharp", &["make24", "solve", "4", "6"], "4*6 = 24"),
    ] {
        let mut trial = Command::new(user.0.join(program));
        let printed = tools::output(trial.args(arguments).current_dir(outside))?;
        ensure!(printed.trim() == expected, "{program} printed {printed}");
    }
    Ok(())
}
