//! What the readers of workbooks and Parquet share: their limits, and a guard against damage.

use std::cell::Cell;
use std::io::Read;
use std::panic::{self, AssertUnwindSafe};
use std::sync::Once;

use crate::limits::{EXPANSION, FREE_EXPANSION, WHOLE_BYTES};
use crate::problem::{Result, ensure, problem, unreadable};

/// Refuses so many packed bytes, if they come to so many once they are unpacked into memory.
pub(super) fn require_allowed(unpacked: u64, packed: u64) -> Result<()> {
    ensure!(
        unpacked <= packed.saturating_mul(EXPANSION).max(FREE_EXPANSION),
        "it expands to more than " {FREE_EXPANSION >> 20} " MiB and {EXPANSION} times its size, "
        "which is the limit"
    );
    Ok(())
}

pub(super) fn require_holdable(bytes: u64) -> Result<()> {
    let most = WHOLE_BYTES >> 30;
    ensure!(
        bytes <= WHOLE_BYTES,
        "it has to be held whole, and comes to more than {most} GiB"
    );
    Ok(())
}

pub(super) fn whole(reader: impl Read) -> Result<Vec<u8>> {
    let mut bytes = Vec::new();
    let read = reader.take(WHOLE_BYTES + 1).read_to_end(&mut bytes);
    require_holdable(read.map_err(unreadable)? as u64).map(|()| bytes)
}

thread_local! {
    static GUARDED: Cell<bool> = const { Cell::new(false) };
}

/// Runs a parser that asserts what a damaged file breaks, and makes its panic a quiet error. Any
/// other panic is reported as before.
pub(super) fn guarded<T>(parse: impl FnOnce() -> Result<T>) -> Result<T> {
    static HOOK: Once = Once::new();
    HOOK.call_once(|| {
        let report = panic::take_hook();
        panic::set_hook(Box::new(move |panic| {
            if !GUARDED.get() {
                report(panic);
            }
        }));
    });
    GUARDED.set(true);
    let result = panic::catch_unwind(AssertUnwindSafe(parse));
    GUARDED.set(false);
    result.map_err(|_| problem!("the file is damaged, or uses a type that is not read"))?
}
