//! Large counts as decimal strings, which every reader of JSON keeps exact.

use num_bigint::BigUint;
use serde::{Deserialize, Deserializer, Serializer, de};

pub(crate) fn serialize<S: Serializer>(number: &BigUint, to: S) -> Result<S::Ok, S::Error> {
    to.collect_str(number)
}

pub(crate) fn deserialize<'de, D: Deserializer<'de>>(from: D) -> Result<BigUint, D::Error> {
    String::deserialize(from)?
        .parse()
        .map_err(de::Error::custom)
}
