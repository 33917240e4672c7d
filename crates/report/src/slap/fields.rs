//! The groups of fields that slap's requests share.

use std::path::PathBuf;

use card_core::{Control, Problem};
use clap::{ArgAction, Args};
use serde::Deserialize;
use slap_search::limits::MAX_CARDS;
use slap_search::{Backend, Options, Rules, Shard, Simd};

use super::notation::Notation;
use crate::error::{Blame, needs, not_both};
use crate::values::{self, Seconds, Span, Word, choice};

/// The instruction sets that a command line offers.
pub(super) const SETS: &[&str] = &["portable", "avx2", "avx512", "neon"];

/// Which cards there are, and what a slap is.
#[derive(Args, Clone, Debug, Deserialize)]
#[serde(default)]
#[command(next_help_heading = "Rule")]
pub struct RuleFields {
    /// Use the cards 1 to N, with N up to 64; `search` also takes a range such as 1..9
    #[arg(long, value_name = "N", allow_hyphen_values = true)]
    n: Option<Span>,
    /// Use this set of up to 64 integers as the cards, such as 0,1,5,6 or 0..3
    #[arg(long, allow_hyphen_values = true, action = ArgAction::Set)]
    cards: Option<Vec<Word>>,
    /// A slap is K adjacent blocks of equal sum
    #[arg(long, value_name = "K", allow_negative_numbers = true)]
    #[arg(default_value_t = Self::default().blocks)]
    blocks: usize,
    /// The blocks of a slap must have one length
    #[arg(long)]
    equal_length: bool,
    /// Compare sums modulo M
    #[arg(long, value_name = "M", allow_negative_numbers = true)]
    r#mod: Option<i64>,
    /// Compare the means of blocks, of any lengths, in place of their sums
    #[arg(long)]
    equal_mean: bool,
    /// The blocks of a slap must be rearrangements of each other; cards are then only letters
    #[arg(long)]
    abelian: bool,
    /// Blocks of fewer than M cards do not slap, where blocks have equal lengths or the rule is abelian
    #[arg(long, value_name = "M", allow_negative_numbers = true)]
    #[arg(default_value_t = Self::default().min_block)]
    min_block: usize,
    /// Read and print sequences with one digit for each card, such as 0102010
    #[arg(long)]
    digits: bool,
}

impl Default for RuleFields {
    fn default() -> Self {
        Self {
            n: None,
            cards: None,
            blocks: Rules::any_cards().blocks(),
            equal_length: false,
            r#mod: None,
            equal_mean: false,
            abelian: false,
            min_block: Rules::any_cards().min_block(),
            digits: false,
        }
    }
}

impl RuleFields {
    /// How sequences are written.
    pub fn notation(&self) -> Notation {
        Notation::new(self.digits)
    }

    /// Whether `n` is a range.
    pub fn is_range(&self) -> bool {
        self.n.as_ref().is_some_and(|n| n.is_range)
    }

    /// The rule for each N, or else the one rule.
    pub(super) fn each(&self) -> Result<Vec<Rules>, Problem> {
        not_both(("n", self.n.is_some()), ("cards", self.cards.is_some()))?;
        let sets = match (&self.n, &self.cards) {
            (Some(Span { values, .. }), _) => {
                if *values.start() < 1 || *values.end() > MAX_CARDS as i64 {
                    return Err(format!("N must be from 1 to {MAX_CARDS}")).blame("n");
                }
                let sets = values.clone().map(|n| Rules::up_to(n as usize).blame("n"));
                sets.collect::<Result<_, _>>()?
            }
            (None, Some(words)) => {
                let cards = read("cards", words, |text| self.notation().read_set(text))?;
                vec![Rules::new(cards).blame("cards")?]
            }
            (None, None) => vec![Rules::any_cards()],
        };
        sets.into_iter().map(|set| self.apply(set)).collect()
    }

