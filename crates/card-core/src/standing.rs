//! The one way to ask any solver's result how far it can be trusted.

use crate::control::Stop;

/// How far a result can be trusted.
///
/// Stopped work returns what it knows, which then says so here. Work that was stopped with nothing
/// to show returns its crate's `Error::Stopped`.
pub trait Standing {
    /// Whether the result is exact and whole, rather than a bound, a part or an estimate.
    fn is_proved(&self) -> bool;

    /// What ended the work early, if anything did.
    fn stopped(&self) -> Option<Stop>;
}

/// Implements [`Standing`] for some results, from a function that gives both of its answers.
#[doc(hidden)]
#[macro_export]
macro_rules! standing {
    ($($result:ty),+: $both:expr) => {$(
        impl $crate::Standing for $result {
            fn is_proved(&self) -> bool {
                ($both as fn(&Self) -> (bool, Option<$crate::Stop>))(self).0
            }

            fn stopped(&self) -> Option<$crate::Stop> {
                ($both as fn(&Self) -> (bool, Option<$crate::Stop>))(self).1
            }
        }
    )+};
}
