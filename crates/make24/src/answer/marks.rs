//! The ways in which a text marks its answer: a tag, a box and a label.

use std::ops::Range;

use memchr::{memchr_iter, memchr3_iter};

use super::symbols::{self, Word, after, before};
use super::vocabulary;

/// Tags that hold the answer only if no number follows them, for they may hold just the working.
const OTHER_TAGS: [&str; 8] = [
    "final_answer",
    "final-answer",
    "final",
    "solution",
    "expression",
    "equation",
    "result",
    "output",
];

/// What a tag holds, and what follows its closing tag.
pub(super) struct Tag<'a> {
    pub inside: &'a str,
    pub rest: Option<&'a str>,
}

/// The tags of one name, from the last to the first, less those that are only spoken of.
fn tags<'a>(text: &'a str, name: &'a str) -> impl Iterator<Item = Tag<'a>> {
    let (mut end, mut close) = (text.len(), None);
    let places = memchr_iter(b'<', text.as_bytes()).rev();
    places.filter_map(move |at| {
        let tag = &text[at + 1..];
        if let Some(rest) = tag.strip_prefix('/').and_then(|tag| after(tag, name)) {
            if !rest.starts_with(|c: char| c.is_alphanumeric() || "_-".contains(c)) {
                close = Some((at, rest));
            }
            return None;
        }
        let start = text.len() - after(tag, name)?.strip_prefix('>')?.len();
        let ((closed_at, rest), next) = (close.take().unzip(), std::mem::replace(&mut end, at));
        let inside = &text[start..closed_at.unwrap_or(next)];
        let lead = text[..at].trim_end_matches([' ', '`', '"', '\'']);
        let is_named = lead.ends_with(char::is_alphabetic)
            && !inside.contains(|c: char| c.is_numeric() || "+*×".contains(c))
            && vocabulary::conclusion(inside).is_none();
        let is_example = text[..at].ends_with(", for example ");
        (!is_named && !is_example).then_some(Tag { inside, rest })
    })
}

/// The last `<answer>` tag that is closed in full, and what follows it.
pub(super) fn closed_tag(text: &str) -> Option<(&str, &str)> {
    tags(text, "answer").find_map(|tag| Some((tag.inside, tag.rest?.strip_prefix('>')?)))
}

/// The last closed `<answer>` tag, or else the last open one, or else a tag of a like name.
pub(super) fn tag(text: &str) -> Option<Tag<'_>> {
    memchr::memchr(b'<', text.as_bytes())?;
    let closed = |name| tags(text, name).find(|tag| tag.rest.is_some());
    let is_last = |tag: &Tag| tag.rest.is_some_and(|it| !it.contains(char::is_numeric));
    let other = || {
        let others = OTHER_TAGS.into_iter().filter_map(closed).filter(is_last);
        others.min_by_key(|tag| tag.rest.map(str::len))
    };
    (closed("answer").or_else(|| tags(text, "answer").next())).or_else(other)
}

/// Whether one of the last few tags, boxes or labels holds arithmetic.
pub(super) fn offer_arithmetic(text: &str) -> bool {
    let first_line = |mark: Mark| text[mark.inside].trim_start().lines().next();
    let marked = [last_box, last_label].into_iter().flat_map(|last| {
        let marks = std::iter::successors(last(text), move |mark| last(&text[..mark.start]));
        marks.take(8).filter_map(first_line)
    });
    let tagged = tags(text, "answer").map(|tag| tag.inside);
    tagged.chain(marked).any(symbols::has_operation)
}

/// A box or a label.
pub(super) struct Mark {
    pub start: usize,
    /// What a box holds, or all that follows a label.
    pub inside: Range<usize>,
}

/// The box that the text starts with. One that is not closed holds the rest of its line.
pub(super) fn box_at(text: &str, start: usize) -> Option<Mark> {
    let command = &text[start..];
    let rest = (command.strip_prefix("\\boxed")).or_else(|| command.strip_prefix("\\fbox"))?;
    let inside = rest.trim_start().strip_prefix('{')?;
    let mut depth = 1;
    let close = inside.bytes().position(|byte| {
        depth += i32::from(byte == b'{') - i32::from(byte == b'}');
        depth == 0
    });
    let length = close.or_else(|| inside.find('\n')).unwrap_or(inside.len());
    let first = text.len() - inside.len();
    let inside = first..first + length;
    Some(Mark { start, inside })
}

/// The last `\boxed{}`.
pub(super) fn last_box(text: &str) -> Option<Mark> {
    let mut commands = memchr_iter(b'\\', text.as_bytes()).rev();
    commands.find_map(|at| box_at(text, at))
}

/// The last "Answer:", or "answer is" with arithmetic after it.
pub(super) fn last_label(text: &str) -> Option<Mark> {
    // These bytes are rarer than the first ones of "answer" and "答案".
    let mut places = memchr3_iter(b'w', b'W', "案".as_bytes()[1], text.as_bytes()).rev();
    places.find_map(|at| {
        let (word, back) = match text.as_bytes()[at].is_ascii() {
            true => ("answer", 3),
            false => ("答案", 4),
        };
        let start = at.checked_sub(back)?;
        let rest = after_label(after(text.get(start..)?, word)?)?;
        let head = text[..start].trim_end_matches(' ');
        let mut disowned = ["wrong", "incorrect", "not the"].into_iter();
        let inside = text.len() - rest.len()..text.len();
        (!disowned.any(|word| before(head, word).is_some())).then_some(Mark { start, inside })
    })
}

fn after_label(text: &str) -> Option<&str> {
    let is_dress = |c: char| "*_` }".contains(c);
    let text = text.trim_start_matches(is_dress);
    let verb = after(text, "is").filter(|rest| !rest.starts_with(char::is_alphabetic));
    let rest = verb.map_or(text, |rest| rest.trim_start_matches(is_dress));
    if let Some(rest) = rest.strip_prefix([':', '：']) {
        return Some(rest.trim_start_matches([' ', '}']));
    }
    let first = rest.trim_start_matches(|c: char| c.is_whitespace() || "*$`".contains(c));
    let letters = first.split(|c: char| !c.is_ascii_alphabetic()).next()?;
    let is_card = letters != "a" && !letters.is_empty() && symbols::word(letters) == Word::Cards;
    let is_arithmetic =
        is_card || first.starts_with(|c: char| c.is_numeric() || "([\\-".contains(c));
    verb.filter(|_| is_arithmetic)
        .map(|rest| rest.trim_start_matches([' ', '}']))
}
