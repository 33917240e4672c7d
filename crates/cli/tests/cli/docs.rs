//! The examples in the README and the manual, run as a reader would run them.
//!
//! In a `console` block, each `$ ` line is a command and the lines after it are its exact stdout. A
//! line `...` stands for any lines. A page's commands share one folder, which holds `fixtures/`.
#![cfg(unix)]

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

fn root() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../..")
}

fn pages() -> Vec<PathBuf> {
    let inside = |folder| {
        fs::read_dir(root().join(folder))
            .unwrap()
            .map(|entry| entry.unwrap().path())
    };
    let readmes = inside("crates")
        .chain([root()])
        .map(|folder| folder.join("README.md"));
    let is_page =
        |path: &PathBuf| path.is_file() && path.extension().is_some_and(|end| end == "md");
    inside("docs").chain(readmes).filter(is_page).collect()
}

fn matches(expected: &[&str], actual: &[&str]) -> bool {
    match expected.split_first() {
        None => actual.is_empty(),
        Some((&"...", rest)) => (0..=actual.len()).any(|skipped| matches(rest, &actual[skipped..])),
        Some((line, rest)) => {
            actual
                .first()
                .is_some_and(|first| first.trim_end() == *line)
                && matches(rest, &actual[1..])
        }
    }
}

#[test]
fn every_example_prints_what_it_shows() {
    let binary = insta_cmd::get_cargo_bin("cardsharp");
    let path = format!(
        "{}:{}",
        binary.parent().unwrap().display(),
        std::env::var("PATH").unwrap()
    );
    let (mut examples, mut failures) = (0, Vec::new());
    for page in pages() {
        let folder = tempfile::tempdir().unwrap();
        std::os::unix::fs::symlink(root().join("fixtures"), folder.path().join("fixtures"))
            .unwrap();
        let text = fs::read_to_string(&page).unwrap();
        let blocks = text
            .split("```console")
            .skip(1)
            .filter_map(|rest| rest.split("\n```").next());
        for example in blocks.flat_map(|block| block.split("\n$ ").skip(1)) {
            let lines: Vec<&str> = example.trim_end().lines().map(str::trim_end).collect();
            let mut shell = Command::new("sh");
            shell
                .args(["-c", lines[0]])
                .current_dir(folder.path())
                .env("PATH", &path)
                .env("NO_COLOR", "1");
            let stdout = String::from_utf8(shell.output().unwrap().stdout).unwrap();
            if !matches(&lines[1..], &stdout.trim_end().lines().collect::<Vec<_>>()) {
                failures.push(format!(
                    "{}: `{}` printed\n{stdout}",
                    page.display(),
                    lines[0]
                ));
            }
            examples += 1;
        }
    }
    assert!(failures.is_empty(), "{}", failures.join("\n"));
    assert!(examples > 20);
}

#[test]
fn every_link_leads_to_a_file() {
    for page in pages() {
        let text = fs::read_to_string(&page).unwrap();
        let targets = text
            .split("](")
            .skip(1)
            .filter_map(|rest| rest.split([')', '#']).next());
        for target in targets.filter(|target| !target.contains("://") && !target.contains("::")) {
            assert!(
                page.with_file_name(target).exists(),
                "{}: {target}",
                page.display()
            );
        }
    }
}
