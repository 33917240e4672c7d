//! The words around an answer: what leads into a line, and what says that there is none.

use super::symbols::{self, Word, plain};

/// What Markdown puts around words.
pub(super) const EMPHASIS: [char; 3] = ['*', '_', '`'];

/// The length of what comes before a line's arithmetic: a list's marker, and then a label such as
/// "Step 2:", "The expression is" or "x =". A dash is a marker only in a `list`.
pub(super) fn lead_in(line: &str, list: bool) -> usize {
    let rest = after_marker(line.trim_start(), list);
    line.len() - after_label(rest).unwrap_or(rest).len()
}

fn after_marker(line: &str, list: bool) -> &str {
    let number = line.trim_start_matches(|c: char| c.is_ascii_digit());
    let rest = match line.len() - number.len() {
        0 if list && line.starts_with('-') => Some(&line[1..]),
        0 if line.starts_with('#') => Some(line.trim_start_matches('#')),
        0 => line.strip_prefix(['*', '•', '>']),
        1 | 2 => number.strip_prefix(['.', ')']),
        _ => None,
    };
    rest.filter(|rest| rest.starts_with(' '))
        .map_or(line, str::trim_start)
}

fn after_label(line: &str) -> Option<&str> {
    let is_gap = |c: char| EMPHASIS.contains(&c) || " #,'’".contains(c);
    if !line
        .trim_start_matches(is_gap)
        .starts_with(char::is_alphabetic)
    {
        return None;
    }
    let opening = line.find(|c: char| !c.is_alphabetic() && !is_gap(c));
    let (opening, rest) = line.split_at(opening.unwrap_or(line.len()));
    let is_prose = |word: &str| {
        let word: String = word.chars().map(plain).collect();
        matches!(symbols::word(&word), Word::Unknown | Word::Connective)
    };
    if opening.trim() != "x" && !opening.split(is_gap).any(is_prose) {
        return None;
    }
    if let Some(rest) = rest.strip_prefix('=') {
        return Some(rest);
    }
    let head = line.split('=').next()?;
    let colon = head
        .split_once([':', '：'])
        .filter(|(label, _)| !label.ends_with(' '));
    let (label, rest) = colon.or_else(|| head.split_once(" is "))?;
    (!has_operation(label)).then(|| &line[head.len() - rest.len()..])
}

/// Whether a number or a bracket is followed by an operation and then another.
fn has_operation(text: &str) -> bool {
    let mut last = [' '; 3];
    text.chars().filter(|c| !c.is_whitespace()).any(|c| {
        last = [last[1], last[2], plain(c)];
        let is_operand = |c: char| c.is_ascii_digit() || "()".contains(c);
        is_operand(last[0])
            && "+-*/x×÷\\".contains(last[1])
            && (is_operand(last[2]) || last[1] == '\\')
    })
}

/// Whether text that is not arithmetic says that there is no answer.
pub(super) fn gives_up(text: &str) -> bool {
    let text = text.to_lowercase();
    let phrases = [
        "no solution",
        "no answer",
        "impossible",
        "not possible",
        "unsolvable",
        "give up",
    ];
    ["none", "null", "n/a"].contains(&text.as_str()) || phrases.iter().any(|p| text.contains(p))
}
