//! The binary, run as a user runs it.

mod deck;
mod docs;
mod general;
mod losses;
mod make24;
mod resources;
mod slap;
mod support;
