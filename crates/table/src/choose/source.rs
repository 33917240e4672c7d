//! Reading a puzzle from the fields that were chosen.

use card_core::Problem;
use make24::{Game, Operations};

use super::names::Hint;
use super::{Field, Survey};
use crate::cell::hand::{Hand, Spelling};
use crate::cell::{self, Row, Value, number};
use crate::problem::{Result, bail, ensure, quoted};
use crate::puzzle::Puzzle;

/// The fields that a puzzle is read from.
#[derive(Clone)]
pub(crate) struct Source {
    /// One for the whole hand, or one for each card.
    pub hand: Vec<Field>,
    pub target: Option<Field>,
    pub rules: Option<Field>,
    pub whole_steps: Option<Field>,
    pub operations: Option<Field>,
}

impl Source {
    pub fn new(survey: &Survey, hand: Vec<Field>, target: Option<&Field>) -> Self {
        // Rules in other words are part of a prompt.
        let names_a_game = |it: &&Field| survey.cells(it).any(|cell| game(&cell).is_ok());
        let rules = survey.beside(&hand[0], Hint::Rules).filter(names_a_game);
        let are_signs = |it: &&Field| survey.cells(it).any(|cell| operations(&cell).is_ok());
        let operations = rules
            .and(survey.beside(&hand[0], Hint::Operations))
            .filter(are_signs);
        Self {
            operations: operations.cloned(),
            target: target.cloned(),
            rules: rules.cloned(),
            whole_steps: survey.beside(&hand[0], Hint::WholeSteps).cloned(),
            hand,
        }
    }

    #[inline]
    pub fn read(&self, row: &Row, spelling: Spelling) -> Result<Puzzle> {
        let Hand { cards, target } = self.hand(row, spelling)?;
        ensure!(!cards.is_empty(), "the hand is empty");
        let filled = |field: &Option<Field>| {
            let cell = field.as_ref().map(|it| it.get(row));
            cell.filter(|cell| !cell::is_blank(cell))
        };
        let own = filled(&self.target).map(|it| number::target(&it));
        let own = own.transpose()?;
        if let Some((own, written)) = own.zip(target) {
            ensure!(
                own == written,
                "the hand ends with another target than {own}"
            );
        }
        let whole_steps = filled(&self.whole_steps).map(|it| {
            cell::flag(&it).ok_or_else(|| Problem::new("`whole_steps` is neither true nor false"))
        });
        Ok(Puzzle {
            cards,
            target: own.or(target),
            rules: filled(&self.rules).map(|it| game(&it)).transpose()?,
            whole_steps: whole_steps.transpose()?,
            operations: filled(&self.operations)
                .map(|it| operations(&it))
                .transpose()?,
        })
    }

    #[inline]
    fn hand(&self, row: &Row, spelling: Spelling) -> Result<Hand> {
        if let [field] = &self.hand[..] {
            let cell = field.get(row);
            let hand = Hand::of(&cell, spelling)?;
            if let [number @ (100..)] = hand.cards[..] {
                let is_list = cell::text(&cell).contains('[');
                ensure!(
                    is_list,
                    "the hand `{number}` is one number: put spaces between its cards"
                );
            }
            return Ok(hand);
        }
        // Hands of several sizes leave the last columns empty, and never an earlier one.
        let cells = Vec::from_iter(self.hand.iter().map(|field| field.get(row)));
        let last = cells.iter().rposition(|cell| !cell::is_blank(cell));
        let mut cards = Vec::with_capacity(cells.len());
        for (field, cell) in self.hand.iter().zip(&cells[..last.map_or(0, |it| it + 1)]) {
            ensure!(!cell::is_blank(cell), "the card in " {field.quoted()} " is missing");
            cards.push(number::card(&cell::text(cell))?);
        }
        Ok(Hand::of_cards(cards, spelling))
    }
}

/// They count only beside the rules, for a data set may list those of its own solution.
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
