//! `--llm`: a shell command as the language model. The prompt reaches it on standard input alone.

use std::io::{self, Read, Write};
use std::process::{Command, Stdio};
use std::thread;

use anyhow::{Context, Result, bail, ensure};

use super::output::{Outcome, complain};
use super::system::{self, KilledOnInterrupt};
use crate::Llm;

/// Far more than any model thinks aloud.
const LONGEST_REPLY_BYTES: u64 = 1 << 20;
/// How much of the end of the command's own messages a failure gives.
const LONGEST_MESSAGE_BYTES: usize = 1000;
/// The shell, its flag for a command, and its exit statuses for one that it cannot find or run.
const SHELL: (&str, &str, [i32; 2]) =
    if cfg!(windows) { ("cmd", "/C", [9009, 9009]) } else { ("/bin/sh", "-c", [126, 127]) };

pub fn of_command(command: String) -> Llm {
    Llm::new(move |prompt| run(&command, prompt).map_err(|error| format!("{error:#}").into()))
}

fn run(command: &str, prompt: &str) -> Result<String> {
    let mut shell = Command::new(SHELL.0);
    shell
        .args([SHELL.1, command])
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .stderr(Stdio::piped());
    let (mut child, group) =
        KilledOnInterrupt::spawn(&mut shell).context("cannot start a shell")?;
    let (input, output, messages) = (child.stdin.take(), child.stdout.take(), child.stderr.take());
    let ((mut input, output), messages) =
        input.zip(output).zip(messages).context("the shell has no pipes")?;
    let prompt = prompt.to_owned();
    // A command need not read all that it is given.
    thread::Builder::new().spawn(move || input.write_all(prompt.as_bytes()))?;
    let messages = thread::Builder::new().spawn(|| last_bytes(messages))?;

    let mut reply = Vec::new();
    output.take(LONGEST_REPLY_BYTES + 1).read_to_end(&mut reply)?;
    let is_bounded = reply.len() as u64 <= LONGEST_REPLY_BYTES;
    if !is_bounded {
        group.kill();
    }
    let status = child.wait()?;
    ensure!(is_bounded, "its reply is over the limit of 1 MiB");
    if status.success() {
        return Ok(plain(&reply));
    }
    let message = plain(&messages.join().ok().and_then(Result::ok).unwrap_or_default());
    let message = message.split_whitespace().collect::<Vec<_>>().join(" ");
    if status.code().is_some_and(|code| SHELL.2.contains(&code)) {
        // It would fail in the same way for every input.
        complain(format_args!("--llm: the command cannot be run: {message}"));
        system::exit(Outcome::BadUsage as i32);
    }
    bail!("{status}{}{message}", if message.is_empty() { "" } else { ": " })
}

/// Commands colour their output, and draw spinners, even into a pipe.
fn plain(bytes: &[u8]) -> String {
    anstream::adapter::strip_str(&String::from_utf8_lossy(bytes)).to_string()
}

fn last_bytes(mut reader: impl Read) -> io::Result<Vec<u8>> {
    let mut kept = Vec::new();
    while reader.by_ref().take(LONGEST_REPLY_BYTES).read_to_end(&mut kept)? > 0 {
        kept.drain(..kept.len().saturating_sub(LONGEST_MESSAGE_BYTES));
    }
    Ok(kept)
}
