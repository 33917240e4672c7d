//! The main job builds nothing that only other commands need.

use std::process::Command;

/// Every crate that `cargo xtask search` may compile. One that only other commands need belongs
/// under the feature `full`; add a name here only if the search itself uses it.
/// The lock file keeps ppv-lite86 at 0.2.17, since later ones add three seconds of zerocopy.
const ALLOWED: &str = "
    anstream anstyle anstyle-parse anstyle-query anyhow byteorder cardsharp
    cardsharp-core cardsharp-report cfg-if clap clap_builder clap_derive clap_lex colorchoice
    console cpu-time crc32fast crossbeam-deque crossbeam-epoch crossbeam-utils either
    equivalent errno foldhash fxhash hashbrown heck indexmap indicatif is_terminal_polyfill
    itoa libc memchr portable-atomic ppv-lite86 proc-macro2
    quote rand rand_chacha rand_core rayon rayon-core same-file serde serde_core serde_derive serde_json
    signal-hook signal-hook-registry slap-search strsim syn thiserror thiserror-impl
    unicode-ident unicode-width unit-prefix utf8parse web-time xtask zmij
";

#[test]
fn the_main_job_compiles_only_these_crates() {
    let arguments = "tree --locked --package xtask --edges normal,build --prefix none \
                     --target x86_64-unknown-linux-gnu";
    let output = Command::new(env!("CARGO"))
        .args(arguments.split_whitespace())
        .current_dir(crate::root())
        .output()
        .unwrap();
    assert!(output.status.success(), "{output:?}");
    let tree = String::from_utf8(output.stdout).unwrap();
    let mut names = Vec::from_iter(tree.lines().filter_map(|line| line.split(' ').next()));
    // xtask depends on the command, so its tree holds the binary's.
    assert!(names.contains(&"cardsharp"));
    names.retain(|name| !ALLOWED.split_whitespace().any(|allowed| allowed == *name));
    assert!(names.is_empty(), "the main job now compiles {names:?}");
}
