//! Where a pool's workers get their engines.

use crate::engine::{self, Engine};
use crate::tally::Tally;
use crate::units::Space;
use crate::{Error, Simd};

pub(super) trait Engines: Sync {
    /// The back end, as a result names it.
    fn backend(&self) -> String;

    /// An engine for one worker.
    fn make<'a>(&'a self, space: &'a Space, start: &Tally) -> Result<Box<dyn Engine + 'a>, Error>;

    fn is_gpu(&self) -> bool {
        false
    }

    /// One for each thread of the caller's pool, but no more than there are cores: others would only
    /// take turns, each with an engine's memory and a batch to end before the work can stop.
    fn workers(&self) -> usize {
        let cores = std::thread::available_parallelism().map_or(usize::MAX, usize::from);
        rayon::current_num_threads().min(if self.is_gpu() { 1 } else { cores })
    }
}

/// The fastest engines of the CPU.
pub(super) struct Cpu(pub Simd);

impl Engines for Cpu {
    fn backend(&self) -> String {
        format!("cpu ({})", self.0)
    }

    fn make<'a>(&'a self, space: &'a Space, start: &Tally) -> Result<Box<dyn Engine + 'a>, Error> {
        Ok(engine::choose(space, start, self.0))
    }
}

/// A device, and the control that ends the wait for it if it hangs.
#[cfg(feature = "gpu")]
impl Engines for (crate::gpu::Device, &card_core::Control) {
    fn backend(&self) -> String {
        format!("gpu ({})", self.0.name)
    }

    fn make<'a>(&'a self, space: &'a Space, start: &Tally) -> Result<Box<dyn Engine + 'a>, Error> {
        self.0.engine(space, start.bar, self.1)
    }

    fn is_gpu(&self) -> bool {
        true
    }
}
