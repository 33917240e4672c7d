//! A hand as people write it: its cards, after any number in a list and before any target.

use make24::Target;

use super::Value;
use super::number::{card, is_invisible, written_target};
use crate::pattern::pattern;
use crate::problem::{Result, ensure, quoted};

/// What stands between a hand and its target.
const TARGET_SIGNS: [&str; 9] = ["=", "->", "→", "⇒", "＝", ":", "target", "goal", "make"];
/// What may stand alone between every two cards.
const JOINERS: [&str; 8] = ["-", "–", "—", "/", "&", "+", "·", "•"];
/// What may stand between columns, in order of preference.
pub(crate) const SEPARATORS: [char; 4] = ['\t', ';', '|', ','];
const BRACKETS: [char; 6] = ['[', ']', '(', ')', '{', '}'];

/// What is known of how a file writes its hands.
#[derive(Clone, Copy, Default)]
pub(crate) struct Spelling {
    /// The last number is the target.
    pub target_last: bool,
    /// The list starts `1:` or `1 -`, so a number written that way counts and is no target.
    pub counted: bool,
}

impl Spelling {
    pub fn starts_a_count(line: &str) -> bool {
        line.contains([':', '-', '–']) && pattern!(r"^\s*[01]\s*[:–-]\s[^–-]*$").is_match(line)
    }
}

pub(crate) struct Hand {
    pub cards: Vec<i64>,
    /// The target that is written after the cards, if any is.
    pub target: Option<Target>,
}

impl Hand {
    #[inline]
    pub fn of(value: &Value, spelling: Spelling) -> Result<Self> {
        let whole = |item: &Value| match item {
            Value::Int(card) => Some(*card),
            _ => None,
        };
        match super::items(value).and_then(|it| it.iter().map(whole).collect()) {
            Some(cards) => Ok(Self::of_cards(cards, spelling)),
            None => Self::read(&super::text(value), spelling),
        }
    }

    pub fn of_cards(mut cards: Vec<i64>, spelling: Spelling) -> Self {
        let target = cards.pop_if(|_| spelling.target_last).map(Target::from);
        Self { cards, target }
    }

    #[inline]
    pub fn read(text: &str, spelling: Spelling) -> Result<Self> {
        match plain_cards(text) {
            Some(cards) => Ok(Self::of_cards(cards, spelling)),
            None => Self::read_any(text, spelling),
        }
    }

    /// How many cards the text holds, or 0 if it is no hand.
    pub fn size(text: &str) -> usize {
        let counted = Spelling::starts_a_count(text);
        let read = |spelling| Self::read(text, spelling).map(|it| it.cards.len());
        let (mut plain, mut last) = (Spelling::default(), Spelling::default());
        (plain.counted, last.counted, last.target_last) = (counted, counted, true);
        read(plain).or_else(|_| read(last)).unwrap_or(0)
    }

    /// Whether a line is a hand with one more number in a column of its own, as in `3 3 8 8, 24`.
    pub fn has_last_column(line: &str) -> bool {
        SEPARATORS.into_iter().any(|separator| {
            let cells = without_marker(line, true).split(separator);
            matches!(sizes(cells)[..], [(3..), 1])
        })
    }

    fn read_any(text: &str, spelling: Spelling) -> Result<Self> {
        let is_code = text.contains('\\') || text.contains("np.") || text.contains("array(");
        let list = is_code.then(|| super::python::literal(text)).flatten();
        let list = list.as_ref().map(super::text);
        let text = list.as_deref().unwrap_or(text).trim();
        let text = without_marker(text, spelling.counted).trim_matches('`');
        let bold = text.strip_prefix("**").and_then(|it| it.strip_suffix("**"));
        let text = bold.unwrap_or(text);

        let lower = text.to_ascii_lowercase();
        let signs = TARGET_SIGNS.iter().filter_map(|sign| lower.find(sign));
        let Some(sign) = signs.min() else {
            return cards(text, spelling.target_last);
        };
        let hand = text[..sign].trim_end_matches(|c: char| c.is_whitespace() || "-–—".contains(c));
        let cards = cards(hand, false)?.cards;
        let mut number = &lower[sign..];
        for sign in ["->", "targets", "target", "goal", "makes", "make", ""] {
            number = number.trim_start_matches([' ', ':', '=', '>', '→', '⇒', '＝']);
            number = number.strip_prefix(sign).unwrap_or(number);
        }
        let number =
            number.trim_end_matches(|c: char| c.is_whitespace() || ".,;?_…)]\"".contains(c));
        ensure!(
            cards.len() > 1 || number.is_empty(),
            {quoted(text)} " could start with its target or with its number in a list: "
            "write it as `3 3 8 8 = 24`"
        );
        let target = (!number.is_empty()).then(|| written_target(number));
        target.transpose().map(|target| Self { cards, target })
    }
}

/// Reads a hand that is only short numbers between spaces and commas, as most are.
#[inline]
fn plain_cards(text: &str) -> Option<Vec<i64>> {
    let inside = text.strip_prefix('[').and_then(|it| it.strip_suffix(']'));
    let (mut cards, mut number) = (Vec::with_capacity(8), None::<i64>);
    for byte in inside.unwrap_or(text).bytes() {
        match (byte, number) {
            (b' ' | b',', _) => cards.extend(number.take()),
            (b'0'..=b'9', None | Some(1..100_000_000_000_000_000)) => {
                number = Some(10 * number.unwrap_or(0) + i64::from(byte - b'0'));
            }
            _ => return None,
        }
    }
    cards.extend(number);
    Some(cards)
}

