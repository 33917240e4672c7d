//! What the benchmarks share.

/// A pool of exactly `threads` threads, for measuring on one core or on several.
pub fn pool(threads: usize) -> rayon::ThreadPool {
    let builder = rayon::ThreadPoolBuilder::new().num_threads(threads);
    builder.build().expect("the threads start")
}
