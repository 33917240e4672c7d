//! What characters and words mean in an answer.

use arrayvec::ArrayVec;

use crate::Op;

/// Stands for every sign of multiplication but `*`, which is also Markdown's.
pub(super) const TIMES: char = '×';
/// Stands for every sign of division but `/`, which also writes a fraction.
pub(super) const DIVIDED: char = '÷';

pub(super) const ARROW: char = '→';

/// The text after `prefix`, in any letter case.
#[inline]
pub(super) fn after<'a>(text: &'a str, prefix: &str) -> Option<&'a str> {
    let (start, rest) = text.split_at_checked(prefix.len())?;
    start.eq_ignore_ascii_case(prefix).then_some(rest)
}

/// The text before `suffix`, in any letter case.
#[inline]
pub(super) fn before<'a>(text: &'a str, suffix: &str) -> Option<&'a str> {
    let (rest, end) = text.split_at_checked(text.len().checked_sub(suffix.len())?)?;
    end.eq_ignore_ascii_case(suffix).then_some(rest)
}

/// The usual character for one that has several forms.
#[inline(always)]
pub(super) fn plain(c: char) -> char {
    match c {
        ':' | '：' | '∶' | '➗' => DIVIDED,
        '\0'..='\x7f' => c,
        '！'..='～' => char::from((u32::from(c) - 0xfee0) as u8),
        '·' | '⋅' | '∙' | '•' | '・' | '∗' | '✕' | '✖' | '⨯' | '⨉' => TIMES,
        '∕' | '⁄' => '/',
        '−' | '‐' | '‑' | '‒' | '–' | '—' | '﹣' | '➖' => '-',
        '➕' | '﹢' => '+',
        '【' | '〔' | '⟦' => '[',
        '】' | '〕' | '⟧' => ']',
        '⟨' | '〈' => '(',
        '⟩' | '〉' => ')',
        '。' | '٫' | '۔' | '।' | '…' => '.',
        '،' => ',',
        '、' | '؛' => ';',
        '؟' => '?',
        '⇒' | '⟶' | '⟹' | '⇨' | '↦' | '➔' | '➙'..='➯' => ARROW,
        _ => digit(c).unwrap_or(c),
    }
}

/// The ASCII form of another script's decimal digit.
fn digit(c: char) -> Option<char> {
    let code = u32::from(c);
    let value = match code {
        // Arabic, Persian, Thai, Lao, Tibetan, Burmese, Khmer and Mongolian.
        0x660..=0x669
        | 0x6f0..=0x6f9
        | 0xe50..=0xe59
        | 0xed0..=0xed9
        | 0xf20..=0xf29
        | 0x1040..=0x1049
        | 0x17e0..=0x17e9
        | 0x1810..=0x1819 => code % 16,
        // Each of India's scripts has them at the same place in its block.
        0x966..=0xdef => (code % 128).checked_sub(0x66)?,
        // Mathematical bold and the like.
        0x1d7ce..=0x1d7ff => (code - 0x1d7ce) % 10,
        _ => return None,
    };
    char::from_digit(value, 10)
}

/// Whether a character takes no room, so that the digits on its two sides are one number.
#[inline]
pub(super) fn is_invisible(c: char) -> bool {
    matches!(c, '\u{ad}' | '\u{200b}'..='\u{200f}' | '\u{202a}'..='\u{202e}' | '\u{2060}'..='\u{2069}'
        | '\u{fe0e}' | '\u{fe0f}' | '\u{feff}')
}

/// Whether a character only dresses the answer.
pub(super) fn is_decoration(c: char) -> bool {
    c.is_whitespace() || is_invisible(c) || "$`_\"'“”‘’„«»「」¡¿♠♥♦♣♤♡♢♧".contains(c) || is_emoji(c)
}

fn is_emoji(c: char) -> bool {
    matches!(c, '☀'..='➿' | '⭐' | '\u{1f300}'..='\u{1faff}')
        && !c.is_numeric()
        && !"❗❕🔟💯".contains(c)
}

/// Whether a character marks something as wrong.
pub(super) fn is_cross(c: char) -> bool {
    matches!(c, '❌' | '❎' | '✗' | '✘' | '🚫' | '👎')
}

