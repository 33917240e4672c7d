//! Numbers, with their thousands, decimals and suits.

use num_bigint::BigUint;

use super::state::Lexer;
use crate::Value;
use crate::answer::symbols::{is_invisible, plain};
use crate::answer::token::Kind;
use crate::ratio::Ratio;

/// Whether an operation comes next.
fn goes_on(text: &str) -> bool {
    let is_sign = |c| "+-*/xX×÷".contains(plain(c));
    text.trim_start_matches(' ').starts_with(is_sign)
}

impl Lexer<'_> {
    /// Reads a number that is a few ASCII digits with nothing attached, as nearly all are.
    #[inline]
    pub fn plain_number(&mut self) -> bool {
        let bytes = &self.text.as_bytes()[self.start..];
        let length = bytes.iter().take_while(|it| it.is_ascii_digit()).count();
        let is_plain = length <= 18
            && matches!(
                bytes[length..],
                [] | [b' ' | b'('..=b'+' | b'-' | b'/' | b'=', ..]
            );
        if is_plain {
            let digits = bytes[..length].iter().map(|digit| i64::from(digit - b'0'));
            self.at = self.start + length;
            self.push(Kind::Number(digits.fold(0, |n, it| 10 * n + it).into()));
        }
        is_plain
    }

    pub fn number(&mut self) {
        self.at = self.start;
        let digits = |lexer: &mut Self| lexer.take_while(|c| c.is_ascii_digit() || is_invisible(c));
        let mut last = digits(self);
        let mut simple = last.parse::<i64>().ok();
        while last != "0" && (1..=3).contains(&last.len()) && self.groups_thousands() {
            self.at += 1;
            (last, simple) = (digits(self), None);
        }
        let mut places = 0;
        if let Some(mark) = self.decimal_mark() {
            self.at += mark;
            places = digits(self).chars().filter(|&c| !is_invisible(c)).count();
            simple = None;
        }
        let value = simple.map(Value::from).unwrap_or_else(|| {
            let digits = self.written().chars().filter_map(|c| plain(c).to_digit(10));
            let whole = digits.fold(BigUint::ZERO, |number, digit| number * 10u8 + digit);
            let size = Ratio::from_big(whole, BigUint::from(10u8).pow(places as u32));
            Value::new(false, &size)
        });
        self.skip_suit();
        self.push(Kind::Number(value));
    }

    /// The length of the decimal mark that comes next, if one does. A comma is one in a result, as
    /// in `1:5=0,2`, and where that result is used. Elsewhere it parts steps or cards.
    fn decimal_mark(&self) -> Option<usize> {
        let rest = self.rest();
        let first = rest.chars().next()?;
        let is_latex = rest.starts_with("{,}");
        let length = if is_latex { 3 } else { first.len_utf8() };
        let after = rest[length..].trim_start_matches(char::is_numeric);
        let number = &self.text[self.start..self.text.len() - after.len()];
        let is_decimal = match first {
            '{' => is_latex,
            ',' => {
                let mut earlier = self.tokens.iter().rev().take(64);
                self.last() == Some(&Kind::Equals) && !goes_on(after)
                    || matches!(self.last(), Some(Kind::Op(_))) && number.starts_with("0,")
                    || earlier.any(|it| &self.text[it.span.clone()] == number)
            }
            _ => plain(first) == '.',
        };
        (is_decimal && rest[length..].starts_with(|c| plain(c).is_ascii_digit())).then_some(length)
    }

    /// Whether the next comma is that of `1,000`, and not that of `7+3=10,100*10`.
    fn groups_thousands(&self) -> bool {
        let Some(group) = self.rest().strip_prefix(',') else {
            return false;
        };
        let rest = group.trim_start_matches(|c: char| c.is_ascii_digit());
        let is_result = self.last() == Some(&Kind::Equals);
        group.len() - rest.len() == 3 && (!is_result || !goes_on(rest) || group.starts_with('0'))
    }

    /// Whether a comma is that of "I got 1,2*3", where the 1 must not be left behind as prose.
    pub fn is_decimal_comma(&self) -> bool {
        self.follows_operand()
            && self.run.in_prose
            && !self.run.has_operation
            && self.rest().starts_with(char::is_numeric)
    }

    pub fn skip_suit(&mut self) -> bool {
        let is_letter = |c: char| c.is_alphabetic() && c != 'x';
        let rest = self.rest().strip_prefix(|c| "SHDCshdc".contains(c));
        let is_suit = rest.is_some_and(|rest| !rest.starts_with(is_letter));
        self.at += usize::from(is_suit);
        is_suit
    }
}
