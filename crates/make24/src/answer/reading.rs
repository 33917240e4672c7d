//! The answer as it was found: its text, and its steps as tokens.

use super::lex;
use super::marks;
use super::passage::Passage;
use super::symbols::{after, has_operation};
use super::token::{Kind, Token, is_literal, is_lone};
use super::verdict::{Fault, Reason, Source};
use super::vocabulary::{self, Stance};
use super::work;
use crate::{Value, limits};

pub(super) struct Reading {
    /// Empty if it is too long.
    pub text: String,
    pub source: Option<Source>,
    /// Arithmetic and breaks alone, with their places in `text`.
    pub steps: Result<Vec<Token>, Fault>,
    /// Whether it says that there is no solution, and offers none.
    pub is_claim: bool,
    /// Whether it ends the text that it was found in.
    pub is_last: bool,
}

impl Reading {
    /// `steps` have their places in a longer text, in which `text` begins at `start`.
    pub fn new(text: &str, start: usize, mut steps: Vec<Token>) -> Self {
        for token in &mut steps {
            token.span = token.span.start - start..token.span.end - start;
        }
        let fault = steps.iter().find_map(Token::fault);
        Self::with(text, fault.map_or(Ok(steps), Err))
    }

    pub fn refused(text: &str, reason: Reason, why: &'static str) -> Self {
        Self::with(text, Err(Fault::new(reason, why)))
    }

    pub fn too_long() -> Self {
        Self::with("", Err(Fault::too_long("answer", limits::ANSWER_BYTES)))
    }

    pub fn with(text: &str, steps: Result<Vec<Token>, Fault>) -> Self {
        if text.len() > limits::ANSWER_BYTES {
            return Self::too_long();
        }
        Self {
            text: text.to_owned(),
            source: None,
            steps,
            is_claim: false,
            is_last: true,
        }
    }

    /// A text with no sum, if it gives up or says that there is no solution.
    pub fn conclusion(text: &str) -> Option<Self> {
        let text = undressed(text);
        let blanks = ["none", "null", "n/a", "pass", "skip"];
        let is_blank = blanks.iter().any(|it| text.eq_ignore_ascii_case(it));
        let (stance, is_last) =
            vocabulary::conclusion(text).or(is_blank.then_some((Stance::GivesUp, true)))?;
        let shown = match text.len() > limits::ANSWER_BYTES {
            true => text.lines().next_back()?,
            false => text,
        };
        (stance >= Stance::TakesBack).then(|| Self {
            is_claim: stance == Stance::NoSolution,
            is_last,
            ..Self::giving_up(shown)
        })
    }

    /// A text that should be all arithmetic.
    pub fn arithmetic(text: &str) -> Self {
        let text = undressed(text);
        Self::with(text, lex::arithmetic(text))
    }

    pub fn taken_back(text: &str) -> Self {
        Self::refused(text, Reason::Unclear, "the words after it take it back")
    }

    pub fn giving_up(text: &str) -> Self {
        Self::refused(text, Reason::NoAnswer, "the text offers no solution")
    }

    /// A text that must be one expression, with or without its result, or else a conclusion.
    pub fn one_expression(text: &str) -> Self {
        let mut reading = Self::arithmetic(text);
        let has_no_sum = || {
            text.len() <= limits::ANSWER_BYTES && Passage::new(text, 0..text.len()).sums.is_empty()
        };
        if reading.steps.is_err() && has_no_sum() {
            return Self::conclusion(text).unwrap_or(reading);
        }
        if let Ok(steps) = &reading.steps {
            let sides = || steps.split(Token::is_equals);
            let is_one = match sides().count() {
                1 => true,
                2 => sides().any(is_literal) && !sides().any(<[Token]>::is_empty),
                _ => false,
            };
            if !is_one || steps.iter().any(Token::is_break) {
                let what = "the tag must hold one expression and nothing else";
                reading.steps = Err(Fault::new(Reason::Unreadable, what));
            }
        }
        reading
    }

    #[must_use]
    pub fn from(self, source: Source) -> Self {
        let source = Some(source);
        Self { source, ..self }
    }

    /// It, as the content of a mark that `rest` follows.
    #[must_use]
    pub fn before(self, rest: &str) -> Self {
        let rest = rest.trim_start_matches(['>', '}']).trim();
        let is_closing = |token: &Token| match &token.kind {
            Kind::Number(number) => self.value().is_some_and(|it| it.size() == number.size()),
            kind => !matches!(kind, Kind::Word | Kind::Op(_)),
        };
        Self {
            is_last: rest.is_empty()
                || rest.len() <= limits::ANSWER_BYTES
                    && after(rest, "<answer").is_none()
                    && lex::tokens(rest).iter().all(is_closing),
            is_claim: self.is_claim && !has_operation(rest),
            ..self
        }
    }

    /// Whether it is one number.
    pub fn is_number(&self) -> bool {
        self.steps.as_deref().is_ok_and(is_literal)
    }

    /// Whether it is more than words or one number, be it readable or not.
    pub fn is_worked(&self) -> bool {
        match &self.steps {
            Ok(steps) => !steps.is_empty() && !is_lone(steps),
            Err(fault) => fault.reason() == Reason::OverLimit || has_operation(&self.text),
        }
    }

    /// What its last expression comes to.
    pub fn value(&self) -> Option<Value> {
        work::last_value(&self.text, self.steps.as_ref().ok()?)
    }
}

/// The answer less what encloses it and its closing full stop.
pub(super) fn undressed(mut text: &str) -> &str {
    // Real answers wear a few layers at most, and a box must be read through to be taken off.
    for _ in 0..8 {
        let is_edge = |c: char| c.is_whitespace() || c == '$' || c == '`';
        let mut bare = text.trim_matches(is_edge).trim_end_matches('.');
        for open in ["\\[", "\\(", "** "] {
            bare = bare.strip_prefix(open).unwrap_or(bare);
        }
        for close in ["\\]", "\\)", "\\text{"] {
            bare = bare.strip_suffix(close).unwrap_or(bare);
        }
        if let Some(rest) = bare.strip_suffix("**") {
            bare = rest.strip_prefix("**").unwrap_or(rest);
        }
        if let Some(boxed) = marks::box_at(bare, 0)
            && matches!(&bare[boxed.inside.end..], "" | "}")
        {
            bare = &bare[boxed.inside];
        }
        if bare.len() == text.len() {
            break;
        }
        text = bare;
    }
    text
}
