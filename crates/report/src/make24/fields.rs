//! The groups of fields that make24's requests share.

use std::hash::{BuildHasher, RandomState};

use card_core::Problem;
use clap::{Args, ValueEnum};
use make24::{DealOptions, Deck, Game, Level, Operations, Rules, Target, limits};
use serde::Deserialize;

use crate::error::{Blame, not_both};
use crate::values::{self, Span, Word};

/// The game and its target.
#[derive(Args, Clone, Copy, Debug, Default, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS), ts(rename = "Make24Rule"))]
#[serde(default)]
#[command(next_help_heading = "Rules")]
pub struct RuleFields {
    /// The number to make, such as 24, 7.5 or 15/2 [default: 24]
    #[arg(long, value_name = "T", allow_hyphen_values = true)]
    #[cfg_attr(feature = "typescript", ts(type = "string | number | null"))]
    pub target: Option<Target>,
    /// classic uses every card once; countdown may leave cards out, and has positive whole steps
    /// [default: classic]
    #[arg(long, value_enum)]
    rules: Option<GameName>,
    /// Allow no fraction or negative number on the way
    #[arg(long)]
    whole_steps: bool,
    /// Allow only these operations, such as +- or '+-*' [default: all four]
    #[arg(long, value_name = "SIGNS", allow_hyphen_values = true)]
    #[cfg_attr(feature = "typescript", ts(type = "string | null"))]
    operations: Option<Operations>,
}

#[derive(Clone, Copy, Debug, PartialEq, Deserialize, ValueEnum)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(rename_all = "kebab-case")]
enum GameName {
    Classic,
    Countdown,
}

impl RuleFields {
    /// The rules.
    pub fn rules(&self) -> Result<Rules, Problem> {
        let rules = Rules::new(self.target.unwrap_or(Target::USUAL)).blame("target")?;
        let rules = rules.with_game(self.game().unwrap_or_default());
        let rules = rules.with_operations(self.operations.unwrap_or_default());
        Ok(rules.with_whole_steps(self.whole_steps))
    }

    /// The game, if one was chosen.
    pub fn game(&self) -> Option<Game> {
        self.rules.map(|name| match name {
            GameName::Classic => Game::Classic,
            GameName::Countdown => Game::Countdown,
        })
    }
}

/// The cards that hands are drawn from.
#[derive(Args, Clone, Debug, Default, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(default)]
#[command(next_help_heading = "Deck")]
pub struct DeckFields {
    /// pips (1 to 10 four times), tens (with twelve more 10s), standard (1 to 13 four times),
    /// countdown (the show's 24 tiles), a range such as 1..100, or a list of cards [default: pips]
    #[arg(long, value_name = "NAME|CARDS", num_args = 1.., allow_negative_numbers = true)]
    pub(super) deck: Option<Vec<Word>>,
    /// The cards in a hand [default: 4, or 6 with the countdown deck]
    #[arg(long, value_name = "K")]
    pub(super) hand_size: Option<usize>,
}

impl DeckFields {
    /// The deck's name or range. A list of numbers has none.
    fn name(&self) -> String {
        let name = self
            .deck
            .as_deref()
            .map_or(Some("pips".into()), values::typed);
        name.unwrap_or_default().trim().to_lowercase()
    }

    /// The deck. A range has each value as often as a hand has cards.
    pub fn deck(&self) -> Result<Deck, Problem> {
        let named = |deck: Deck| (deck.cards().to_vec(), deck.hand_size());
        let usual_size = Deck::pips().hand_size();
        let (cards, usual_size) = match &*self.name() {
            "pips" => named(Deck::pips()),
            "tens" => named(Deck::tens()),
            "standard" => named(Deck::standard()),
            "countdown" => named(Deck::countdown()),
            range if range.contains("..") => {
                let values = range.parse::<Span>().blame("deck")?.values;
                let copies = self.hand_size.unwrap_or(usual_size).max(1);
                let count = values.end().abs_diff(*values.start()).saturating_add(1);
                let count = usize::try_from(count).unwrap_or(usize::MAX);
                match count.saturating_mul(copies) {
                    cards if cards > limits::DECK => {
                        Err(make24::Error::DeckTooLarge(cards)).blame("deck")?
                    }
                    _ => (Vec::from_iter(values).repeat(copies), usual_size),
                }
            }
            _ => {
                let kinds = "pips, tens, standard, countdown, a range or a list of cards";
                let cards = values::cards(self.deck.as_deref().unwrap_or_default());
                let unread = |error| {
                    Problem::default()
                        .field("deck")
                        .text(format!(" takes {kinds}: {error}"))
                };
                (cards.map_err(unread)?, usual_size)
            }
        };
        let deck = Deck::new(&cards, 1).blame("deck")?;
        deck.with_hand_size(self.hand_size.unwrap_or(usual_size))
            .blame("hand_size")
    }

    /// Countdown's rules and its tiles are separate choices, so one without the other gets a note.
    pub fn note(&self, rules: &RuleFields) -> Option<Problem> {
        let (start, field, end) = match (rules.game().unwrap_or_default(), &self.deck) {
            (Game::Countdown, None) => ("the deck is pips", "deck", "the show's tiles"),
            (Game::Classic, _) if self.name() == "countdown" => {
                ("the rules are classic", "rules", "the show's")
            }
            _ => return None,
        };
        let note = Problem::new(format_args!("{start}; ")).field(field);
        Some(note.text(format_args!(" countdown gives {end}")))
    }
}

/// Which of a deck's puzzles are dealt.
#[derive(Args, Clone, Debug, Default, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(default)]
pub struct PuzzleFields {
    /// The same seed gives the same puzzles on any machine [default: a random one, which is shown]
    #[arg(long, value_name = "S")]
    seed: Option<u64>,
    /// Draw each puzzle's target from a range, with both its ends
    #[arg(long, value_name = "A..B", allow_hyphen_values = true)]
    targets: Option<Span>,
    /// Deal only this level: a difficulty up to 5.69 is easy, and above 6.87 hard
    #[arg(long, value_enum)]
    difficulty: Option<LevelName>,
}

#[derive(Clone, Copy, Debug, Deserialize, ValueEnum)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(rename_all = "kebab-case")]
enum LevelName {
    Easy,
    Medium,
    Hard,
}

impl PuzzleFields {
    /// The seed that was given, or else a new random one on each call.
    pub fn seed(&self) -> u64 {
        (self.seed).unwrap_or_else(|| RandomState::new().hash_one(()) % 1_000_000_000)
    }

    pub(super) fn has_targets(&self) -> bool {
        self.targets.is_some()
    }

    /// The level, if one was chosen.
    pub fn level(&self) -> Option<Level> {
        self.difficulty.map(|name| match name {
            LevelName::Easy => Level::Easy,
            LevelName::Medium => Level::Medium,
            LevelName::Hard => Level::Hard,
        })
    }

    /// The solver's options for so many puzzles.
    pub fn options(
        &self,
        rules: &RuleFields,
        count: usize,
        seed: u64,
    ) -> Result<DealOptions, Problem> {
        not_both(
            ("target", rules.target.is_some()),
            ("targets", self.targets.is_some()),
        )?;
        let targets = self.targets.clone().map(|span| span.values);
        let options = targets
            .into_iter()
            .fold(DealOptions::new(count, seed), DealOptions::with_targets);
        Ok(self
            .level()
            .into_iter()
            .fold(options, DealOptions::with_level))
    }
}
