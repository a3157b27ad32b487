//! Where results and failures go.

use std::io::{self, BufWriter, ErrorKind, IsTerminal, Stdout, Write};

use super::{Outcome, terminal};

/// What one input gave.
#[derive(Default)]
pub struct Answer {
    pub name_line: Option<String>,
    pub body: String,
    pub failure: Option<String>,
    /// A message that is not a failure.
    pub notice: Option<String>,
}

impl Answer {
    pub fn body(body: String) -> Self {
        Self { body, ..Self::default() }
    }

    pub fn failure(message: String) -> Self {
        Self { failure: Some(message), ..Self::default() }
    }
}

pub struct Sink {
    out: BufWriter<Stdout>,
    is_terminal: bool,
    has_written: bool,
    pub outcome: Outcome,
}

impl Sink {
    pub fn new() -> Self {
        let out = io::stdout();
        Self {
            is_terminal: out.is_terminal(),
            out: BufWriter::with_capacity(1 << 16, out),
            has_written: false,
            outcome: Outcome::Success,
        }
    }

    /// Writes and flushes `answers`. If that fails there is no use in going on, so it exits.
    pub fn accept(&mut self, answers: Vec<Answer>) {
        let written = answers.into_iter().try_for_each(|answer| self.write(&answer));
        if let Err(error) = written.and_then(|()| self.out.flush()) {
            if error.kind() != ErrorKind::BrokenPipe {
                terminal::complain(format_args!("standard output: {error}"));
                self.outcome = Outcome::InputFailed;
            }
            std::process::exit(self.outcome as i32);
        }
    }

    fn write(&mut self, answer: &Answer) -> io::Result<()> {
        if answer.failure.is_some() {
            self.outcome = Outcome::InputFailed;
        }
        if let Some(message) = answer.failure.as_ref().or(answer.notice.as_ref()) {
            self.out.flush()?;
            terminal::complain(message);
        }
        if let Some(name) = &answer.name_line {
            let gap = if self.has_written { "\n" } else { "" };
            writeln!(self.out, "{gap}==> {} <==", terminal::escape_line(name))?;
            self.has_written = true;
        }
        let body = if self.is_terminal {
            terminal::escape(&answer.body)
        } else {
            answer.body.as_str().into()
        };
        self.out.write_all(body.as_bytes())
    }
}
