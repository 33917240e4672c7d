//! Puzzles as pages to print, with the answer key on a sheet of paper of its own.
//!
//! Browsers cannot be told to start on the front of a sheet. So a page holds a fixed number of
//! puzzles, which fit on A4 and on Letter, and a blank page follows an odd number of those.

use std::fmt::{self, Write};

use make24::{Expr, Level, Puzzle, Rules};

use super::wording::instructions;
use crate::play::OPS;

/// The puzzles on a page.
const PAGE: usize = 12;

const HEAD: &str = r#"<!DOCTYPE html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width">
<style>
@page { margin: 15mm; }
body { font: 11pt/1.3 sans-serif; max-width: 180mm; margin: 0 auto; color: #000; background: #fff; }
section + section { break-before: page; }
h1 { font-size: 20pt; margin: 0; }
p { margin: 1mm 0; }
.name { float: right; margin-top: 3mm; }
.label { clear: both; font-size: 9pt; color: #444; }
ol { list-style: none; padding: 0; margin: 3mm 0 0; }
li { break-inside: avoid; }
.number { display: inline-block; min-width: 7mm; }
.puzzles ol { display: grid; grid-template-columns: repeat(auto-fit, minmax(min(100%, 80mm), 1fr)); gap: 0 8mm; }
.puzzles li { height: 33mm; padding-top: 1.5mm; box-sizing: border-box; border-top: 0.5pt solid #888; }
.card { display: inline-block; border: 1pt solid; border-radius: 1.5mm; min-width: 8mm; padding: 1.5mm 0.7mm;
  box-sizing: border-box; text-align: center; font-size: 13pt; font-weight: bold; }
.target { float: right; padding-top: 2mm; font-size: 13pt; }
.key ol { columns: 80mm; }
.key li { padding: 1mm 0; }
.blank { font-size: 9pt; color: #444; }
@media screen { body { padding: 0 4mm; } .blank { display: none; } section + section { margin-top: 10mm; padding-top: 5mm; border-top: 1pt dashed; } }
</style>"#;

/// The puzzles as HTML, in their order. `seed` and `level` are printed, to match a sheet with its key.
pub(super) fn worksheet(
    rules: &Rules,
    puzzles: &[Puzzle],
    seed: u64,
    level: Option<Level>,
) -> String {
    let level = level.map_or("Mixed levels".to_owned(), |level| format!("{level:?}"));
    let rules = instructions(rules);
    let label = format!("<p class=\"label\">Sheet {seed} · {level}</p>\n<p>{rules}</p>");
    let mut page = String::new();
    write(&mut page, puzzles, &label).expect("a string takes any text");
    page
}

/// Only numbers and fixed words go into the page, so nothing needs escaping.
fn write(out: &mut dyn Write, puzzles: &[Puzzle], label: &str) -> fmt::Result {
    let title = match puzzles {
        [first, ..] if puzzles.iter().all(|it| it.target == first.target) => {
            format!("Make {}", typeset(first.target))
        }
        _ => "Make the target".to_owned(),
    };
    writeln!(out, "{HEAD}\n<title>{title}</title>\n</head>\n<body>")?;
    let numbered = Vec::from_iter((1..).zip(puzzles));
    for page in numbered.chunks(PAGE) {
        let name = format!("<span class=\"name\">Name: {}</span>", "_".repeat(28));
        writeln!(out, "<section class=\"puzzles\">\n{name}")?;
        writeln!(out, "<h1>{title}</h1>\n{label}\n<ol>")?;
        for (number, puzzle) in page {
            write!(out, "<li><span class=\"number\">{number}.</span>")?;
            for card in &puzzle.cards {
                write!(out, " <span class=\"card\">{card}</span>")?;
            }
            let target = typeset(puzzle.target);
            writeln!(out, " <span class=\"target\">= {target}</span></li>")?;
        }
        writeln!(out, "</ol>\n</section>")?;
    }
    if puzzles.len().div_ceil(PAGE) % 2 == 1 {
        let why = "This page is blank, so that the key is not printed on the back of a pupil’s.";
        writeln!(out, "<section class=\"blank\">{why}</section>")?;
    }
    writeln!(out, "<section class=\"key\">\n<h1>Answer key</h1>\n{label}")?;
    writeln!(out, "<p>Other answers may be right too.</p>\n<ol>")?;
    for (number, puzzle) in numbered {
        let sum = format!(
            "{} = {}",
            spaced_out(&puzzle.solution),
            typeset(puzzle.target)
        );
        writeln!(
            out,
            "<li><span class=\"number\">{number}.</span> {sum}</li>"
        )?;
    }
    writeln!(out, "</ol>\n</section>\n</body>\n</html>")
}

fn spaced_out(solution: &Expr) -> String {
    let space = |text: String, (op, _, sign)| text.replace(&format!("{op}"), &format!(" {sign} "));
    OPS.into_iter().fold(solution.to_string(), space)
}

fn typeset(number: i64) -> String {
    number.to_string().replace('-', "−")
}
