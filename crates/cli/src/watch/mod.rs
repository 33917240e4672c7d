//! Running long work under a progress bar, with signals turned into cancellation.

mod bar;
mod signals;

use std::sync::mpsc::{self, RecvTimeoutError};
use std::thread;
use std::time::{Duration, Instant};

use bar::Bar;
pub use bar::above_bar;
use card_core::Control;
pub use signals::caught_signal;

const POLL: Duration = Duration::from_millis(25);
/// Work that ends sooner than this shows no bar.
const PATIENCE: Duration = Duration::from_millis(400);

/// Runs `work` while a second thread passes signals on to its control, and may show its progress.
pub fn run<T>(show_bar: bool, work: impl FnOnce(&Control) -> T) -> T {
    let (control, started) = (&Control::new(), Instant::now());
    let result = thread::scope(|scope| {
        let (_running, ended) = mpsc::channel::<()>();
        let watcher = thread::Builder::new().spawn_scoped(scope, move || {
            let mut bar = None::<Bar>;
            while ended.recv_timeout(POLL) == Err(RecvTimeoutError::Timeout) {
                if caught_signal().is_some() {
                    control.cancel();
                }
                let now = control.progress();
                if show_bar && started.elapsed() >= PATIENCE && !now.stage.is_empty() {
                    bar.take_if(|bar| !bar.goes_on_to(&now));
                    bar.get_or_insert_with(|| Bar::new(now.clone())).show(&now);
                }
            }
        });
        // A system with no thread to spare still does the work, and a signal then ends it.
        signals::catch(watcher.is_ok());
        work(control)
    });
    // A scheduler may signal twice; the second must not cut the printing of a saved result short.
    signals::catch(caught_signal().is_some());
    result
}
