//! A record as a row of cells, and a cell as cards, a target or an answer.

use std::borrow::Cow;
use std::fmt;

use anyhow::{Context as _, Result, anyhow, bail, ensure};
use encoding_rs::{UTF_8, WINDOWS_1252};
use serde::de::{MapAccess, Visitor};
use serde::{Deserialize, Deserializer, Serialize, Serializer};
use serde_json::value::RawValue;

/// The name of a row's only field when it is just a hand.
pub const WHOLE_ROW: &str = "hand";

/// A record's text: UTF-8 if it is valid as that, and else Windows-1252.
pub fn decode(bytes: &[u8]) -> Cow<'_, str> {
    let utf8 = UTF_8.decode_without_bom_handling_and_without_replacement(bytes);
    utf8.unwrap_or_else(|| WINDOWS_1252.decode_without_bom_handling(bytes).0)
}

pub enum Cell<'a> {
    Text(Cow<'a, str>),
    Json(&'a RawValue),
}

/// JSON is copied digit for digit, on one line.
impl Serialize for Cell<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self {
            Self::Text(text) => text.serialize(serializer),
            Self::Json(json) if json.get().contains(['\r', '\n']) => {
                let line = RawValue::from_string(json.get().replace(['\r', '\n'], ""));
                line.map_err(serde::ser::Error::custom)?
                    .serialize(serializer)
            }
            Self::Json(json) => json.serialize(serializer),
        }
    }
}

static EMPTY: Cell = Cell::Text(Cow::Borrowed(""));

/// A JSON string, borrowed if it has no escapes.
#[derive(Deserialize)]
struct Text<'a>(#[serde(borrow)] Cow<'a, str>);

impl Cell<'_> {
    /// A string's contents, nothing for a null, and other JSON as it is written.
    #[inline]
    pub fn text(&self) -> Cow<'_, str> {
        match self {
            Self::Text(text) => Cow::Borrowed(text),
            Self::Json(json) => match json.get() {
                "null" => "".into(),
                json if is_plain_string(json) => unquoted(json).into(),
                json if json.starts_with('"') => {
                    serde_json::from_str(json).map_or(json.into(), |Text(text)| text)
                }
                json => json.into(),
            },
        }
    }

    pub fn is_empty(&self) -> bool {
        self.text().chars().all(char::is_whitespace)
    }

    pub fn answer(&self) -> Result<Cow<'_, str>> {
        if let Self::Json(json) = self {
            match json.get().as_bytes()[0] {
                b'[' | b'{' | b't' | b'f' => bail!("the answer is not text"),
                b'"' if is_plain_string(json.get()) => return Ok(unquoted(json.get()).into()),
                b'"' => {
                    return Ok(serde_json::from_str::<Text>(json.get()).map_err(invalid)?.0);
                }
                _ => {}
            }
        }
        Ok(self.text())
    }

    pub fn cards(&self) -> Result<Vec<i64>> {
        let mut text = self.text();
        if let Some(cards) = plain_cards(&text) {
            return Ok(cards);
        }
        if text.contains('\\')
            && let Ok(list) = serde_json::from_str::<serde_json::Value>(&text)
        {
            text = list.to_string().into();
        }
        let grouped = |window: &[u8]| matches!(window, [b'0'..=b'9', b',', b'0', b'0'..=b'9']);
        ensure!(
            !text.as_bytes().windows(4).any(grouped),
            "a comma in the hand could mark thousands: write its numbers in plain digits"
        );
        Ok(card_core::parse_cards(&text).or_else(|_| {
            let words = text.split_inclusive(|c: char| c.is_whitespace() || ",;|])\"'".contains(c));
            let plain = words.map(|word| {
                without_decimals(word.trim_end_matches(|c: char| !c.is_alphanumeric() && c != '.'))
            });
            card_core::parse_cards(&Vec::from_iter(plain).join(" "))
        })?)
    }

    pub fn card(&self) -> Result<i64> {
        Ok(card_core::parse_card(without_decimals(self.text().trim()))?)
    }

    pub fn target(&self) -> Result<i64> {
        let text = self.text();
        if let Ok(number) = text.parse() {
            return Ok(number);
        }
        let text = text.trim().trim_start_matches('\'');
        whole_number(text).with_context(|| {
            let quoted = String::from_iter(text.chars().take(40));
            format!("the target `{quoted}` is not a whole number in plain digits")
        })
    }
}

