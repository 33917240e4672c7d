//! `make24 dataset`: which rows there are. A front end writes the files.

use std::path::PathBuf;

use card_core::Problem;
use clap::ValueEnum;
use make24::{Control, Deck, Row, Target, limits};
use serde::{Deserialize, Serialize};

use super::fields::{DeckFields, PuzzleFields, RuleFields};
use super::trainers::{Layout, Trainer, default_prompt};
use crate::error::{Blame, Error, Fault};
use crate::request::Request;
use crate::values::{Share, Span, TimeLimit, Word};

/// Deals the splits of a data set for training, with no hand in two of them.
#[derive(clap::Args, Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct DatasetRequest {
    /// The folder for the files, which are named after the splits
    #[arg(long, value_name = "DIR", required = true)]
    pub out: PathBuf,
    /// Each split's name and rows, as in train=10000,test=1000, up to 1,000,000 in all
    #[arg(long, value_name = "NAME=ROWS", required = true, num_args = 1..)]
    split: Vec<String>,
    /// Whose columns to write [default: verl]
    #[arg(long, value_enum)]
    layout: Option<Layout>,
    /// The kind of file [default: parquet]
    #[arg(long, value_enum)]
    format: Option<FileFormat>,
    /// A template for the prompt, with {numbers}, {target} and, if you like, {rules}
    #[arg(long, value_name = "FILE")]
    pub prompt: Option<PathBuf>,
    /// The share of each split that has no solution, such as 0.1 [default: 0]
    #[arg(long, value_name = "SHARE", allow_negative_numbers = true)]
    unsolvable: Option<Share>,
    /// Accepted as for deal; a data set never repeats a puzzle
    #[arg(long)]
    pub unique: bool,
    /// Put each hand's cards in a random order
    #[arg(long)]
    shuffle: bool,
    /// Put each split in order, from easy to hard and then unsolvable
    #[arg(long)]
    sort: bool,
    /// Puzzles whose hands are not to be dealt, which a front end reads from its user's files.
    #[arg(skip)]
    #[serde(skip)]
    pub excluded: Vec<(Vec<i64>, Target)>,
    /// The cards to draw from, as for deal: a name, a range such as 1..100, or a list [default: pips]
    #[arg(long, value_name = "NAME|CARDS", num_args = 1.., allow_negative_numbers = true)]
    deck: Option<Vec<Word>>,
    /// The cards in a hand, or a range of sizes in equal shares [default: 4, or 6 with the countdown deck]
    #[arg(long, value_name = "K|A..B")]
    hand_size: Option<Span>,
    #[command(flatten)]
    #[serde(flatten)]
    puzzles: PuzzleFields,
    #[command(flatten)]
    #[serde(flatten)]
    time: TimeLimit,
    /// The rules.
    #[command(flatten)]
    #[serde(flatten)]
    pub rules: RuleFields,
}

/// The kind of file that a split is written as.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, ValueEnum)]
#[serde(rename_all = "kebab-case")]
pub enum FileFormat {
    /// Parquet
    #[default]
    Parquet,
    /// JSON Lines
    Jsonl,
}

/// The result of `make24 dataset`.
#[derive(Clone, Debug, Serialize)]
pub struct Dataset {
    /// The splits, unless the work was stopped.
    pub splits: Vec<Split>,
    /// The kind of file.
    pub format: FileFormat,
    /// The seed that deals them again.
    pub seed: u64,
    /// What stopped the work.
    pub stopped: Option<make24::Stop>,
    /// How a puzzle becomes a row of a file.
    #[serde(skip)]
    pub trainer: Trainer,
}

/// One file of a data set.
#[derive(Clone, Debug, Serialize)]
pub struct Split {
    /// Such as `train`.
    pub name: String,
    /// Where it goes.
    pub file: PathBuf,
    /// How many rows it has.
    pub rows: usize,
    /// How many of them have no solution.
    pub unsolvable: usize,
    /// The rows.
    #[serde(skip)]
    pub puzzles: Vec<Row>,
}

