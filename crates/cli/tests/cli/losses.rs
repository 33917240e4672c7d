//! No command loses a user's file, or its own answer.

use std::fs::{self, File};
use std::io::{BufRead, BufReader};
use std::process::Stdio;

use crate::support::{assert_refused, cardsharp};

#[test]
fn a_picture_never_replaces_a_checkpoint() {
    let folder = tempfile::tempdir().unwrap();
    let run = |words: &str| {
        let mut command = cardsharp(words);
        command.current_dir(folder.path());
        command
    };
    assert_refused(
        &mut run("slap count --n 4 --checkpoint z --plot ./z"),
        "also uses it",
    );
    assert!(!folder.path().join("z").exists());
    assert!(
        run("slap count --n 4 --checkpoint z")
            .output()
            .unwrap()
            .status
            .success()
    );
    let saved = fs::read(folder.path().join("z")).unwrap();
    for (words, cause) in [
        ("slap merge z --plot z", "also uses it"),
        ("deck complete --plot z", "it is a checkpoint"),
        ("deck upstart --witnesses z", "it is a checkpoint"),
    ] {
        assert_refused(&mut run(words), cause);
    }
    assert_eq!(fs::read(folder.path().join("z")).unwrap(), saved);
}

#[test]
fn the_output_never_goes_to_a_file_that_the_command_uses() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("f");
    fs::write(&path, "3 3 8 8\n").unwrap();
    for words in [
        "make24 solve --input f",
        "make24 solve --input -",
        "make24 grade f",
        "make24 deal --exclude f",
        "make24 odds --plot f",
        "slap check --input f",
        "slap search --n 3 --checkpoint f",
        "deck check --input f",
    ] {
        let mut command = cardsharp(words);
        command.current_dir(folder.path());
        command.stdin(File::open(&path).unwrap());
        command.stdout(File::options().append(true).open(&path).unwrap());
        assert_refused(&mut command, "which this command also uses");
        assert_eq!(fs::read_to_string(&path).unwrap(), "3 3 8 8\n");
    }
}

#[test]
fn a_closed_pipe_keeps_the_status_and_is_quiet() {
    for (words, status) in [
        ("slap search --n 1..5", 0),
        ("slap count --n 4 --json", 0),
        ("slap hunt --n 9 --time-limit 600", 0),
        ("deck complete", 0),
        ("make24 hands", 0),
        ("make24 deal --count 100000", 0),
        ("slap check 1 1", 1),
        ("deck check --ranks 2 1 1 2 2 --json", 1),
        ("make24 solve 1 1 1 1", 1),
        ("make24 check 1+1 --hand 1 1", 1),
        ("slap search --n 13 --time-limit 0", 3),
    ] {
        let (reader, writer) = std::io::pipe().unwrap();
        drop(reader);
        let output = cardsharp(words).stdout(writer).output().unwrap();
        let stderr = String::from_utf8_lossy(&output.stderr);
        assert_eq!(output.status.code(), Some(status), "{words}: {stderr}");
        assert!(!stderr.contains("error"), "{words}: {stderr}");
    }
}

#[test]
fn a_file_that_was_not_read_to_its_end_does_not_pass() {
    let folder = tempfile::tempdir().unwrap();
    for (words, line) in [
        ("slap check --input f", "1 1\n"),
        (
            "make24 grade f",
            "{\"cards\": [1, 1], \"answer\": \"1+1\"}\n",
        ),
    ] {
        fs::write(folder.path().join("f"), line.repeat(20_000)).unwrap();
        let mut command = cardsharp(words);
        command.current_dir(folder.path());
        let mut child = command
            .stdout(Stdio::piped())
            .stderr(Stdio::null())
            .spawn()
            .unwrap();
        let first = BufReader::new(child.stdout.take().unwrap()).lines().next();
        assert!(first.is_some());
        assert_eq!(child.wait().unwrap().code(), Some(141), "{words}");
    }
}
