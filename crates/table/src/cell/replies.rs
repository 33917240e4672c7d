//! The replies in a cell: one text, a chat, the steps of one answer, or a list of samples.

use std::borrow::Cow;

use smallvec::SmallVec;

use super::{Value, member};
use crate::problem::{Result, bail, ensure};

/// Where an object keeps its text: in a chat message, a vLLM output or a chat completion.
const TEXT_KEYS: [&str; 5] = ["content", "text", "value", "message", "parts"];
const LIST_KEYS: [&str; 2] = ["choices", "outputs"];
const ASSISTANTS: [&str; 4] = ["assistant", "gpt", "model", "ai"];

/// The assistant's reply in a text, a chat, ShareGPT's turns or a message in parts.
///
/// In a chat it is the assistant's last message, and is empty if there is none. A list of steps, as
/// `deal` writes them, is one reply. A list of several samples is an error.
///
/// ```
/// use cardsharp_table::{Value, reply};
///
/// let chat = br#"[{"from": "gpt", "value": "4*6"}, {"from": "human", "value": "Thanks"}]"#;
/// assert_eq!(reply(&Value::parse(chat, true).unwrap()).unwrap(), "4*6");
/// ```
pub fn reply<'a>(answer: &'a Value) -> Result<Cow<'a, str>> {
    let mut texts = Replies::read(answer)?.texts;
    ensure!(texts.len() == 1, "the answer is a list of " {texts.len()} " answers");
    Ok(texts.remove(0))
}

type Texts<'a> = SmallVec<[Cow<'a, str>; 1]>;

pub(crate) struct Replies<'a> {
    /// One at least.
    pub texts: Texts<'a>,
    pub are_samples: bool,
}

impl<'a> Replies<'a> {
    pub fn one(text: Cow<'a, str>) -> Self {
        let (texts, are_samples) = ([text].into(), false);
        Self { texts, are_samples }
    }

    #[inline]
    pub fn read(value: &'a Value) -> Result<Self> {
        let mut texts = Texts::new();
        collect(value, &mut texts)?;
        let is_list = matches!(value, Value::Array(items) if !is_one_reply(items));
        let are_samples = texts.len() > usize::from(!is_list);
        if texts.is_empty() {
            texts.push("".into());
        }
        Ok(Self { texts, are_samples })
    }
}

/// The chat or the samples that a text spells, as a table's cell must. In JSON, a string that spells
/// any list but a chat is what the model wrote.
pub(crate) fn spelled(text: &str, is_table: bool) -> Option<Value<'static>> {
    let value = super::literal(text)?;
    let is_reply = |it: &Value| !matches!(it, Value::Int(_) | Value::Float(_));
    let is_meant = match &value {
        Value::Array(items) => is_chat(items) || (is_table && items.iter().all(is_reply)),
        // A model may also answer with an object, whose `value` is no more than its result.
        _ => is_table && (role(&value).is_some() || member(&value, "value").is_none()),
    };
    (is_meant && Replies::read(&value).is_ok()).then(|| value.to_static())
}

fn collect<'a>(value: &'a Value, texts: &mut Texts<'a>) -> Result<()> {
    let inner = LIST_KEYS.iter().find_map(|key| member(value, key));
    match inner.unwrap_or(value) {
        Value::Array(items) if !is_one_reply(items) => {
            items.iter().try_for_each(|it| collect(it, texts))
        }
        _ => text(value).map(|text| texts.push(text)),
    }
}

fn string<'a>(value: &'a Value, key: &str) -> Option<&'a str> {
    super::string(member(value, key)?)
}

fn role<'a>(message: &'a Value) -> Option<&'a str> {
    string(message, "role").or(string(message, "from"))
}

fn is_assistant(role: &str) -> bool {
    ASSISTANTS.iter().any(|it| it.eq_ignore_ascii_case(role))
}

fn is_chat(items: &[Value]) -> bool {
    items.iter().any(|it| role(it).is_some())
}

fn is_one_reply(items: &[Value]) -> bool {
    is_chat(items) || items.iter().all(|it| string(it, "type").is_some()) || are_steps(items)
}

/// Whether the items are bare equations, and a result goes on into a later one. Samples for a hand
/// that holds its own target would pass that test, but each of them ends with the same result.
fn are_steps(items: &[Value]) -> bool {
    let is_bare = |step: &&str| !step.contains(|c: char| c.is_alphabetic() && c != 'x');
    let sides = |item| super::string(item).filter(is_bare)?.split_once('=');
    let steps: Option<Vec<_>> = items.iter().map(sides).collect();
    let steps = steps.unwrap_or_default();
    let [(first_sum, first), .., (_, last)] = steps[..] else {
        return false;
    };
    let mut later = steps[1..].iter().flat_map(|it| numbers(it.0));
    let is_used = later.any(|it| Some(it) == numbers(first).next());
    is_used && (first.trim() != last.trim() || numbers(first_sum).count() == 2)
}

fn numbers(text: &str) -> impl Iterator<Item = &str> {
    let pieces = text.split(|c: char| !c.is_ascii_digit());
    pieces.filter(|it| !it.is_empty())
}

fn text<'a>(value: &'a Value) -> Result<Cow<'a, str>> {
    Ok(match value {
        Value::Array(chat) if is_chat(chat) => {
            let last = chat.iter().rfind(|it| role(it).is_some_and(is_assistant));
            last.map_or(Ok("".into()), text)?
        }
        // Some of a message's parts are thinking or pictures.
        Value::Array(parts) => {
            let is_said = |part: &&Value| {
                matches!(string(part, "type"), None | Some("text" | "output_text"))
                    && member(part, "thought") != Some(&Value::Bool(true))
            };
            let said = parts.iter().filter(is_said).map(text);
            said.collect::<Result<Vec<_>>>()?.join("\n").into()
        }
        Value::Object(_) | Value::Bool(_) => {
            let inner = TEXT_KEYS.iter().filter_map(|key| member(value, key));
            // A data set fills in a null for each key that only other rows have.
            match (role(value), inner.min_by_key(|it| **it == Value::Null)) {
                (Some(role), _) if !is_assistant(role) => "".into(),
                (_, Some(inner)) => text(inner)?,
                (Some(_), None) => "".into(),
                (None, None) => bail!("the answer is not text, a chat or a list of those"),
            }
        }
        _ => super::text(value),
    })
}
