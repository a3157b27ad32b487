//! The command line. Only this module knows of clap.

mod definitions;
mod generate;
mod resolve;
mod values;

use anyhow::Result;
use clap::Parser;

use super::request::Request;

pub fn parse() -> Result<Request> {
    definitions::Cli::parse().resolve()
}
