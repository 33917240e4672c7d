//! What the page asks of a worker.

use card_core::Problem;
use report::{Request, Screen};
use serde::Deserialize;
use serde_json::{Map, Value};

use crate::reply::Refusal;

/// A job, with the fields of its command's request as they were typed.
#[derive(Deserialize)]
pub struct Order {
    pub job: String,
    pub fields: Map<String, Value>,
    pub more: More,
}

/// What some jobs need beyond a request.
#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct More {
    /// The moves that have been made on a hand, and the answer that was typed for it.
    pub moves: String,
    pub answer: String,
    /// How many of Countdown's tiles are to be large.
    pub large: Option<usize>,
    /// The seed of a shuffle.
    pub seed: u32,
    /// Whether a plot must fit a phone.
    narrow: bool,
    /// How many workers share a search.
    pub shards: u32,
    /// The shard to work on, or all the shards to join.
    pub checkpoints: Vec<Vec<u8>>,
}

impl Order {
    pub fn read(json: &str) -> Result<Self, Refusal> {
        Ok(serde_json::from_str(json).map_err(Problem::new)?)
    }

    pub fn request<R: Request>(&self) -> Result<R, Problem> {
        report::from_fields(self.fields.clone())
    }

    pub fn screen(&self) -> Screen {
        match self.more.narrow {
            true => Screen::Narrow,
            false => Screen::Wide,
        }
    }
}
