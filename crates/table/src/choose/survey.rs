//! The first rows of a file, and what their cells show of the hand and the target.

use std::borrow::Cow;

use card_core::Problem;

use super::Field;
use super::names::{Hint, key};
use crate::cell::hand::{Hand, Spelling};
use crate::cell::{self, Row, Value, number};
use crate::problem::{Result, listed, problem, quoted};

/// Some rows that have the same fields.
pub(crate) struct Survey<'a, 'v> {
    pub fields: Vec<Field>,
    pub rows: &'a [&'a Row<'v>],
}

impl<'a, 'v> Survey<'a, 'v> {
    /// The fields are those of `head`.
    pub fn new(head: &Row, rows: &'a [&'a Row<'v>]) -> Self {
        let fields = Field::all(head);
        Self { fields, rows }
    }

    pub fn such(&self, fits: impl Fn(&Field) -> bool) -> Vec<&Field> {
        self.fields.iter().filter(|it| fits(it)).collect()
    }

    /// A field's cells, less the blank ones.
    pub fn cells(&self, field: &Field) -> impl Iterator<Item = Cow<'a, Value<'v>>> {
        let cells = self.rows.iter().map(|row| field.get(row));
        cells.filter(|cell| !cell::is_blank(cell))
    }

    pub fn holds(&self, field: &Field, fits: impl Fn(&Value) -> bool) -> bool {
        self.cells(field).any(|cell| fits(&cell))
    }

    pub fn is_blank(&self, field: &Field) -> bool {
        self.cells(field).next().is_none()
    }

    pub fn holds_an_object(&self, field: &Field) -> bool {
        let mut inner = self.fields.iter().rev().take_while(|it| !it.is_own());
        inner.any(|it| it.column == field.column && it.parent() == field.name)
    }

    /// Whether a form added this column about another: `Points - Q1` or `Q1 [Feedback]`.
    pub fn is_extra(&self, field: &Field) -> bool {
        let name = field.name.trim();
        let before = name.strip_suffix(']').and_then(|it| it.rsplit_once(" ["));
        let others = [before.map(|it| it.0), name.split_once(" - ").map(|it| it.1)];
        let is_column = |other: &str| self.fields.iter().any(|it| it.name.trim() == other.trim());
        others.into_iter().flatten().any(is_column)
    }

    pub fn holds_hands(&self, field: &Field) -> bool {
        self.holds(field, |cell| match Hand::of(cell, Spelling::default()) {
            Ok(hand) => hand.cards.len() > 1,
            Err(_) => Hand::size(&cell::text(cell)) > 1,
        })
    }

    /// Whether most of its cells are nothing but hands, of no more cards than a puzzle has.
    pub fn is_mostly_hands(&self, field: &Field) -> bool {
        let is_hand = |cell: &Cow<Value>| {
            let text = cell::text(cell);
            let is_list = !text.contains(['+', '/', ':']) && text.contains([' ', ',']);
            // Two numbers with no more than a comma between them may be one with decimals.
            let least = if text.contains([' ', '[']) { 2 } else { 3 };
            is_list && (least..=make24::limits::HAND).contains(&Hand::size(&text))
        };
        2 * self.cells(field).filter(is_hand).count() > self.cells(field).count()
    }

    /// The field that is named as the hand.
    pub fn hand(&self) -> Result<Option<&Field>> {
        let mut found = self.such(|it| it.hint == Hint::Hand && !self.holds_an_object(it));
        prefer(&mut found, |it| self.holds_hands(it));
        prefer(&mut found, |it| it.parent().is_empty());
        // verl grades against its `ground_truth`, whatever else a row repeats.
        prefer(&mut found, |it| it.parent().ends_with("ground_truth"));
        let depth = |field: &Field| field.name.matches('.').count();
        let least = found.iter().map(|it| depth(it)).min();
        prefer(&mut found, |it| Some(depth(it)) == least);
        self.only(found, "hand")
    }

    /// `card1`, `card2` and so on, or `a`, `b`, `c`, or the `0`, `1`, `2` of a data frame.
    pub fn card_columns(&self) -> Vec<&Field> {
        let named = |name| {
            self.fields
                .iter()
                .find(|it| it.name.trim().eq_ignore_ascii_case(name))
        };
        let series = |names: &'static str| Vec::from_iter(names.split(' ').map_while(named));
        let is_card = |cell: &Value| number::card(&cell::text(cell)).is_ok();
        let holds_cards = |it: &&Field| self.rows.is_empty() || self.holds(it, is_card);
        let found = [
            (2, self.such(|it| it.hint == Hint::Card)),
            (3, series("a b c d e f g h i")),
            (2, series("0 1 2 3 4 5 6 7 8")),
        ];
        let fits =
            |(least, it): &(_, Vec<_>)| it.len() >= *least && it[..2].iter().all(holds_cards);
        found.into_iter().find(fits).unwrap_or_default().1
    }

