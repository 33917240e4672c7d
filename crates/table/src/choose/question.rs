//! Where a row has one puzzle, and any answer to it.

use make24::{Game, Operations};

use super::names::Hint;
use super::{Field, Survey};
use crate::cell::hand::{Hand, Spelling};
use crate::cell::{self, Row, Value, number};
use crate::options::Puzzle;
use crate::problem::{Result, bail, ensure, quoted};

#[derive(Clone, Default)]
pub(crate) struct Question {
    /// In a class's table, its number from 1, and its puzzle, which is the same in every row.
    pub set: Option<(usize, Puzzle)>,
    /// One for the whole hand, or one for each card.
    pub hand: Vec<Field>,
    pub target: Option<Field>,
    pub rules: Option<Field>,
    pub whole_steps: Option<Field>,
    pub operations: Option<Field>,
    pub answer: Option<Field>,
    /// Whether nothing gives its target, which is then 24.
    pub is_open: bool,
    /// The fields that a later row could show to be the answer, or the target.
    pub rival_answers: Vec<Field>,
    pub rival_targets: Vec<Field>,
}

impl Question {
    pub fn new(survey: &Survey, hand: &[&Field], target: Option<&Field>) -> Self {
        let beside = |hint| {
            let named = || survey.fields.iter().filter(|it| it.hint == hint);
            let under = |parent| named().find(|it| it.parent() == parent);
            under(hand[0].parent()).or_else(|| under("")).cloned()
        };
        // Rules in other words are part of a prompt, and operations with no rules are a solution's.
        let rules = beside(Hint::Rules).filter(|it| survey.holds(it, |it| game(it).is_ok()));
        let are_signs =
            |it: &Field| rules.is_some() && survey.holds(it, |it| operations(it).is_ok());
        Self {
            hand: hand.iter().copied().cloned().collect(),
            target: target.cloned(),
            whole_steps: beside(Hint::WholeSteps),
            operations: beside(Hint::Operations).filter(are_signs),
            rules,
            ..Self::default()
        }
    }

    #[inline]
    pub fn puzzle(&self, row: &Row, spelling: Spelling) -> Result<Puzzle> {
        if let Some((_, puzzle)) = &self.set {
            return Ok(puzzle.clone());
        }
        let Hand { cards, target } = self.hand(row, spelling)?;
        ensure!(!cards.is_empty(), "the hand is empty");
        let own = read(&self.target, row, number::target)?;
        if let Some(own) = own.filter(|own| target.is_some_and(|it| it != *own)) {
            bail!("the hand ends with another target than {own}");
        }
        Ok(Puzzle {
            cards,
            target: own.or(target),
            rules: read(&self.rules, row, game)?,
            whole_steps: read(&self.whole_steps, row, cell::flag)?,
            operations: read(&self.operations, row, operations)?,
        })
    }

    #[inline]
    fn hand(&self, row: &Row, spelling: Spelling) -> Result<Hand> {
        if let [field] = &self.hand[..] {
            let cell = field.get(row);
            let hand = Hand::of(&cell, spelling)?;
            if let [number @ (100..)] = hand.cards[..]
                && !cell::text(&cell).contains('[')
            {
                bail!("the hand `{number}` is one number: put spaces between its cards");
            }
            return Ok(hand);
        }
        // Hands of several sizes leave the last columns empty, and never an earlier one.
        let is_filled = |it: &Field| !cell::is_blank(&it.get(row));
        let last = self.hand.iter().rposition(is_filled);
        let card = |field: &Field| match cell::text(&field.get(row)).trim() {
            "" => bail!("the card in " {field.quoted()} " is missing"),
            text => number::card(text),
        };
        let cards = self.hand[..last.map_or(0, |it| it + 1)].iter().map(card);
        Ok(Hand::of_cards(cards.collect::<Result<_>>()?, spelling))
    }
}

/// What a field holds, unless it is blank.
#[inline]
fn read<T>(field: &Option<Field>, row: &Row, parse: fn(&Value) -> Result<T>) -> Result<Option<T>> {
    let cell = field.as_ref().map(|it| it.get(row));
    let cell = cell.filter(|it| !cell::is_blank(it));
    cell.map(|it| parse(&it)).transpose()
}

fn operations(cell: &Value) -> Result<Operations> {
    Ok(cell::text(cell).trim_start_matches('\'').parse()?)
}

fn game(cell: &Value) -> Result<Game> {
    match cell::text(cell).trim() {
        name if name.eq_ignore_ascii_case("classic") => Ok(Game::Classic),
        name if name.eq_ignore_ascii_case("countdown") => Ok(Game::Countdown),
        name => bail!("the rules " {quoted(name)} " are neither classic nor countdown"),
    }
}
