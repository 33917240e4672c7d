//! CSV that a spreadsheet opens with every cell as it was written.
//!
//! An apostrophe goes before what would become a formula, a date, a time or another number. A
//! spreadsheet that splits at semicolons or tabs does not see the quotes around a cell, so it may
//! start a cell of its own after any of those or a line break, and there too.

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
        let quote = cell.contains([',', ';', '\t', '"', '\r', '\n']);
        out.extend((column > 0).then_some(separator));
        out.extend(quote.then_some(b'"'));
        for (index, piece) in cell.split_inclusive(BREAKS).enumerate() {
            let is_guarded = match index {
                0 => would_change(cell) || (is_text && is_amount(cell)),
                _ => is_formula(piece),
            };
            out.extend(is_guarded.then_some(b'\''));
            for part in piece.split_inclusive('"') {
                out.extend(part.as_bytes());
                out.extend(part.ends_with('"').then_some(b'"'));
            }
        }
        out.extend(quote.then_some(b'"'));
    }
    out.push(b'\n');
}

/// A cell less the apostrophes that [`write_row`] gave it, unless it has none.
pub(crate) fn unguarded(cell: &str) -> Option<String> {
    if !cell.contains('\'') {
        return None;
    }
    let rest = cell.strip_prefix('\'');
    let rest = rest.filter(|rest| would_change(rest) || is_amount(rest));
    let pieces = rest.unwrap_or(cell).split_inclusive(BREAKS);
    let pieces = pieces.map(|it| {
        it.strip_prefix('\'')
            .filter(|it| is_formula(it))
            .unwrap_or(it)
    });
    Some(pieces.collect())
}

/// Whether an answer for these cards is what a spreadsheet makes of `8/4` or `8:4`: a date with a
/// year or a month's name, or a time with seconds.
#[inline]
pub(crate) fn was_converted(answer: &str, cards: &[i64]) -> bool {
    if answer.len() > 20 || answer.contains(['+', '*', '(', '=']) {
        return false;
    }
    let is_day = |it: &str| matches!(it.parse(), Ok(1..=31));
    let is_year = |it: &str| matches!(it.parse(), Ok(year @ 1900..=2099) if !cards.contains(&year));
    let is_month = |it: &str| {
        "jan feb mar apr may jun jul aug sep oct nov dec"
            .split(' ')
            .any(|name| it.eq_ignore_ascii_case(name))
    };
    match Vec::from_iter(answer.trim().split(['-', '/', '.', ':', ' ']))[..] {
        [day, month, ..] if is_day(day) && is_month(month) => true,
        [_, _, "00"] => true,
        [first, second, third, ..] => {
            is_day(second)
                && ((is_year(first) && is_day(third)) || (is_day(first) && is_year(third)))
        }
        _ => false,
    }
}

fn is_formula(text: &str) -> bool {
    let text = text.trim_start_matches(|c: char| c.is_whitespace() || c == '"');
    text.starts_with(['=', '+', '-', '@', '＝', '＋', '－', '＠'])
}

fn is_digits(text: &str) -> bool {
    !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit())
}

/// Digits, with any points and commas among them.
fn is_number(text: &str) -> bool {
    text.contains(|c: char| c.is_ascii_digit())
        && text
            .bytes()
            .all(|b| b.is_ascii_digit() || b".,".contains(&b))
}

/// Whether a spreadsheet would show something else.
fn would_change(cell: &str) -> bool {
    let text = cell.trim();
    let unsigned = text.strip_prefix('-').unwrap_or(text);
    if is_digits(unsigned) {
        // It drops leading zeros, and keeps fifteen digits.
        return (unsigned.len() > 1 && unsigned.starts_with('0')) || unsigned.len() > 15;
    }
    if unsigned.parse::<f64>().is_ok() && is_number(unsigned) {
        return false;
    }
    let bracketed = text.strip_prefix('(').and_then(|it| it.strip_suffix(')'));
    let negative = bracketed.or(text.strip_suffix(['-', '+']));
    let is_negative = negative.is_some_and(|it| is_number(it.trim()));
    is_formula(cell) || is_negative || is_time(text) || is_date(text) || is_fraction(text)
}

/// `8:3`, `8:` or `1:2:3 pm`.
fn is_time(text: &str) -> bool {
    let lower = text.get(text.len().saturating_sub(2)..).unwrap_or_default();
    let has_half = ["am", "pm"].iter().any(|it| it.eq_ignore_ascii_case(lower));
    let clock = &text[..text.len() - if has_half { 2 } else { 0 }];
    let mut parts = clock.trim_end_matches(':').split(':');
    (has_half || clock.contains(':')) && parts.all(|part| is_number(part.trim()))
}

/// `8/3`, `8 / 3`, `3/2024` or `12-1-11`. A date that starts with its year is meant as one.
fn is_date(text: &str) -> bool {
    let mut parts = text.split(['/', '-']).map(|it| it.trim().parse::<u16>());
    let starts = matches!(
        (parts.next(), parts.next()),
        (Some(Ok(1..=99)), Some(Ok(1..=99 | 1900..=9999)))
    );
    starts && matches!((parts.next(), parts.next()), (None | Some(Ok(_)), None))
}

/// `2 2/3`.
fn is_fraction(text: &str) -> bool {
    let parts = text.split_once(' ');
    let parts = parts.and_then(|(whole, rest)| Some((whole, rest.split_once('/')?)));
    parts.is_some_and(|(whole, (top, bottom))| [whole, top, bottom].into_iter().all(is_digits))
}

/// `50%`, `$5`, `1,250` or `1e5`, which a spreadsheet shows much as written, but as a number.
fn is_amount(cell: &str) -> bool {
    let text = cell.trim();
    let bare = text.trim_matches(['%', '$', '€', '£', '¥', ' ']);
    let has_exponent = bare.contains(['e', 'E']) && bare.parse::<f64>().is_ok();
    has_exponent || (is_number(bare) && (bare != text || bare.contains(',')))
}
