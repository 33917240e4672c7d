//! Each type has one written form, whether it is printed, debugged or serialized.

use std::fmt;

use serde::{Deserialize, Deserializer, Serialize, de};

use crate::{Expr, Game, Level, Operations, Reason, Source, StepStatus, Target, Value};

/// Gives these types a formatting trait that writes what `$write` does.
macro_rules! written_by {
    ($write:path => $format:path: $($name:ty),*) => {$(
        impl $format for $name {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                $write(self, f)
            }
        }
    )*};
}
written_by!(Serialize::serialize => fmt::Display: Expr, Operations, Target);
written_by!(Serialize::serialize => fmt::Display: Game, Level, Reason, Source, StepStatus);
written_by!(fmt::Display::fmt => fmt::Debug: Expr, Target, Value);

macro_rules! read_as_text {
    ($($name:ty),*) => {$(
        impl<'de> Deserialize<'de> for $name {
            fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
                String::deserialize(from)?.parse().map_err(de::Error::custom)
            }
        }
    )*};
}
read_as_text!(Expr, Operations, Value);
