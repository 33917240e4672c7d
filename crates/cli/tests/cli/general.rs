//! What holds for every command.

use crate::support::{assert_refused, cardsharp};

#[test]
fn a_thread_count_out_of_range_is_refused() {
    assert_refused(&mut cardsharp("--threads 0 completions bash"), "--threads");
    assert_refused(
        &mut cardsharp("completions bash --threads 4097"),
        "--threads",
    );
}

fn stdout(arguments: &str) -> String {
    let output = cardsharp(arguments).output().unwrap();
    assert!(output.status.success(), "{arguments}");
    String::from_utf8(output.stdout).unwrap()
}

#[test]
fn every_help_page_has_an_example() {
    let (mut waiting, mut pages) = (vec![String::new()], 0);
    while let Some(command) = waiting.pop() {
        let help = stdout(&format!("{command} --help"));
        let (_, examples) = help.split_once("\nExample").expect(&command);
        assert!(
            examples.contains(&format!("cardsharp{command}")),
            "{command}"
        );
        let listed = help.lines().skip_while(|line| *line != "Commands:").skip(1);
        let listed = listed
            .take_while(|line| !line.is_empty())
            .filter(|line| !line.starts_with("   "));
        let names = listed.filter_map(|line| line.split_whitespace().next());
        waiting.extend(
            names
                .filter(|name| *name != "help")
                .map(|name| format!("{command} {name}")),
        );
        pages += 1;
    }
    assert!(pages > 20);
}

#[test]
fn completions_know_every_puzzle() {
    for shell in ["bash", "elvish", "fish", "powershell", "zsh"] {
        let script = stdout(&format!("completions {shell}"));
        assert!(
            ["double-check", "upstart", "safe-deck"]
                .iter()
                .all(|word| script.contains(word)),
            "{shell}"
        );
    }
    let opening: Vec<String> = stdout("completions bash")
        .lines()
        .take(30)
        .map(str::to_owned)
        .collect();
    insta::assert_snapshot!("completions", opening.join("\n"));
}
