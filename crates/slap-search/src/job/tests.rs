//! The state machine under a careless host, with no clock or thread.

use std::sync::atomic::{AtomicU32, Ordering::Relaxed};

use card_core::Control;
use proptest::prelude::*;
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;

use super::{Batch, Job, Outcome};
use crate::testing::{seeded, small_rules};
use crate::{Error, Options, Rules, Shard, reference};

/// Holds several batches, and at random returns one, gives one up, drops one, or restarts from bytes.
fn finish_carelessly(mut job: Job, options: &Options, seed: u64) -> Outcome {
    let (mut random, mut out) = (ChaCha8Rng::seed_from_u64(seed), Vec::<Batch>::new());
    while !job.is_over() {
        out.extend(job.hand_out(random.random_range(0.0..0.4)));
        if out.is_empty() || random.random_bool(0.3) {
            continue;
        }
        let batch = out.swap_remove(random.random_range(0..out.len()));
        match random.random_range(0..12) {
            0 => drop(batch),
            1 => {
                job = Job::from_bytes(&job.to_bytes(), options).unwrap();
                let foreign = job.take_back(batch.search(|| false).unwrap());
                assert!(matches!(foreign, Err(Error::ForeignBatch)));
                out.clear();
            }
            turn => {
                let asked = AtomicU32::new(0);
                let give_up = || turn < 5 && asked.fetch_add(1, Relaxed) + 2 >= turn;
                job.take_back(batch.search(give_up).unwrap()).unwrap();
            }
        }
    }
    job.outcome().unwrap()
}

proptest! {
    #![proptest_config(seeded(30))]

    #[test]
    fn a_careless_host_counts_each_sequence_once(rules in small_rules(), seed: u64) {
        let options = Options::new().with_max_length(7).with_double_check(true);
        let job = Job::count(&rules, &options).unwrap();
        let Outcome::Count(counted) = finish_carelessly(job, &options, seed) else {
            panic!("a count gives a count");
        };
        prop_assert!(counted.proved);
        prop_assert_eq!(counted.counts.iter().sum::<u64>(), reference::sequences(&rules, 7).len() as u64);
    }
}

#[test]
fn a_careless_host_finds_what_the_driver_does() {
    let squares = Rules::new([0, 1, 2, 3]).unwrap().with_equal_length(true);
    let (options, control) = (Options::new(), Control::new());
    for (rules, seed) in [Rules::up_to(7).unwrap(), squares].into_iter().zip(0..) {
        let job = Job::search(&rules, &options, &control).unwrap();
        let Outcome::Search(found) = finish_carelessly(job, &options, seed) else {
            panic!("a search gives a search");
        };
        let expected = crate::search(&rules, &options, &control).unwrap();
        assert_eq!((found.proved, found.sequences), (true, expected.sequences));
    }
}

#[test]
fn a_job_with_a_batch_out_proves_nothing() {
    let mut job = Job::count(&Rules::up_to(3).unwrap(), &Options::new()).unwrap();
    let batches: Vec<Batch> = std::iter::from_fn(|| job.hand_out(1.0)).collect();
    let proved = |job: &Job| matches!(job.outcome(), Ok(Outcome::Count(counted)) if counted.proved);
    for batch in batches {
        assert!(!job.is_over() && !proved(&job) && job.done() < 1.0);
        job.take_back(batch.search(|| false).unwrap()).unwrap();
    }
    assert!(job.is_over() && proved(&job) && job.done() == 1.0);
}

#[test]
fn shards_are_joined_at_any_stage_and_prove_only_when_all_are_finished() {
    let whole = Job::count(&Rules::up_to(5).unwrap(), &Options::new()).unwrap();
    let joined = |indices: &[u32], finished: u32| {
        let work = |&index: &u32| {
            let mut job = whole.shard(Shard::new(index, 2).unwrap());
            while index <= finished && !job.is_over() {
                let batch = job.hand_out(0.5).unwrap();
                job.take_back(batch.search(|| false).unwrap()).unwrap();
            }
            job
        };
        Job::join(indices.iter().map(work).collect()).map(|outcome| match outcome {
            Outcome::Count(it) => (it.proved, it.work.done, it.counts.iter().sum::<u64>()),
            other => panic!("{other:?}"),
        })
    };
    assert_eq!(joined(&[1, 2], 0).unwrap(), (false, 0.0, 0));
    assert!(matches!(joined(&[2, 1], 1), Ok((false, 0.5, 1..5188))));
    assert_eq!(joined(&[1, 2], 2).unwrap(), (true, 1.0, 5188));
    assert!(matches!(joined(&[1, 1], 2), Err(Error::Incomplete(_))));
}

#[test]
fn other_bytes_are_refused() {
    let error = Job::from_bytes(b"3 3 8 8", &Options::new()).unwrap_err();
    assert!(error.to_string().ends_with("not a cardsharp checkpoint"));
}
