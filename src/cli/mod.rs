//! Arguments, batches and messages. Nothing outside this module prints or exits.

mod args;
mod batch;
mod json;
mod ordered;
mod records;
mod sink;
mod sources;
mod task;
mod terminal;
mod values;

use std::io::{self, IsTerminal};
use std::process::ExitCode;

use anyhow::Result;
use clap::Parser;

use args::{Cli, Command, InputArgs};
use batch::Batch;
use task::Task;

/// How a run ended.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Outcome {
    Success = 0,
    InputFailed = 1,
    BadUsage = 2,
}

impl From<Outcome> for ExitCode {
    fn from(outcome: Outcome) -> Self {
        Self::from(outcome as u8)
    }
}

pub fn run() -> Outcome {
    dispatch(&Cli::parse()).unwrap_or_else(|error| {
        terminal::complain(format_args!("{error:#}"));
        Outcome::BadUsage
    })
}

/// An error here is bad usage: nothing has been read yet.
fn dispatch(cli: &Cli) -> Result<Outcome> {
    match &cli.command {
        None => run_task(&Task::summary(&cli.summary)?, &cli.summary.input),
        Some(Command::Extract(args)) => run_task(&Task::extract(args), &args.input),
    }
}

fn run_task(task: &Task, input: &InputArgs) -> Result<Outcome> {
    if input.inputs.is_empty() && io::stdin().is_terminal() {
        eprintln!("{}", args::SHORT_USAGE);
        return Ok(Outcome::BadUsage);
    }
    task.run(&Batch::new(input)?)
}
