//! Proves H(N), watching its progress from another thread: `cargo run --release --example longest 8`.

use std::thread;
use std::time::Duration;

use slap_search::{Control, Options, Rules, search};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let n = std::env::args().nth(1).map_or(Ok(7), |word| word.parse())?;
    let rules = Rules::up_to(n)?;
    let control = Control::new().with_time_limit(Duration::from_secs(600));
    let found = thread::scope(|scope| {
        let worker = scope.spawn(|| search(&rules, &Options::new(), &control));
        while !worker.is_finished() {
            let progress = control.progress();
            if let Some(percent) = (100 * progress.done).checked_div(progress.total) {
                eprintln!("{}: {percent}%", progress.stage);
            }
            thread::sleep(Duration::from_millis(500));
        }
        worker.join().expect("the search does not panic")
    })?;
    println!(
        "H({n}) {} {}",
        if found.proved { "=" } else { ">=" },
        found.longest
    );
    for cards in &found.sequences {
        println!("{cards:?}");
    }
    Ok(())
}