impl DatasetRequest {
    fn splits(&self) -> Result<Vec<(&str, usize)>, String> {
        let mut splits = Vec::<(&str, usize)>::new();
        let parts = self.split.iter().flat_map(|text| text.split(','));
        for part in parts.map(str::trim).filter(|part| !part.is_empty()) {
            let (name, rows) = part.split_once('=').unwrap_or_default();
            let (name, rows) = (name.trim(), rows.trim().parse().unwrap_or(0));
            let is_plain = |c: char| c.is_alphanumeric() || "_-".contains(c);
            if name.is_empty() || !name.chars().all(is_plain) || rows == 0 {
                return Err(format!(
                    "`{part}` is not a plain name and a number of rows from 1, as in train=10000"
                ));
            }
            // Some file systems ignore case.
            let is_same = |other: &str| other.to_lowercase() == name.to_lowercase();
            if splits.iter().any(|(other, _)| is_same(other)) {
                return Err(format!("`{name}` is named twice"));
            }
            splits.push((name, rows));
        }
        match splits.is_empty() {
            true => Err("name a split, as in train=10000".to_owned()),
            false => Ok(splits),
        }
    }

    fn deck_of(&self, size: Option<i64>) -> DeckFields {
        DeckFields {
            deck: self.deck.clone(),
            hand_size: size.map(|size| size.try_into().unwrap_or(0)),
        }
    }

    fn decks(&self) -> Result<Vec<Deck>, Problem> {
        let deck = |size| self.deck_of(size).deck();
        match self.hand_size.clone() {
            Some(sizes) => sizes.values.map(Some).map(deck).collect(),
            None => Ok(vec![deck(None)?]),
        }
    }

    fn template(&self, unsolvable: f64) -> Result<String, Error> {
        let Some(path) = &self.prompt else {
            return Ok(default_prompt(unsolvable > 0.0));
        };
        let text = std::fs::read_to_string(path).map_err(|error| {
            let cause = format_args!("cannot read {}: {error}", path.display());
            let (fault, problem) = (Fault::File(error.kind()), Problem::of("prompt", cause));
            Error { fault, problem }
        })?;
        let has_targets = self.puzzles.targets.is_some();
        for (name, is_needed) in [("{numbers}", true), ("{target}", has_targets)] {
            if is_needed && !text.contains(name) {
                Err(format!("{} has no {name}", path.display())).blame("prompt")?;
            }
        }
        let text = text.trim_start_matches('\u{feff}').replace("\r\n", "\n");
        Ok(text.trim_end_matches('\n').to_owned())
    }
}

impl Request for DatasetRequest {
    const COMMAND: &str = "make24 dataset";
    type Found = Dataset;

    fn run(&self, control: &Control) -> Result<Dataset, Error> {
        let (rules, decks) = (self.rules.rules()?, self.decks()?);
        let (names, sizes): (Vec<_>, Vec<_>) = self.splits().blame("split")?.into_iter().unzip();
        let unsolvable = self.unsolvable.map_or(0.0, |share| share.0);
        if !(0.0..=1.0).contains(&unsolvable) {
            Err("give a share from 0 to 1").blame("unsolvable")?;
        }
        let most = limits::UNSOLVABLE_HAND;
        if unsolvable > 0.0 && decks.iter().any(|deck| deck.hand_size() > most) {
            let cause = format!("a reward checks a claim of no solution for at most {most} cards");
            Err(cause).blame("unsolvable")?;
        }
        let template = self.template(unsolvable)?;
        let (seed, format) = (self.puzzles.seed(), self.format.unwrap_or_default());
        let mut options = self.puzzles.options(&self.rules, seed)?;
        (options.shuffle, options.excluded) = (self.shuffle, self.excluded.clone());
        let control = self.time.on(control);
        let (dealt, stopped) =
            match make24::dataset(&rules, &decks, &options, &sizes, unsolvable, &control) {
                Err(make24::Error::Stopped(stop)) => (Vec::new(), Some(stop)),
                dealt => (dealt?, None),
            };
        let split = |(name, mut puzzles): (&str, Vec<Row>)| {
            let difficulty = |row: &Row| row.solved.as_ref().map_or(f64::INFINITY, |it| it.1);
            if self.sort {
                puzzles.sort_by(|one, other| difficulty(one).total_cmp(&difficulty(other)));
            }
            let extension = format!("{format:?}").to_lowercase();
            Split {
                name: name.to_owned(),
                file: self.out.join(name).with_extension(extension),
                rows: puzzles.len(),
                unsolvable: puzzles.iter().filter(|row| row.solved.is_none()).count(),
                puzzles,
            }
        };
        Ok(Dataset {
            splits: names.into_iter().zip(dealt).map(split).collect(),
            format,
            seed,
            stopped,
            trainer: Trainer::new(self.layout.unwrap_or_default(), &template, rules),
        })
    }

    fn notes(&self) -> Vec<Problem> {
        Vec::from_iter(self.deck_of(None).note(&self.rules))
    }
}
