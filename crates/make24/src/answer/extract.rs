//! Finding the final answer in a longer text, by its place and never by its value.

use super::lex::{self, Kind};
use super::prose::{EMPHASIS, lead_in};
use super::verdict::Reason;
use crate::limits;

/// The most bytes in a tag or a model's end token.
const TAG: usize = 40;

/// Each kind of marker is looked for within what the one before it marked.
pub(super) fn final_answer(text: &str) -> &str {
    // One look spares most answers every search for a tag or a box.
    if memchr::memchr2(b'<', b'\\', text.as_bytes()).is_none() {
        let text = without_end_tokens(text);
        return undressed(labelled(text).unwrap_or_else(|| closing_lines(text)));
    }
    let text = without_end_tokens(tagged(text).unwrap_or(text));
    let answer = boxed(text).or_else(|| labelled(text));
    undressed(answer.unwrap_or_else(|| closing_lines(after_thinking(text))))
}

/// What follows a model's reasoning, which may end in the middle of a line.
fn after_thinking(text: &str) -> &str {
    let rest = text.rmatch_indices('<').find_map(|(at, _)| {
        let mut tags = ["</think>", "</thinking>", "</reasoning>"].into_iter();
        tags.find_map(|tag| after(&text[at..], tag))
    });
    rest.unwrap_or(text)
}

fn after<'a>(text: &'a str, prefix: &str) -> Option<&'a str> {
    let (start, rest) = text.split_at_checked(prefix.len())?;
    start.eq_ignore_ascii_case(prefix).then_some(rest)
}

/// What the last `<answer>` tag holds.
fn tagged(text: &str) -> Option<&str> {
    let mut opens = text.rmatch_indices('<');
    let inside = opens.find_map(|(at, _)| after(&text[at..], "<answer>"))?;
    let mut closes = inside.match_indices('<').map(|(at, _)| at);
    let end = closes.find(|&at| after(&inside[at..], "</answer").is_some());
    Some(&inside[..end.unwrap_or(inside.len())])
}

/// The text less the tags that end it, such as `<|eot_id|>` and `</s>`, and a tag cut short.
fn without_end_tokens(mut text: &str) -> &str {
    loop {
        text = text.trim_end();
        text = text.strip_suffix("[EOS]").map_or(text, str::trim_end);
        let mut last = text.bytes().enumerate().rev().take(TAG);
        let Some((start, _)) = last.find(|&(_, byte)| byte == b'<') else {
            return text;
        };
        let name = &text[start + 1..];
        let closed = name.strip_suffix('>');
        let is_tag = match closed {
            Some(name) => !name.starts_with(|c: char| c.is_ascii_digit() || c == '('),
            None => name.starts_with(['/', '|']),
        };
        if !is_tag
            || closed
                .unwrap_or(name)
                .contains(|c: char| c == '>' || c.is_whitespace())
        {
            return text;
        }
        text = &text[..start];
    }
}

/// What the last `\boxed{}` holds, or the rest of its line if it is not closed. A box around only
/// the number after an `=` stands for the equation.
fn boxed(text: &str) -> Option<&str> {
    let mut commands = text.rmatch_indices('\\');
    let (start, inside) = commands.find_map(|(at, _)| {
        let rest = text[at..].strip_prefix("\\boxed")?;
        Some((at, rest.trim_start().strip_prefix('{')?))
    })?;
    let mut depth = 1;
    let end = inside.find(|c| {
        depth += i32::from(c == '{') - i32::from(c == '}');
        depth == 0
    });
    let Some(end) = end else {
        return Some(inside.lines().next().unwrap_or(inside));
    };
    if text[..start].trim_end().ends_with('=') && inside[..end].trim().parse::<i64>().is_ok() {
        let equation = &text[..text.len() - inside.len() + end + 1];
        return Some(closing_lines(equation));
    }
    Some(&inside[..end])
}

