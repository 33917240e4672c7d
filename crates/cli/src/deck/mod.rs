//! `cardsharp deck`.

use anyhow::Result;
use clap::Subcommand;

use crate::context::{Context, Status};

#[derive(Subcommand)]
pub enum Command {}

pub fn run(command: Command, _context: &Context) -> Result<Status> {
    match command {}
}
