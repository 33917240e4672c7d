#![doc = include_str!("../README.md")]

mod answer;
mod census;
mod dataset;
mod deal;
mod deck;
mod difficulty;
mod error;
mod expr;
mod hand;
pub mod limits;
mod op;
mod operations;
mod partway;
mod ratio;
pub mod reference;
mod rules;
mod safe_deck;
mod solve;
mod target;
mod text;
mod value;

pub use answer::{
    Checker, JudgedStep, Reason, Source, StepStatus, Trail, Verdict, check, check_strict,
};
pub use card_core::{Control, Progress, Standing, Stop};
pub use census::{HandSummary, Odds, Show, TargetOdds, hands, odds};
pub use dataset::{Row, dataset};
pub use deal::{DealOptions, Puzzle, deal, deal_each};
pub use deck::Deck;
pub use difficulty::{Level, difficulty, level};
pub use error::Error;
pub use expr::{Expr, Step};
pub use op::Op;
pub use operations::Operations;
pub use partway::solve_numbers;
pub use rules::{Game, Rules};
pub use safe_deck::{SafeDecks, safe_deck};
pub use solve::{Solved, solve, solve_all};
pub use target::Target;
pub use value::Value;
