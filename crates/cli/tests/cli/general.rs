//! What holds for every command.

use crate::support::{assert_refused, cardsharp};

#[test]
fn a_thread_count_out_of_range_is_refused() {
    assert_refused(&mut cardsharp("--threads 0 completions bash"), "--threads");
    assert_refused(
        &mut cardsharp("completions bash --threads 4097"),
        "--threads",
    );
}
