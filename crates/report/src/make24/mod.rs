//! The 24 game and Countdown. The JSON of a dealt puzzle is the solver's own.

mod census;
mod check;
mod dataset;
mod deal;
mod fields;
mod odds_chart;
mod question;
mod solve;
mod trainers;
mod wording;
mod worksheet;

pub use census::{Hands, HandsRequest, Largest, OddsRequest, SafeDeckRequest};
pub use check::{CheckRequest, StepsRequest};
pub use dataset::{Dataset, DatasetRequest, FileFormat, Split};
pub use deal::{DealRequest, Dealt};
pub use fields::{DeckFields, PuzzleFields, RuleFields};
pub use question::{Answer, Asked, Question, played};
pub use solve::SolveRequest;
pub use trainers::Trainer;
pub use wording::{chance, instructions, unproved};
