//! LaTeX's commands and braces.

use super::lex::{Kind, Lexer};
use super::symbols;
use super::verdict::Fault;
use crate::Op;

/// Why a brace is open.
#[derive(Clone, Copy)]
pub(super) enum Brace {
    Bracket,
    /// It holds the argument of a command that only styles it.
    Style,
    /// These hold a fraction's parts, with the place of the fraction's first token.
    Numerator(usize),
    Denominator(usize),
}

impl Lexer<'_> {
    /// Reads what follows a backslash.
    pub fn command(&mut self) -> Result<(), Fault> {
        let name = self.take_while(|c| c.is_ascii_alphabetic());
        match name {
            "" => self.escape()?,
            "frac" | "dfrac" | "tfrac" | "cfrac" => {
                let first = self.tokens.len();
                self.push(Kind::Open('}'));
                self.fraction_part(Brace::Numerator(first))?;
            }
            "left" | "right" | "big" | "bigl" | "bigr" | "Big" | "Bigl" | "Bigr" | "bigg"
            | "biggl" | "biggr" | "Bigg" | "Biggl" | "Biggr" | "quad" | "qquad"
            | "displaystyle" | "checkmark" => {}
            "text" | "textbf" | "textit" | "texttt" | "mathrm" | "mathbf" | "mathit" | "boxed" => {
                if self.eat("{") {
                    self.braces.push(Brace::Style);
                }
            }
            "begin" | "end" if self.eat("{") => {
                self.take_while(|c| c.is_ascii_alphabetic() || c == '*');
                self.eat("}");
            }
            // It divides all of its group's left by all of the right, unlike `/`.
            "over" => return Err(self.unknown()),
            _ => self.named(symbols::word(name))?,
        }
        Ok(())
    }

    fn escape(&mut self) -> Result<(), Fault> {
        let next = self.rest().chars().next();
        self.at += next.map_or(0, char::len_utf8);
        match next {
            Some('(' | ')' | '[' | ']' | ',' | ';' | ':' | '!' | ' ') => {}
            Some('{') => self.push(Kind::Open('}')),
            Some('}') => self.push(Kind::Close('}')),
            Some('*') => self.push(Kind::Op(Op::Multiply)),
            Some('\\') => self.end_step(true),
            Some('%') => return Err(self.forbidden()),
            _ => return Err(self.unknown()),
        }
        Ok(())
    }

    pub fn open_brace(&mut self) {
        if self.eat("}") {
            return;
        }
        self.braces.push(Brace::Bracket);
        self.push(Kind::Open('}'));
    }

    pub fn close_brace(&mut self) -> Result<(), Fault> {
        match self.braces.pop() {
            Some(Brace::Style) => {}
            Some(part @ (Brace::Numerator(_) | Brace::Denominator(_))) => {
                self.push(Kind::Close('}'));
                self.after_part(part)?;
            }
            _ => self.push(Kind::Close('}')),
        }
        Ok(())
    }

    /// A part of a fraction is in braces, or is one digit.
    fn fraction_part(&mut self, part: Brace) -> Result<(), Fault> {
        self.take_while(char::is_whitespace);
        self.push(Kind::Open('}'));
        if self.eat("{") {
            self.braces.push(part);
            return Ok(());
        }
        let Some(digit) = self.rest().chars().next().and_then(|c| c.to_digit(10)) else {
            return Err(Fault::unreadable(
                "needs a numerator and a denominator",
                &self.span(),
            ));
        };
        self.at += 1;
        self.push(Kind::Number(i64::from(digit).into()));
        self.push(Kind::Close('}'));
        self.after_part(part)
    }

    fn after_part(&mut self, part: Brace) -> Result<(), Fault> {
        match part {
            Brace::Numerator(first) => {
                self.push(Kind::Op(Op::Divide));
                self.fraction_part(Brace::Denominator(first))
            }
            Brace::Denominator(first) => {
                self.push(Kind::Close('}'));
                self.simplify_fraction(first)
            }
            Brace::Bracket | Brace::Style => Ok(()),
        }
    }

    /// Turns `{{8}/{3}}` into `{8/3}`, in which an earlier step's result can be seen.
    fn simplify_fraction(&mut self, first: usize) -> Result<(), Fault> {
        let [open, _, n, _, _, _, d, _, _] = &self.tokens[first..] else {
            return Ok(());
        };
        if n.number().is_none() || d.number().is_none() {
            return Ok(());
        }
        if let Some(whole) = self.tokens[..first]
            .last()
            .filter(|it| it.number().is_some())
        {
            let span = whole.span.start.min(open.span.start)..self.at;
            return Err(Fault::unreadable(
                "could be a mixed number or a product",
                &span,
            ));
        }
        for inner in [7, 5, 3, 1] {
            self.tokens.remove(first + inner);
        }
        Ok(())
    }
}