fn is_plain_string(json: &str) -> bool {
    json.starts_with('"') && memchr::memchr(b'\\', json.as_bytes()).is_none()
}

fn unquoted(json: &str) -> &str {
    &json[1..json.len() - 1]
}

/// Reads a hand that is only short numbers between spaces, commas and brackets, as most are.
fn plain_cards(text: &str) -> Option<Vec<i64>> {
    let (mut cards, mut number) = (Vec::with_capacity(8), None::<i64>);
    for byte in text.bytes() {
        match (byte, number) {
            (b' ' | b',' | b'[' | b']', _) => cards.extend(number.take()),
            (b'0'..=b'9', None | Some(1..100_000_000_000_000_000)) => {
                number = Some(10 * number.unwrap_or(0) + i64::from(byte - b'0'));
            }
            _ => return None,
        }
    }
    cards.extend(number);
    Some(cards)
}

/// A number as a spreadsheet may show it: `24.0`, `1,250`, `2.4E+01` or `２４`.
fn whole_number(text: &str) -> Option<i64> {
    let text = String::from_iter(without_decimals(text).chars().map(|c| match c {
        '０'..='９' => char::from(b'0' + (u32::from(c) - u32::from('０')) as u8),
        '−' | '－' => '-',
        _ => c,
    }));
    if text.contains(['e', 'E']) {
        // From twelve digits on, a spreadsheet's exponent stands for digits that it has dropped.
        let number = text.parse::<f64>().ok();
        return number
            .filter(|n| n.fract() == 0.0 && n.abs() < 1e11)
            .map(|n| n as i64);
    }
    let groups = Vec::from_iter(text.split([',', ' ', '\u{a0}', '\u{202f}']));
    let could_be_decimals = groups.len() == 2 && text.ends_with(",000");
    let is_grouped = groups[1..].iter().all(|group| group.len() == 3) && !could_be_decimals;
    groups.concat().parse().ok().filter(|_| is_grouped)
}

/// `24.0` and `24,00` as `24`. Three zeros stay, for they could be thousands.
fn without_decimals(number: &str) -> &str {
    match number.split_once(['.', ',']) {
        Some((whole, zeros)) if zeros.len() != 3 && zeros.bytes().all(|b| b == b'0') => whole,
        _ => number,
    }
}

/// The place that serde_json gives is within the record, so only its column is kept.
fn invalid(error: serde_json::Error) -> anyhow::Error {
    let message = error.to_string();
    let cause = message.split(" at line ").next().unwrap_or_default();
    match error.line() {
        1 => anyhow!("not valid JSON: {cause} at column {}", error.column()),
        _ => anyhow!("not valid JSON: {cause}"),
    }
}

#[derive(Default)]
pub struct Row<'a> {
    /// The names of the cells, in a row that carries its own.
    pub names: Option<Vec<Cow<'a, str>>>,
    pub cells: Vec<Cell<'a>>,
}

