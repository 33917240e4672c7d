//! From the characters of an answer to numbers, operations, brackets, `=` and breaks between steps.

use std::ops::Range;

use num_bigint::BigUint;

use super::latex::Brace;
use super::prose::lead_in;
use super::symbols::{self, DIVIDED, TIMES, Word, is_invisible, plain};
use super::verdict::{Fault, Reason};
use crate::ratio::Ratio;
use crate::{Op, Value, limits};

#[derive(PartialEq)]
pub(super) enum Kind {
    /// Never negative.
    Number(Value),
    Op(Op),
    /// With the character that closes it.
    Open(char),
    Close(char),
    Equals,
    /// The end of a step, and whether it is the end of a line too.
    Break(bool),
}

pub(super) struct Token {
    pub kind: Kind,
    /// In bytes.
    pub span: Range<usize>,
}

impl Token {
    pub fn number(&self) -> Option<&Value> {
        match &self.kind {
            Kind::Number(value) => Some(value),
            _ => None,
        }
    }

    pub fn is(&self, op: Op) -> bool {
        matches!(self.kind, Kind::Op(own) if own == op)
    }
}

/// The tokens, with no break at either end or next to another.
pub(super) fn tokens(text: &str) -> Result<Vec<Token>, Fault> {
    if text.len() > limits::ANSWER_BYTES {
        return Err(Fault::too_long("answer", limits::ANSWER_BYTES));
    }
    let mut lexer = Lexer {
        text,
        start: 0,
        at: 0,
        tokens: Vec::with_capacity(24),
        braces: Vec::new(),
        emphasis: 0,
    };
    if text.contains('\n') {
        lexer.start_line();
    } else if text.starts_with("* ") {
        lexer.at = 2;
    }
    while let Some(c) = text[lexer.at..].chars().next() {
        lexer.start = lexer.at;
        lexer.at += c.len_utf8();
        lexer.read(plain(c))?;
    }
    lexer
        .tokens
        .pop_if(|last| matches!(last.kind, Kind::Break(_)));
    Ok(lexer.tokens)
}

pub(super) struct Lexer<'a> {
    text: &'a str,
    /// Where the token being read starts, and how far it has been read.
    start: usize,
    pub at: usize,
    pub tokens: Vec<Token>,
    pub braces: Vec<Brace>,
    /// How many asterisks opened the emphasis that is still open.
    emphasis: usize,
}

impl<'a> Lexer<'a> {
    #[inline(always)]
    fn read(&mut self, c: char) -> Result<(), Fault> {
        match c {
            ' ' => {}
            '0'..='9' if self.plain_number() => {}
            '0'..='9' => self.number(),
            '.' if self.peek().is_some_and(|c| c.is_ascii_digit()) && !self.follows_operand() => {
                self.number()
            }
            '+' => self.push(Kind::Op(Op::Add)),
            '-' | '=' if self.eat(">") => self.end_step(false),
            '-' => self.push(Kind::Op(Op::Subtract)),
            '*' => self.asterisks()?,
            TIMES => self.push(Kind::Op(Op::Multiply)),
            '/' if self.eat("/") => return Err(self.forbidden()),
            '/' | DIVIDED => self.push(Kind::Op(Op::Divide)),
            '(' if self.rest().starts_with(char::is_alphabetic) && self.skip_note() => {}
            '(' => self.push(Kind::Open(')')),
            '[' => self.push(Kind::Open(']')),
            ')' | ']' => self.push(Kind::Close(c)),
            '{' => self.open_brace(),
            '}' => self.close_brace()?,
            '\\' => self.command()?,
            '=' => {
                self.eat("=");
                self.tokens
                    .pop_if(|last| matches!(last.kind, Kind::Break(true)));
                self.push(Kind::Equals);
            }
            ',' | ';' | '.' => self.end_step(false),
            '\n' => {
                self.end_step(true);
                self.start_line();
            }
            // LaTeX spaces with `~` and aligns on `&=`, and after a result `!` is an exclamation.
            '~' if self.text.contains('\\') => {}
            '&' if self.rest().trim_start().starts_with('=') => {}
            '!' if self.follows_result() && self.rest().trim_end_matches(['!', '*']).is_empty() => {
            }
            '<' | '>' if self.eat(if c == '<' { "<" } else { ">" }) => return Err(self.forbidden()),
            _ if symbols::is_decoration(c) => {}
            _ if symbols::is_forbidden(c) => return Err(self.forbidden()),
            _ if c.is_alphabetic() => self.word()?,
            _ => return Err(self.unknown()),
        }
        Ok(())
    }

