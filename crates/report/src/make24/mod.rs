//! The 24 game and Countdown. The JSON of a dealt puzzle is the solver's own.

mod answer;
mod census;
mod check;
mod dataset;
mod deal;
mod fields;
mod odds_chart;
mod question;
mod solve;
mod steps;
mod trainers;
mod wording;
mod worksheet;

pub use answer::Answer;
pub use census::{Hands, HandsRequest, Largest, OddsRequest, SafeDeckRequest};
pub use check::{CheckRequest, Judged};
pub use dataset::{Dataset, DatasetRequest, FileFormat, Split};
pub use deal::{DealRequest, Dealt, Played};
pub use fields::{DeckFields, PuzzleFields, RuleFields};
pub use question::Question;
pub use solve::SolveRequest;
pub use steps::{Followed, StepsRequest};
pub use trainers::Trainer;
pub use wording::{chance, game, instructions, unproved};