    fn apply(&self, rules: Rules) -> Result<Rules, Problem> {
        self.notation().require_fit(&rules)?;
        let rules = rules.with_blocks(self.blocks)?;
        let rules = rules.with_equal_length(self.equal_length);
        let rules = rules.with_equal_mean(self.equal_mean)?;
        let rules = rules.with_abelian(self.abelian)?;
        let rules = rules.with_min_block(self.min_block)?;
        Ok((self.r#mod.into_iter()).try_fold(rules, Rules::with_modulus)?)
    }

    /// The rule, under which any integer is a card if it names none.
    pub fn with_any_cards(&self) -> Result<Rules, Problem> {
        match self.is_range() {
            true => Err("only a search takes a range of N").blame("n"),
            false => Ok(self.each()?.remove(0)),
        }
    }

    /// The rule, which must name its cards.
    pub fn rules(&self) -> Result<Rules, Problem> {
        let problem = Problem::new("say which cards to use, with ").field("n");
        let rules = Some(self.with_any_cards()?).filter(|rules| rules.cards().is_some());
        rules.ok_or_else(|| problem.text(" or ").field("cards"))
    }

    /// The sequence in a field.
    pub(super) fn sequence(&self, field: &str, words: &[Word]) -> Result<Vec<i64>, Problem> {
        let widest = self.each()?.pop().unwrap_or_else(Rules::any_cards);
        read(field, words, |text| {
            self.notation().read_sequence(text, &widest)
        })
    }
}

/// Reads typed cards with `reader`. A list of numbers has no notation.
fn read(
    field: &str,
    words: &[Word],
    reader: impl Fn(&str) -> Result<Vec<i64>, Problem>,
) -> Result<Vec<i64>, Problem> {
    match values::typed(words) {
        Some(text) => reader(&text).map_err(|cause| Problem::of(field, "").then(cause)),
        None => values::cards(words).blame(field),
    }
}

/// Where a search starts from.
#[derive(Args, Clone, Debug, Default, Deserialize)]
#[serde(default)]
pub(super) struct StartFields {
    /// Start from this length, unless the heuristic reaches a greater one
    #[arg(long, value_name = "L", allow_negative_numbers = true)]
    pub bound: Option<usize>,
    /// Start from this unslapped sequence's length, unless the heuristic reaches a greater one
    #[arg(long, value_name = "CARDS", num_args = 1.., allow_negative_numbers = true)]
    pub from: Vec<Word>,
}

impl StartFields {
    pub fn apply(&self, options: Options, rule: &RuleFields) -> Result<Options, Problem> {
        let options = options.with_from(rule.sequence("from", &self.from)?);
        Ok(self.bound.into_iter().fold(options, Options::with_bound))
    }

    /// Each field, and whether it was given.
    pub fn given(&self) -> [(&str, bool); 2] {
        [
            ("bound", self.bound.is_some()),
            ("from", !self.from.is_empty()),
        ]
    }
}

/// What bears on the cost of a search or a count.
#[derive(Args, Clone, Debug, Default, Deserialize)]
#[serde(default)]
#[command(next_help_heading = "Work")]
pub struct WorkFields {
    /// Go no further than this length [default and limit: 250000]
    #[arg(long, value_name = "L", allow_negative_numbers = true)]
    max_length: Option<usize>,
    /// Do only part I of M, counted from 1; `slap merge` joins the parts' checkpoints
    #[arg(long, value_name = "I/M")]
    shard: Option<String>,
    /// Do the work again, cut up differently, and fail if the results differ
    #[arg(long)]
    double_check: bool,
    /// The CPU's instruction set [default: the fastest that it has]
    #[arg(long, value_name = "SET", value_parser = choice::<Simd>(SETS))]
    simd: Option<Simd>,
    /// Stop after this long, and report what is known
    #[arg(long, value_name = "SECONDS", allow_negative_numbers = true)]
    time_limit: Option<Seconds>,
    /// The solver's options that no field sets, such as a front end's listener.
    #[arg(skip)]
    #[serde(skip)]
    pub base: Options,
}

impl WorkFields {
    /// `control`, with the time limit counted from now.
    pub(super) fn on(&self, control: &Control) -> Control {
        let time = self.time_limit.iter().map(|seconds| seconds.0);
        time.fold(control.clone(), Control::with_time_limit)
    }

    pub(super) fn shard(&self) -> Result<Option<Shard>, Problem> {
        let shard = self.shard.as_deref().map(str::parse);
        shard.transpose().blame("shard")
    }

    pub(super) fn options(&self) -> Result<Options, Problem> {
        let options = self.base.clone().with_double_check(self.double_check);
        let options = options.with_backend(Backend::Cpu(self.simd));
        let options = self.shard()?.into_iter().fold(options, Options::with_shard);
        Ok((self.max_length.into_iter()).fold(options, Options::with_max_length))
    }
}

/// Where a search or a count keeps its work.
#[derive(Args, Clone, Debug, Default, Deserialize)]
#[serde(default)]
#[command(next_help_heading = "Work")]
pub struct SaveFields {
    /// Save the work here every few seconds, and resume from it if it exists
    #[arg(long, value_name = "FILE")]
    pub checkpoint: Option<PathBuf>,
    /// Begin this shard with the bound and units of another's checkpoint, even from an earlier release
    #[arg(long, value_name = "FILE")]
    like: Option<PathBuf>,
}

impl SaveFields {
    pub(super) fn options(&self, work: &WorkFields) -> Result<Options, Problem> {
        let (like, checkpoint) = (self.like.iter(), self.checkpoint.iter());
        needs(("like", like.len() > 0), ("shard", work.shard.is_some()))?;
        let is_part = work.shard()?.is_some_and(|shard| shard.count() > 1);
        needs(("shard", is_part), ("checkpoint", checkpoint.len() > 0))
            .map_err(|problem| problem.text(", which holds the shard's result"))?;
        let options = like.fold(work.options()?, Options::with_sibling);
        Ok(checkpoint.fold(options, Options::with_checkpoint))
    }
}
