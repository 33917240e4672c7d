//! A million short answers, graded by the binary from a file of JSON Lines.
//!
//! The binary is the one that `CARDSHARP` names, or else the release build beside this benchmark.

use std::io::{BufWriter, Write};
use std::path::PathBuf;
use std::process::{Command, Stdio};
use std::time::Duration;

use criterion::{Criterion, SamplingMode, Throughput};
use make24::{Control, DealOptions, Deck, Rules};

const ROWS: usize = 1_000_000;

/// Hands with answers, of which every second is right.
fn answers() -> Vec<(Vec<i64>, String)> {
    let options = DealOptions::new(1000, 1);
    let puzzles = make24::deal(
        &Rules::default(),
        &Deck::standard(),
        &options,
        &Control::new(),
    );
    let mut answers = Vec::new();
    for (i, puzzle) in puzzles.unwrap().into_iter().enumerate() {
        let (right, cards) = (puzzle.solution.to_string(), &puzzle.cards);
        let answer = match i % 4 {
            0 => right,
            1 => format!("{right}+1"),
            2 => format!("Answer: {} = 24", right.replace('*', " × ")),
            _ => format!(
                "({} + {}) * {} / {} = 2400",
                cards[0], cards[1], cards[2], cards[3]
            ),
        };
        answers.push((puzzle.cards, answer));
    }
    answers
}

fn binary() -> Option<PathBuf> {
    let name = format!("cardsharp{}", std::env::consts::EXE_SUFFIX);
    let beside = std::env::current_exe().ok()?.parent()?.with_file_name(name);
    let named = std::env::var_os("CARDSHARP").map(PathBuf::from);
    named.or(beside.is_file().then_some(beside))
}

fn grading(criterion: &mut Criterion) {
    let Some(binary) = binary() else {
        eprintln!("grade is not measured: run `cargo build --release` first");
        return;
    };
    let answers = answers();
    let rows = || answers.iter().cycle().take(ROWS);
    let mut group = criterion.benchmark_group("million-answers");
    group
        .sample_size(10)
        .sampling_mode(SamplingMode::Flat)
        .throughput(Throughput::Elements(ROWS as u64));
    group
        .warm_up_time(Duration::from_millis(100))
        .measurement_time(Duration::from_secs(5));
    let mut file = BufWriter::new(tempfile::NamedTempFile::new().unwrap());
    for (cards, answer) in rows() {
        writeln!(
            file,
            r#"{{"nums": {cards:?}, "target": 24, "answer": "{answer}"}}"#
        )
        .unwrap();
    }
    let file = file.into_inner().unwrap();
    for (name, flags) in [
        ("grade-one-thread", &["--threads", "1"][..]),
        ("grade-all-cores", &[]),
    ] {
        let mut grade = Command::new(&binary);
        grade
            .args(["make24", "grade"])
            .arg(file.path())
            .args(flags)
            .stdout(Stdio::null());
        group.bench_function(name, |b| {
            b.iter(|| {
                let summary = String::from_utf8(grade.output().unwrap().stderr).unwrap();
                assert!(
                    summary.contains("1,000,000 rows: 500,000 correct"),
                    "{summary}"
                );
            })
        });
    }
}

fn main() {
    let mut criterion = Criterion::default().configure_from_args();
    grading(&mut criterion);
    criterion.final_summary();
}
