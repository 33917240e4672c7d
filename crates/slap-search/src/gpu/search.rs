//! The engine: it feeds each family's kernel with roots, and finishes what comes back.

use std::time::{Duration, Instant};

use card_core::Control;
use rayon::prelude::*;

use super::device::Device;
use super::kernel::Kernel;
use super::skeletons::Skeletons;
use super::stacks::{Program, Stacks};
use super::two_ended::TwoEnded;
use crate::Error;
use crate::engine::two_ended::Root;
use crate::engine::{Ending, Engine, Slice};
use crate::tally::Tally;
use crate::units::{Family, Space, Unit};

/// The time that a round is meant to take, far below what a desktop's watchdog allows.
const ROUND: Duration = Duration::from_millis(20);
/// Keeps a round's count of nodes inside 32 bits.
const MOST_PAIRS: u32 = 128;
const STUBS_IN_A_TASK: usize = 1024;

struct Gpu<'a> {
    control: &'a Control,
    stacks: Stacks<'a>,
    kernels: Vec<(Box<dyn Kernel + 'a>, Program)>,
}

impl Device {
    /// `control` serves only to end a wait for a device that does not answer.
    pub fn engine<'a>(
        &'a self,
        space: &'a Space,
        bar: usize,
        control: &'a Control,
    ) -> Result<Box<dyn Engine + 'a>, Error> {
        let stacks = Stacks::new(self, control)?;
        let compile = |&family| {
            let kernel = kernel(space, family, bar).ok_or(Error::option(
                "backend",
                "the GPU back end does not serve this scheme",
            ))?;
            (stacks.compile(&kernel.shader())).map(|program| (kernel, program))
        };
        let families = space.scheme.families().iter();
        let kernels = families.map(compile).collect::<Result<_, _>>()?;
        Ok(Box::new(Gpu {
            control,
            stacks,
            kernels,
        }))
    }
}

/// The quickest kernel for a family.
pub(super) fn kernel(space: &Space, family: Family, bar: usize) -> Option<Box<dyn Kernel + '_>> {
    if family == Family::Main
        && let Some(skeletons) = Skeletons::new(space)
    {
        return Some(Box::new(skeletons));
    }
    Some(Box::new(TwoEnded::new(space, family, bar)?))
}

/// Finishes stubs of so many `words` on the caller's pool. Returns false if the slice ran out.
fn finish(
    kernel: &dyn Kernel,
    (stubs, words): (&[i32], usize),
    tally: &mut Tally,
    slice: &Slice,
) -> Result<bool, Error> {
    let task = |stubs: &[i32]| {
        let mut found = tally.fresh();
        let finished = kernel.finish(stubs.chunks_exact(words), &mut found, slice);
        (finished, found)
    };
    let tasks = stubs.par_chunks(STUBS_IN_A_TASK * words);
    let results: Vec<_> = tasks.map(task).collect();
    results
        .into_iter()
        .try_fold(true, |all, (finished, found)| {
            tally.merge(found).map(|()| all && finished)
        })
}

/// Searches the units that a kernel has started on. Returns false if the slice ran out, or the stacks
/// did.
pub(super) fn search(
    stacks: &mut Stacks,
    kernel: &mut dyn Kernel,
    program: &Program,
    tally: &mut Tally,
    slice: &Slice,
) -> Result<bool, Error> {
    let (mut stubs, mut pairs) = (Vec::new(), 4);
    loop {
        let mut open = Vec::new();
        kernel.aim(tally.bar);
        while open.len() < program.batch as usize
            && let Some(root) = kernel.next_root(tally)
        {
            match root {
                Root::Open(words) => open.push(words),
                Root::Ripe(mut stub) => {
                    if !kernel.finisher().finish(&mut stub, tally, slice) {
                        return Ok(false);
                    }
                }
            }
        }
        if open.is_empty() {
            return finish(kernel, (&stubs, program.stub_words), tally, slice);
        }
        stacks.load(program, &open);
        while !stacks.is_empty() {
            let started = Instant::now();
            stacks.submit(program, kernel.aim(tally.bar), tally.bar, pairs);
            let finished = finish(kernel, (&stubs, program.stub_words), tally, slice);
            let round = stacks.collect(program)?;
            // With both stacks full no batch can be taken, and the units must be split.
            if !finished? || round.nodes == 0 || slice.is_over(tally) {
                return Ok(false);
            }
            tally.nodes += round.nodes;
            stubs = round.stubs;
            pairs = if started.elapsed() < ROUND {
                pairs * 2
            } else {
                pairs / 2
            }
            .clamp(1, MOST_PAIRS);
        }
    }
}

impl Engine for Gpu<'_> {
    fn run(&mut self, units: &[Unit], tally: &mut Tally, slice: &Slice) -> Result<Ending, Error> {
        for (kernel, program) in &mut self.kernels {
            kernel.start(units);
            match search(&mut self.stacks, &mut **kernel, program, tally, slice) {
                Ok(true) => {}
                Ok(false) => return Ok(Ending::Abandoned),
                // A stop does not wait for a slow or hung device, and is still only a stop.
                Err(Error::Gpu(_)) if self.control.stopped().is_some() => {
                    return Ok(Ending::Abandoned);
                }
                Err(error) => return Err(error),
            }
        }
        Ok(Ending::FINISHED)
    }

    fn stride(&self) -> Duration {
        Duration::from_millis(200)
    }
}
