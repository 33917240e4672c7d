//! The binary, run as a user runs it.

mod deck;
mod general;
mod make24;
mod slap;
mod support;
