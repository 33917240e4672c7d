//! `cardsharp slap`.

mod interruptions;
mod output;
mod refusals;