fn words(text: &str) -> impl Iterator<Item = &str> {
    let is_gap = |c: char| c.is_whitespace() || ",;|，；、\"'".contains(c) || BRACKETS.contains(&c);
    let is_word = |word: &&str| !word.chars().all(|c| c == '.' || is_invisible(c));
    text.split(is_gap).filter(is_word)
}

/// How many words are in each group that has any.
fn sizes<'a>(groups: impl Iterator<Item = &'a str>) -> Vec<usize> {
    let sizes = groups.map(|it| words(it).count());
    sizes.filter(|&size| size > 0).collect()
}

fn cards(text: &str, target_last: bool) -> Result<Hand> {
    let grouped = |window: &[u8]| matches!(window, [b'0'..=b'9', b',', b'0', b'0'..=b'9']);
    ensure!(
        !text.as_bytes().windows(4).any(grouped),
        "a comma in the hand could mark thousands: write its numbers in plain digits"
    );
    let mut all = Vec::from_iter(words(text));
    if all.len() % 2 == 1
        && let Some(joiner) = all.get(1).copied().filter(|word| JOINERS.contains(word))
        && all.iter().skip(1).step_by(2).all(|word| *word == joiner)
    {
        all = all.into_iter().step_by(2).collect();
    }
    let last = all.pop_if(|_| target_last);
    let target = last.map(|it| card(it).map(Target::from).or_else(|_| written_target(it)));
    let cards = all.into_iter().map(card).collect::<Result<_>>()?;
    let groups = sizes(text.split(|c| c == '"' || BRACKETS.contains(&c)));
    ensure!(
        groups.len() < 2
            || groups.iter().all(|&count| count == 1)
            || (target_last && groups[1..] == [1]),
        "brackets or quotes part the numbers of " {quoted(text)} ": give one hand, or " target_last
        " if it ends with its target"
    );
    let target = target.transpose()?;
    Ok(Hand { cards, target })
}

/// A line less its bullet, or its number or letter in a list: `- `, `1.`, `(2)`, `c)`, `Puzzle 4:`.
/// With `counted`, `5:` and `6 -` are such numbers too.
pub(crate) fn without_marker(line: &str, counted: bool) -> &str {
    let line = line.trim_start();
    // A `Q` with no number is a queen.
    let item = pattern!(
        r"(?ix) ^ (?: [-*•–] \s | [(（]? (?: \d+ | [a-z] | ( q\d+ |
          (?: puzzle|problem|question|exercise|round|game|hand|cards|numbers|deck|no )
          [\ \#.]* \d* ) ) \ * ( \.\) | [)）、] | [.:–-]\s ) )"
    );
    let has_mark = line.contains(['-', '*', '•', '–', '.', ')', '）', '、', ':']);
    let Some(item) = has_mark.then(|| item.captures(line)).flatten() else {
        return line;
    };
    let rest = line[item[0].len()..].trim_start();
    let is_marker = match item.get(2).and_then(|it| it.as_str().chars().next()) {
        // Not the first of `(3) (3) (8) (8)`.
        Some(')' | '）') => words(rest.split(')').next().unwrap_or(rest)).count() > 1,
        _ if line.starts_with(['(', '（']) => false,
        // Not the first of `3. 3. 8. 8.`, which is how NumPy prints them, nor of `3、3、8、8`.
        Some('.') => words(rest).next().is_some_and(|it| !it.ends_with('.')),
        Some('、') => !rest.contains('、') && words(rest).count() > 1,
        Some(_) => !rest.is_empty() && (counted || item.get(1).is_some()),
        None => true,
    };
    if is_marker { rest } else { line }
}

/// Whether a line that is not a row of cards is a title, and not such a row with a slip in it.
pub(crate) fn is_title(line: &str) -> bool {
    // A date is one word, and no card.
    let words = line.split(|c: char| !c.is_alphanumeric() && !"-/.".contains(c));
    let words = Vec::from_iter(words.filter(|word| word.contains(char::is_alphanumeric)));
    let is_card = |word: &&str| card(word).is_ok();
    let is_prose = |word: &&str| word.starts_with(char::is_alphabetic) && !is_card(word);
    let count = |is: &dyn Fn(&&str) -> bool| words.iter().filter(|word| is(word)).count();
    let has_run = words.windows(2).any(|pair| pair.iter().all(is_card));
    match words.first() {
        None => true,
        Some(first) if has_run => is_prose(first) && count(&is_prose) >= count(&is_card),
        Some(_) => count(&is_prose) > 0,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn plain_cards_are_read_as_any_others() {
        let pieces = ["0", "7", "13", "999999999", " ", ",", "[", "]"];
        let mut plain = 0;
        for number in 0..pieces.len().pow(5) {
            let text = String::from_iter((0..5).map(|place| pieces[(number >> (3 * place)) & 7]));
            if let Some(cards) = plain_cards(&text) {
                let hand = Hand::read_any(&text, Spelling::default()).unwrap();
                assert_eq!((hand.cards, hand.target), (cards, None), "{text}");
                plain += 1;
            }
        }
        assert!(plain > 3000);
    }
}
