//! Telling the words of arithmetic from those of prose.

use super::state::{Lexer, result};
use crate::Op;
use crate::answer::symbols::{self, Word, after, is_letter, is_prose_word, is_unspaced, plain};
use crate::answer::token::{Gap, Kind};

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
        match symbols::word(self.written()) {
            Word::Cards if self.is_letter_of_prose() => self.prose(),
            Word::Cards => self.cards(),
            Word::Op(op) if self.follows_operand() || self.runs_on() => self.operation(op),
            Word::Command(op) if self.is_command() => self.operation(op),
            Word::Equals if self.follows_sum() && starts_with_number(self.rest()) => {
                self.push(Kind::Equals)
            }
            Word::Connective if self.rest().contains(char::is_alphanumeric) => self.end(Gap::Pause),
            Word::Forbidden if self.follows_sum() || starts_with_number(self.rest()) => {
                self.push(Kind::Forbidden)
            }
            Word::Equals => self.prose(),
            _ if first < '\u{400}' && self.is_glued() => self.push(Kind::Unknown),
            _ => self.prose(),
        }
    }

    /// Reads a word that follows another and has no arithmetic after it, as nearly all do.
    #[inline]
    fn plain_word(&mut self) -> bool {
        let bytes = &self.text.as_bytes()[self.start..];
        let is_letter = |byte: &&u8| byte.is_ascii_alphabetic();
        let length = bytes.iter().take_while(is_letter).count();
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
            && (!self.rest().starts_with('-') || symbols::word(self.written()) == Word::Unknown)
        {
            self.at = self.text.len() - rest.len();
            self.take_while(is_letter);
        }
    }

    /// Reads the rest of "Step 1)" or "Step 1 -".
    fn step_number(&mut self) -> bool {
        let number = after(&self.text[self.start..], "step ").unwrap_or("");
        let rest = number.trim_start_matches(char::is_numeric);
        let mut marks = [") ", " - ", " – "].into_iter();
        let mark = marks.find(|it| rest.len() < number.len() && rest.starts_with(it));
        self.at = mark.map_or(self.at, |mark| self.text.len() - rest.len() + mark.len());
        mark.is_some()
    }

    pub fn prose(&mut self) {
        self.in_prose = true;
        self.add(Kind::Word);
    }

    fn cards(&mut self) {
        let (start, letters) = (self.start, self.written());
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
        let (letter, rest) = (self.written(), self.rest());
        if !matches!(self.last(), None | Some(Kind::Word | Kind::Break(_))) {
            return false;
        }
        let after_number = rest.trim_start_matches(|c: char| c.is_ascii_digit() || c == '*');
        let is_spaced = |rest: &str| rest.starts_with([' ', '*', '\n']);
        let is_label =
            !rest.starts_with('*') && after_number.strip_prefix(':').is_some_and(is_spaced);
        match letter {
            "x" | "X" => rest.trim_start().starts_with('='),
            "a" | "A" | "Q" if is_label || rest.starts_with("**:") => true,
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
        let breaks = usize::from(matches!(self.last(), Some(Kind::Break(_))));
        result(&self.tokens[..self.tokens.len() - breaks]).is_some()
            && starts_with_number(self.operand())
    }

    /// What comes after an operation in words, such as "multiply" or "divided by".
    fn operand(&self) -> &str {
        self.rest().strip_prefix(" by").unwrap_or(self.rest())
    }

    /// Whether a verb makes a step, as in "2*3=6, add 4 to get 10", and does not announce one.
    fn is_command(&self) -> bool {
        let is_number = |c: char| c == ' ' || c.is_ascii_digit();
        let rest = self.operand().trim_start_matches(is_number);
        let verbs = ["=", "is ", "equals ", "gives ", "makes "];
        EQUALS.iter().chain(&verbs).any(|it| rest.starts_with(it)) && self.runs_on()
    }

    /// Whether arithmetic has come last, and no number that is only spoken of, as in "the way to 24".
    pub fn follows_sum(&self) -> bool {
        self.follows_operand() && (self.run.has_operation || !self.run.in_prose)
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
            || self.head().ends_with(|c: char| c.is_numeric() || c == ')') && self.follows_operand()
            || matches!(self.last(), Some(Kind::Op(_)))
                && self.run.has_number
                && self.written().len() == 1
    }
}

/// Whether a number or a bracket comes next, with any sign and emphasis.
pub fn starts_with_number(text: &str) -> bool {
    let text = text.trim_start_matches(|c: char| " *$`_}".contains(c) || plain(c) == '-');
    let text = text.strip_prefix("\\(").unwrap_or(text);
    let text = text.trim_start_matches(' ');
    let is_latex = text.starts_with("\\frac") || text.starts_with("\\boxed");
    match text.strip_prefix('(') {
        Some(inside) => !is_prose_word(inside),
        None => is_latex || text.starts_with(char::is_numeric),
    }
}
