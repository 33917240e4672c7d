//! Which fields hold the hand, the target and the answer: by flag or by name, never by value.

use anyhow::{Result, anyhow, bail, ensure};

use super::Wanted;

/// Names are compared in lower case, by their letters and digits alone.
const HAND: &[&str] = &[
    "nums", "numbers", "cards", "hand", "hands", "puzzle", "puzzles", "tiles",
];
/// With 1, 2 and so on after them, these name a hand across columns.
const CARD: &[&str] = &["card", "c", "num", "number", "n", "tile"];
const TARGET: &[&str] = &["target", "targets", "goal", "targetnumber", "targetvalue"];
const ANSWER: &[&str] = &[
    "answer",
    "answers",
    "response",
    "output",
    "completion",
    "prediction",
    "generation",
    "expression",
    "finalanswer",
    "modelanswer",
    "modeloutput",
    "modelresponse",
    "studentanswer",
];
/// Beside an answer this is the key, so it is judged only when it stands alone.
const KEY: &[&str] = &["solution"];
/// The most fields that a message lists.
const LISTED: usize = 20;

/// Columns, counted from 0.
#[derive(Clone, Default)]
pub struct Mapping {
    pub hand: Vec<usize>,
    pub target: Option<usize>,
    pub answer: Option<usize>,
    /// One for each field of `--keep`.
    pub kept: Vec<Option<usize>>,
}

fn key(name: &str) -> String {
    name.chars()
        .filter(|c| c.is_alphanumeric())
        .flat_map(char::to_lowercase)
        .collect()
}

/// A row's field names.
pub struct Columns<'a> {
    names: Vec<&'a str>,
    keys: Vec<String>,
}

impl<'a> Columns<'a> {
    pub fn new(names: &'a [impl AsRef<str>]) -> Self {
        let names = Vec::from_iter(names.iter().map(|name| name.as_ref().trim()));
        let keys = names.iter().map(|name| key(name)).collect();
        Self { names, keys }
    }

    /// Whether these names say where the hand is, even if they say it twice.
    pub fn name_a_hand(&self, wanted: &Wanted) -> bool {
        match &wanted.flags.hand_column {
            Some(fields) => self.given_list(fields, "").is_ok(),
            None => !self.among(HAND).is_empty() || !self.card_columns().is_empty(),
        }
    }

    pub fn mapping(&self, wanted: &Wanted) -> Result<Mapping> {
        let flags = wanted.flags;
        let hand = match &flags.hand_column {
            Some(fields) => self.given_list(fields, "--hand-column")?,
            None => self.hand()?,
        };
        let target = match &flags.target_column {
            Some(field) => Some(self.given(field, "--target-column")?),
            None if flags.target_last => None,
            None => self.only(TARGET, "target")?,
        };
        let answer = match wanted.answer {
            None => None,
            Some(Some(field)) => Some(self.given(field, "--answer-column")?),
            Some(None) => match self.only(ANSWER, "answer")? {
                None => Some(
                    self.only(KEY, "answer")?
                        .ok_or_else(|| self.missing("answer"))?,
                ),
                found => found,
            },
        };
        let kept = flags
            .keep
            .iter()
            .map(|field| self.given(field, "").ok())
            .collect();
        Ok(Mapping {
            hand,
            target,
            answer,
            kept,
        })
    }

    /// The column that a flag names, by its name or else its number.
    pub fn given(&self, field: &str, flag: &str) -> Result<usize> {
        let field = field.trim();
        let mut found = Vec::from_iter((0..self.names.len()).filter(|&i| self.names[i] == field));
        if found.is_empty() && !key(field).is_empty() {
            found = self.among(&[&key(field)]);
        }
        match (&found[..], field.parse::<usize>()) {
            (&[column], _) => Ok(column),
            ([], Ok(number)) if (1..=self.names.len()).contains(&number) => Ok(number - 1),
            ([], _) => bail!("{flag} names `{field}`, but the fields are {}", self.all()),
            _ => bail!("several fields are called `{field}`: give {flag} a column's number"),
        }
    }

    fn given_list(&self, fields: &str, flag: &str) -> Result<Vec<usize>> {
        if let Ok(column) = self.given(fields, flag) {
            return Ok(vec![column]);
        }
        let mut columns = Vec::new();
        for field in fields.split(',') {
            let range = field.split_once("..").or_else(|| field.split_once('-'));
            match (self.given(field, flag), range) {
                (Err(_), Some((first, last))) => {
                    columns.extend(self.given(first, flag)?..=self.given(last, flag)?)
                }
                (column, _) => columns.push(column?),
            }
        }
        ensure!(
            !columns.is_empty(),
            "{flag} names no column: its range runs backwards"
        );
        Ok(columns)
    }

    fn hand(&self) -> Result<Vec<usize>> {
        match (self.only(HAND, "hand")?, self.card_columns()) {
            (Some(column), across) if across.is_empty() => Ok(vec![column]),
            (Some(column), across) => bail!(
                "the hand could be {} or {}: choose with --hand-column",
                self.quoted([column]),
                self.quoted(across)
            ),
            (None, across) if !across.is_empty() => Ok(across),
            (None, _) if self.among(&["input"]).is_empty() => Err(self.missing("hand")),
            (None, _) => bail!(
                "{}. `input` is not assumed to be it, for some data sets end it with the target: \
                 give --hand-column input, with --target-last or --target-column",
                self.missing("hand")
            ),
        }
    }

    /// `card1`, `card2` and so on, or `a`, `b`, `c` and so on.
    fn card_columns(&self) -> Vec<usize> {
        let numbered = |key: &String| {
            let stem = key.trim_end_matches(|c: char| c.is_ascii_digit());
            stem.len() < key.len() && CARD.contains(&stem)
        };
        let numbered = Vec::from_iter((0..self.keys.len()).filter(|&i| numbered(&self.keys[i])));
        let letters = ["a", "b", "c", "d", "e", "f", "g", "h", "i"];
        let lettered = Vec::from_iter(
            letters
                .iter()
                .map_while(|letter| self.among(&[letter]).pop()),
        );
        match (numbered.len(), lettered.len()) {
            (2.., _) => numbered,
            (_, 3..) => lettered,
            _ => Vec::new(),
        }
    }

    fn among(&self, keys: &[&str]) -> Vec<usize> {
        (0..self.keys.len())
            .filter(|&i| keys.contains(&self.keys[i].as_str()))
            .collect()
    }

    fn only(&self, keys: &[&str], what: &str) -> Result<Option<usize>> {
        let mut found = self.among(keys);
        ensure!(
            found.len() < 2,
            "the {what} could be any of {}: choose with --{what}-column",
            self.quoted(found)
        );
        Ok(found.pop())
    }

    fn missing(&self, what: &str) -> anyhow::Error {
        anyhow!(
            "no field is named as the {what} among {}: choose with --{what}-column",
            self.all()
        )
    }

    fn all(&self) -> String {
        match self.names.len() {
            0 => "no fields".to_owned(),
            count @ ..=LISTED => self.quoted(0..count),
            _ => format!("{} and more", self.quoted(0..LISTED)),
        }
    }

    pub fn quoted(&self, columns: impl IntoIterator<Item = usize>) -> String {
        let quote = |column: usize| {
            format!(
                "`{}`",
                String::from_iter(self.names[column].chars().take(40))
            )
        };
        Vec::from_iter(columns.into_iter().map(quote)).join(", ")
    }
}