/// Whether a character is a letter, or a mark that is written on one.
pub(super) fn is_letter(c: char) -> bool {
    c.is_alphabetic()
        || matches!(c, '\u{300}'..='\u{36f}' | '\u{900}'..='\u{109f}') && !plain(c).is_ascii()
}

/// Whether a letter is of a script that puts no space between words and numbers.
pub(super) fn is_unspaced(c: char) -> bool {
    matches!(c, '\u{e01}'..='\u{e4e}' | '\u{3041}'..='\u{30fa}' | 'ー' | '\u{4e00}'..='\u{9fff}' | '\u{ac00}'..='\u{d7a3}')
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
    /// A verb such as "add", which more often announces a step than makes one.
    Command(Op),
    Equals,
    /// It joins one step to the next.
    Connective,
    Forbidden,
    Unknown,
}

pub(super) fn word(letters: &str) -> Word {
    // Cyrillic has a letter that is typed for the sign of multiplication.
    if matches!(letters, "х" | "Х") {
        return Word::Op(Op::Multiply);
    }
    let mut word = ArrayVec::<u8, 32>::new();
    for letter in letters.chars().map(plain) {
        if !letter.is_ascii() || word.try_push(letter.to_ascii_lowercase() as u8).is_err() {
            return Word::Unknown;
        }
    }
    let is_card = |letter: &u8| matches!(letter, b'a' | b't' | b'j' | b'q' | b'k' | b'x');
    if word.iter().all(is_card) && word.windows(2).all(|pair| pair.contains(&b'x')) {
        return Word::Cards;
    }
    match &word[..] {
        b"add" => Word::Command(Op::Add),
        b"subtract" => Word::Command(Op::Subtract),
        b"multiply" => Word::Command(Op::Multiply),
        b"divide" => Word::Command(Op::Divide),
        b"plus" => Word::Op(Op::Add),
        b"minus" => Word::Op(Op::Subtract),
        b"times" | b"cdot" | b"ast" | b"multiplied" => Word::Op(Op::Multiply),
        b"div" | b"divided" | b"over" => Word::Op(Op::Divide),
        b"equals" | b"is" | b"gives" | b"makes" => Word::Equals,
        b"and" | b"then" | b"so" | b"first" | b"next" | b"now" | b"finally" | b"thus"
        | b"hence" | b"therefore" | b"newline" => Word::Connective,
        b"sqrt" | b"cbrt" | b"root" | b"pow" | b"exp" | b"log" | b"ln" | b"mod" | b"bmod"
        | b"abs" | b"floor" | b"lfloor" | b"ceil" | b"lceil" | b"round" | b"int" | b"max"
        | b"min" | b"factorial" | b"binom" | b"squared" | b"cubed" | b"xor" | b"sin" | b"cos"
        | b"tan" => Word::Forbidden,
        _ => Word::Unknown,
    }
}

/// The numbers in words that may follow an operation, as in "2*3 - five".
const NUMBER_WORDS: &str = "zero one two three four five six seven eight nine ten half pi";

/// Whether a number or a bracket is followed by an operation and then another.
pub(super) fn has_operation(text: &str) -> bool {
    let mut last = [' '; 3];
    text.chars().filter(|c| !c.is_whitespace()).any(|c| {
        last = [last[1], last[2], plain(c)];
        let is_operand = |c: char| c.is_ascii_digit() || "()".contains(c);
        is_operand(last[0])
            && "+-*/x×÷^\\".contains(last[1])
            && (is_operand(last[2]) || "*\\".contains(last[1]))
    })
}

/// Whether the text starts with a word that can be no operand: no card, variable or number.
#[inline]
pub(super) fn is_prose_word(text: &str) -> bool {
    let rest = text.trim_start_matches(char::is_alphabetic);
    let letters = &text[..text.len() - rest.len()];
    let is_short = letters == "I" || rest.starts_with(".e") || rest.starts_with(".g");
    let is_card = matches!(letters.as_bytes(), [rank, suit] if b"ATJQK".contains(rank) && b"SHDC".contains(suit));
    let is_number = |word: &str| word.eq_ignore_ascii_case(letters);
    (letters.len() > 1 || letters.len() == 1 && is_short)
        && !is_card
        && !rest.starts_with('(')
        && !matches!(word(letters), Word::Cards | Word::Op(_) | Word::Forbidden)
        && !NUMBER_WORDS.split(' ').any(is_number)
}
