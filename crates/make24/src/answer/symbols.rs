//! What characters and words mean in an answer.

use crate::Op;

/// Stands for every sign of multiplication but `*`, which is also Markdown's.
pub(super) const TIMES: char = '×';
/// Stands for every sign of division but `/`, which also writes a fraction.
pub(super) const DIVIDED: char = '÷';

/// The usual character for one that has several forms.
#[inline(always)]
pub(super) fn plain(c: char) -> char {
    match c {
        ':' | '：' | '∶' | '➗' => DIVIDED,
        '\0'..='\x7f' => c,
        '！'..='～' => char::from((u32::from(c) - 0xfee0) as u8),
        '·' | '⋅' | '∙' | '•' | '・' | '∗' | '✕' | '✖' | '⨯' | '⨉' | 'х' | 'Х' => {
            TIMES
        }
        '∕' | '⁄' => '/',
        '−' | '‐' | '‑' | '‒' | '–' | '—' | '﹣' | '➖' => '-',
        '➕' | '﹢' => '+',
        '【' | '〔' | '⟦' => '[',
        '】' | '〕' | '⟧' => ']',
        '⟨' | '〈' => '(',
        '⟩' | '〉' => ')',
        '。' => '.',
        '、' | '→' | '⇒' | '⟶' => ';',
        _ => c,
    }
}

/// Whether a character takes no room, so that the digits on its two sides are one number.
#[inline]
pub(super) fn is_invisible(c: char) -> bool {
    matches!(c, '\u{ad}' | '\u{200b}'..='\u{200f}' | '\u{202a}'..='\u{202e}' | '\u{2060}'..='\u{2069}'
        | '\u{fe0e}' | '\u{fe0f}' | '\u{feff}')
}

/// Whether a character only dresses the answer.
pub(super) fn is_decoration(c: char) -> bool {
    c.is_whitespace() || is_invisible(c) || "$`_\"'“”‘’♠♥♦♣♤♡♢♧✓✔✅".contains(c)
}

/// Whether a character is an operation that the game does not have.
pub(super) fn is_forbidden(c: char) -> bool {
    "^%!|&~√∛∜⌊⌈⁰¹²³⁴⁵⁶⁷⁸⁹".contains(c)
}

/// The value of a card's letter.
pub(super) fn card(letter: char) -> Option<i64> {
    card_core::parse_card(letter.encode_utf8(&mut [0; 4])).ok()
}

/// What a run of letters, or a LaTeX command, stands for.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Word {
    /// Card letters with `x` between them, such as `AxK`.
    Cards,
    Op(Op),
    Equals,
    /// It joins one step to the next.
    Connective,
    Forbidden,
    Unknown,
}

/// `word` must be in plain characters.
pub(super) fn word(word: &str) -> Word {
    let ranks = || word.split(['x', 'X']);
    if ranks().all(|rank| rank.len() <= 1 && rank.chars().all(|c| card(c).is_some())) {
        return Word::Cards;
    }
    match word.to_ascii_lowercase().as_str() {
        "plus" => Word::Op(Op::Add),
        "minus" => Word::Op(Op::Subtract),
        "times" | "cdot" | "ast" | "multiplied" => Word::Op(Op::Multiply),
        "div" | "divided" | "over" => Word::Op(Op::Divide),
        "equals" | "is" | "gives" | "makes" => Word::Equals,
        "and" | "then" | "so" | "first" | "next" | "now" | "finally" | "thus" | "hence"
        | "therefore" | "rightarrow" | "implies" | "newline" => Word::Connective,
        "sqrt" | "cbrt" | "root" | "pow" | "exp" | "log" | "ln" | "mod" | "bmod" | "abs"
        | "floor" | "lfloor" | "ceil" | "lceil" | "round" | "int" | "max" | "min" | "factorial"
        | "binom" | "squared" | "cubed" | "xor" => Word::Forbidden,
        _ => Word::Unknown,
    }
}
