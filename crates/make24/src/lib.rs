#![doc = include_str!("../README.md")]

mod answer;
mod census;
mod deal;
mod deck;
mod difficulty;
mod error;
mod expr;
mod expr_text;
mod hand;
pub mod limits;
mod op;
mod operations;
mod ratio;
pub mod reference;
mod rules;
mod safe_deck;
mod solve;
mod standing;
mod target;
mod value;

pub use answer::{Checker, Reason, Source, Verdict, check, check_strict};
pub use card_core::{Control, Progress, Standing, Stop};
pub use census::{HandSummary, Odds, Show, TargetOdds, hands, odds};
pub use deal::{DealOptions, Level, Puzzle, deal, deal_each};
pub use deck::Deck;
pub use difficulty::difficulty;
pub use error::Error;
pub use expr::{Expr, Step};
pub use op::Op;
pub use operations::Operations;
pub use rules::{Game, Rules};
pub use safe_deck::{SafeDecks, safe_deck};
pub use solve::{Solved, solve, solve_all};
pub use target::Target;
pub use value::Value;