impl<'a> Row<'a> {
    /// A short row has empty cells at its end.
    pub fn cell(&self, column: usize) -> &Cell<'a> {
        self.cells.get(column).unwrap_or(&EMPTY)
    }

    /// The number of cells up to the last that holds something.
    pub fn width(&self) -> usize {
        self.cells
            .iter()
            .rposition(|cell| !cell.is_empty())
            .map_or(0, |last| last + 1)
    }

    pub fn whole(text: &'a str) -> Self {
        Self {
            names: None,
            cells: vec![Cell::Text(text.into())],
        }
    }

    pub fn delimited(mut text: &'a str, separator: u8) -> Self {
        let mut cells = Vec::new();
        loop {
            let mut cell = Cow::Borrowed("");
            if let Some(mut inside) = text
                .trim_start_matches(|c| c == ' ' && separator != b' ')
                .strip_prefix('"')
            {
                text = loop {
                    let (part, rest) = inside.split_once('"').unwrap_or((inside, ""));
                    cell += part;
                    let Some(more) = rest.strip_prefix('"') else {
                        break rest;
                    };
                    cell += "\"";
                    inside = more;
                };
            }
            let end = text.split_once(char::from(separator));
            cell += end.map_or(text, |(bare, _)| bare);
            cells.push(Cell::Text(cell));
            match end {
                Some((_, rest)) => text = rest,
                None => return Self { names: None, cells },
            }
        }
    }

    /// An object's fields. Any other value is a hand, or with `numbered` a list of cells.
    pub fn json(text: &'a str, numbered: bool) -> Result<Self> {
        let text = text.trim_start_matches('\u{feff}');
        let (names, cells) = match text.trim_start().as_bytes().first() {
            None => bail!("the line is empty"),
            Some(b'{') => return serde_json::from_str(text).map_err(invalid),
            Some(b'[') if numbered => (None, serde_json::from_str(text).map_err(invalid)?),
            Some(_) => (
                Some(vec![WHOLE_ROW.into()]),
                vec![serde_json::from_str(text).map_err(invalid)?],
            ),
        };
        Ok(Self {
            names,
            cells: cells.into_iter().map(Cell::Json).collect(),
        })
    }

    /// Adds the field that a path such as `metadata.numbers` leads to, if there is one.
    pub fn follow(&mut self, path: &str) {
        let field = |row: &Self, name: &str| {
            let column = row.names.as_ref()?.iter().position(|own| own == name)?;
            match row.cells[column] {
                Cell::Json(json) => Some(json),
                Cell::Text(_) => None,
            }
        };
        let mut steps = path.split('.');
        let first = steps.next().and_then(|name| field(self, name));
        let found = steps.fold(first, |json, name| {
            field(&serde_json::from_str(json?.get()).ok()?, name)
        });
        if let (None, Some(json), Some(names)) = (field(self, path), found, &mut self.names) {
            names.push(path.to_owned().into());
            self.cells.push(Cell::Json(json));
        }
    }
}

impl<'de> Deserialize<'de> for Row<'de> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_map(Fields)
    }
}

struct Fields;

impl<'de> Visitor<'de> for Fields {
    type Value = Row<'de>;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("an object")
    }

    fn visit_map<A: MapAccess<'de>>(self, mut map: A) -> Result<Row<'de>, A::Error> {
        let (mut names, mut cells) = (Vec::with_capacity(8), Vec::with_capacity(8));
        while let Some((Text(name), json)) = map.next_entry()? {
            names.push(name);
            cells.push(Cell::Json(json));
        }
        Ok(Row {
            names: Some(names),
            cells,
        })
    }
}

#[cfg(test)]
mod tests {
    use rand::seq::IndexedRandom;
    use rand::{Rng, SeedableRng};

    use super::*;

    #[test]
    fn plain_cards_are_the_words_read_one_by_one() {
        let mut random = rand_chacha::ChaCha8Rng::seed_from_u64(1);
        let pieces = ["0", "7", "13", "999999999", " ", ", ", ",", "[", "]", "K"];
        for _ in 0..20_000 {
            let length = random.random_range(0..9);
            let text = String::from_iter((0..length).map(|_| *pieces.choose(&mut random).unwrap()));
            let words = text
                .split([' ', ',', '[', ']'])
                .filter(|word| !word.is_empty());
            let plain = |word: &str| {
                let number = word.parse::<i64>().ok()?;
                (word.len() <= 18 && number.to_string() == word).then_some(number)
            };
            assert_eq!(plain_cards(&text), words.map(plain).collect(), "{text}");
        }
    }
}
