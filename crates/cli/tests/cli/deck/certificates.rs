//! `deck upstart --certificate` and `deck verify`.

use std::fs;

use crate::support::{assert_refused, cardsharp};

#[test]
fn a_certificate_holds_until_it_is_damaged() {
    let folder = tempfile::tempdir().unwrap();
    let mut transcript = String::new();
    let mut run = |args: &str| {
        for args in [args.to_owned(), format!("{args} --json")] {
            let mut command = cardsharp(&format!("deck {args}"));
            let output = command.current_dir(&folder).output().unwrap();
            let printed = String::from_utf8([output.stdout, output.stderr].concat()).unwrap();
            let status = output.status.code().unwrap();
            transcript += &format!("$ {args}\n{printed}[status {status}]\n\n");
        }
    };
    run("upstart --ranks 3 --copies 1 --certificate proof");
    run("verify proof");
    run("upstart --rule any-ace --certificate proof");
    run("upstart --certificate proof --time-limit 0");
    run("verify proof --ranks 8 --rule any-ace");
    run("verify proof --copies 4");
    run("verify proof --time-limit 0");
    fs::write(folder.path().join("proof/table.bin"), [0; 100]).unwrap();
    run("verify proof");
    insta::assert_snapshot!(transcript);
}

#[test]
fn a_refusal_leaves_nothing_behind() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("file"), "keep").unwrap();
    for (args, cause) in [
        ("upstart --ranks 30 --certificate proof", "too large"),
        ("upstart --d 4 --certificate proof", "cannot be used with"),
        ("upstart --certificate file", "cannot write file"),
        ("verify proof", "cannot read proof: claim.json"),
    ] {
        let mut command = cardsharp(&format!("deck {args}"));
        assert_refused(command.current_dir(&folder), cause);
        assert_eq!(fs::read_dir(&folder).unwrap().count(), 1, "{args}");
    }
}
