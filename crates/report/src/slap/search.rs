//! `slap search`, for one rule or for a range of N.

use card_core::{Control, Problem};
use serde::{Deserialize, Serialize};
use slap_search::{Backend, Options, Rules, Search};

use super::fields::{RuleFields, SaveFields, StartFields, WorkFields};
use crate::error::{Blame, Error, needs};
use crate::request::Request;
use crate::text::counted;

/// Finds every longest unslapped sequence, and proves that none is longer.
#[derive(clap::Args, Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct SearchRequest {
    /// List at most this many sequences; all are still counted [default: 10000]
    #[arg(long, value_name = "COUNT", allow_negative_numbers = true)]
    limit: Option<usize>,
    #[command(flatten)]
    #[serde(flatten)]
    start: StartFields,
    /// What does the work
    #[arg(long, value_enum, default_value_t)]
    backend: BackendName,
    /// The GPU to use: part of its name, or its number from 0 [default: the fastest kind]
    #[arg(long, value_name = "NAME")]
    adapter: Option<String>,
    /// The rule.
    #[command(flatten)]
    #[serde(flatten)]
    pub rule: RuleFields,
    /// The work.
    #[command(flatten)]
    #[serde(flatten)]
    pub work: WorkFields,
    /// The checkpoint.
    #[command(flatten)]
    #[serde(flatten)]
    pub save: SaveFields,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Deserialize, clap::ValueEnum)]
#[serde(rename_all = "kebab-case")]
enum BackendName {
    #[default]
    Cpu,
    Gpu,
}

/// The result of `slap search`.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[serde(untagged)]
pub enum Searches {
    /// For one rule.
    One(Box<Search>),
    /// For a range of N.
    Each {
        /// Whether every N was searched and proved.
        proved: bool,
        /// One for each N, up to the first that was stopped.
        results: Vec<Row>,
    },
}

/// The search of one N in a range.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Row {
    n: Option<usize>,
    /// Its result.
    #[serde(flatten)]
    pub found: Search,
}

impl SearchRequest {
    /// The length to start from, if one was asked for.
    pub fn bound(&self) -> Option<usize> {
        self.start.bound
    }

    /// The solver's options.
    pub fn options(&self) -> Result<Options, Problem> {
        let options = self.save.options(&self.work)?;
        let options = self.start.apply(options, &self.rule)?;
        let options = self.limit.into_iter().fold(options, Options::with_limit);
        let (is_gpu, adapter) = (self.backend == BackendName::Gpu, self.adapter.clone());
        needs(("adapter", adapter.is_some()), ("backend", is_gpu)).map_err(|it| it.text(" gpu"))?;
        let gpu = is_gpu.then_some(Backend::Gpu(adapter));
        Ok(gpu.into_iter().fold(options, Options::with_backend))
    }

    /// Runs. A range is searched in turn until one N is stopped, and `on_row` is shown each result.
    pub fn run_with(
        &self,
        mut on_row: impl FnMut(&Search),
        control: &Control,
    ) -> Result<Searches, Error> {
        let (options, control) = (&self.options()?, self.work.on(control));
        let search = |rules: &Rules| slap_search::search(rules, options, &control);
        if !self.rule.is_range() {
            return Ok(Searches::One(search(&self.rule.rules()?)?.into()));
        }
        let for_one = [
            ("checkpoint", self.save.checkpoint.is_some()),
            ("shard", self.work.shard()?.is_some()),
        ];
        let mut for_one = for_one.into_iter().chain(self.start.given());
        if let Some((field, _)) = for_one.find(|&(_, is_given)| is_given) {
            Err("it is for one N, not a range").blame(field)?
        }
        let (rules, mut results) = (self.rule.each()?, Vec::new());
        for rules in &rules {
            let found = search(rules).inspect(&mut on_row)?;
            let (n, stopped) = (rules.n(), found.work.stopped);
            results.push(Row { n, found });
            if stopped.is_some() {
                break;
            }
        }
        let proved = results.len() == rules.len() && results.iter().all(|row| row.found.proved);
        Ok(Searches::Each { proved, results })
    }
}

impl Request for SearchRequest {
    const COMMAND: &str = "slap search";
    type Found = Searches;

    fn run(&self, control: &Control) -> Result<Searches, Error> {
        self.run_with(|_| {}, control)
    }
}

/// The length, with its name and how sure it is.
pub fn headline(rules: &Rules, longest: usize, proved: bool) -> String {
    match (rules.n().filter(|_| rules.is_plain()), proved) {
        (Some(n), true) => format!("H({n}) = {longest}"),
        (Some(n), false) => format!("H({n}) is at least {longest}"),
        (None, true) => format!("The longest is {longest} ({rules})"),
        (None, false) => format!("The longest is at least {longest} ({rules})"),
    }
}

/// What a search has shown of the greatest length, and of how many sequences have it.
pub fn search_sentence(found: &Search) -> String {
    let headline = headline(&found.rule, found.longest, found.longest_is_proved());
    let sequences = counted(found.count, "sequence");
    match (found.proved, found.longest_is_proved()) {
        (true, _) => format!("{headline}, reached by {sequences}."),
        (false, true) => format!("{headline}, and only the count of its sequences is unproved."),
        (false, false) => format!("{headline}."),
    }
}
