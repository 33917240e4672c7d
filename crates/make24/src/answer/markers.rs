//! The markers of chat templates, and where they stand in a text.

use std::ops::Range;

use memchr::{memchr_iter, memchr3_iter};

use self::Role::{Closes, End, Opens, Prompt, Reply};
use super::symbols::{after, before};

/// What a marker does.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Role {
    /// It starts a turn that is not the model's.
    Prompt,
    /// It starts the model's turn, or the part of it that is addressed to the reader.
    Reply,
    /// It ends a turn.
    End,
    /// It opens thinking, which the next row of the table closes if that row `Closes`.
    Opens,
    Closes,
}

/// From the models' published templates. Those that start with a letter are what is left when a
/// trainer strips the special tokens.
const MARKERS: &[(&str, Role)] = &[
    // Thinking, in many models and prompts.
    ("<think>", Opens),
    ("</think>", Closes),
    ("<thinking>", Opens),
    ("</thinking>", Closes),
    ("<thought>", Opens),
    ("</thought>", Closes),
    ("<reasoning>", Opens),
    ("</reasoning>", Closes),
    ("<reflection>", Opens),
    ("</reflection>", Closes),
    ("<analysis>", Opens),
    ("</analysis>", Closes),
    ("<scratchpad>", Opens),
    ("</scratchpad>", Closes),
    ("<seed:think>", Opens),
    ("</seed:think>", Closes),
    ("<|begin_of_thought|>", Opens),
    ("<|end_of_thought|>", Closes),
    // ChatML: Qwen, OLMo, Nemotron, SmolLM and LFM.
    ("<|im_start|>system", Prompt),
    ("<|im_start|>user", Prompt),
    ("<|im_start|>assistant", Reply),
    ("<|im_end|>", End),
    ("<|endoftext|>", End),
    ("<end_of_utterance>", End),
    // Llama.
    ("<|start_header_id|>system", Prompt),
    ("<|start_header_id|>user", Prompt),
    ("<|start_header_id|>assistant", Reply),
    ("<|eot_id|>", End),
    ("<|end_of_text|>", End),
    // Phi and GLM.
    ("<|system|>", Prompt),
    ("<|user|>", Prompt),
    ("<|assistant|>", Reply),
    ("<|end|>", End),
    // DeepSeek, whose system prompt has no marker of its own.
    ("<｜begin▁of▁sentence｜>", Prompt),
    ("<｜User｜>", Prompt),
    ("<｜Assistant｜>", Reply),
    ("<｜end▁of▁sentence｜>", End),
    // Gemma.
    ("<start_of_turn>user", Prompt),
    ("<start_of_turn>model", Reply),
    ("<end_of_turn>", End),
    ("<|turn>system", Prompt),
    ("<|turn>user", Prompt),
    ("<|turn>model", Reply),
    ("<|channel>", Opens),
    ("<channel|>", Closes),
    ("<turn|>", End),
    ("<eos>", End),
    // gpt-oss and Muse.
    ("<|start|>system", Prompt),
    ("<|start|>developer", Prompt),
    ("<|start|>user", Prompt),
    ("<|start|>assistant", Reply),
    ("<|channel|>analysis", Opens),
    ("<|channel|>commentary", Opens),
    ("<|channel|>final", Reply),
    ("<|return|>", End),
    ("<|eot|>", End),
    ("analysis", Opens),
    ("assistantanalysis", Opens),
    ("assistantcommentary", Opens),
    ("final", Reply),
    ("assistantfinal", Reply),
    ("to=self", Opens),
    ("assistant to=self", Opens),
    ("to=user", Reply),
    ("assistant to=user", Reply),
    // Kimi.
    ("<|im_system|>", Prompt),
    ("<|im_user|>", Prompt),
    ("<|im_assistant|>assistant", Reply),
    ("◁think▷", Opens),
    ("◁/think▷", Closes),
    // Cohere.
    ("<|SYSTEM_TOKEN|>", Prompt),
    ("<|USER_TOKEN|>", Prompt),
    ("<|CHATBOT_TOKEN|>", Reply),
    ("<|START_THINKING|>", Opens),
    ("<|END_THINKING|>", Closes),
    ("<|END_OF_TURN_TOKEN|>", End),
    // Mistral.
    ("[SYSTEM_PROMPT]", Prompt),
    ("[INST]", Prompt),
    ("[/INST]", Reply),
    ("[THINK]", Opens),
    ("[/THINK]", Closes),
    ("</s>", End),
    // Inkling.
    ("<|message_system|>", Prompt),
    ("<|message_user|>", Prompt),
    ("<|message_model|>", Reply),
    ("<|content_thinking|>", Opens),
    ("<|end_message|>", End),
    // Laguna.
    ("<system>", Prompt),
    ("<user>", Prompt),
    ("<assistant>", Reply),
    ("</assistant>", End),
];

