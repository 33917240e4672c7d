//! The jobs of a slap search or count: a forecast, a plan in shards, the work on each, and their joining.

use std::time::Duration;

use card_core::{Control, Instant, Problem};
use cardsharp_web::order::Order;
use cardsharp_web::reply::{Outcome, Refusal, TICK, finish, send, with};
use report::Request;
use report::slap::{EstimateRequest, SearchRequest};
use serde_json::json;
use slap_search::{Job, Options, Outcome as Found, Search, Shard, Stepper, Unproved};
use wasm_bindgen::prelude::wasm_bindgen;

use crate::slap::MOST_LAID;

/// The times that are spent on a forecast, in turn, until one is enough.
const SAMPLES: [Duration; 3] = [
    Duration::from_millis(200),
    Duration::from_secs(1),
    Duration::from_secs(4),
];
/// Work that takes at least this many seconds needs no closer forecast.
const LONG: f64 = 1800.0;
/// The most time that is spent on finding a long sequence to start a search from.
const HEURISTIC: Duration = Duration::from_secs(10);
/// The search beside a game looks this long, and goes on only if it will end within the second time.
const GLANCE: (Duration, Duration) = (Duration::from_secs(3), Duration::from_secs(60));

fn within(limit: Duration) -> Control {
    Control::new().with_time_limit(limit)
}

pub fn forecast(order: &Order) -> Outcome {
    let mut request: EstimateRequest = order.request()?;
    let mut sample = |time| {
        request.work.base = Options::new().with_sample_time(time);
        request.run(&Control::new())
    };
    let mut estimate = sample(SAMPLES[0])?;
    // A sample that was cut short gives only a lower bound, and a low one settles nothing.
    for &time in &SAMPLES[1..] {
        if estimate.at_least && estimate.seconds <= LONG {
            estimate = sample(time)?;
        }
    }
    Ok(json!(estimate))
}

/// A count's fields are among a search's, so one request reads either.
pub fn plan(order: &Order) -> Outcome {
    let request: SearchRequest = order.request()?;
    let (rules, options) = (request.rule.rules()?, request.options()?);
    let job = match &*order.job {
        "slap-plan-count" => Job::count(&rules, &options)?,
        _ => Job::search(&rules, &options, &within(HEURISTIC))?,
    };
    let count = order.more.shards;
    let shard = |index| Ok(job.shard(Shard::new(index, count)?).to_bytes());
    let shards: Result<Vec<_>, Refusal> = (1..=count).map(shard).collect();
    Ok(json!({ "shards": shards? }))
}

fn shards(order: &Order) -> Result<Vec<Job>, Refusal> {
    let options = order.request::<SearchRequest>()?.options()?;
    let resume = |bytes: &Vec<u8>| Ok(Job::from_bytes(bytes, &options)?);
    order.more.checkpoints.iter().map(resume).collect()
}

pub fn join(order: &Order) -> Outcome {
    match Job::join(shards(order)?)? {
        Found::Count(counted) => {
            let total: u128 = counted.counts.iter().copied().map(u128::from).sum();
            let picture = order.screen().count_chart(&counted)?;
            let more = json!({ "total": total.to_string(), "picture": picture });
            with(&counted, more)
        }
        Found::Search(found) => with(&found, json!({ "playable": found.longest <= MOST_LAID })),
    }
}

/// Work in short steps, so that its worker can hear Stop between them.
#[wasm_bindgen]
pub struct Running {
    stepper: Stepper,
    /// Whether it is the search beside a game, which settles for a lower bound if a proof would take long.
    is_glance: bool,
    began: Instant,
    /// The greatest length so far, and the time from the beginning at which to read it again.
    longest: Option<usize>,
    next_look: Duration,
}

#[wasm_bindgen]
impl Running {
    /// Works for a moment, or with `stop` hands in what is known. Says whether there is more to do.
    pub fn advance(&mut self, stop: bool) -> bool {
        self.step(stop).map(finish).is_none()
    }
}

impl Running {
    pub(crate) fn best(order: &Order) -> Result<Self, Refusal> {
        let request: SearchRequest = order.request()?;
        let options = request.options()?.with_max_length(MOST_LAID);
        let job = Job::search(&request.rule.rules()?, &options, &within(GLANCE.0))?;
        Ok(Self::new(job, true))
    }

    pub(crate) fn shard(order: &Order) -> Result<Self, Refusal> {
        let job = shards(order)?.pop();
        let job = job.ok_or(Problem::new("there is no shard"))?;
        Ok(Self::new(job, false))
    }

    fn new(job: Job, is_glance: bool) -> Self {
        Self {
            stepper: Stepper::new(job),
            is_glance,
            began: Instant::now(),
            longest: None,
            next_look: Duration::ZERO,
        }
    }

    /// Works for a moment, and gives the outcome once there is no more to do.
    fn step(&mut self, stop: bool) -> Option<Outcome> {
        let (job, spent) = (self.stepper.job(), self.began.elapsed());
        let hopeless = spent > GLANCE.0 && spent > GLANCE.1.mul_f64(job.done());
        if stop || job.is_over() || (self.is_glance && hopeless) {
            return Some(self.outcome());
        }
        // Reading the result checks its sequences, which is too much work for every step.
        if spent >= self.next_look {
            self.next_look = spent + 10 * TICK;
            self.longest = self.found().map(|found| found.longest);
        }
        let (done, longest) = (job.done(), self.longest);
        send(json!({ "progress": { "done": done, "longest": longest, "pauses": true } }));
        self.stepper.step(TICK).err().map(|error| Err(error.into()))
    }

    fn found(&self) -> Option<Search> {
        match self.stepper.job().outcome() {
            Ok(Found::Search(found)) => Some(found),
            _ => None,
        }
    }

    fn outcome(&self) -> Outcome {
        let job = self.stepper.job();
        if self.is_glance {
            return Ok(json!(job.outcome()?));
        }
        let enough = self.found().and_then(|it| it.unproved) == Some(Unproved::MaxLength);
        Ok(json!({ "checkpoint": job.to_bytes(), "enough": enough }))
    }
}
