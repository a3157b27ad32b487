//! Arguments, batches and messages. Nothing outside this module prints or exits.

mod action;
#[cfg(all(target_os = "linux", target_env = "gnu"))]
mod allocator;
mod args;
mod batch;
mod eval;
mod fetch;
mod generate;
mod ordered;
mod output;
mod output_dir;
mod progress;
mod records;
mod sink;
mod sources;
mod task;
mod terminal;
mod threads;

use std::io::{self, IsTerminal};
use std::process::ExitCode;

use anyhow::Result;
use clap::Parser;

use args::{Cli, Command};
use progress::Progress;
use sink::{Answer, Sink};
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
    #[cfg(all(target_os = "linux", target_env = "gnu"))]
    allocator::tune();
    // A panic is caught and reported as its input's failure.
    if !cfg!(debug_assertions) {
        std::panic::set_hook(Box::new(|_| {}));
    }
    dispatch(&Cli::parse()).unwrap_or_else(|error| {
        terminal::complain(format_args!("{error:#}"));
        Outcome::BadUsage
    })
}

/// An error here is bad usage: nothing has been read yet.
fn dispatch(cli: &Cli) -> Result<Outcome> {
    if let Some(what) = cli.generate {
        let mut sink = Sink::new(None, Progress::default());
        sink.accept(vec![Answer::body(generate::render(what)?)]);
        return Ok(sink.finish());
    }
    let input = cli.input();
    if input.inputs.is_empty() && io::stdin().is_terminal() {
        eprintln!("{}", args::SHORT_USAGE);
        return Ok(Outcome::BadUsage);
    }
    let task = match &cli.command {
        None => Task::summary(&cli.summary)?,
        Some(Command::Keywords(args)) => Task::keywords(args)?,
        Some(Command::Extract(args)) => Task::extract(args),
        Some(Command::Eval(args)) => return eval::run(args),
    };
    task.run(input)
}
