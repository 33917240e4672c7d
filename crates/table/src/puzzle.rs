//! The puzzle that one row carries.

use card_core::Problem;
use make24::{Game, Target};
use serde::{Deserialize, Serialize};

use crate::cell::hand::{Hand, Spelling};
use crate::cell::{self, Row, Value, number};
use crate::choose::names::{Hint, hint};
use crate::choose::{Field, Survey};
use crate::problem::{Result, bail, ensure, listed, quoted};

/// A hand, and whatever its row says about how it is played.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Puzzle {
    /// The hand.
    pub cards: Vec<i64>,
    /// The number to make.
    pub target: Option<Target>,
    /// The game.
    pub rules: Option<Game>,
    /// Whether fractions and negative numbers are forbidden on the way.
    pub whole_steps: Option<bool>,
}

/// Reads the puzzle in an object, or in its JSON, as verl, TRL, reasoning-gym or `deal` lay it out.
///
/// There is none if the hand is null, as in another task's row. A puzzle with no target of its own
/// gets `default_target`, unless a field such as `result` holds another number, which is an error.
///
/// ```
/// use cardsharp_table::{Value, puzzle};
///
/// let row = br#"{"metadata": {"numbers": [1, 2, 3, 4]}, "target": "7.5", "index": 9}"#;
/// let found = puzzle(&Value::parse(row, true).unwrap(), None)?.unwrap();
/// assert_eq!((found.cards, found.target), (vec![1, 2, 3, 4], "15/2".parse().ok()));
/// # Ok::<(), cardsharp_table::Error>(())
/// ```
pub fn puzzle(fields: &Value, default_target: Option<Target>) -> Result<Option<Puzzle>> {
    let row = match fields {
        Value::Object(row) => &row[..],
        _ => match cell::literal(&cell::text(fields)) {
            Some(object @ Value::Object(_)) => return puzzle(&object, default_target),
            _ => bail!("a puzzle is a dict with numbers and a target, or its JSON, and not "
                {quoted(&String::from_utf8_lossy(&fields.to_json()))}),
        },
    };
    let rows = [row];
    let survey = Survey::new(row, &rows);
    let Some(hand) = survey.hand()? else {
        let is_absent = |(name, value): &(_, Value)| is_holder(name) && cell::is_blank(value);
        ensure!(
            row.iter().any(is_absent),
            "the puzzle has no key such as `numbers` or `nums`, but only "
            {listed(survey.fields.iter().map(Field::quoted))}
        );
        return Ok(None);
    };
    if cell::is_blank(&hand.get(row)) {
        return Ok(None);
    }
    let source = Source::new(&survey, vec![hand.clone()], survey.target(hand)?);
    let mut puzzle = source.read(row, Spelling::default())?;
    if puzzle.target.is_none() {
        let is_other = |it: &Value| number::target(it).is_ok_and(|it| Some(it) != default_target);
        let suspects = survey.hinted(&[Hint::NearTarget, Hint::Outcome, Hint::Answer]);
        if let Some(field) = suspects.iter().find(|it| is_other(&it.get(row))) {
            bail!({field.quoted()} " could be the target: if it is, call it `target`");
        }
        puzzle.target = default_target;
    }
    Ok(Some(puzzle))
}

/// Whether [`puzzle`] needs a field of this name, among the keywords that a trainer passes.
pub fn is_puzzle_field(name: &str) -> bool {
    let hint = hint(name);
    is_holder(name) || hint == Hint::Answer || (hint <= Hint::WholeSteps && hint != Hint::Card)
}

/// The fields in which verl and reasoning-gym keep a whole puzzle.
fn is_holder(name: impl AsRef<str>) -> bool {
    ["ground_truth", "reward_model", "metadata", "extra_info"].contains(&name.as_ref())
}

/// The fields that a puzzle is read from.
#[derive(Clone)]
pub(crate) struct Source {
    /// One for the whole hand, or one for each card.
    pub hand: Vec<Field>,
    pub target: Option<Field>,
    pub rules: Option<Field>,
    pub whole_steps: Option<Field>,
}

impl Source {
    pub fn new(survey: &Survey, hand: Vec<Field>, target: Option<&Field>) -> Self {
        // Rules in other words are part of a prompt.
        let names_a_game = |it: &&Field| survey.cells(it).any(|cell| game(&cell).is_ok());
        let rules = survey.beside(&hand[0], Hint::Rules).filter(names_a_game);
        Self {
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

fn game(cell: &Value) -> Result<Game> {
    match cell::text(cell).trim() {
        name if name.eq_ignore_ascii_case("classic") => Ok(Game::Classic),
        name if name.eq_ignore_ascii_case("countdown") => Ok(Game::Countdown),
        name => bail!("the rules " {quoted(name)} " are neither classic nor countdown"),
    }
}
