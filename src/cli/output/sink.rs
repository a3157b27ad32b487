//! Where results and failures go.

use std::fmt::Display;
use std::io::{self, BufWriter, ErrorKind, IsTerminal, Stdout, Write};
use std::path::Path;
use std::process::ExitCode;

use super::folder::Draft;
use super::ledger::{Recorder, Target};
use super::progress::Progress;
use crate::{escape_controls, escape_line};

const BUFFER_BYTES: usize = 1 << 16;
/// More words than this are more than a person wants on a terminal.
const MOST_WORDS_TO_READ: usize = 1000;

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

/// What one input gave.
#[derive(Default)]
pub struct Answer {
    pub name_line: Option<String>,
    pub body: String,
    /// The body has colours, and no other control character.
    pub is_coloured: bool,
    pub failure: Option<String>,
    /// Messages that are not failures.
    pub notices: Vec<String>,
    /// Its file in the output folder. The records of one input share one.
    pub target: Option<Target>,
    /// The input as a whole failed, so its file is not written.
    pub is_lost: bool,
}

impl Answer {
    pub fn body(body: String) -> Self {
        Self { body, ..Self::default() }
    }

    pub fn notice(message: String) -> Self {
        Self { notices: vec![message], ..Self::default() }
    }

    pub fn failure(message: String) -> Self {
        Self { failure: Some(message), ..Self::default() }
    }
}

pub struct Sink<'a> {
    out: BufWriter<Stdout>,
    is_terminal: bool,
    has_written: bool,
    folder: Option<&'a Path>,
    /// The file that is being written; without a draft if it has failed.
    file: Option<(Target, Option<Draft>)>,
    recorder: Recorder,
    progress: Progress,
    outcome: Outcome,
    /// The words that were shown on a terminal, if they are being counted.
    shown_words: Option<usize>,
}

impl<'a> Sink<'a> {
    pub fn new(folder: Option<&'a Path>, progress: Progress) -> Self {
        let (is_terminal, out) =
            (io::stdout().is_terminal(), BufWriter::with_capacity(BUFFER_BYTES, io::stdout()));
        Self {
            out,
            is_terminal,
            has_written: false,
            folder,
            file: None,
            recorder: Recorder::default(),
            progress,
            outcome: Outcome::Success,
            shown_words: None,
        }
    }

    /// Ends the run with a hint if it fills a terminal with text.
    pub fn suggest_brief_if_long(&mut self) {
        self.shown_words = self.is_terminal.then_some(0);
    }

    /// Writes and flushes `answers`. If standard output fails there is no use in going on.
    pub fn accept(&mut self, answers: Vec<Answer>) {
        let is_seen = self.is_terminal && self.folder.is_none()
            || answers.iter().any(|answer| answer.failure.is_some() || !answer.notices.is_empty());
        let progress = if is_seen { self.progress.clone() } else { Progress::default() };
        let mut file_failures = Vec::new();
        let written = progress.hidden(|| {
            answers.iter().try_for_each(|answer| self.write(answer, &mut file_failures))?;
            self.out.flush()
        });
        file_failures.into_iter().for_each(|failure| self.fail(failure));
        if let Err(error) = written {
            self.progress.finish();
            if error.kind() != ErrorKind::BrokenPipe {
                self.fail(format_args!("standard output: {error}"));
            }
            crate::cli::system::exit(self.outcome as i32);
        }
    }

    pub fn finish(mut self) -> Outcome {
        self.progress.finish();
        self.commit().unwrap_or_else(|failure| self.fail(failure));
        if let Some(words) = self.shown_words.filter(|&words| words > MOST_WORDS_TO_READ) {
            complain(format_args!(
                "that was {words} words; --brief gives a summary to read in half a minute"
            ));
        }
        self.outcome
    }

    fn fail(&mut self, message: impl Display) {
        self.outcome = Outcome::InputFailed;
        self.progress.hidden(|| complain(message));
    }

    fn write(&mut self, answer: &Answer, file_failures: &mut Vec<String>) -> io::Result<()> {
        if answer.failure.is_some() {
            self.outcome = Outcome::InputFailed;
        }
        for message in answer.failure.iter().chain(&answer.notices) {
            self.out.flush()?;
            complain(message);
        }
        let open = self.file.as_ref().map(|(target, _)| &target.path);
        if answer.target.as_ref().is_some_and(|target| Some(&target.path) != open) {
            file_failures.extend(self.commit().err());
            self.has_written = false;
        }
        let gap = if self.has_written { "\n" } else { "" };
        let name_line = answer.name_line.as_ref().map(|line| format!("{gap}{line}\n"));
        self.has_written |= name_line.is_some();
        let name_line = name_line.unwrap_or_default();
        if let Some((folder, target)) = self.folder.zip(answer.target.as_ref()) {
            let saved = self.save(folder, target, answer, &name_line);
            file_failures.extend(saved.err().map(|error| self.describe(target, &error)));
            return Ok(());
        }
        if let Some(words) = &mut self.shown_words {
            *words += answer.body.split_whitespace().count();
        }
        let body = if self.is_terminal && !answer.is_coloured {
            escape_controls(&answer.body)
        } else {
            answer.body.as_str().into()
        };
        self.out.write_all(name_line.as_bytes())?;
        self.out.write_all(body.as_bytes())
    }

    fn save(
        &mut self,
        folder: &Path,
        target: &Target,
        answer: &Answer,
        name_line: &str,
    ) -> io::Result<()> {
        let mut draft = match self.file.replace((target.clone(), None)) {
            _ if answer.is_lost => return Ok(()),
            Some((_, None)) => return Ok(()),
            Some((_, Some(draft))) => draft,
            None => Draft::create(folder, &target.path)?,
        };
        draft.has_result |= answer.failure.is_none();
        draft.has_failure |= answer.failure.is_some();
        draft.write(name_line)?;
        draft.write(&answer.body)?;
        self.file = Some((target.clone(), Some(draft)));
        Ok(())
    }

    fn commit(&mut self) -> Result<(), String> {
        let Some((folder, (target, Some(draft)))) = self.folder.zip(self.file.take()) else {
            return Ok(());
        };
        let is_complete = !draft.has_failure;
        self.recorder.forget(folder, &target);
        draft.commit().map_err(|error| self.describe(&target, &error))?;
        self.recorder.record(folder, &target, is_complete);
        Ok(())
    }

    fn describe(&self, target: &Target, error: &io::Error) -> String {
        format!("{}: {error}", self.folder.unwrap_or(Path::new("")).join(&target.path).display())
    }
}

/// Writes `summarize: message` to standard error.
pub fn complain(message: impl Display) {
    let line = format!("summarize: {}\n", escape_line(&message.to_string()));
    // There is nowhere left to report a failure to report.
    let _ = io::stderr().write_all(line.as_bytes());
}
