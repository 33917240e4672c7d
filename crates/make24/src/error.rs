//! Why a question was not answered.

use card_core::{Problem, Stop};
use thiserror::Error;

use crate::{Target, limits};

/// Why a question was not answered.
#[derive(Clone, Debug, Error, PartialEq, Eq)]
#[non_exhaustive]
pub enum Error {
    /// The hand is empty.
    #[error("a hand needs at least one card")]
    NoCards,
    /// A card is negative or above [`limits::CARD`].
    #[error("the card {0} is out of range: cards go from 0 to {max}", max = limits::CARD)]
    CardOutOfRange(i64),
    /// The target is further from 0 than [`limits::TARGET`].
    #[error("the target {0} is out of range: targets go from -{max} to {max}", max = limits::TARGET)]
    TargetOutOfRange(i64),
    /// A question about a whole deck was asked with a fraction as its target.
    #[error("the target {0} is a fraction: a deck is counted and dealt for whole targets only")]
    TargetNotWhole(Target),
    /// The hand has too many cards for what was asked.
    #[error("a hand of {cards} cards is too large: the limit here is {limit}")]
    HandTooLarge {
        /// The cards in the hand.
        cards: usize,
        /// The most that are accepted.
        limit: usize,
    },
    /// The deck has more than [`limits::DECK`] cards.
    #[error("a deck of {0} cards is too large: the limit is {max}", max = limits::DECK)]
    DeckTooLarge(usize),
    /// The deck has fewer cards than a hand.
    #[error("a deck of {cards} cards is too small for a hand size of {hand_size}")]
    DeckTooSmall {
        /// The cards in the deck.
        cards: usize,
        /// The cards in a hand.
        hand_size: usize,
    },
    /// The deck has more than [`limits::HANDS`] distinct hands.
    #[error("the deck has {0} distinct hands: the limit is {max}", max = limits::HANDS)]
    TooManyHands(u128),
    /// The deck has more than [`limits::SAFE_DECK_VALUES`] distinct values.
    #[error("the deck has {0} distinct values: the limit for safe decks is {max}", max = limits::SAFE_DECK_VALUES)]
    TooManyValues(usize),
    /// The range of targets is empty.
    #[error("the range of targets is empty")]
    NoTargets,
    /// The range has more than [`limits::TARGETS`] targets.
    #[error("the range has {0} targets: the limit is {max}", max = limits::TARGETS)]
    TooManyTargets(u64),
    /// More than [`limits::PUZZLES`] puzzles were asked for.
    #[error("{0} puzzles are too many: the limit is {max}", max = limits::PUZZLES)]
    TooManyPuzzles(usize),
    /// Fewer puzzles exist than were asked for. This is how many there are.
    #[error("{}", too_few(*.0))]
    TooFewPuzzles(usize),
    /// Dealing at random finds no puzzles, and there are too many hands or targets to try them all.
    #[error(
        "solvable puzzles are too rare to deal: narrow the targets, or use smaller hands or a smaller deck"
    )]
    PuzzlesTooRare,
    /// A data set wants more puzzles of one kind than can be dealt.
    #[error("{}", too_few_rows(*.solvable, *.hand_size, *.wanted, *.exist))]
    TooFewRows {
        /// Whether they are to have a solution.
        solvable: bool,
        /// The cards in each.
        hand_size: usize,
        /// How many the splits want together.
        wanted: usize,
        /// How many there are, counting those of excluded hands.
        exist: usize,
    },
    /// The same as [`PuzzlesTooRare`](Self::PuzzlesTooRare), for puzzles with no solution.
    #[error(
        "new puzzles with no solution are too rare to deal: use larger targets or smaller hands"
    )]
    UnsolvableTooRare,
    /// Every solution was asked for, of a hand that holds this fraction or negative number.
    #[error("every solution is listed only for whole cards from 0, and {0} is not one")]
    NotListed(Target),
    /// The text is not an expression, a value, a target or some operations.
    #[error("{0}")]
    Unreadable(String),
    /// The work was stopped before it had anything to show.
    #[error(transparent)]
    Stopped(#[from] Stop),
}

impl From<Error> for Problem {
    fn from(error: Error) -> Self {
        Self::new(error)
    }
}

fn too_few(count: usize) -> String {
    match count {
        0 => "no solvable puzzle fits this deck, these targets and this difficulty".to_owned(),
        1 => "only 1 different puzzle fits".to_owned(),
        _ => format!("only {count} different puzzles fit"),
    }
}

fn too_few_rows(solvable: bool, hand_size: usize, wanted: usize, exist: usize) -> String {
    let kind = if solvable { "solvable" } else { "unsolvable" };
    let fault = match exist < wanted {
        true => format!("only {exist} exist"),
        false => format!(
            "too many of the {exist} that exist have a hand that is excluded or in another split"
        ),
    };
    format!(
        "the splits need {wanted} {kind} puzzles of {hand_size} cards, but {fault}: use a larger deck or more targets"
    )
}