    /// The field that is named as the target of this hand.
    pub fn target(&self, hand: &Field) -> Result<Option<&Field>> {
        let holds_numbers = |it: &Field| self.holds(it, |cell| number::target(cell).is_ok());
        let is_near = |it: &Field| ["", hand.parent()].contains(&it.parent());
        let mut found = self.such(|it| it.hint.is_target() && !self.holds_an_object(it));
        found.retain(|it| is_near(it) || holds_numbers(it));
        prefer(&mut found, holds_numbers);
        prefer(&mut found, is_near);
        prefer(&mut found, |it| it.hint == Hint::Target);
        self.only(found, "target")
    }

    /// The first field that could be the hand, the target or the answer, unless they differ.
    pub fn only<'f>(&self, found: Vec<&'f Field>, what: &str) -> Result<Option<&'f Field>> {
        let agree = |it: &Field| self.rows.iter().all(|row| it.get(row) == found[0].get(row));
        let is_repeat = |it: &&Field| !self.is_blank(it) && agree(it);
        match found.iter().skip(1).all(is_repeat) {
            true => Ok(found.first().copied()),
            false => Err(could_be(what, found)),
        }
    }

    /// Adds the field at a path such as `ys.0`, if it starts at one of the row's cells.
    pub fn add_path(&mut self, path: &str) {
        let within = |it: &Field| Some(it.child(path.strip_prefix(&it.name)?.strip_prefix('.')?));
        if self.fields.iter().all(|it| it.name != path) {
            let mut found = self.fields.iter().filter_map(within);
            let found = found.find(|it| self.rows.is_empty() || !self.is_blank(it));
            self.fields.extend(found);
        }
    }

    /// The field that an option gives by its name, or else by its column's number.
    pub fn given(&self, name: &str, option: &str) -> Result<&Field> {
        let (name, wanted) = (name.trim(), key(name));
        let mut found = self.such(|it| it.name.trim() == name);
        if found.is_empty() && wanted.starts_with(char::is_alphabetic) {
            found = self.such(|it| key(&it.name) == wanted);
        }
        if found.is_empty() {
            found = self.such(|it| it.is_own() && name.parse() == Ok(it.column + 1));
        }
        let cause = match found[..] {
            [field] => return Ok(field),
            [] => format!("but the fields are {}", names(&self.fields)),
            _ => "as several fields are called: give the column's number".to_owned(),
        };
        let option = Problem::default().field(option);
        Err(option.then(problem!(" names " {quoted(name)} ", {cause}")))
    }

    /// One field, or several such as `a,b,c` or `1..4`.
    pub fn given_list(&self, names: &str, option: &str) -> Result<Vec<&Field>> {
        let (given, mut fields) = (|name| self.given(name, option), Vec::new());
        let is_one = given(names).is_ok();
        for name in names.split(|c| c == ',' && !is_one) {
            let range = name.split_once("..").or(name.split_once('-'));
            let Some((first, last)) = range.filter(|_| given(name).is_err()) else {
                fields.push(given(name)?);
                continue;
            };
            let range = self.fields.get(given(first)?.column..=given(last)?.column);
            let range = range.filter(|it| !it.is_empty());
            fields.extend(range.ok_or_else(|| Problem::of(option, "the range runs backwards"))?);
        }
        Ok(fields)
    }

    pub fn missing(&self, what: &str) -> Problem {
        let names = names(&self.fields);
        choose(format!("no field holds the {what} among {names}"), what)
    }
}

/// Whether an object has fields that are named as a hand, and that hold one.
pub(crate) fn has_hand(row: &Row) -> bool {
    let rows = [row];
    let survey = Survey::new(row, &rows);
    let is_hand = |it: &Field| Hand::size(&cell::text(&it.get(row))) > usize::from(!it.is_own());
    let named = survey.such(|it| it.hint == Hint::Hand && !survey.holds_an_object(it));
    named.into_iter().any(is_hand) || !survey.card_columns().is_empty()
}

pub(crate) fn names<'f>(fields: impl IntoIterator<Item = &'f Field>) -> String {
    listed(fields.into_iter().map(Field::quoted))
}

pub(super) fn could_be(what: &str, fields: Vec<&Field>) -> Problem {
    let names = names(fields);
    choose(format!("the {what} could be any of {names}"), what)
}

fn choose(cause: String, what: &str) -> Problem {
    problem!("{cause}: choose with ").field(&format!("{what}_column"))
}

/// Keeps the fields that are preferred, or all if none is.
pub(super) fn prefer(fields: &mut Vec<&Field>, is_preferred: impl Fn(&Field) -> bool) {
    if fields.len() > 1 && fields.iter().any(|it| is_preferred(it)) {
        fields.retain(|it| is_preferred(it));
    }
}