/// What follows the last "Answer:": the rest of its line, and the lines that carry a chain on.
fn labelled(text: &str) -> Option<&str> {
    let (at, colon) = text.rmatch_indices([':', '：']).find(|&(at, _)| {
        let label = text[..at].trim_end_matches(|c| EMPHASIS.contains(&c) || " }".contains(c));
        let ends_with = |word: &str| {
            let start = label.len().checked_sub(word.len());
            start
                .and_then(|start| after(label.get(start..)?, word))
                .is_some()
        };
        ["answer", "answer is", "答案"].into_iter().any(ends_with)
    })?;
    let rest = text[at + colon.len()..].trim_start_matches('}');
    if !rest.contains('\n') {
        return Some(first_sentence(rest));
    }
    let mut lines = lines(rest).filter(|(_, line)| !is_blank(line));
    let Some((start, first)) = lines.next() else {
        return Some("");
    };
    let (mut end, mut last) = (start + first.len(), first);
    for (at, line) in lines {
        if end - start > limits::ANSWER_BYTES || !goes_on(last, line) {
            break;
        }
        (end, last) = (at + line.len(), line);
    }
    let answer = &rest[start..end];
    Some(if answer.len() == first.len() {
        first_sentence(first)
    } else {
        answer
    })
}

/// The line less any sentences after the first that make no further step.
fn first_sentence(line: &str) -> &str {
    if !line.as_bytes().contains(&b'.') {
        return line;
    }
    let start = lead_in(line, false);
    let end = line[start..].split_once(". ").filter(|(_, more)| {
        more.starts_with(char::is_uppercase) && !more.contains('=') && !is_arithmetic(more)
    });
    end.map_or(line, |(first, _)| &line[..start + first.len()])
}

/// The last line, with the unbroken run of steps that leads to it.
fn closing_lines(text: &str) -> &str {
    let mut lines = lines(text).rev().filter(|(_, line)| !is_blank(line));
    if !text.contains('\n') {
        return &text[lead_in(text, false)..];
    }
    let Some((mut start, last)) = lines.next() else {
        return "";
    };
    let (end, mut first) = (start + last.len(), last);
    for (at, line) in lines {
        if end - start > limits::ANSWER_BYTES || !goes_on(line, first) {
            break;
        }
        (start, first) = (at, line);
    }
    match &text[start..end] {
        line if line.len() == last.len() => &line[lead_in(line, start > 0)..],
        lines => lines,
    }
}

/// Each line with its place.
fn lines(text: &str) -> impl DoubleEndedIterator<Item = (usize, &str)> {
    let place = |line: &str| line.as_ptr().addr() - text.as_ptr().addr();
    text.split('\n').map(move |line| (place(line), line))
}

/// Whether a line holds nothing but the edge of a block of code or mathematics.
fn is_blank(line: &str) -> bool {
    let line = undressed(line);
    let is_environment = line.starts_with("\\begin{") || line.starts_with("\\end{");
    line.is_empty()
        || is_environment && line.find('}') == Some(line.len() - 1)
        || ["python", "text", "plaintext", "math", "latex", "---"].contains(&line)
}

fn is_arithmetic(line: &str) -> bool {
    match lex::tokens(&line[lead_in(line, true)..]) {
        Ok(tokens) => tokens
            .iter()
            .any(|token| matches!(token.kind, Kind::Number(_))),
        Err(fault) => {
            fault.reason() == Reason::OperatorNotAllowed && line.contains(char::is_numeric)
        }
    }
}

/// Whether two lines belong to one chain.
fn goes_on(line: &str, next: &str) -> bool {
    let is_step = line.contains(['=', '＝']) || undressed(next).starts_with(['=', '＝', '&']);
    (is_step || line.trim_end().ends_with(['+', '('])) && is_arithmetic(line) && is_arithmetic(next)
}

/// The answer less what encloses it and its closing full stop.
fn undressed(mut text: &str) -> &str {
    loop {
        let is_edge = |c: char| c.is_whitespace() || c == '$' || c == '`';
        let mut bare = text.trim_matches(is_edge).trim_end_matches('.');
        for open in ["\\[", "\\(", "** "] {
            bare = bare.strip_prefix(open).unwrap_or(bare);
        }
        for close in ["\\]", "\\)"] {
            bare = bare.strip_suffix(close).unwrap_or(bare);
        }
        if let Some(rest) = bare.strip_suffix("**") {
            bare = rest.strip_prefix("**").unwrap_or(rest);
        }
        if bare.len() == text.len() {
            return bare;
        }
        text = bare;
    }
}