    pub fn rest(&self) -> &'a str {
        &self.text[self.at..]
    }

    fn peek(&self) -> Option<char> {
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

    pub fn span(&self) -> Range<usize> {
        self.start..self.at
    }

    #[inline(always)]
    pub fn push(&mut self, kind: Kind) {
        // Only a space parts the steps of `4*6=24 24*1=24`.
        if matches!(kind, Kind::Number(_)) && self.follows_result() {
            self.end_step(false);
        }
        let span = self.span();
        self.tokens.push(Token { kind, span });
    }

    pub fn forbidden(&self) -> Fault {
        let what = "is not allowed: use only + - * / and brackets";
        Fault::at(Reason::OperatorNotAllowed, what, &self.span())
    }

    pub fn unknown(&self) -> Fault {
        Fault::unreadable("is not a number, an operation or a bracket", &self.span())
    }

    pub fn follows_operand(&self) -> bool {
        let last = self.tokens.last().map(|token| &token.kind);
        matches!(last, Some(Kind::Number(_) | Kind::Close(_)))
    }

    fn follows_result(&self) -> bool {
        matches!(&self.tokens[..], [.., a, b] if matches!((&a.kind, &b.kind), (Kind::Equals, Kind::Number(_))))
    }

    /// A line that stops in the middle of a step goes on below.
    pub fn end_step(&mut self, line: bool) {
        let complete = self.follows_operand();
        match self.tokens.last_mut().map(|token| &mut token.kind) {
            Some(Kind::Break(ends_line)) => *ends_line |= line,
            Some(_) if complete || !line => self.push(Kind::Break(line)),
            _ => {}
        }
    }

    fn start_line(&mut self) {
        let between_steps = self
            .tokens
            .last()
            .is_none_or(|last| matches!(last.kind, Kind::Break(_)));
        if between_steps {
            self.at += lead_in(self.rest().lines().next().unwrap_or(""), true);
        }
        self.emphasis = 0;
    }

    /// Skips a note after a result, such as `(left: 4 6 12)` or `(using every card)`.
    fn skip_note(&mut self) -> bool {
        let Some((note, _)) = self.rest().split_once(')') else {
            return false;
        };
        let word = note
            .split(|c: char| !c.is_alphabetic())
            .next()
            .unwrap_or(note);
        let is_note = symbols::word(word) == Word::Unknown
            && note
                .chars()
                .all(|c| c.is_alphanumeric() || " ,.:/-".contains(c))
            && (self.follows_result() || note[word.len()..].starts_with(':'));
        self.at += if is_note { note.len() + 1 } else { 0 };
        is_note
    }

    /// Reads a number that is a few ASCII digits with nothing attached, as nearly all are.
    #[inline]
    fn plain_number(&mut self) -> bool {
        let bytes = &self.text.as_bytes()[self.start..];
        let length = bytes
            .iter()
            .take_while(|byte| byte.is_ascii_digit())
            .count();
        let ends = matches!(
            bytes.get(length),
            None | Some(b' ' | b'('..=b'+' | b'-' | b'/' | b'=')
        );
        if ends && length <= 18 {
            let number = bytes[..length]
                .iter()
                .fold(0, |n, digit| 10 * n + i64::from(digit - b'0'));
            self.at = self.start + length;
            self.push(Kind::Number(number.into()));
        }
        ends && length <= 18
    }

    fn number(&mut self) {
        self.at = self.start;
        let digits = |lexer: &mut Self| lexer.take_while(|c| c.is_ascii_digit() || is_invisible(c));
        let mut last = digits(self);
        let mut simple = last.parse::<i64>().ok();
        while self.peek() == Some(',') && (1..=3).contains(&last.len()) && self.groups_thousands() {
            self.at += 1;
            (last, simple) = (digits(self), None);
        }
        let mut next = self.rest().chars().map(plain);
        let mut places = 0;
        if next.next() == Some('.') && next.next().is_some_and(|c| c.is_ascii_digit()) {
            self.at += self.rest().chars().next().map_or(0, char::len_utf8);
            places = digits(self).chars().filter(|&c| !is_invisible(c)).count();
            simple = None;
        }
        let value = simple.map(Value::from).unwrap_or_else(|| {
            let digits = self.text[self.span()]
                .chars()
                .filter_map(|c| plain(c).to_digit(10));
            let whole = digits.fold(BigUint::ZERO, |number, digit| number * 10u8 + digit);
            Value::new(
                false,
                &Ratio::from_big(whole, BigUint::from(10u8).pow(places as u32)),
            )
        });
        self.skip_suit();
        self.push(Kind::Number(value));
    }

    /// Whether the next comma is that of `1,000`, and not that of `7+3=10,100*10`.
    fn groups_thousands(&self) -> bool {
        let Some(group) = self.rest().strip_prefix(',') else {
            return false;
        };
        let rest = group.trim_start_matches(|c: char| c.is_ascii_digit());
        let is_result = self
            .tokens
            .last()
            .is_some_and(|last| last.kind == Kind::Equals);
        let goes_on = rest
            .trim_start_matches(' ')
            .starts_with(|c| "+-*/xX×÷".contains(plain(c)));
        group.len() - rest.len() == 3 && (!is_result || !goes_on || group.starts_with('0'))
    }

    fn skip_suit(&mut self) -> bool {
        let rest = self
            .rest()
            .strip_prefix(['S', 'H', 'D', 'C', 's', 'h', 'd', 'c']);
        let is_suit =
            rest.is_some_and(|rest| !rest.starts_with(|c: char| c.is_alphabetic() && c != 'x'));
        self.at += usize::from(is_suit);
        is_suit
    }

    fn word(&mut self) -> Result<(), Fault> {
        let first = self.text[self.start..].chars().next().map(plain);
        if let Some(card) = first
            .filter(char::is_ascii_uppercase)
            .and_then(symbols::card)
            && self.rest().starts_with(char::is_uppercase)
            && self.skip_suit()
        {
            self.push(Kind::Number(card.into()));
            return Ok(());
        }
        self.take_while(char::is_alphabetic);
        let (start, letters) = (self.start, &self.text[self.span()]);
        let word: String = letters.chars().map(plain).collect();
        match symbols::word(&word) {
            Word::Cards => {
                for (offset, letter) in letters.char_indices() {
                    (self.start, self.at) = (start + offset, start + offset + letter.len_utf8());
                    let card = symbols::card(plain(letter));
                    self.push(
                        card.map_or(Kind::Op(Op::Multiply), |card| Kind::Number(card.into())),
                    );
                }
                Ok(())
            }
            meaning => self.named(meaning),
        }
    }

    /// Acts on a word or a LaTeX command that has just been read.
    pub fn named(&mut self, meaning: Word) -> Result<(), Fault> {
        match meaning {
            Word::Op(op) => {
                self.eat(" by");
                self.push(Kind::Op(op));
            }
            Word::Equals => self.push(Kind::Equals),
            Word::Connective => self.end_step(false),
            Word::Forbidden => return Err(self.forbidden()),
            Word::Cards | Word::Unknown => return Err(self.unknown()),
        }
        Ok(())
    }

    /// Between two operands one asterisk multiplies and more are a power. Elsewhere they can be
    /// Markdown's emphasis.
    fn asterisks(&mut self) -> Result<(), Fault> {
        let count = 1 + self.take_while(|c| c == '*').chars().count();
        if count == 1 && self.emphasis != 1 && self.follows_operand() {
            self.push(Kind::Op(Op::Multiply));
            return Ok(());
        }
        let next = self
            .rest()
            .trim_start_matches(' ')
            .chars()
            .next()
            .map(plain);
        let is_operand = |c: char| c.is_alphanumeric() && c != 'x' || "([{\\-+$".contains(c);
        let spaced = self.text[..self.start].ends_with(' ');
        let closes = count == self.emphasis && count > 1 && !spaced && self.peek() == Some(' ');
        let last = self.tokens.last().map(|token| &token.kind);
        match last {
            None | Some(Kind::Break(_) | Kind::Equals) => self.emphasis = count,
            Some(Kind::Op(_) | Kind::Open(_)) if count > 1 && spaced => self.emphasis = count,
            _ if self.follows_operand() && (closes || !next.is_some_and(is_operand)) => {
                self.emphasis = 0
            }
            _ if count == 1 => self.push(Kind::Op(Op::Multiply)),
            _ => return Err(self.forbidden()),
        }
        Ok(())
    }
}
