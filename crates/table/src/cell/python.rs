//! Values as Python and NumPy print them, which is how pandas and `datasets` put a list in a cell.
//!
//! NumPy's forms are no Python literals, so no parser of those reads them: `['a' 'b']` has no
//! commas, and `array([3, 8], dtype=int32)` and `np.int64(3)` are calls.

use std::sync::Arc;

use jiter::JsonValue as Value;

/// The most brackets that may be open at once.
const DEPTH: usize = 64;

/// The value that is the whole of the text.
pub(super) fn literal(mut text: &str) -> Option<Value<'static>> {
    value(&mut text, DEPTH).filter(|_| text.trim().is_empty())
}

fn value(rest: &mut &str, depth: usize) -> Option<Value<'static>> {
    let depth = depth.checked_sub(1)?;
    for (open, close) in [('[', ']'), ('(', ')')] {
        if take(rest, open) {
            let items = items(rest, close, |rest| value(rest, depth))?;
            return Some(Value::Array(Arc::new(items)));
        }
    }
    if take(rest, '{') {
        let member = |rest: &mut &str| {
            let key = match value(rest, depth)? {
                Value::Str(key) => key,
                other => String::from_utf8(other.to_json()).ok()?.into(),
            };
            take(rest, ':').then_some(())?;
            Some((key, value(rest, depth)?))
        };
        return Some(Value::Object(Arc::new(items(rest, '}', member)?)));
    }
    let word = word(rest);
    if matches!(word, "" | "b") {
        return string(rest).map(|text| Value::Str(text.into()));
    }
    if word.starts_with(char::is_alphabetic) && rest.starts_with('(') {
        // A call stands for its first argument.
        let first = take(rest, '(').then(|| value(rest, depth));
        *rest = rest.split_once(')')?.1;
        return first?;
    }
    Some(match word {
        "None" | "null" => Value::Null,
        "True" | "true" => Value::Bool(true),
        "False" | "false" => Value::Bool(false),
        _ => (word.parse().map(Value::Int).ok()).or(word.parse().map(Value::Float).ok())?,
    })
}

/// Passes over white space, and over this mark if it is next.
fn take(rest: &mut &str, mark: char) -> bool {
    *rest = rest.trim_start();
    rest.strip_prefix(mark).map(|after| *rest = after).is_some()
}

fn word<'a>(rest: &mut &'a str) -> &'a str {
    let after = rest.trim_start_matches(|c: char| c.is_ascii_alphanumeric() || "._+-".contains(c));
    let word = &rest[..rest.len() - after.len()];
    *rest = after;
    word
}

fn items<T>(rest: &mut &str, close: char, item: impl Fn(&mut &str) -> Option<T>) -> Option<Vec<T>> {
    let mut items = Vec::new();
    while !take(rest, close) {
        items.push(item(rest)?);
        take(rest, ',');
    }
    Some(items)
}

fn string(rest: &mut &str) -> Option<String> {
    let (mut chars, mut text) = (rest.chars(), String::new());
    let quote = chars.next().filter(|c| "'\"".contains(*c))?;
    loop {
        text.push(match chars.next()? {
            c if c == quote => break,
            '\\' => escaped(&mut chars)?,
            c => c,
        });
    }
    *rest = chars.as_str();
    Some(text)
}

fn escaped(chars: &mut std::str::Chars) -> Option<char> {
    let digits = match chars.next()? {
        'n' => return Some('\n'),
        'r' => return Some('\r'),
        't' => return Some('\t'),
        'b' => return Some('\x08'),
        'f' => return Some('\x0c'),
        'x' => 2,
        'u' => 4,
        'U' => 8,
        other => return Some(other),
    };
    let code = u32::from_str_radix(&String::from_iter(chars.take(digits)), 16).ok()?;
    Some(char::from_u32(code).unwrap_or(char::REPLACEMENT_CHARACTER))
}
