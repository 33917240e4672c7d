//! From characters to numbers, operations, brackets, `=`, words and the breaks between them.
//!
//! Any text can be read. What is no arithmetic becomes a word or an unknown token, and is a fault only
//! if it turns out to be a part of the answer.

mod latex;
mod layout;
mod numbers;
mod state;
mod table;
mod words;

use state::Lexer;

use super::symbols::{self, ARROW, DIVIDED, TIMES, plain};
use super::token::{Gap, Kind, Token};
use super::verdict::Fault;
use crate::{Op, limits};

/// The tokens of a text that must be all arithmetic, with no break at the end.
pub(super) fn arithmetic(text: &str) -> Result<Vec<Token>, Fault> {
    if text.len() > limits::ANSWER_BYTES {
        return Err(Fault::too_long("answer", limits::ANSWER_BYTES));
    }
    let mut tokens = tokens(text.trim_end());
    tokens.pop_if(|last| last.is_break());
    let is_padding = |it: &Token| it.is_break() && text[it.span.clone()].trim().is_empty();
    if tokens.first().is_some_and(is_padding) {
        tokens.remove(0);
    }
    tokens.iter().find_map(Token::fault).map_or(Ok(tokens), Err)
}

/// The text should be a few pages at most, for long numbers take more than linear time.
pub(super) fn tokens(text: &str) -> Vec<Token> {
    let mut lexer = Lexer {
        text,
        tokens: Vec::with_capacity(20),
        ..Lexer::default()
    };
    lexer.start_line();
    while let Some(c) = text[lexer.at..].chars().next() {
        lexer.start = lexer.at;
        lexer.at += c.len_utf8();
        lexer.read(c);
    }
    lexer.tokens
}

impl Lexer<'_> {
    #[inline(always)]
    fn read(&mut self, written: char) {
        match plain(written) {
            ' ' => {}
            '0'..='9' if self.plain_number() => {}
            '0'..='9' => self.number(),
            letter @ ('a'..='z' | 'A'..='Z') => self.word(letter),
            '.' if self.peek().is_some_and(|c| c.is_ascii_digit()) && !self.follows_operand() => {
                self.number()
            }
            '+' => self.push(Kind::Op(Op::Add)),
            '-' | '=' if self.eat(">") || self.eat("->") || self.eat("=>") => self.arrow(),
            ARROW => self.arrow(),
            '|' if self.in_row => self.cell(),
            '-' => self.dash(),
            '*' => self.asterisks(),
            TIMES => self.push(Kind::Op(Op::Multiply)),
            '/' if self.eat("/") => self.push(Kind::Forbidden),
            DIVIDED if matches!(written, ':' | '：') => self.colon(),
            '/' | DIVIDED => self.push(Kind::Op(Op::Divide)),
            '(' => self.open_bracket(),
            ')' => self.close_bracket(),
            '[' => self.push(Kind::Open(']')),
            ']' => self.push(Kind::Close(']')),
            '{' => self.open_brace(),
            '}' => self.close_brace(),
            '\\' => self.command(),
            '=' => {
                self.eat("=");
                self.push(Kind::Equals);
            }
            ',' if self.is_decimal_comma() => self.push(Kind::Unknown),
            ',' | ';' => self.end(Gap::Pause),
            '.' | '?' => self.end(Gap::Stop),
            '!' => self.exclamation(),
            '\n' => self.end_line(),
            // LaTeX spaces with `~` and aligns on `&`.
            '~' if self.text.contains('\\') && !self.rest().starts_with('~') => {}
            '&' if self.rest().trim_start().starts_with(['=', '+', '-', '\\']) => {}
            '&' if self.follows_result() || !self.follows_operand() => self.end(Gap::Pause),
            '<' if self.eat("<") => self.push(Kind::Forbidden),
            '>' if self.eat(">") => self.push(Kind::Forbidden),
            '<' if self.tag() => {}
            c if symbols::is_cross(c) => self.prose(),
            c if symbols::is_decoration(c) => {}
            c if symbols::is_forbidden(c) => self.push(Kind::Forbidden),
            c if symbols::is_letter(c) && !c.is_numeric() => self.word(c),
            _ => self.push(Kind::Unknown),
        }
    }
}
