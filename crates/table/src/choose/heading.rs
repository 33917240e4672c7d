//! The puzzle in a question's heading, such as `2. Make 24 from 3, 3, 8 and 8 (1 point)`.

use std::ops::Range;

use make24::Target;

use super::names::{Hint, hint};
use crate::cell::number::{card, written_target};
use crate::options::Puzzle;
use crate::pattern::pattern;

/// What may join the last card to the others. After any other word, a number is not a card.
const ANDS: [&str; 9] = ["and", "&", "und", "et", "y", "e", "en", "и", "和"];
/// What shows a number after it to be the target, besides the target's names.
const SIGNS: [&str; 5] = ["=", ">", "→", "get", "reach"];

/// Its words, numbers and signs. A number keeps its minus, its decimals and its suit.
fn words(heading: &str) -> Vec<&str> {
    // The letters are those of the scripts that put spaces between words.
    let word = pattern!(r#"(?:[\dA-Za-zÀ-ÖØ-öø-ԯ♠♥♦♣\u{fe0f}]|[./-]\d)+|[^\s\u{a0},;，、"']"#);
    word.find_iter(heading).map(|it| it.as_str()).collect()
}

/// A letter is a card only as a capital, for `a` is a word.
fn is_card(word: &str) -> bool {
    !word.contains(char::is_lowercase) && card(word).is_ok()
}

fn is_sign(word: &str) -> bool {
    matches!(hint(word), Hint::Target | Hint::NearTarget)
}

/// The words of the hand: the one longest run of cards.
fn run(words: &[&str]) -> Option<Range<usize>> {
    let (mut runs, mut start) = (Vec::new(), 0);
    for group in words.chunk_by(|a, b| is_card(a) && is_card(b)) {
        runs.extend(is_card(group[0]).then_some(start..start + group.len()));
        start += group.len();
    }
    let count = runs.len();
    let mut run = runs.into_iter().max_by_key(Range::len)?;
    let is_and = |word: &str| ANDS.contains(&&*word.to_lowercase());
    if matches!(words[run.end..], [and, last, ..] if is_and(and) && is_card(last)) {
        run.end += 2;
    }
    // Two numbers could be a date, unless the target is there too.
    (run.len() > 2 || (run.len() == 2 && count > 1 && words.contains(&"24"))).then_some(run)
}

/// A long text is a reply, and no heading.
pub(crate) fn has_hand(heading: &str) -> bool {
    heading.len() < 1000 && run(&words(heading)).is_some()
}

/// The puzzle of question `number`, unless the heading has none or its other numbers are in doubt.
pub(crate) fn puzzle(heading: &str, number: usize) -> Option<Puzzle> {
    let words = words(heading);
    let run = run(&words)?;
    let cards = words[run.clone()].iter().filter_map(|it| card(it).ok());
    let mut targets = Vec::new();
    for (at, word) in words.iter().enumerate().filter(|it| !run.contains(&it.0)) {
        let Ok(value) = written_target(word) else {
            continue;
        };
        let before = words[..at].iter().rfind(|it| **it != ":").copied();
        let before = before.unwrap_or_default();
        let after = words.get(at + 1).copied().unwrap_or_default();
        let is_signed = SIGNS.contains(&before) || is_sign(before);
        let is_label =
            at < run.start && ".:)".contains(after) && (at == 0 || value == number as i64);
        let is_remark = before == "(" && after != ")";
        match () {
            _ if is_signed || value == Target::USUAL => targets.push(value),
            _ if is_label || is_remark => {}
            // In any language, the one other number is the target, unless it could be the last card.
            _ if at != run.end + 1 && !".:)".contains(words.get(at + 1)?) => targets.push(value),
            _ => return None,
        }
    }
    targets.dedup();
    (targets.len() < 2).then(|| Puzzle {
        cards: cards.collect(),
        target: targets.pop(),
        ..Puzzle::default()
    })
}

/// The stem and the number of `Q1`, `Question 2` or `3.`.
pub(crate) fn numbered(heading: &str) -> Option<(&str, usize)> {
    let heading = heading.trim().trim_end_matches(['.', ':', ')']);
    let stem = heading.trim_end_matches(|c: char| c.is_ascii_digit());
    let number = heading[stem.len()..].parse().ok()?;
    (!stem.contains(|c: char| c.is_numeric() || c == ':')).then_some((stem, number))
}

/// The target that a title names, as `Make 10` does.
pub(crate) fn target(title: &str) -> Option<Target> {
    let mut words = words(title);
    words.retain(|it| !":=".contains(it));
    let named = words.windows(2).filter(|it| is_sign(it[0]));
    named.filter_map(|it| written_target(it[1]).ok()).next()
}
