//! What the user asked for, with every flag checked and made into the object that serves it.

use std::ops::RangeInclusive;
use std::path::PathBuf;
use std::time::Duration;

use super::input::{Glob, RecordFormat};
use crate::{
    Document, Encoding, Format, KeywordExtractor, Language, Method, OutputFormat, Summarizer,
};

pub enum Request {
    /// Print this text: the manual page or completions.
    Print(String),
    Read(Inputs, Box<Work>),
}

pub enum Work {
    Answer(Task),
    Score(Scoring),
    Compare(Trial),
}

/// What to read, and how.
pub struct Inputs {
    /// Files, folders and URLs; none means standard input.
    pub paths: Vec<PathBuf>,
    pub globs: Vec<Glob>,
    pub kind: Option<InputKind>,
    pub encoding: Option<Encoding>,
    pub text_field: String,
    #[cfg_attr(not(feature = "download"), expect(dead_code))]
    pub timeout: Duration,
    pub jobs: Option<usize>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum InputKind {
    Document(Format),
    /// Many documents in one input.
    Records(RecordFormat),
}

/// One result for each input, or for all together.
pub struct Task {
    pub action: Action,
    /// Without one, the inputs decide.
    pub format: Option<OutputFormat>,
    pub merges: bool,
    pub excerpt: Excerpt,
    pub cites: bool,
    /// Whether no option set the length or the method, so that a long result may be a surprise.
    pub is_default: bool,
    /// The field that holds each record's own query.
    pub query_field: Option<String>,
    pub kept_fields: Vec<String>,
    pub folder: Option<PathBuf>,
    /// Whether inputs whose output is in the folder already are skipped.
    pub resumes: bool,
    /// Whether results are headed with their input's name; by default, if there are several.
    pub names: Option<bool>,
}

/// The parts of each document to read. An empty list asks for all.
pub struct Excerpt {
    pub sections: Vec<String>,
    pub pages: Vec<RangeInclusive<u32>>,
}

impl Excerpt {
    pub fn of(&self, mut document: Document) -> crate::Result<Document> {
        if !self.sections.is_empty() {
            document = document.sections(&self.sections)?;
        }
        if self.pages.is_empty() { Ok(document) } else { document.pages(&self.pages) }
    }
}

pub enum Action {
    Summarize { summarizer: Summarizer, query: Option<String>, lists_all: bool },
    Keywords(KeywordExtractor),
    Extract,
}

impl Action {
    /// What results are called in the name of a file.
    pub const NOUNS: [&str; 3] = ["summary", "keywords", "extract"];

    pub fn noun(&self) -> &'static str {
        match self {
            Self::Summarize { .. } => Self::NOUNS[0],
            Self::Keywords(_) => Self::NOUNS[1],
            Self::Extract => Self::NOUNS[2],
        }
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
    pub summarizers: Vec<(Method, Summarizer)>,
    pub extractor: KeywordExtractor,
    pub format: ScoreFormat,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum ScoreFormat {
    Text,
    Json,
    Html,
}
