//! `make24 solve`.

use card_core::Problem;
use make24::{Control, Solved, Target};
use serde::Deserialize;

use super::fields::RuleFields;
use super::question::{Answer, Question};
use crate::error::{Blame, Error};
use crate::request::Request;
use crate::values::{self, TimeLimit, Word};

/// Makes the target from a hand.
#[derive(clap::Args, Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct SolveRequest {
    /// The hand: up to 9 cards, each from 0 to 1,000,000,000; after --, also such as 8/3 or -3
    #[arg(allow_negative_numbers = true)]
    cards: Vec<Word>,
    /// List every distinct solution, simplest first, for up to 8 cards
    #[arg(long)]
    pub all: bool,
    /// The rules.
    #[command(flatten)]
    #[serde(flatten)]
    pub rules: RuleFields,
    /// The time limit.
    #[command(flatten)]
    #[serde(flatten)]
    pub time: TimeLimit,
}

impl SolveRequest {
    /// The hand.
    pub fn cards(&self) -> Result<Vec<i64>, Problem> {
        values::cards(&self.cards).blame("cards")
    }

    /// The hand, which may hold fractions.
    pub fn numbers(&self) -> Result<Vec<Target>, Problem> {
        let mut cards = Vec::new();
        for word in &self.cards {
            match (values::cards(std::slice::from_ref(word)), word) {
                (Err(_), Word::Text(text)) => {
                    for word in card_core::card_words(text) {
                        cards.push(number(word).blame("cards")?);
                    }
                }
                (whole, _) => cards.extend(whole.blame("cards")?.into_iter().map(Target::from)),
            }
        }
        Ok(cards)
    }
}

/// A card, or a fraction that is written as a target would be.
fn number(word: &str) -> Result<Target, String> {
    match word.contains(['/', '.']) {
        true => (word.parse()).map_err(|error| format!("{error}").replace("target", "card")),
        false => (card_core::parse_card(word).map(Target::from)).map_err(|it| it.to_string()),
    }
}

impl Request for SolveRequest {
    const COMMAND: &str = "make24 solve";
    const MOST_THREADS: usize = 1;
    type Found = Answer<Solved>;

    fn run(&self, control: &Control) -> Result<Self::Found, Error> {
        let (rules, control) = (self.rules.rules()?, self.time.on(control));
        let numbers = self.numbers()?;
        let card = |&number: &Target| number.to_card().ok_or(make24::Error::NotListed(number));
        let solved = match self.all {
            true => {
                let cards = Result::<Vec<_>, _>::from_iter(numbers.iter().map(card));
                make24::solve_all(&rules, &cards.blame("cards")?, &control)
            }
            false => make24::solve_numbers(&rules, &numbers, &control),
        };
        let result = solved.map(|mut solved| {
            let stopped = solved.stopped.take();
            (solved, stopped)
        });
        let question = Question::about_hand(&rules, &numbers);
        Ok(Answer::new(question, result, &["solvable", "solutions"]).blame("cards")?)
    }
}
