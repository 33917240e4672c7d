//! How far a text has been read, and how a new token joins those before it.

use crate::answer::symbols::plain;
use crate::answer::token::{Gap, Kind, Token};
use crate::{Op, Value};

/// Why a brace is open.
#[derive(Clone, Copy)]
pub(super) enum Brace {
    Bracket,
    /// It holds the argument of a command that only styles it.
    Style,
    /// It holds what a brace above or below gives a label to.
    Labelled,
    /// It holds a box, with the place of the box's first token.
    Box(usize),
    /// These hold a fraction's parts, with the place of the fraction's first token.
    Numerator(usize),
    Denominator(usize),
}

/// What is known of the last unbroken run of arithmetic.
#[derive(Clone, Copy, Default)]
pub(super) struct Run {
    /// Whether words lead up to it.
    pub in_prose: bool,
    pub has_number: bool,
    pub has_operation: bool,
    pub has_result: bool,
}

/// The number after an `=`, if the tokens end with those.
pub(super) fn result(tokens: &[Token]) -> Option<&Value> {
    let [equals, last] = tokens.last_chunk()?;
    last.number().filter(|_| equals.is_equals())
}

#[derive(Default)]
pub(super) struct Lexer<'a> {
    pub text: &'a str,
    /// Where the token being read starts, and how far it has been read.
    pub start: usize,
    pub at: usize,
    pub tokens: Vec<Token>,
    pub run: Run,
    /// Whether a word has come since the last colon, full stop or end of a line.
    pub in_prose: bool,
    pub braces: Vec<Brace>,
    /// How many round brackets are open, and how many were when each open remark began.
    pub depth: usize,
    pub remarks: Vec<usize>,
    /// The marker of this line, if it is an item of a list.
    pub bullet: Option<char>,
    /// How many asterisks opened the emphasis that is still open.
    pub emphasis: usize,
    /// Whether this line is a row of a table.
    pub in_row: bool,
    /// Whether backslashes are Markdown's and not LaTeX's, once that has been asked.
    pub is_markdown: Option<bool>,
}

impl<'a> Lexer<'a> {
    pub fn rest(&self) -> &'a str {
        &self.text[self.at..]
    }

    /// The text before the token being read.
    pub fn head(&self) -> &'a str {
        &self.text[..self.start]
    }

    /// What has been read of that token.
    pub fn written(&self) -> &'a str {
        &self.text[self.start..self.at]
    }

    pub fn peek(&self) -> Option<char> {
        self.rest().chars().next().map(plain)
    }

    /// Reads `expected` if it comes next.
    pub fn eat(&mut self, expected: &str) -> bool {
        let found = self.rest().starts_with(expected);
        self.at += if found { expected.len() } else { 0 };
        found
    }

    /// Reads the characters that `wanted` accepts in their plain forms.
    pub fn take_while(&mut self, wanted: impl Fn(char) -> bool) -> &'a str {
        let rest = self.rest();
        let length = rest.find(|c| !wanted(plain(c))).unwrap_or(rest.len());
        self.at += length;
        &rest[..length]
    }

    /// Adds the token that has been read, as it is.
    #[inline(always)]
    pub fn add(&mut self, kind: Kind) {
        let span = self.start..self.at;
        self.tokens.push(Token { kind, span });
    }

    fn start_run(&mut self) {
        self.run = Run::default();
        self.run.in_prose = self.in_prose;
    }

    #[inline(always)]
    pub fn push(&mut self, kind: Kind) {
        match self.last() {
            None | Some(Kind::Word) => self.start_run(),
            Some(&Kind::Break(gap)) => self.after_break(gap, &kind),
            // Only a space parts the steps of `4*6=24 24*1=24`.
            _ if matches!(kind, Kind::Number(_)) && self.follows_result() => self.part_steps(),
            _ => {}
        }
        match kind {
            Kind::Number(_) => self.run.has_number = true,
            Kind::Op(_) => self.run.has_operation |= self.run.has_number,
            Kind::Equals => self.run.has_result = true,
            _ => {}
        }
        self.add(kind);
    }

    /// Puts a break before the token being read.
    pub fn part_steps(&mut self) {
        let pause = Token::unwritten(Kind::Break(Gap::Pause), self.start);
        self.tokens.push(pause);
        self.start_run();
    }

    pub fn last(&self) -> Option<&Kind> {
        self.tokens.last().map(|token| &token.kind)
    }

    pub fn follows_operand(&self) -> bool {
        self.tokens.last().is_some_and(Token::is_operand)
    }

    pub fn follows_result(&self) -> bool {
        result(&self.tokens).is_some()
    }

    /// Breaks next to each other are one, the widest.
    pub fn end(&mut self, gap: Gap) {
        self.in_prose &= gap == Gap::Pause;
        let token = self.tokens.last_mut();
        let Some((Kind::Break(last), span)) = token.map(|it| (&mut it.kind, &mut it.span)) else {
            return self.add(Kind::Break(gap));
        };
        // What stands below a colon is still a part of its sentence.
        if *last != Gap::Colon || gap < Gap::Line {
            *last = gap.max(*last);
        }
        span.end = self.at;
    }

    /// Readies for the first token after a break, which may carry on the sum before the break.
    fn after_break(&mut self, gap: Gap, next: &Kind) {
        let (previous, before) = (self.run, &self.tokens[..self.tokens.len() - 1]);
        let is_sum = previous.has_operation || !previous.in_prose;
        let result = result(before).cloned();
        let joins = match next {
            Kind::Equals => is_sum && gap != Gap::Colon,
            Kind::Close(_) => gap >= Gap::Line,
            Kind::Op(Op::Subtract) => gap >= Gap::Line && !previous.has_result,
            Kind::Op(_) => gap >= Gap::Line && result.is_none(),
            _ => false,
        };
        if joins && before.last().is_some_and(Token::is_operand) {
            self.tokens.pop();
            return;
        }
        self.start_run();
        // The `+4=10` of `2x3=6, +4=10` starts from the last result, but `-4*6` is a new step.
        let runs_on = match next {
            Kind::Op(Op::Subtract) => {
                let rest = self
                    .rest()
                    .trim_start_matches(|c| c == ' ' || char::is_numeric(c));
                rest.starts_with('=') || self.written().starts_with(char::is_alphabetic)
            }
            _ => matches!(next, Kind::Op(_)),
        };
        if let Some(result) = result.filter(|_| runs_on && is_sum) {
            let result = Token::unwritten(Kind::Number(result), self.start);
            self.tokens.push(result);
            self.run.has_number = true;
        }
    }
}
