//! `slap search`, for one rule or for a range of N.

use card_core::{Control, Problem};
use serde::{Deserialize, Serialize, Serializer};
use slap_search::{Backend, Options, Rules, Search};

use super::fields::{RuleFields, SaveFields, StartFields, WorkFields};
use crate::error::{Blame, Error};
use crate::request::Request;
use crate::text::counted;
use crate::values::TimeLimit;

/// Finds every longest unslapped sequence, and proves that none is longer.
#[derive(clap::Args, Clone, Debug, Default, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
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
    #[command(flatten)]
    #[serde(flatten)]
    work: WorkFields,
    #[command(flatten)]
    #[serde(flatten)]
    time: TimeLimit,
    /// The checkpoint.
    #[command(flatten)]
    #[serde(flatten)]
    pub save: SaveFields,
}

#[derive(Clone, Copy, Debug, Default, Deserialize, clap::ValueEnum)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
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
    Each(Table),
}

impl SearchRequest {
    /// The length to start from, if one was asked for.
    pub fn bound(&self) -> Option<usize> {
        self.start.bound
    }

    /// The solver's options.
    pub fn options(&self) -> Result<Options, Problem> {
        let options = self
            .start
            .apply(self.save.options(&self.work)?, &self.rule)?;
        let options = self.limit.into_iter().fold(options, Options::with_limit);
        match (self.backend, self.adapter.clone()) {
            (BackendName::Gpu, adapter) => Ok(options.with_backend(Backend::Gpu(adapter))),
            (BackendName::Cpu, None) => Ok(options),
            (BackendName::Cpu, Some(_)) => {
                let problem = Problem::default().field("adapter").text(" needs ");
                Err(problem.field("backend").text(" gpu"))
            }
        }
    }

    /// Runs with these options, which are [`options`](Self::options) with any additions.
    ///
    /// A range is searched in turn until one N is stopped, and `on_row` is shown each result.
    pub fn run_with(
        &self,
        options: &Options,
        mut on_row: impl FnMut(&Search),
        control: &Control,
    ) -> Result<Searches, Error> {
        let control = self.time.on(control);
        let search = |rules: &Rules| slap_search::search(rules, options, &control);
        if !self.rule.is_range() {
            return Ok(Searches::One(search(&self.rule.rules()?)?.into()));
        }
        let for_one = [
            ("checkpoint", self.save.checkpoint.is_some()),
            ("shard", self.work.shard()?.is_some()),
        ];
        if let Some((field, _)) = for_one
            .into_iter()
            .chain(self.start.given())
            .find(|it| it.1)
        {
            Err("it is for one N, not a range").blame(field)?
        }
        let (rules, mut results) = (self.rule.each()?, Vec::<Search>::new());
        for rules in &rules {
            if results
                .last()
                .is_some_and(|last| last.work.stopped.is_some())
            {
                break;
            }
            results.push(search(rules).inspect(&mut on_row)?);
        }
        let proved = results.len() == rules.len() && results.iter().all(|found| found.proved);
        Ok(Searches::Each(Table { proved, results }))
    }
}

impl Request for SearchRequest {
    const COMMAND: &str = "slap search";
    type Found = Searches;

    fn run(&self, control: &Control) -> Result<Searches, Error> {
        self.run_with(&self.options()?, |_| {}, control)
    }

    fn warnings(&self) -> Vec<Problem> {
        let doubts = [
            self.save.doubt(&self.work),
            self.rule.doubt(&self.start.from),
        ];
        doubts.into_iter().flatten().collect()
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
    match (found.proved, found.longest_is_proved()) {
        (true, _) => format!(
            "{headline}, reached by {}.",
            counted(found.count, "sequence")
        ),
        (false, true) => format!("{headline}, and only the count of its sequences is unproved."),
        (false, false) => format!("{headline}."),
    }
}

/// The searches of a range of N.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Table {
    /// Whether every N was searched and proved.
    pub proved: bool,
    /// One for each N, up to the first that was stopped. In JSON each also has its `n`.
    #[serde(serialize_with = "numbered")]
    pub results: Vec<Search>,
}

fn numbered<S: Serializer>(results: &[Search], to: S) -> Result<S::Ok, S::Error> {
    #[derive(Serialize)]
    struct Row<'a> {
        n: Option<usize>,
        #[serde(flatten)]
        found: &'a Search,
    }
    to.collect_seq(results.iter().map(|found| Row {
        n: found.rule.n(),
        found,
    }))
}
