//! CSV that a spreadsheet opens with every cell as it was written.
//!
//! An apostrophe goes before what would become a formula, a date, a time or another number. A
//! spreadsheet that splits at semicolons or tabs does not see the quotes around a cell, so it may
//! start a cell of its own after any of those or a line break, and there too.

use crate::pattern::pattern;

const BREAKS: [char; 4] = [';', '\t', '\r', '\n'];

/// Adds one line of CSV, in which every cell stays text unless it is a plain number.
pub fn write_row(out: &mut Vec<u8>, cells: impl IntoIterator<Item = impl AsRef<str>>) {
    write_cells(out, b',', cells.into_iter().map(|cell| (cell, true)));
}

/// The same with any separator, and a flag for each cell without which `50%` or `$5` is a number.
pub(crate) fn write_cells(
    out: &mut Vec<u8>,
    separator: u8,
    cells: impl IntoIterator<Item = (impl AsRef<str>, bool)>,
) {
    for (column, (cell, is_text)) in cells.into_iter().enumerate() {
        let cell = cell.as_ref();
        out.extend((column > 0).then_some(separator));
        let is_word = cell.starts_with(char::is_alphabetic);
        let is_guarded = !is_word && (would_change(cell) || (is_text && is_amount(cell)));
        let is_special = |it| matches!(it, b',' | b';' | b'\t' | b'"' | b'\r' | b'\n');
        let is_quoted = cell.bytes().any(is_special);
        out.extend(is_quoted.then_some(b'"'));
        out.extend(is_guarded.then_some(b'\''));
        if !is_quoted {
            out.extend(cell.as_bytes());
            continue;
        }
        for (index, piece) in cell.split_inclusive(BREAKS).enumerate() {
            out.extend((index > 0 && is_formula(piece)).then_some(b'\''));
            out.extend(piece.replace('"', "\"\"").as_bytes());
        }
        out.push(b'"');
    }
    out.push(b'\n');
}

/// A cell less the apostrophes that [`write_row`] gave it, unless it has none.
pub(crate) fn unguarded<'a>(cell: &'a str) -> Option<String> {
    if !cell.contains('\'') {
        return None;
    }
    let rest = cell.strip_prefix('\'');
    let rest = rest.filter(|rest| would_change(rest) || is_amount(rest));
    let pieces = rest.unwrap_or(cell).split_inclusive(BREAKS);
    let bare = |it: &'a str| it.strip_prefix('\'').filter(|it| is_formula(it));
    Some(pieces.map(|it| bare(it).unwrap_or(it)).collect())
}

/// Whether an answer for these cards is what a spreadsheet makes of `8/4` or `8:4`: a date with a
/// year or a month's name, or a time with seconds.
#[inline]
pub(crate) fn was_converted(answer: &str, cards: &[i64]) -> bool {
    let date = pattern!(
        r"(?ix) ^ (?: \d\d? [-/.\ ] (?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec) \b
          | ((?:19|20)\d\d) [-/.] \d\d? [-/.] \d\d? \b | \d+:\d+:00 $
          | \d\d? [-/.] \d\d? [-/.] ((?:19|20)\d\d) \b )"
    );
    let is_card = |year: regex_lite::Match| cards.contains(&year.as_str().parse().unwrap_or(0));
    let may_be = answer.len() <= 20 && !answer.contains(['+', '*', '(', '=', '×']);
    let found = may_be.then(|| date.captures(answer.trim())).flatten();
    found.is_some_and(|it| !it.iter().skip(1).flatten().any(is_card))
}

fn is_formula(text: &str) -> bool {
    let text = text.trim_start_matches(|c: char| c.is_whitespace() || c == '"');
    text.starts_with(['=', '+', '-', '@', '＝', '＋', '－', '＠'])
}

/// Whether a spreadsheet would show something else.
fn would_change(cell: &str) -> bool {
    let text = cell.trim();
    let digits = text.strip_prefix('-').unwrap_or(text);
    if !digits.is_empty() && digits.bytes().all(|it| it.is_ascii_digit() || it == b'.') {
        // It drops leading zeros, and keeps fifteen digits.
        let is_padded = digits.len() > 1 && digits.starts_with('0');
        return (is_padded || digits.len() > 15) && !digits.contains('.');
    }
    // A negative number, a time, a mixed fraction, or a date that does not start with its year.
    let number = pattern!(
        r"(?ix) ^ (?: \( \s* [\d.,]+ \s* \) | [\d.,]+ \s* [-+]
          | [\d.,] [\d.,\s:]* (?: :[\d.,\s]* | [ap]m ) | \d+ \s \d+/\d+
          | \d\d? \s* [-/] \s* (?: \d\d? | \d{4} ) (?: \s* [-/] \s* \d+ )? ) $"
    );
    let is_short = text.len() <= 24 && !text.trim_end_matches('+').contains(['+', '*', '×']);
    let is_marked = text.contains(['-', '/', ':', ')', 'm', 'M']) || text.ends_with('+');
    is_formula(cell) || (is_short && is_marked && number.is_match(text))
}

/// `50%`, `$5`, `1,250` or `1e5`, which a spreadsheet shows much as written, but as a number.
fn is_amount(cell: &str) -> bool {
    let bare = cell.trim_matches(['%', '$', '€', '£', '¥', ' ']);
    let is_marked = bare != cell.trim() || bare.contains([',', 'e', 'E']);
    is_marked && bare.len() <= 24 && bare.replace(',', "").parse::<f64>().is_ok()
}