/// Bit `row` of entry `byte` is set if that row's marker has that third byte, in lower case.
const BY_THIRD_BYTE: [u128; 256] = {
    let (mut rows, mut row) = ([0; 256], 0);
    while row < MARKERS.len() {
        rows[MARKERS[row].0.as_bytes()[2].to_ascii_lowercase() as usize] |= 1 << row;
        row += 1;
    }
    rows
};

pub(super) struct Marker {
    pub span: Range<usize>,
    pub role: Role,
    /// Its row in the table. A label in plain words, such as "User:", has none.
    pub row: Option<usize>,
}

impl Marker {
    /// What closes the thinking that it opens.
    pub fn closing(&self) -> Option<&'static str> {
        let &(text, role) = MARKERS.get(self.row? + 1)?;
        (role == Closes).then_some(text)
    }
}

/// Every marker in the text, in order.
pub(super) fn find(text: &str) -> Vec<Marker> {
    let bytes = text.as_bytes();
    let first = text.len() - text.trim_start().len();
    let mut found = Vec::new();
    if text[first..].starts_with(char::is_lowercase) {
        found.extend(token(text, first).filter(|it| !text[it.span.clone()].starts_with("ass")));
    }
    let starts = memchr3_iter(b'<', b'[', "◁".as_bytes()[0], bytes);
    found.extend(starts.filter_map(|at| token(text, at)));
    found.extend(memchr_iter(b':', bytes).filter_map(|at| label(text, at)));
    // Where the special tokens were stripped, a role is a line of its own.
    if text.contains("assistant") || text.starts_with("user\n") || text.starts_with("system\n") {
        let starts = text.match_indices("assistant");
        found.extend(starts.filter_map(|(at, _)| token(text, at)));
        found.extend(memchr_iter(b'\n', bytes).filter_map(|at| label(text, at)));
    }
    found.sort_by_key(|marker| marker.span.start);
    found
}

fn token(text: &str, at: usize) -> Option<Marker> {
    let third = text.as_bytes().get(at + 2)?.to_ascii_lowercase();
    let mut rows = BY_THIRD_BYTE[usize::from(third)];
    while rows != 0 {
        let row = rows.trailing_zeros() as usize;
        rows &= rows - 1;
        let (marker, role) = MARKERS[row];
        // A lone word is a marker only if it runs into the text after it.
        let is_word = |rest: &str| marker.len() <= 8 && rest.starts_with([' ', ':', '_']);
        if after(&text[at..], marker)
            .is_some_and(|rest| !marker.starts_with(char::is_lowercase) || !is_word(rest))
        {
            let (span, row) = (at..at + marker.len(), Some(row));
            return Some(Marker { span, role, row });
        }
    }
    None
}

/// The name of a speaker that ends at this colon or end of a line.
fn label(text: &str, at: usize) -> Option<Marker> {
    let head = text[..at].trim_end_matches('*');
    let is_label = text[at..].starts_with(':');
    let (name, role) = match head.as_bytes().last()?.to_ascii_lowercase() {
        b't' => ("assistant", Reply),
        b'e' => ("### Response", Reply),
        b'l' if text.starts_with("user\n") => ("model", Reply),
        b'a' if is_label && text.starts_with("Q:") => ("A", Reply),
        b'r' => ("user", Prompt),
        b'n' => ("human", Prompt),
        b'm' => ("system", Prompt),
        _ => return None,
    };
    let rest = before(head, name)?;
    let line = rest.trim_end_matches(['*', '#', ' ']);
    let is_name = is_label && head[rest.len()..].starts_with(char::is_uppercase);
    let is_role = line.is_empty()
        || line.ends_with('\n')
        || is_name && name.len() > 1 && !line.ends_with(char::is_alphabetic)
        || name == "assistant" && !rest.ends_with([' ', '>']);
    let (span, row) = (rest.len()..at + 1, None);
    is_role.then_some(Marker { span, role, row })
}
