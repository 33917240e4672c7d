//! Telling the words of arithmetic from those of prose.

use super::state::Lexer;
use crate::Op;
use crate::answer::symbols::{self, Word, after, is_letter, is_prose_word, is_unspaced, plain};
use crate::answer::token::{Flaw, Gap, Kind, Token};

/// Ways to say `=` in two words or more.
const EQUALS: [&str; 5] = [
    "to get ",
    "to make ",
    "to give ",
    "is equal to ",
    "equal to ",
];

impl Lexer<'_> {
    /// Reads the word whose first letter has been read.
    pub fn word(&mut self, first: char) {
        if self.plain_word() {
            return self.prose();
        }
        if is_unspaced(first) {
            self.take_while(is_unspaced);
            return self.prose();
        }
        if first.is_ascii_uppercase()
            && self.rest().starts_with(char::is_uppercase)
            && let Some(card) = symbols::card(first)
            && self.skip_suit()
        {
            return self.push(Kind::Number(card.into()));
        }
        if self.follows_operand() && self.run.has_operation {
            let text = &self.text[self.start..];
            let rest = EQUALS.iter().find_map(|words| after(text, words));
            if let Some(rest) = rest.filter(|rest| starts_with_number(rest)) {
                self.at = self.text.len() - rest.len();
                return self.push(Kind::Equals);
            }
        }
        self.letters();
        if self.step_number() {
            self.prose();
            self.start = self.at;
            return self.end(Gap::Colon);
        }
        match symbols::word(&self.text[self.span()]) {
            Word::Cards if self.is_letter_of_prose() => self.prose(),
            Word::Cards => self.cards(),
            Word::Op(op) if self.follows_operand() || self.runs_on() => self.operation(op),
            Word::Command(op) if self.is_command() => self.operation(op),
            Word::Equals if self.is_equals() => self.push(Kind::Equals),
            Word::Connective if self.rest().contains(char::is_alphanumeric) => self.end(Gap::Pause),
            Word::Forbidden
                if self.follows_operand() && !self.run.in_prose
                    || starts_with_number(self.rest()) =>
            {
                self.push(Kind::Bad(Flaw::Forbidden));
            }
            Word::Equals => self.prose(),
            Word::Forbidden if self.follows_operand() && self.run.has_operation => {
                self.push(Kind::Bad(Flaw::Forbidden))
            }
            _ if first < '\u{400}' && self.is_glued() => self.push(Kind::Bad(Flaw::Unknown)),
            _ => self.prose(),
        }
    }

    /// Reads a word that follows another and has no arithmetic after it, as nearly all do.
    #[inline]
    fn plain_word(&mut self) -> bool {
        let bytes = &self.text.as_bytes()[self.start..];
        let length = bytes
            .iter()
            .take_while(|byte| byte.is_ascii_alphabetic())
            .count();
        let is_plain = self.last() == Some(&Kind::Word)
            && length > 1
            && bytes[0].is_ascii_lowercase()
            && matches!(
                bytes[length..],
                [b' ', b'a'..=b'z', ..] | [b',' | b'.' | b':', ..]
            );
        if is_plain {
            self.at = self.start + length;
        }
        is_plain
    }

    /// Reads letters, with the apostrophes and hyphens of "don't" and "step-by-step".
    fn letters(&mut self) {
        let is_letter = |c: char| is_letter(c) && !is_unspaced(c);
        self.take_while(is_letter);
        while let Some(rest) = self.rest().strip_prefix(['\'', '’', '-'])
            && rest.starts_with(is_letter)
            && (!self.rest().starts_with('-')
                || symbols::word(&self.text[self.span()]) == Word::Unknown)
        {
            self.at = self.text.len() - rest.len();
            self.take_while(is_letter);
        }
    }

    /// Reads the rest of "Step 1)" or "Step 1 -".
    fn step_number(&mut self) -> bool {
        let rest =
            after(&self.text[self.start..], "step ").filter(|it| it.starts_with(char::is_numeric));
        let rest = rest.map(|it| it.trim_start_matches(char::is_numeric));
        let rest = rest.and_then(|rest| {
            [") ", " - ", " – "]
                .iter()
                .find_map(|it| rest.strip_prefix(it))
        });
        self.at = rest.map_or(self.at, |rest| self.text.len() - rest.len());
        rest.is_some()
    }

    pub fn prose(&mut self) {
        self.in_prose = true;
        let (kind, span) = (Kind::Word, self.span());
        self.tokens.push(Token { kind, span });
    }

    fn cards(&mut self) {
        let (start, letters) = (self.start, &self.text[self.span()]);
        for (offset, letter) in letters.char_indices() {
            (self.start, self.at) = (start + offset, start + offset + letter.len_utf8());
            let card = symbols::card(plain(letter));
            self.push(card.map_or(Kind::Op(Op::Multiply), |card| Kind::Number(card.into())));
        }
    }

    pub fn operation(&mut self, op: Op) {
        self.eat(" by");
        self.push(Kind::Op(op));
    }

    /// Whether a card's letter is that of "a solution", "A: ...", "Q1: ..." or "x = ...".
    fn is_letter_of_prose(&self) -> bool {
        let (letter, rest) = (&self.text[self.span()], self.rest());
        if !matches!(self.last(), None | Some(Kind::Word | Kind::Break(_))) {
            return false;
        }
        let after_number = rest.trim_start_matches(|c: char| c.is_ascii_digit() || c == '*');
        let is_label = after_number
            .strip_prefix(':')
            .is_some_and(|rest| rest.starts_with([' ', '*', '\n']));
        match letter {
            "x" | "X" => rest.trim_start().starts_with('='),
            "a" | "A" | "Q" if is_label && !rest.starts_with('*') || rest.starts_with("**:") => {
                true
            }
            // A card is followed by an operation, and the "a" of "igual a 24" is not.
            _ => rest.strip_prefix(' ').is_some_and(|it| {
                is_prose_word(it)
                    || !it.starts_with(['-', '*']) && starts_with_number(it)
                    || it.starts_with("**")
            }),
        }
    }

    /// Whether a result has come last, and one number comes next, as in "2*3=6, plus 4".
    fn runs_on(&self) -> bool {
        let tokens = match self.last() {
            Some(Kind::Break(_)) => &self.tokens[..self.tokens.len() - 1],
            _ => &self.tokens,
        };
        let rest = self.rest();
        matches!(tokens, [.., equals, last] if equals.kind == Kind::Equals && last.number().is_some())
            && starts_with_number(rest.strip_prefix(" by").unwrap_or(rest))
    }

    /// Whether a verb makes a step, as in "2*3=6, add 4 to get 10", and does not announce one.
    fn is_command(&self) -> bool {
        let rest = self.rest();
        let rest = rest.strip_prefix(" by").unwrap_or(rest);
        let rest = rest.trim_start_matches(|c: char| c == ' ' || c.is_ascii_digit());
        let has_result = rest.starts_with('=')
            || EQUALS
                .iter()
                .chain(&["is ", "equals ", "gives ", "makes "])
                .any(|it| rest.starts_with(it));
        has_result && self.runs_on()
    }

    /// Whether "is" stands between arithmetic and a number, and not in "the way to 24 is ...".
    fn is_equals(&self) -> bool {
        self.follows_operand()
            && (self.run.has_operation || !self.run.in_prose)
            && starts_with_number(self.rest())
    }

    /// Whether a word touches arithmetic, as in `4y` or `f(3)`, and is no label like "Step1:".
    fn is_glued(&mut self) -> bool {
        let rest = self.rest();
        let after_number = rest.trim_start_matches(|c: char| c.is_ascii_digit());
        if after_number.starts_with(": ") && !self.follows_operand() {
            self.at = self.text.len() - after_number.len();
            return false;
        }
        let operand = rest.strip_prefix(['+', '-', '*', '/']).unwrap_or(rest);
        operand.starts_with(|c: char| c.is_numeric() || c == '(')
            || self.text[..self.start].ends_with(|c: char| c.is_numeric() || c == ')')
                && self.follows_operand()
            || matches!(self.last(), Some(Kind::Op(_)))
                && self.run.has_number
                && self.span().len() == 1
    }
}

/// Whether a number or a bracket comes next, with any sign and emphasis.
pub fn starts_with_number(text: &str) -> bool {
    let text = text.trim_start_matches(|c: char| " *$`_}".contains(c) || plain(c) == '-');
    let text = text
        .strip_prefix("\\(")
        .unwrap_or(text)
        .trim_start_matches(' ');
    match text.strip_prefix('(') {
        Some(inside) => !is_prose_word(inside),
        None => {
            text.starts_with(char::is_numeric)
                || text.starts_with("\\frac")
                || text.starts_with("\\boxed")
        }
    }
}
