//! The values that options take.

use clap::ValueEnum;
use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};
use summarize::{Format, Method};

pub fn ratio(value: &str) -> Result<f64, String> {
    let (number, scale) = value.strip_suffix('%').map_or((value, 1.0), |percent| (percent, 100.0));
    match number.trim().parse::<f64>().map(|number| number / scale) {
        Ok(ratio) if ratio > 0.0 && ratio <= 1.0 => Ok(ratio),
        Ok(number) if scale == 1.0 && number > 1.0 && number <= 100.0 => {
            Err(format!("a ratio is at most 1; for a percentage, write --ratio {number}%"))
        }
        _ => Err("expected a share above 0 and at most 1, such as 0.25 or 25%".into()),
    }
}

pub fn count(value: &str) -> Result<usize, &'static str> {
    value.parse().ok().filter(|&count| count > 0).ok_or("expected a whole number of at least 1")
}

pub fn method() -> impl TypedValueParser<Value = Method> {
    let named = |method: &Method| PossibleValue::new(method.name()).help(method.purpose());
    // An empty variable is how a shell unsets one for a single command.
    let names = Method::ALL.iter().map(named).chain([PossibleValue::new("").hide(true)]);
    PossibleValuesParser::new(names)
        .try_map(|name| if name.is_empty() { Ok(Method::default()) } else { name.parse() })
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, ValueEnum)]
pub enum InputFormat {
    /// Plain text, wrapped or not
    Text,
    /// One unit a line, never split or joined
    Lines,
    /// JSON Lines: one document a record
    Jsonl,
    /// Markdown
    Markdown,
    /// A web page
    Html,
    /// A PDF that holds text
    Pdf,
    /// A Word file
    Docx,
    /// An e-book
    Epub,
    /// SRT or WebVTT
    Subtitles,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, ValueEnum)]
pub enum OutputFormat {
    /// One sentence a line
    Text,
    /// One object a document, with offsets and scores
    Json,
    /// The chosen sentences in their paragraphs, under their headings
    Markdown,
    /// The whole text, with the chosen sentences marked
    Highlight,
    /// A self-contained page with a length slider and the sentence graph
    Html,
    /// The sentence graph, for Graphviz
    Dot,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, ValueEnum)]
pub enum PlainFormat {
    Text,
    Json,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, ValueEnum)]
pub enum OrderName {
    Document,
    Rank,
}

impl From<PlainFormat> for OutputFormat {
    fn from(format: PlainFormat) -> Self {
        match format {
            PlainFormat::Text => Self::Text,
            PlainFormat::Json => Self::Json,
        }
    }
}

impl InputFormat {
    /// The format of a single document; JSON Lines holds many.
    pub fn of_document(self) -> Option<Format> {
        match self {
            Self::Text => Some(Format::Text),
            Self::Lines => Some(Format::Lines),
            Self::Markdown => Some(Format::Markdown),
            Self::Html => Some(Format::Html),
            Self::Pdf => Some(Format::Pdf),
            Self::Docx => Some(Format::Docx),
            Self::Epub => Some(Format::Epub),
            Self::Subtitles => Some(Format::Subtitles),
            Self::Jsonl => None,
        }
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, ValueEnum)]
pub enum ReportFormat {
    Text,
    Json,
    Html,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, ValueEnum)]
pub enum Generated {
    Man,
    Bash,
    Zsh,
    Fish,
    Powershell,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, ValueEnum)]
pub enum PartName {
    Noun,
    Verb,
    Adjective,
    All,
}
