//! The progress bar. indicatif draws nothing when stderr is not a terminal.

use std::sync::LazyLock;
use std::time::{Duration, Instant};

use card_core::Progress;
use indicatif::{HumanDuration, MultiProgress, ProgressBar, ProgressStyle};

/// A stage's speed means little until it has been watched for this long.
const SETTLING: Duration = Duration::from_secs(1);

static BARS: LazyLock<MultiProgress> = LazyLock::new(MultiProgress::new);

/// Runs `print` with any progress bar taken off the screen.
pub fn above_bar<T>(print: impl FnOnce() -> T) -> T {
    BARS.suspend(print)
}

/// The bar of one stage.
pub struct Bar {
    bar: ProgressBar,
    /// When it was first seen, and how far it was then. Work done before a resumed run must not
    /// count towards its speed.
    seen: Instant,
    first: Progress,
}

impl Bar {
    pub fn new(first: Progress) -> Self {
        let template = match first.total {
            0 => "{spinner} {elapsed} {wide_msg}",
            _ => "{msg} {wide_bar} {percent}%{prefix}",
        };
        let style = ProgressStyle::with_template(template).expect("the template is valid");
        let bar = ProgressBar::hidden().with_style(style);
        bar.set_message(first.stage.clone());
        bar.set_length(first.total);
        Self {
            bar: BARS.add(bar),
            seen: Instant::now(),
            first,
        }
    }

    pub fn show(&self, now: &Progress) {
        let remaining = now.total.saturating_sub(now.done);
        let left = time_left(now.done - self.first.done, self.seen.elapsed(), remaining);
        let left = left.map(|left| format!(" {:#} left", HumanDuration(left)));
        self.bar.set_position(now.done);
        self.bar.set_prefix(left.unwrap_or_default());
    }

    pub fn goes_on_to(&self, now: &Progress) -> bool {
        let first = &self.first;
        (&first.stage, first.total) == (&now.stage, now.total) && first.done <= now.done
    }
}

impl Drop for Bar {
    fn drop(&mut self) {
        self.bar.finish_and_clear();
        BARS.remove(&self.bar);
    }
}

/// The time for the `remaining` steps, rounded up to seconds, when `steps` have taken `spent`.
fn time_left(steps: u64, spent: Duration, remaining: u64) -> Option<Duration> {
    if steps == 0 || remaining == 0 || spent < SETTLING {
        return None;
    }
    let seconds = spent.as_secs_f64() * remaining as f64 / steps as f64;
    Duration::try_from_secs_f64(seconds.ceil()).ok()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn there_is_no_time_left_until_there_is_a_speed() {
        let seconds = Duration::from_secs;
        assert_eq!(time_left(0, seconds(60), 100), None);
        assert_eq!(time_left(50, Duration::from_millis(25), 50), None);
        assert_eq!(time_left(100, seconds(60), 0), None);
        assert_eq!(time_left(1, seconds(1000), u64::MAX), None);
        assert_eq!(time_left(10, seconds(5), 90), Some(seconds(45)));
        assert_eq!(time_left(999, seconds(5), 1), Some(seconds(1)));
    }
}
