//! The GPU back end: the skeleton search and the two-ended kernel in WGSL, on the same units as the CPU.
//!
//! The CPU plants the roots and finishes what a kernel hands back, while the GPU runs the next round.

mod adapter;
mod assigned;
mod device;
mod kernel;
mod search;
mod shader;
mod skeletons;
mod stacks;
#[cfg(test)]
mod testing;
#[cfg(test)]
mod tests;
mod two_ended;

pub(crate) use device::Device;
