//! The groups of fields that make24's requests share.

use std::hash::{BuildHasher, RandomState};

use card_core::Problem;
use clap::Args;
use make24::{DealOptions, Deck, Game, Level, Operations, Rules, Target, limits};
use serde::Deserialize;

use crate::error::{Blame, not_both};
use crate::values::{self, Span, Word};

const USUAL_HAND: usize = 4;

/// The game and its target.
#[derive(Args, Clone, Copy, Debug, Default, Deserialize)]
#[serde(default)]
#[command(next_help_heading = "Rules")]
pub struct RuleFields {
    /// The number to make, such as 24, 7.5 or 15/2 [default: 24]
    #[arg(long, value_name = "T", allow_hyphen_values = true)]
    pub target: Option<Target>,
    /// classic uses every card once; countdown may leave cards out, and has positive whole steps
    /// [default: classic]
    #[arg(long, value_parser = values::choice::<Game>(&["classic", "countdown"]))]
    rules: Option<Game>,
    /// Allow no fraction or negative number on the way
    #[arg(long)]
    whole_steps: bool,
    /// Allow only these operations, such as +- or '+-*' [default: all four]
    #[arg(long, value_name = "SIGNS", allow_hyphen_values = true)]
    operations: Option<Operations>,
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
        self.rules
    }

    pub(super) fn refuse_target_beside(&self, targets: &Option<Span>) -> Result<(), Problem> {
        let (one, many) = (self.target.is_some(), targets.is_some());
        not_both(("target", one), ("targets", many))
    }
}

/// The cards that hands are drawn from.
#[derive(Args, Clone, Debug, Default, Deserialize)]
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
        let deck = match &*self.name() {
            "pips" => Ok(Deck::pips()),
            "tens" => Ok(Deck::tens()),
            "standard" => Ok(Deck::standard()),
            "countdown" => Ok(Deck::countdown()),
            range if range.contains("..") => {
                let values = range.parse::<Span>().blame("deck")?.values;
                let copies = self.hand_size.unwrap_or(USUAL_HAND).max(1);
                let count = values.size_hint().0.saturating_mul(copies);
                match count {
                    ..=limits::DECK => Deck::new(&Vec::from_iter(values).repeat(copies), 1),
                    _ => Err(make24::Error::DeckTooLarge(count)),
                }
            }
            _ => {
                let kinds = " takes pips, tens, standard, countdown, a range or a list of cards: ";
                let unread = |error| Problem::default().field("deck").text(kinds).text(error);
                let cards = values::cards(self.deck.as_deref().unwrap_or_default());
                Deck::new(&cards.map_err(unread)?, 1)
            }
        };
        let deck = deck.blame("deck")?;
        let size = self.hand_size.unwrap_or(deck.hand_size().max(USUAL_HAND));
        deck.with_hand_size(size).blame("hand_size")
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
#[serde(default)]
pub struct PuzzleFields {
    /// The same seed gives the same puzzles on any machine [default: a random one, which is shown]
    #[arg(long, value_name = "S")]
    seed: Option<u64>,
    /// Draw each puzzle's target from a range, with both its ends
    #[arg(long, value_name = "A..B", allow_hyphen_values = true)]
    pub(super) targets: Option<Span>,
    /// Deal only this level: a difficulty up to 5.69 is easy, and above 6.87 hard
    #[arg(long, value_parser = values::choice::<Level>(&["easy", "medium", "hard"]))]
    pub(super) difficulty: Option<Level>,
}

impl PuzzleFields {
    /// The seed that was given, or else a new random one on each call.
    pub fn seed(&self) -> u64 {
        (self.seed).unwrap_or_else(|| RandomState::new().hash_one(()) % 1_000_000_000)
    }

    /// The solver's options for one puzzle from this seed.
    pub fn options(&self, rules: &RuleFields, seed: u64) -> Result<DealOptions, Problem> {
        rules.refuse_target_beside(&self.targets)?;
        Ok(DealOptions {
            targets: self.targets.clone().map(|span| span.values),
            level: self.difficulty,
            ..DealOptions::new(1, seed)
        })
    }
}
