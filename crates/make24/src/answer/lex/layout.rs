//! Lines, lists, punctuation and tags.

use super::state::Lexer;
use super::words::starts_with_number;
use crate::Op;
use crate::answer::reply::TAG;
use crate::answer::symbols::{before, has_operation, is_prose_word, plain};
use crate::answer::token::{Gap, Kind, Token};

/// The most bytes that are looked through for the end of a line or a remark in brackets.
const AHEAD: usize = 200;

impl<'a> Lexer<'a> {
    /// The text that comes next, up to `end`.
    fn ahead(&self, end: u8) -> Option<&'a str> {
        let rest = self.rest();
        let length = memchr::memchr(end, &rest.as_bytes()[..rest.len().min(AHEAD)])?;
        Some(&rest[..length])
    }

    pub fn line(&self) -> &'a str {
        let rest = self.rest();
        let short = Some(rest).filter(|rest| rest.len() <= AHEAD);
        self.ahead(b'\n').or(short).unwrap_or("").trim_end()
    }

    /// Reads the end of a line. One that stops in the middle of an expression goes on below.
    pub fn end_line(&mut self) {
        let is_blank = self.take_while(char::is_whitespace).contains('\n');
        let is_open = matches!(
            self.last(),
            Some(Kind::Op(_) | Kind::Open(_) | Kind::Equals | Kind::Forbidden)
        ) && !self.head().trim_end().ends_with(['!', '|']);
        if !is_open || self.run.in_prose && !self.run.has_number {
            self.end(if is_blank { Gap::Paragraph } else { Gap::Line });
            self.start_line();
        }
        self.emphasis = 0;
    }

    /// Passes over a list's marker, a heading's, a rule, or the start of a block of code.
    pub fn start_line(&mut self) {
        if self.start_row() {
            return;
        }
        let rest = self.rest();
        let number = rest.trim_start_matches(|c: char| c.is_ascii_digit());
        let is_rule = |line: &str| line.len() > 2 && line.bytes().all(|it| b"-=*_".contains(&it));
        let (marker, mut bullet) = (rest.chars().next().unwrap_or(' '), None);
        let after = match marker {
            '0'..='9' if rest.len() - number.len() <= 2 => number.strip_prefix(['.', ')']),
            'a'..='h' => rest[1..].strip_prefix(')'),
            '#' => Some(rest.trim_start_matches('#')),
            '>' | '•' => Some(&rest[marker.len_utf8()..]),
            '-' | '=' | '*' | '_' if is_rule(self.line()) => Some(&rest[self.line().len()..]),
            '-' | '*' if rest[1..].starts_with(' ') && self.is_bullet(marker) => {
                bullet = Some(marker);
                Some(&rest[1..])
            }
            '`' if self.line().starts_with("```") => {
                Some(rest[3..].trim_start_matches(|c: char| c.is_ascii_lowercase()))
                    .filter(|after| after.starts_with('\n'))
            }
            _ => None,
        };
        let follows_list = std::mem::replace(&mut self.bullet, bullet).is_some()
            || self.last() == Some(&Kind::Break(Gap::Colon));
        let Some(after) = after.filter(|it| it.is_empty() || it.starts_with(char::is_whitespace))
        else {
            return;
        };
        // "24. That was easy" starts with a result.
        let length = rest.len() - after.len();
        if marker.is_ascii_digit() {
            let item = self.line().get(length..);
            let has_step = |item: &str| item.contains(|c: char| c.is_numeric() || c == ':');
            if after.trim().is_empty() || self.tokens.len() <= 1 && !item.is_none_or(has_step) {
                return;
            }
        }
        self.at += length;
        self.end(Gap::Pause);
        // Bare numbers in a list are cards that the text speaks of.
        if bullet.is_some() && follows_list && self.line().trim_start().parse::<u32>().is_ok() {
            self.start = self.at;
            self.prose();
        }
    }

    /// Whether the `-` or `*` that starts a line marks a list, and is no operation.
    fn is_bullet(&self, marker: char) -> bool {
        let line = self.line();
        let item = line.get(2..).unwrap_or("");
        let next = self.rest()[line.len()..].trim_start();
        let has_more = next.starts_with(marker) && next[1..].starts_with(' ');
        if is_prose_word(item.trim_start_matches(['*', '_', ' '])) {
            return true;
        }
        if !matches!(&self.tokens[..], [.., last, _] if last.is_operand()) {
            return !self.tokens.is_empty() || marker == '*' || has_more;
        }
        let follows_item = self.bullet == Some(marker);
        let sum = item.split_once('=').unwrap_or_default().0;
        let numbers = sum.split(|c: char| !c.is_numeric());
        let is_step = numbers.filter(|it| !it.is_empty()).count() > 1;
        let follows_hand = matches!(&self.tokens[..], [.., it, _, _] if it.is_number() || it.gap() == Some(Gap::Pause));
        let follows_words = !self.run.has_operation && (self.run.in_prose || follows_hand);
        is_step && (self.run.has_result || follows_item || follows_words || has_more)
            || follows_item && (self.run.has_result || !self.run.has_operation && self.run.in_prose)
    }

    /// Whether the line that has begun has no `*` at its end, and stands below arithmetic.
    fn may_multiply_line_above(&self) -> bool {
        let is_operand = |c: char| c.is_numeric() || "([-\\".contains(c);
        matches!(&self.tokens[..], [.., last, gap] if last.is_operand() && gap.is_break())
            && self.rest().trim_start().starts_with(is_operand)
            && !self.line().trim_end_matches('.').ends_with('*')
    }

    /// A colon divides, unless it ends a label such as "Step 2:".
    pub fn colon(&mut self) {
        if self.eat(")") || self.eat("-)") {
            return self.end(Gap::Stop);
        }
        let rest = self.rest().trim_start_matches([' ', '*']);
        let is_tight = !self.head().ends_with(' ');
        let is_spaced = self.written().len() > 1 || self.rest().starts_with([' ', '*', '}', '_']);
        let is_label = match self.last() {
            None | Some(Kind::Word | Kind::Break(_)) => true,
            _ if is_tight && (rest.is_empty() || rest.starts_with('\n')) => {
                self.run.in_prose || self.run.has_result
            }
            _ if self.run.in_prose && !self.run.has_operation => is_tight && is_spaced,
            _ => is_prose_word(rest),
        };
        match is_label {
            true => self.end(Gap::Colon),
            false => self.push(Kind::Op(Op::Divide)),
        }
    }

    /// An arrow after an operation leads to its value, and elsewhere to the next step.
    pub fn arrow(&mut self) {
        let mut run = (self.tokens.iter().rev()).take_while(|it| !it.is_word() && !it.is_break());
        let mut side = run.clone().take_while(|it| !it.is_equals());
        let is_worked = side.any(Token::is_op);
        // A text that writes `=` uses its arrows between steps.
        let is_sign = |it: &Token| it.is_equals() && &self.text[it.span.clone()] == "=";
        let next = self.line().split([',', '→']).next().unwrap_or("");
        let is_step = has_operation(next) && run.any(is_sign);
        match is_worked && !is_step && self.follows_operand() && starts_with_number(self.rest()) {
            true => self.push(Kind::Equals),
            false => self.end(Gap::Pause),
        }
    }

    /// A dash subtracts, unless it is a sentence's.
    pub fn dash(&mut self) {
        let (head, rest) = (self.head(), self.rest());
        if self.last() == Some(&Kind::Word) {
            let is_long = self.written().starts_with(['—', '–']);
            let labels = ["answer ", "solution ", "expression "];
            if rest.starts_with(' ')
                && (is_long || labels.iter().any(|it| before(head, it).is_some()))
            {
                return self.end(Gap::Colon);
            }
        }
        let is_apart = head.ends_with(' ') || !self.run.has_operation || self.written().len() > 1;
        match is_apart && is_prose_word(rest.trim_start_matches(' ')) {
            true => self.end(Gap::Pause),
            false => self.push(Kind::Op(Op::Subtract)),
        }
    }

    /// A bracket groups, unless it holds words or an equation.
    pub fn open_bracket(&mut self) {
        let is_apart =
            !self.follows_operand() || self.follows_result() || self.head().ends_with(' ');
        let is_operand =
            matches!(self.last(), Some(Kind::Op(_) | Kind::Open(_))) && self.run.has_number;
        if is_apart && !is_operand {
            let inside = self.ahead(b')').filter(|inside| !inside.contains('('));
            // What is left after a step, as in "(left: 8/3 3)", is no arithmetic.
            if let Some((word, numbers)) = inside.and_then(|inside| inside.split_once(':'))
                && (word.eq_ignore_ascii_case("left") || word.eq_ignore_ascii_case("remaining"))
                && !numbers.contains(|c: char| !c.is_numeric() && !" ,./-".contains(c))
            {
                self.at += word.len() + numbers.len() + 2;
                return self.end(Gap::Pause);
            }
            if is_prose_word(self.rest()) || inside.is_some_and(|inside| inside.contains('=')) {
                self.remarks.push(self.depth);
                return self.end(Gap::Pause);
            }
        }
        self.depth += 1;
        self.push(Kind::Open(')'));
    }

    pub fn close_bracket(&mut self) {
        let depth = self.depth;
        if self.remarks.pop_if(|opened| *opened == depth).is_some() {
            return self.end(Gap::Pause);
        }
        self.depth = depth.saturating_sub(1);
        self.push(Kind::Close(')'));
    }

    /// After a result or a word an exclamation mark ends a sentence. Elsewhere it is a factorial.
    pub fn exclamation(&mut self) {
        self.take_while(|c| c == '!');
        let rest = self.rest().trim_start_matches(['*', ' ']);
        let goes_on = |c: char| c.is_numeric() && self.follows_operand() || "=+/×÷".contains(c);
        let is_factorial = self.follows_sum() && !self.follows_result();
        match is_factorial || rest.starts_with(|c| goes_on(plain(c))) {
            true => self.push(Kind::Forbidden),
            false => self.end(Gap::Stop),
        }
    }

    /// Reads the rest of a tag such as `<br>` or `<|im_end|>`, if one starts here.
    pub fn tag(&mut self) -> bool {
        let is_name = |c: char| c.is_alphabetic() || "/|｜".contains(c);
        let name = self.ahead(b'>').filter(|name| {
            name.len() <= TAG && name.starts_with(is_name) && !name.contains([' ', '\n', '<'])
        });
        let Some(name) = name else {
            return false;
        };
        self.at += name.len() + 1;
        match name.trim_matches('/') {
            "b" | "i" | "u" | "em" | "strong" | "code" | "span" => {}
            "sup" => self.push(Kind::Forbidden),
            "sub" | "del" | "strike" => self.push(Kind::Unknown),
            _ => self.end_line(),
        }
        true
    }

    /// Between two operands one asterisk multiplies and more are a power. Elsewhere they can be
    /// Markdown's emphasis.
    pub fn asterisks(&mut self) {
        let count = 1 + self.take_while(|c| c == '*').chars().count();
        if count == 1 && self.emphasis != 1 && self.follows_operand() {
            return self.push(Kind::Op(Op::Multiply));
        }
        let spaced = self.head().ends_with(' ');
        let opens = self.peek().is_some_and(|c| !c.is_whitespace());
        let is_loose = spaced && self.emphasis == 0;
        let is_space = |c: char| c == ' ' || is_loose && c.is_whitespace();
        let next = self.rest().trim_start_matches(is_space);
        let is_operand = |c: char| c.is_alphanumeric() && c != 'x' || "([{\\-+$".contains(c);
        let has_operand = next.starts_with(|c| is_operand(plain(c))) && !is_prose_word(next);
        let closes = count == self.emphasis && count > 1 && !spaced && self.peek() == Some(' ');
        match self.last() {
            Some(Kind::Word) if count == 1 && spaced && !opens => self.push(Kind::Op(Op::Multiply)),
            Some(Kind::Break(_)) if count == 1 && self.may_multiply_line_above() => {
                self.push(Kind::Op(Op::Multiply));
            }
            None | Some(Kind::Break(_) | Kind::Equals | Kind::Word) => {
                self.emphasis = if opens { count } else { 0 };
            }
            Some(Kind::Op(_) | Kind::Open(_)) if count > 1 && spaced => self.emphasis = count,
            _ if self.follows_operand() && (closes || !has_operand) => self.emphasis = 0,
            _ if count == 1 => self.push(Kind::Op(Op::Multiply)),
            _ => self.push(Kind::Forbidden),
        }
    }
}
