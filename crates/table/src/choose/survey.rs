//! The first rows of a file, and what their cells show of the hand and the target.

use std::borrow::Cow;

use card_core::Problem;

use super::Field;
use super::names::Hint;
use crate::cell::hand::{Hand, Spelling};
use crate::cell::{self, Row, Value, number};
use crate::problem::{Result, listed};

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

    pub fn hinted(&self, hints: &[Hint]) -> Vec<&Field> {
        Vec::from_iter(self.fields.iter().filter(|it| hints.contains(&it.hint)))
    }

    /// A field's cells, less the blank ones.
    pub fn cells(&self, field: &Field) -> impl Iterator<Item = Cow<'a, Value<'v>>> {
        let cells = self.rows.iter().map(|row| field.get(row));
        cells.filter(|cell| !cell::is_blank(cell))
    }

    pub fn holds_an_object(&self, field: &Field) -> bool {
        let is_within = |it: &Field| it.column == field.column && it.parent() == field.name;
        let mut inner = self.fields.iter().rev().take_while(|it| !it.is_own());
        inner.any(is_within)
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
        self.cells(field)
            .any(|cell| match Hand::of(&cell, Spelling::default()) {
                Ok(hand) => hand.cards.len() > 1,
                Err(_) => Hand::size(&cell::text(&cell)) > 1,
            })
    }

    /// Whether most of its cells are nothing but hands, of no more cards than a puzzle has.
    pub fn is_mostly_hands(&self, field: &Field) -> bool {
        let is_hand = |cell: Cow<Value>| {
            let text = cell::text(&cell);
            let is_list = !text.contains(['+', '/', ':']) && text.contains([' ', ',']);
            // Two numbers with no more than a comma between them may be one with decimals.
            let least = if text.contains([' ', '[']) { 2 } else { 3 };
            is_list && (least..=make24::limits::HAND).contains(&Hand::size(&text))
        };
        let hands = Vec::from_iter(self.cells(field).map(is_hand));
        2 * hands.iter().filter(|it| **it).count() > hands.len()
    }

    /// The field that is named as the hand.
    pub fn hand(&self) -> Result<Option<&Field>> {
        let mut found = self.hinted(&[Hint::Hand]);
        found.retain(|it| !self.holds_an_object(it));
        prefer(&mut found, |it| self.holds_hands(it));
        prefer(&mut found, |it| it.parent().is_empty());
        // verl grades against its `ground_truth`, whatever else a row repeats.
        prefer(&mut found, |it| it.parent().ends_with("ground_truth"));
        let depth = |field: &Field| field.name.matches('.').count();
        let least = found.iter().map(|it| depth(it)).min();
        prefer(&mut found, |it| Some(depth(it)) == least);
        self.only(found, "hand", "hand_column")
    }

    /// The field that is named as the target of this hand.
    pub fn target(&self, hand: &Field) -> Result<Option<&Field>> {
        let holds_numbers = |it: &Field| self.cells(it).any(|cell| number::target(&cell).is_ok());
        let is_near = |it: &Field| ["", hand.parent()].contains(&it.parent());
        let mut found = self.hinted(&[Hint::Target, Hint::LikeTarget]);
        found.retain(|it| !self.holds_an_object(it) && (is_near(it) || holds_numbers(it)));
        prefer(&mut found, holds_numbers);
        prefer(&mut found, is_near);
        prefer(&mut found, |it| it.hint == Hint::Target);
        self.only(found, "target", "target_column")
    }

    /// The field with this hint that stands beside the hand, or else in the row itself.
    pub fn beside(&self, hand: &Field, hint: Hint) -> Option<&Field> {
        let under = |parent| {
            self.fields
                .iter()
                .find(|it| it.hint == hint && it.parent() == parent)
        };
        under(hand.parent()).or_else(|| under(""))
    }

    /// The first of the fields, unless they differ.
    pub fn only<'f>(
        &self,
        found: Vec<&'f Field>,
        what: &str,
        option: &str,
    ) -> Result<Option<&'f Field>> {
        let is_repeat = |field: &&Field| {
            let agrees = |row: &&Row| field.get(row) == found[0].get(row);
            self.cells(field).next().is_some() && self.rows.iter().all(agrees)
        };
        match found.iter().skip(1).all(is_repeat) {
            true => Ok(found.first().copied()),
            false => Err(could_be(what, found, option)),
        }
    }
}

/// Whether an object has fields that are named as a hand, and that hold one.
pub(crate) fn has_hand(row: &Row) -> bool {
    let rows = [row];
    let survey = Survey::new(row, &rows);
    let is_hand = |it: &&Field| {
        let hand = Hand::size(&cell::text(&it.get(row)));
        !survey.holds_an_object(it) && (hand > 1 || (hand > 0 && it.is_own()))
    };
    survey.hinted(&[Hint::Hand]).iter().any(is_hand) || !card_columns(&survey).is_empty()
}

pub(crate) fn could_be<'f>(
    what: &str,
    fields: impl IntoIterator<Item = &'f Field>,
    option: &str,
) -> Problem {
    let names = listed(fields.into_iter().map(Field::quoted));
    Problem::new(format!("the {what} could be any of {names}: choose with ")).field(option)
}

/// Keeps the fields that are preferred, or all if none is.
pub(super) fn prefer(fields: &mut Vec<&Field>, is_preferred: impl Fn(&Field) -> bool) {
    if fields.len() > 1 && fields.iter().any(|it| is_preferred(it)) {
        fields.retain(|it| is_preferred(it));
    }
}

/// `card1`, `card2` and so on, or `a`, `b`, `c`, or the `0`, `1`, `2` of a data frame.
pub(crate) fn card_columns<'s>(survey: &'s Survey) -> Vec<&'s Field> {
    let series = |names: &str| {
        let named = |name| {
            survey
                .fields
                .iter()
                .find(|it| it.name.trim().eq_ignore_ascii_case(name))
        };
        Vec::from_iter(names.split(' ').map_while(named))
    };
    let found = [
        (2, survey.hinted(&[Hint::Card])),
        (3, series("a b c d e f g h i")),
        (2, series("0 1 2 3 4 5 6 7 8")),
    ];
    let is_card = |cell: Cow<Value>| number::card(&cell::text(&cell)).is_ok();
    let holds_cards = |it: &&Field| survey.rows.is_empty() || survey.cells(it).any(is_card);
    let found = found
        .into_iter()
        .find(|(least, it)| it.len() >= *least && it[..2].iter().all(holds_cards));
    found.map_or(Vec::new(), |it| it.1)
}
