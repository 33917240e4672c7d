//! An answer given as JSON.
//!
//! What models write as JSON is often Python, or has a comma too many, or is cut short. So only
//! the strings and brackets are followed here, and a string is decoded once it is chosen.

use std::borrow::Cow;

use memchr::memchr_iter;

use super::reading::undressed;

/// The keys that may hold the answer, the best first, without their spaces and punctuation.
const KEYS: [&str; 10] = [
    "finalanswer",
    "answer",
    "expression",
    "expr",
    "equation",
    "formula",
    "solution",
    "result",
    "output",
    "steps",
];

/// How many objects within one another may stand between the outermost and its answer.
const DEPTH: usize = 2;

const QUOTES: [char; 2] = ['"', '\''];

/// The answer that an object or a list holds, and where that ends in the text.
type Json<'a> = (Cow<'a, str>, usize);

/// The last object in the text, or the list of steps that is all of it.
pub(super) fn find(text: &str) -> Option<Json<'_>> {
    let mut last: Option<Json> = None;
    for at in memchr_iter(b'{', text.as_bytes()) {
        let is_new = last.as_ref().is_none_or(|&(_, end)| at >= end);
        if is_new && text[at + 1..].trim_start().starts_with(QUOTES) {
            last = Some(object(text, at, DEPTH));
        }
    }
    last.or_else(|| Some((items(text)?.into(), text.len())))
}

/// What stands between the brackets of a list of strings or equations.
pub(super) fn items(text: &str) -> Option<&str> {
    let text = text.trim_start();
    let text = text.strip_prefix("```json").unwrap_or(text);
    let is_list = text.trim_start_matches(['`', '\n']).starts_with('[');
    let inside = is_list.then(|| undressed(text))?;
    let inside = inside.strip_prefix('[')?.strip_suffix(']')?.trim();
    let are_steps = inside.contains('=') && !inside.contains(['[', ']']);
    (inside.starts_with(QUOTES) || are_steps).then_some(inside)
}

fn object(text: &str, start: usize, depth: usize) -> Json<'_> {
    let mut best: Option<((bool, usize), &str)> = None;
    let mut at = start + 1;
    loop {
        let key_end = skip_to(text, at, b":,}");
        let end = skip_to(text, key_end, b",}");
        let key = || text[at..key_end].bytes().filter(u8::is_ascii_alphabetic);
        let is_key = |name: &&str| key().map(|it| it.to_ascii_lowercase()).eq(name.bytes());
        if let Some(rank) = KEYS.iter().position(is_key)
            && let Some(value) = text[key_end..end].strip_prefix(':').map(str::trim)
        {
            // A bare number is the result, and the expression is under another key.
            let rank = (value.trim_matches(QUOTES).parse::<f64>().is_ok(), rank);
            if best.is_none_or(|(other, _)| rank <= other) {
                best = Some((rank, value));
            }
        }
        at = text.len().min(end + 1);
        if !text[end..].starts_with(',') {
            let answer = match best.map_or("", |(_, value)| value) {
                value if depth > 0 && value.starts_with('{') => object(value, 0, depth - 1).0,
                value => decoded(value),
            };
            return (answer, at);
        }
    }
}

/// The place of the first of `stops` that is in no string and no bracket, or else the end.
fn skip_to(text: &str, from: usize, stops: &[u8]) -> usize {
    let (mut quote, mut escaped, mut depth) = (None, false, 0);
    let length = text[from..].bytes().position(|byte| {
        match (quote, byte) {
            _ if escaped => escaped = false,
            (Some(_), b'\\') => escaped = true,
            (Some(open), _) => quote = quote.filter(|_| byte != open),
            (None, b'"' | b'\'') => quote = Some(byte),
            _ if depth == 0 && stops.contains(&byte) => return true,
            (None, b'[' | b'{') => depth += 1,
            (None, b']' | b'}') => depth -= 1,
            _ => {}
        }
        false
    });
    length.map_or(text.len(), |length| from + length)
}

fn decoded(value: &str) -> Cow<'_, str> {
    // `\times` and `\frac` with one backslash would be taken for a tab and a form feed.
    let string = serde_json::from_str::<String>(value).ok();
    match string.filter(|it| !it.contains(['\t', '\x0c', '\r'])) {
        Some(string) => string.into(),
        None => items(value).unwrap_or(value.trim_matches(QUOTES)).into(),
    }
}
