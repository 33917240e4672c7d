//! LaTeX's commands and braces.

use super::state::{Brace, Lexer};
use crate::Op;
use crate::answer::symbols::{self, Word};
use crate::answer::token::{Gap, Kind, Token};

impl Lexer<'_> {
    /// Reads what follows a backslash.
    pub fn command(&mut self) {
        let name = self.take_while(|c| c.is_ascii_alphabetic());
        match name {
            "" => self.escape(),
            "frac" | "dfrac" | "tfrac" | "cfrac" => {
                let first = self.tokens.len();
                self.push(Kind::Open('}'));
                self.fraction_part(Brace::Numerator(first));
            }
            "left" | "right" | "big" | "bigl" | "bigr" | "Big" | "Bigl" | "Bigr" | "bigg"
            | "biggl" | "biggr" | "Bigg" | "Biggl" | "Biggr" | "quad" | "qquad"
            | "displaystyle" | "checkmark" => {}
            "text" | "textbf" | "textit" | "texttt" | "mathrm" | "mathbf" | "mathit"
            | "boldsymbol" | "underline" => self.open_style(),
            "color" | "textcolor" | "overset" | "underset" | "stackrel" | "tag" | "label" => {
                self.skip_label();
                self.open_style();
            }
            "underbrace" | "overbrace" if self.eat("{") => {
                self.braces.push(Brace::Labelled);
                self.push(Kind::Open('}'));
            }
            "to" | "rightarrow" | "Rightarrow" | "longrightarrow" | "Longrightarrow"
            | "implies" => self.arrow(),
            "boxed" | "fbox" => self.open_box(),
            "begin" | "end" if self.eat("{") => {
                self.take_while(|c| c.is_ascii_alphabetic() || c == '*');
                self.eat("}");
            }
            // It divides all of its group's left by all of the right, unlike `/`.
            "over" => self.push(Kind::Unknown),
            _ => match symbols::word(name) {
                Word::Op(op) => self.operation(op),
                Word::Connective => self.end(Gap::Pause),
                Word::Forbidden => self.push(Kind::Forbidden),
                _ => self.push(Kind::Unknown),
            },
        }
    }

    fn open_style(&mut self) {
        if self.eat("{") {
            self.braces.push(Brace::Style);
        }
    }

    /// Passes over an argument that is no part of the arithmetic: a group, or one character.
    fn skip_label(&mut self) {
        let mut depth = 0;
        for c in self.rest().chars() {
            self.at += c.len_utf8();
            depth += i32::from(c == '{') - i32::from(c == '}');
            if depth <= 0 {
                break;
            }
        }
    }

    fn escape(&mut self) {
        let next = self.rest().chars().next();
        // Markdown's escapes stand for the signs themselves. Where it escapes a sign, it escapes
        // brackets too.
        let escapes = ["\\-", "\\+", "\\*", "\\="];
        let is_markdown = || escapes.iter().any(|it| self.text.contains(it));
        let is_bracket = matches!(next, Some('(' | ')'));
        if next.is_some_and(|c| "-+=/._#".contains(c))
            || is_bracket && *self.is_markdown.get_or_insert_with(is_markdown)
        {
            return;
        }
        self.at += next.map_or(0, char::len_utf8);
        match next {
            Some('(' | ')' | '[' | ']' | ',' | ';' | ':' | '!' | ' ') => {}
            Some('{') => self.push(Kind::Open('}')),
            Some('}') => self.push(Kind::Close('}')),
            Some('*') => self.push(Kind::Op(Op::Multiply)),
            Some('\\') => self.end_line(),
            Some('%') => self.push(Kind::Forbidden),
            _ => self.push(Kind::Unknown),
        }
    }

    pub fn open_brace(&mut self) {
        if !self.eat("}") {
            self.braces.push(Brace::Bracket);
            self.push(Kind::Open('}'));
        }
    }

    pub fn close_brace(&mut self) {
        match self.braces.pop().unwrap_or(Brace::Bracket) {
            Brace::Style => {}
            Brace::Box(first) => self.close_box(first),
            brace => self.close_group(brace),
        }
    }

    fn open_box(&mut self) {
        // A box after a result, or after a number in a sentence, is no factor of it.
        let is_spoken = self.follows_operand() && self.run.in_prose && !self.run.has_operation;
        if (self.follows_result() || is_spoken) && !self.head().ends_with(char::is_numeric) {
            self.part_steps();
        }
        self.take_while(char::is_whitespace);
        if self.eat("{") {
            self.take_while(char::is_whitespace);
            self.braces.push(Brace::Box(self.tokens.len()));
        }
    }

    /// A box around a part of an expression groups it, as brackets would.
    fn close_box(&mut self, first: usize) {
        self.tokens.pop_if(|last| last.gap() >= Some(Gap::Line));
        let Some(inside @ [head, _, .., tail]) = self.tokens.get(first..) else {
            return;
        };
        let depth = inside.iter().try_fold(0, |depth, token| match token.kind {
            Kind::Open(_) => Some(depth + 1),
            Kind::Close(_) => Some(depth - 1),
            Kind::Number(_) | Kind::Op(_) => Some(depth),
            _ => None,
        });
        let is_space = |c: char| c.is_whitespace() || c == '$';
        let goes_on = self.rest().trim_start_matches(is_space);
        let starts_sum = |it: &Token| it.is_word() || it.is_break() || it.is_equals();
        let is_alone = (goes_on.is_empty() || goes_on.starts_with(['=', '.']))
            && self.tokens[..first].last().is_none_or(starts_sum);
        if depth == Some(0) && tail.is_operand() && !is_alone {
            let close = Token::unwritten(Kind::Close('}'), tail.span.end);
            let open = Token::unwritten(Kind::Open('}'), head.span.start);
            self.tokens.insert(first, open);
            self.tokens.push(close);
        }
    }

    /// A part of a fraction is in braces, or is one digit.
    fn fraction_part(&mut self, part: Brace) {
        self.take_while(char::is_whitespace);
        self.push(Kind::Open('}'));
        if self.eat("{") {
            self.braces.push(part);
            return;
        }
        let Some(digit) = self.rest().chars().next().and_then(|c| c.to_digit(10)) else {
            return self.push(Kind::HalfAFraction);
        };
        self.at += 1;
        self.push(Kind::Number(i64::from(digit).into()));
        self.close_group(part)
    }

    fn close_group(&mut self, brace: Brace) {
        self.push(Kind::Close('}'));
        match brace {
            Brace::Numerator(first) => {
                self.push(Kind::Op(Op::Divide));
                self.fraction_part(Brace::Denominator(first))
            }
            Brace::Denominator(first) => {
                self.push(Kind::Close('}'));
                self.simplify_fraction(first)
            }
            Brace::Labelled if self.eat("_") || self.eat("^") => self.skip_label(),
            _ => {}
        }
    }

    /// Turns `{{8}/{3}}` into `{8/3}`, in which an earlier step's result can be seen.
    fn simplify_fraction(&mut self, first: usize) {
        if !matches!(&self.tokens[first..], [_, _, n, _, _, _, d, _, _] if n.is_number() && d.is_number())
        {
            return;
        }
        if first > 0 && self.tokens[first - 1].is_number() {
            self.start = self.tokens[first].span.start;
            self.tokens.truncate(first);
            return self.push(Kind::MixedNumber);
        }
        for inner in [7, 5, 3, 1] {
            self.tokens.remove(first + inner);
        }
    }
}
