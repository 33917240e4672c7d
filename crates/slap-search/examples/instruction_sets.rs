//! Does the same work with each instruction set that this machine has, and panics unless all give the
//! same results from the same number of nodes. It needs no clock, thread or file, so it runs anywhere.
//!
//! With the arguments `SET N BATCHES` it instead searches that many thousandths of the search for N
//! with one set, and prints the nodes, for a profiler to divide by.

use slap_search::{Backend, Control, Error, Job, Options, Outcome, Rules, Simd};

fn new_search(n: usize) -> Result<Job, Error> {
    Job::search(&Rules::up_to(n)?, &Options::new(), &Control::new())
}

/// What is known after some batches of a job, and the nodes that it took.
fn work_on(job: &Job, simd: Simd, batches: usize) -> Result<(String, u64), Error> {
    let options = Options::new().with_backend(Backend::Cpu(Some(simd)));
    let mut job = Job::from_bytes(&job.to_bytes(), &options)?;
    for _ in 0..batches {
        let Some(batch) = job.hand_out(1e-3) else {
            break;
        };
        job.take_back(batch.search(|| false)?)?;
    }
    Ok(match job.outcome()? {
        Outcome::Search(it) => (format!("{:?}", (it.count, it.sequences)), it.work.nodes),
        Outcome::Count(it) => (format!("{:?}", it.counts), it.work.nodes),
    })
}

fn compare_all() -> Result<(), Error> {
    let squares = Rules::new(vec![0, 1, 3])?.with_equal_length(true);
    let jobs = [
        (new_search(7)?, usize::MAX),
        (new_search(9)?, 10),
        (Job::count(&Rules::up_to(6)?, &Options::new())?, usize::MAX),
        (Job::count(&squares, &Options::new())?, usize::MAX),
    ];
    for (job, batches) in jobs {
        let expected = work_on(&job, Simd::Portable, batches)?;
        assert!(expected.1 > 0);
        for simd in Simd::available()
            .into_iter()
            .filter(|&simd| simd != Simd::Portable)
        {
            assert_eq!(work_on(&job, simd, batches)?, expected, "{simd}");
            println!("{simd} agrees with portable on {} nodes", expected.1);
        }
    }
    Ok(())
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    match &std::env::args().skip(1).collect::<Vec<_>>()[..] {
        [] => compare_all()?,
        [set, n, batches] => {
            let mut sets = Simd::available().into_iter();
            let simd = sets.find(|simd| simd.to_string() == *set);
            let simd = simd.ok_or("this machine has no such instruction set")?;
            let (_, nodes) = work_on(&new_search(n.parse()?)?, simd, batches.parse()?)?;
            println!("{nodes}");
        }
        _ => return Err("give no arguments, or SET N BATCHES".into()),
    }
    Ok(())
}
