//! `make24 deal`.

use card_core::Problem;
use make24::{Control, DealOptions, Puzzle, Stop, Target};
use serde::{Deserialize, Serialize};

use super::fields::{DeckFields, PuzzleFields, RuleFields};
use super::question::played;
use super::worksheet::worksheet;
use crate::error::Error;
use crate::request::{Request, SHOWN};
use crate::values::TimeLimit;

/// Deals solvable puzzles, each with its solution and difficulty.
#[derive(clap::Args, Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct DealRequest {
    /// How many puzzles, up to 1,000,000 [default: 1]
    #[arg(long, value_name = "N")]
    count: Option<usize>,
    /// Never deal the same hand with the same target twice
    #[arg(long)]
    unique: bool,
    /// Put each hand's cards in a random order
    #[arg(long)]
    shuffle: bool,
    /// Put the puzzles in order, from easy to hard
    #[arg(long)]
    sort: bool,
    /// The hands and targets not to deal, which a front end reads from its user's files.
    #[arg(skip)]
    #[serde(skip)]
    pub excluded: Vec<(Vec<i64>, Target)>,
    /// Which puzzles are dealt.
    #[command(flatten)]
    #[serde(flatten)]
    pub puzzles: PuzzleFields,
    #[command(flatten)]
    #[serde(flatten)]
    time: TimeLimit,
    /// The rules.
    #[command(flatten)]
    #[serde(flatten)]
    pub rules: RuleFields,
    /// The deck.
    #[command(flatten)]
    #[serde(flatten)]
    pub deck: DeckFields,
}

/// The puzzles that were dealt.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Dealt {
    /// All of them, unless the work was stopped.
    pub puzzles: Vec<Puzzle>,
    /// Their rules.
    pub played: serde_json::Map<String, serde_json::Value>,
    /// The seed that deals them again.
    pub seed: u64,
    /// What stopped the work.
    pub stopped: Option<Stop>,
}

impl DealRequest {
    /// Deals with this seed, hands the puzzles to `on_puzzles` some at a time, and says what stopped it.
    pub fn run_with(
        &self,
        seed: u64,
        mut on_puzzles: impl FnMut(&[Puzzle]),
        control: &Control,
    ) -> Result<Option<Stop>, Error> {
        let (rules, deck) = (self.rules.rules()?, self.deck.deck()?);
        let options = DealOptions {
            count: self.count.unwrap_or(1),
            unique: self.unique,
            shuffle: self.shuffle,
            excluded: self.excluded.clone(),
            ..self.puzzles.options(&self.rules, seed)?
        };
        let mut held = Vec::new();
        let visit = |puzzles: Vec<_>| match self.sort {
            true => held.extend(puzzles),
            false => on_puzzles(&puzzles),
        };
        let stopped =
            match make24::deal_each(&rules, &deck, &options, &self.time.on(control), visit) {
                Err(make24::Error::Stopped(stop)) => Some(stop),
                dealt => dealt.map(|()| None)?,
            };
        held.sort_by(|one, other| one.difficulty.total_cmp(&other.difficulty));
        if !held.is_empty() || self.count == Some(0) {
            on_puzzles(&held);
        }
        Ok(stopped)
    }
}

impl Request for DealRequest {
    const COMMAND: &str = "make24 deal";
    type Found = Dealt;

    fn run(&self, control: &Control) -> Result<Dealt, Error> {
        let (seed, mut puzzles) = (self.puzzles.seed(), Vec::new());
        let stopped = self.run_with(seed, |more| puzzles.extend_from_slice(more), control)?;
        Ok(Dealt {
            puzzles,
            played: played(&self.rules.rules()?),
            seed,
            stopped,
        })
    }

    fn picture(&self, dealt: &Dealt) -> Result<Option<String>, Error> {
        let (rules, level) = (self.rules.rules()?, self.puzzles.difficulty);
        Ok(Some(worksheet(&rules, &dealt.puzzles, dealt.seed, level)))
    }

    fn is_worth_drawing(dealt: &Dealt) -> bool {
        dealt.puzzles.len() <= SHOWN
    }

    fn notes(&self) -> Vec<Problem> {
        Vec::from_iter(self.deck.note(&self.rules))
    }
}
