//! These need an adapter. A software driver will do.

mod faults;
mod kernels;

use super::Device;
use crate::limits::MAX_LENGTH;
use crate::steps::Steps;
use crate::units::{Scheme, Space};
use crate::{Options, Rules};

fn device() -> Device {
    Device::open(None, &Options::new()).unwrap()
}

fn space(n: usize, scheme: impl Fn(&Steps) -> Scheme) -> Space {
    let rules = Rules::up_to(n).unwrap();
    Space::new(&rules, scheme(&Steps::new(&rules).unwrap()), MAX_LENGTH)
}
