//! Setting aside what is never the answer: an echoed prompt, the thinking, and whatever
//! follows the end of the model's turn.

use std::borrow::Cow;

use memchr::memchr;

use self::Part::{Ended, Prompted, Spoken, Thinking};
use super::markers::{self, Marker, Role};
use super::symbols::{after, has_operation, is_unspaced};

/// The most bytes in a tag or a model's end token.
pub(super) const TAG: usize = 40;

/// The most bytes after a marker that are read to see whether it is only spoken of.
const SENTENCE: usize = 200;

/// The text with every line ending in LF.
pub(super) fn with_line_feeds(text: &str) -> Cow<'_, str> {
    match memchr(b'\r', text.as_bytes()) {
        Some(_) => text.replace("\r\n", "\n").replace('\r', "\n").into(),
        None => text.into(),
    }
}

/// The model's turn, less its thinking.
#[derive(Default)]
pub(super) struct Reply<'a> {
    pub text: Cow<'a, str>,
    /// Whether the model went back to thinking after the last of `text`.
    pub thinks_on: bool,
}

#[derive(Clone, Copy, PartialEq)]
enum Part {
    Prompted,
    Spoken,
    /// With the row of the marker that opened it, unless the prompt did.
    Thinking(Option<usize>),
    Ended,
}

impl<'a> Reply<'a> {
    /// A text that starts with a prompt is a chat, and its last reply counts. A text that starts
    /// with a reply ends with that turn, for the model made up any others. Where only a label
    /// such as "User:" ends the start, `is_answer` tells a reply from a prompt's preamble.
    pub fn new(text: &'a str, thinking: bool, is_answer: fn(&str) -> bool) -> Self {
        let mut reply = Self::default();
        let mut part = if thinking { Thinking(None) } else { Spoken };
        let (mut from, mut is_chat, mut has_ended) = (0, false, false);
        for marker in markers::find(text) {
            let piece = &text[from.min(marker.span.start)..marker.span.start];
            let is_label = marker.row.is_none();
            let next = match (part, marker.role) {
                (Thinking(_), _) if is_label => continue,
                (Spoken, _) if !is_label && is_mentioned(text, &marker) => continue,
                (Ended, Role::Reply) if is_label && !piece.trim().is_empty() => continue,
                // Some templates close a chat with the start of one more turn.
                (Ended, Role::Reply) if is_chat && is_blank(&text[marker.span.end..]) => {
                    break;
                }
                (_, Role::Reply) => Spoken,
                (Prompted, _) => continue,
                (_, Role::Prompt) => Prompted,
                (Ended, _) => continue,
                (_, Role::End) => Ended,
                (Spoken, Role::Opens) => Thinking(marker.row),
                (Spoken, Role::Closes) => Spoken,
                (Thinking(None), Role::Closes) => Spoken,
                (Thinking(Some(row)), Role::Closes) if marker.row == Some(row + 1) => Spoken,
                (Thinking(_), _) => continue,
            };
            // Thinking that closes and was never opened was opened by the prompt.
            if marker.role == Role::Reply || (part, next) == (Spoken, Spoken) {
                reply = Self::default();
            } else if part == Spoken {
                reply.keep(piece);
            }
            match marker.role {
                Role::Prompt if !is_chat && (has_ended || is_label && is_answer(&reply.text)) => {
                    return reply;
                }
                Role::Prompt | Role::Reply => is_chat = true,
                Role::End => has_ended = !text[..marker.span.start].trim_end().is_empty(),
                Role::Opens => reply.thinks_on = true,
                Role::Closes => {}
            }
            (part, from) = (next, marker.span.end.max(from));
        }
        if part == Spoken {
            reply.keep(&text[from..]);
        }
        reply
    }

    fn keep(&mut self, piece: &'a str) {
        if is_blank(piece) {
            return;
        }
        match self.text.is_empty() {
            true => self.text = piece.into(),
            false => self.text.to_mut().extend(["\n", piece]),
        }
        self.thinks_on = false;
    }
}

fn is_blank(text: &str) -> bool {
    let text = text.trim_start();
    text.is_empty()
        || text.starts_with('<') && text.len() < SENTENCE && without_end_tokens(text).is_empty()
}

/// Whether a prompt leaves the thinking open for the reply.
pub(super) fn opens_thinking(prompt: &str) -> bool {
    let last = markers::find(prompt).pop();
    last.is_some_and(|it| it.role == Role::Opens && !is_mentioned(prompt, &it))
}

/// Whether a marker is quoted, or is a word in a sentence that holds no arithmetic.
fn is_mentioned(text: &str, marker: &Marker) -> bool {
    let (head, rest) = (&text[..marker.span.start], &text[marker.span.end..]);
    let quotes = ['`', '"', '\'', '“', '”', '*'];
    let is_word = |it: &str| it.ends_with(char::is_alphabetic);
    let follows_word = head.ends_with(is_unspaced) && marker.role == Role::Opens
        || head.strip_suffix(' ').is_some_and(is_word);
    let is_quoted = head.ends_with(quotes) && rest.starts_with(quotes);
    if is_quoted || !follows_word || matches!(marker.role, Role::Closes | Role::Reply) {
        return is_quoted;
    }
    let mut ahead = rest.char_indices().take(SENTENCE);
    let end = ahead.find(|(_, c)| ".:!\n。：".contains(*c));
    let sentence = &rest[..end.map_or(rest.len(), |(at, _)| at)];
    let goes_on = sentence.len() <= 4 * SENTENCE
        && (sentence.contains(char::is_alphabetic) || rest.starts_with(['.', ',']))
        && !sentence.trim_start().starts_with(char::is_uppercase)
        && !has_operation(sentence)
        && marker.closing().is_none_or(|it| !sentence.contains(it));
    goes_on || after(rest, " tag").is_some()
}

/// The text less the tags that end it, such as `<|eot_id|>` and `</s>`, and a tag cut short.
pub(super) fn without_end_tokens(mut text: &str) -> &str {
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
        let is_break = |c: char| c == '>' || c.is_whitespace();
        if !is_tag || closed.unwrap_or(name).contains(is_break) {
            return text;
        }
        text = &text[..start];
    }
}
