//! `make24 deal`.

use std::ops::ControlFlow;

use card_core::Problem;
use make24::{Control, Game, Operations, Puzzle, Rules, Stop, Target};
use serde::{Deserialize, Serialize};

use super::fields::{DeckFields, PuzzleFields, RuleFields};
use super::worksheet::worksheet;
use crate::error::Error;
use crate::request::{Request, SHOWN};
use crate::values::TimeLimit;

/// Deals solvable puzzles, each with its solution and difficulty.
#[derive(clap::Args, Clone, Debug, Default, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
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

/// The rules that a dealt row carries beside its puzzle, so that it is graded as it was dealt.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct Played {
    rules: Game,
    whole_steps: bool,
    #[serde(skip_serializing_if = "Operations::is_all")]
    operations: Operations,
}

impl Played {
    /// All of these rules but the target.
    pub fn under(rules: &Rules) -> Self {
        Self {
            rules: rules.game(),
            whole_steps: rules.whole_steps(),
            operations: rules.operations(),
        }
    }
}

/// The puzzles that were dealt.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Dealt {
    /// All of them, unless the work was stopped.
    pub puzzles: Vec<Puzzle>,
    /// Their rules.
    pub played: Played,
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
        let options = (self
            .puzzles
            .options(&self.rules, self.count.unwrap_or(1), seed)?)
        .with_unique(self.unique)
        .with_shuffle(self.shuffle)
        .with_excluded(self.excluded.iter().cloned());
        let mut held = Vec::new();
        let dealt = make24::deal_each(&rules, &deck, &options, &self.time.on(control), |puzzles| {
            match self.sort {
                true => held.extend(puzzles),
                false => on_puzzles(&puzzles),
            }
            ControlFlow::Continue(())
        });
        let stopped = match dealt {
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
            played: Played::under(&self.rules.rules()?),
            seed,
            stopped,
        })
    }

    fn picture(&self, dealt: &Dealt) -> Result<Option<String>, Error> {
        let (rules, level) = (self.rules.rules()?, self.puzzles.level());
        Ok(Some(worksheet(&rules, &dealt.puzzles, dealt.seed, level)))
    }

    fn is_worth_drawing(dealt: &Dealt) -> bool {
        dealt.puzzles.len() <= SHOWN
    }

    fn notes(&self) -> Vec<Problem> {
        Vec::from_iter(self.deck.note(&self.rules))
    }
}
