//! The 24 game played by joining two cards at a time.

use std::fmt;
use std::str::FromStr;

use make24::{Deck, Error, Expr, Game, Op, Rules, Step, Value, Verdict};
use serde::{Serialize, Serializer};

/// The most cards in a hand that is played by moves. A hint stays quick up to here.
pub const PLAYED_HAND: usize = 6;

/// Each operation, in their own order, with its letter in a move and its sign.
pub(crate) const OPS: [(Op, char, char); 4] = [
    (Op::Add, 'p', '+'),
    (Op::Subtract, 'm', '−'),
    (Op::Multiply, 'x', '×'),
    (Op::Divide, 'd', '÷'),
];

/// Joining the tiles at two places. The result lies at the second, and the first is left empty.
///
/// It is written as `1d2`: places from 1, and `p`, `m`, `x` or `d` for plus, minus, times or divided by.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Move {
    /// The place of the first operand, from 0.
    pub from: usize,
    /// The operation.
    pub op: Op,
    /// The place of the second operand, from 0.
    pub onto: usize,
}

impl fmt::Display for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let letter = OPS[self.op as usize].1;
        write!(f, "{}{letter}{}", self.from + 1, self.onto + 1)
    }
}

impl FromStr for Move {
    type Err = String;

    fn from_str(word: &str) -> Result<Self, String> {
        let place = |text: &str| text.parse::<usize>().ok()?.checked_sub(1);
        let read = |&(op, letter, _): &(Op, char, char)| {
            let (from, onto) = word.split_once(letter)?;
            let (from, onto) = (place(from)?, place(onto)?);
            Some(Self { from, op, onto })
        };
        let unread = || format!("`{}` is not a move", card_core::excerpt(word));
        OPS.iter().find_map(read).ok_or_else(unread)
    }
}

impl Serialize for Move {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

/// A card, or the result of a step.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Tile {
    /// What it is worth.
    pub value: Value,
    /// How it was made from the cards.
    pub expression: Expr,
    /// Whether it is a card as it was dealt.
    pub dealt: bool,
}

/// The tile at each place.
pub(super) type Tiles = Vec<Option<Tile>>;

/// A hand after some moves.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
pub struct Round {
    /// The tile at each place of the hand, unless it has been moved.
    pub tiles: Vec<Option<Tile>>,
    /// The moves that were made.
    pub moves: Vec<Move>,
    /// What each of them worked out.
    pub steps: Vec<Step>,
    /// Why the next move was not made. Any after it were not tried.
    pub refused: Option<String>,
    /// The verdict, once the round is over.
    pub verdict: Option<Verdict>,
}

/// Plays `moves`, which are written as [`Move`]s with full stops between them, as far as they go.
pub fn round(rules: &Rules, cards: &[i64], moves: &str) -> Result<Round, Error> {
    let mut round = Round {
        tiles: deal(cards)?,
        ..Round::default()
    };
    for word in moves.split('.').filter(|word| !word.is_empty()) {
        let made = word.parse::<Move>();
        let made = made.and_then(|made| Ok((made, join(rules, &mut round.tiles, made)?)));
        let Ok((made, step)) = made else {
            round.refused = made.err();
            break;
        };
        round.moves.push(made);
        round.steps.push(step);
    }
    let judge = |tile: &Tile| make24::check(rules, cards, &tile.expression.to_string());
    round.verdict = answer(rules, &round.tiles).map(judge).transpose()?;
    Ok(round)
}

pub(super) fn deal(cards: &[i64]) -> Result<Tiles, Error> {
    let (size, limit) = (cards.len(), PLAYED_HAND);
    if size > limit {
        return Err(Error::HandTooLarge { cards: size, limit });
    }
    // A hand is held to the same limits as a deck of just its cards.
    Deck::new(cards, size)?;
    let tile = |&card: &i64| Tile {
        value: card.into(),
        expression: Expr::number(card.unsigned_abs()),
        dealt: true,
    };
    Ok(cards.iter().map(tile).map(Some).collect())
}

/// The tile that ends the round: the last one, or in Countdown any that is worth the target.
pub(super) fn answer<'a>(rules: &Rules, tiles: &'a Tiles) -> Option<&'a Tile> {
    let last = tiles.iter().flatten().count() == 1;
    let wins = |tile: &Tile| rules.game() == Game::Countdown && tile.value == rules.target().into();
    tiles.iter().flatten().find(|tile| last || wins(tile))
}

/// Makes a move, or says why the rules forbid it.
pub(super) fn join(rules: &Rules, tiles: &mut Tiles, made: Move) -> Result<Step, String> {
    let tile = |place: usize| tiles.get(place)?.as_ref();
    let (Some(left), Some(right), true) =
        (tile(made.from), tile(made.onto), made.from != made.onto)
    else {
        return Err(format!("the move `{made}` does not join two of the cards"));
    };
    let refuse = |fault: &str| {
        let sign = OPS[made.op as usize].2;
        format!("{} {sign} {} {fault}", left.value, right.value)
    };
    if !rules.operations().contains(made.op) {
        return Err(refuse("uses an operation that this game does not allow"));
    }
    let expression = (left.expression.clone()).join(made.op, right.expression.clone());
    let step = expression.steps().and_then(|mut steps| steps.pop());
    let step = step.ok_or_else(|| refuse("divides by zero"))?;
    let value = step.result.clone();
    if rules.whole_steps() && !value.is_whole() {
        return Err(refuse("is a fraction, which this game does not allow"));
    } else if rules.whole_steps() && value.is_negative() {
        return Err(refuse("is below zero, which this game does not allow"));
    } else if rules.game() == Game::Countdown && value == 0.into() {
        return Err(refuse("is zero, which this game does not allow"));
    }
    tiles[made.from] = None;
    tiles[made.onto] = Some(Tile {
        value,
        expression,
        dealt: false,
    });
    Ok(step)
}
