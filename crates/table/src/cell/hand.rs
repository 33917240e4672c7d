//! A hand as people write it: its cards, after any number in a list and before any target.

use make24::Target;

use super::Value;
use super::number::{card, is_invisible, written_target};
use crate::problem::{Result, ensure, quoted};

/// What may name an item in a list, as in `Puzzle 3:`.
const LABELS: [&str; 12] = [
    "puzzle", "problem", "question", "exercise", "round", "game", "hand", "cards", "numbers",
    "deck", "no", "q",
];
/// What stands between a hand and its target.
const TARGET_SIGNS: [&str; 9] = ["=", "->", "→", "⇒", "＝", ":", "target", "goal", "make"];
/// What may stand alone between every two cards.
const JOINERS: [&str; 8] = ["-", "–", "—", "/", "&", "+", "·", "•"];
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
        let rest = line.trim_start().strip_prefix(['0', '1']);
        let rest = rest.and_then(|rest| rest.trim_start().strip_prefix([':', '-', '–']));
        rest.is_some_and(|rest| rest.starts_with(char::is_whitespace) && !rest.contains(['-', '–']))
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
        if let Value::Array(items) = value {
            let whole = |item: &Value| match item {
                Value::Int(card) => Some(*card),
                _ => None,
            };
            if let Some(cards) = items.iter().map(whole).collect() {
                return Ok(Self::of_cards(cards, spelling));
            }
        }
        Self::read(&super::text(value), spelling)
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
        let spellings = [false, true].map(|target_last| Spelling {
            target_last,
            counted,
        });
        let hand = spellings.iter().find_map(|&it| Self::read(text, it).ok());
        hand.map_or(0, |hand| hand.cards.len())
    }

    /// Whether a line is a hand with one more number in a column of its own, as in `3 3 8 8, 24`.
    pub fn has_last_column(line: &str) -> bool {
        ['\t', ';', '|', ','].into_iter().any(|separator| {
            let cells = without_marker(line, true).split(separator);
            let cells = cells.map(|cell| words(cell).count());
            matches!(
                Vec::from_iter(cells.filter(|&count| count > 0))[..],
                [(3..), 1]
            )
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
        let number = ["->", "targets", "target", "goal", "makes", "make"]
            .iter()
            .fold(&lower[sign..], |rest, sign| {
                let rest = rest.trim_start_matches([' ', ':', '=', '>', '→', '⇒', '＝']);
                rest.strip_prefix(sign).unwrap_or(rest)
            })
            .trim_start_matches([' ', ':', '='])
            .trim_end_matches(|c: char| c.is_whitespace() || ".,;?_…)]\"".contains(c));
        ensure!(
            cards.len() > 1 || number.is_empty(),
            {quoted(text)} " could start with its target or with its number in a list: "
            "write it as `3 3 8 8 = 24`"
        );
        let target = (!number.is_empty())
            .then(|| written_target(number))
            .transpose()?;
        Ok(Self { cards, target })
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
    let groups = text.split(|c| c == '"' || BRACKETS.contains(&c));
    let groups = groups.map(|group| words(group).count());
    let groups = Vec::from_iter(groups.filter(|&count| count > 0));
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
    if let Some(rest) = line.strip_prefix(['-', '*', '•', '–'])
        && rest.starts_with(char::is_whitespace)
    {
        return rest.trim_start();
    }
    let inside = line.strip_prefix(['(', '（']).unwrap_or(line);
    let number = inside.trim_start_matches(|c: char| c.is_ascii_alphabetic());
    let label = &inside[..inside.len() - number.len()];
    // A `Q` with no number is a queen.
    let is_label = LABELS.iter().any(|it| it.eq_ignore_ascii_case(label))
        && (label.len() > 1 || number.starts_with(|c: char| c.is_ascii_digit()));
    let number = number.trim_start_matches(|c| is_label && " #.".contains(c));
    let end = number.trim_start_matches(|c: char| c.is_ascii_digit());
    let is_item = match end.len() < number.len() {
        true => is_label || label.is_empty(),
        false => is_label || label.len() == 1,
    };
    let mut rest = end.trim_start_matches(' ').chars();
    let (mark, rest) = (rest.next(), rest.as_str());
    let is_spaced = rest.starts_with(char::is_whitespace);
    let rest = rest.trim_start_matches(')').trim_start();
    let is_marker = match mark {
        // Not the first of `(3) (3) (8) (8)`.
        Some(')' | '）') => words(rest.split(')').next().unwrap_or(rest)).count() > 1,
        _ if inside.len() < line.len() => false,
        // Not the first of `3. 3. 8. 8.`, which is how NumPy prints them.
        Some('.') => {
            let next = words(rest).next().unwrap_or_default();
            (is_spaced || end.starts_with(".)")) && !next.ends_with('.')
        }
        // Not the first of `3、3、8、8`.
        Some('、') => !rest.contains('、') && words(rest).count() > 1,
        Some(':' | '-' | '–') => is_spaced && (is_label || counted),
        _ => false,
    };
    if is_item && is_marker && !rest.is_empty() {
        rest
    } else {
        line
    }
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
