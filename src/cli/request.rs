//! What the user asked for, with every flag checked.

use std::ffi::OsString;
use std::path::PathBuf;
use std::time::Duration;

use super::input::{Glob, Source};
use crate::support::table::table;
use crate::{Decoding, Language, Method, Options, OutputFormat};

pub enum Request {
    /// Print this text: help, the manual page, completions or a skill.
    Print(String),
    Read(Inputs, Box<Work>),
    /// Serve agents the documents below these folders.
    Serve(Vec<PathBuf>),
}

pub enum Work {
    Answer(Task),
    Score(Scoring),
    Compare(Trial),
}

/// What to read, and how.
#[derive(Default)]
pub struct Inputs {
    /// Files, folders and URLs; none means standard input.
    pub paths: Vec<PathBuf>,
    pub globs: Vec<Glob>,
    pub decoding: Decoding,
    pub text_field: String,
    #[cfg_attr(not(any(feature = "download", feature = "model")), expect(dead_code))]
    pub timeout: Duration,
    pub jobs: Option<usize>,
}

impl Inputs {
    /// The arguments as messages name them.
    pub fn labels(&self) -> Vec<String> {
        let label = |path: &PathBuf| Source::new(path.clone(), self).label().into_owned();
        if self.paths.is_empty() {
            vec!["-".into()]
        } else {
            self.paths.iter().map(label).collect()
        }
    }
}

/// One result for each input, or for all together.
pub struct Task {
    pub action: Action,
    pub options: Options,
    /// Without one, the inputs decide.
    pub format: Option<OutputFormat>,
    /// A folder or a name on the hub. It is loaded once all the usage is known to be good.
    pub model: Option<OsString>,
    /// The command behind the language model of the options.
    pub llm: Option<String>,
    /// What `find` looks for.
    pub quote: String,
    pub merges: bool,
    /// The field that holds each record's own query.
    pub query_field: Option<String>,
    pub kept_fields: Vec<String>,
    pub folder: Option<PathBuf>,
    /// Whether inputs whose output in the folder is current are skipped.
    pub resumes: bool,
    /// Whether results are headed with their input's name; by default, if there are several.
    pub names: Option<bool>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Action {
    Summarize,
    Keywords,
    Extract,
    Find,
}

impl Action {
    /// What the result of each is called in the name of a file.
    pub const NOUNS: [&str; 4] = ["summary", "keywords", "extract", "find"];

    pub fn noun(self) -> &'static str {
        Self::NOUNS[self as usize]
    }
}

/// One summary against its references.
pub struct Scoring {
    pub references: Vec<PathBuf>,
    pub language: Option<Language>,
    pub format: ScoreFormat,
}

/// Methods side by side on a set.
pub struct Trial {
    pub methods: Vec<Method>,
    pub options: Options,
    pub format: ScoreFormat,
}

table! {
    /// A way to write scores.
    pub enum ScoreFormat("format");

    Text "text" "A table";
    Json "json" "One object";
    Html "html" "A page of charts, for a set";
}
