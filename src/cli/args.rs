//! The command line's one definition.

use std::path::PathBuf;

use clap::{Args, Parser, Subcommand, ValueEnum};
use summarize::{Encoding, Format, Language, Length, Method, Order, Summarizer, Tuning};

use super::values;

pub const SHORT_USAGE: &str = "\
Usage: summarize [OPTIONS] [INPUT]...

  summarize article.txt          the 40% of its sentences that matter most
  summarize -n 3 notes/          three sentences from each document in a folder
  some-command | summarize       a summary of standard input

Try 'summarize --help' for more.";

/// Print the sentences of a text that matter, verbatim
#[derive(Debug, Parser)]
#[command(
    name = "summarize",
    version,
    args_conflicts_with_subcommands = true,
    disable_help_subcommand = true
)]
#[command(
    max_term_width = 100,
    after_long_help = "Exit status: 0 success, 1 an input failed, 2 bad usage."
)]
pub struct Cli {
    #[command(subcommand)]
    pub command: Option<Command>,
    #[command(flatten)]
    pub summary: SummaryArgs,
}

#[derive(Debug, Subcommand)]
pub enum Command {
    /// Print the text that would be summarized
    Extract(ExtractArgs),
}

#[derive(Debug, Args)]
pub struct SummaryArgs {
    #[command(flatten)]
    pub length: LengthArgs,
    /// How sentences are scored
    #[arg(short, long, value_name = "NAME", env = "SUMMARIZE_METHOD", default_value = Method::default().name())]
    #[arg(value_parser = values::method(), ignore_case = true, help_heading = "Ranking")]
    pub method: Method,
    #[command(flatten)]
    pub tuning: TuningArgs,
    #[command(flatten)]
    pub input: InputArgs,
    /// What to print [default: text, or json for JSON Lines]
    #[arg(short, long, value_enum, ignore_case = true, help_heading = "Output")]
    pub format: Option<OutputFormat>,
    /// The order of the chosen sentences
    #[arg(long, value_enum, default_value_t = OrderName::Document, help_heading = "Output")]
    pub order: OrderName,
    /// In JSON, list every sentence and heading, not only the chosen ones
    #[arg(long, help_heading = "Output")]
    pub all: bool,
    #[command(flatten)]
    pub output: OutputArgs,
}

#[derive(Debug, Args)]
pub struct ExtractArgs {
    #[command(flatten)]
    pub input: InputArgs,
    /// What to print [default: text, or json for JSON Lines]
    #[arg(short, long, value_enum, ignore_case = true, help_heading = "Output")]
    pub format: Option<PlainFormat>,
    #[command(flatten)]
    pub output: OutputArgs,
}

#[derive(Debug, Args)]
#[group(multiple = false)]
#[command(next_help_heading = "Length")]
pub struct LengthArgs {
    /// This share of the sentences, as 0.25 or 25% [default: 40%]
    #[arg(short, long, value_name = "R", value_parser = values::ratio)]
    ratio: Option<f64>,
    /// This many sentences
    #[arg(short = 'n', long, value_name = "N", value_parser = values::count)]
    sentences: Option<usize>,
    /// At most this many words
    ///
    /// A budget takes whole sentences, best first, and passes over those that do not fit. If none
    /// fits, the best one is cut and ends in an ellipsis.
    #[arg(short, long, value_name = "N", value_parser = values::count)]
    words: Option<usize>,
    /// At most this many characters, with the line ends
    #[arg(long, value_name = "N", value_parser = values::count)]
    chars: Option<usize>,
}

#[derive(Debug, Args)]
#[command(next_help_heading = "Ranking")]
pub struct TuningArgs {
    /// A sentence with no cosine above this is isolated
    #[arg(long, value_name = "X", default_value_t = Tuning::DEFAULT.min_similarity, hide_short_help = true)]
    min_similarity: f64,
    /// A sentence whose cosine with an earlier one reaches this is a duplicate
    #[arg(long, value_name = "X", default_value_t = Tuning::DEFAULT.max_similarity, hide_short_help = true)]
    max_similarity: f64,
    /// PageRank's damping factor, above 0 and at most 0.99
    #[arg(long, value_name = "D", default_value_t = Tuning::DEFAULT.damping, hide_short_help = true)]
    damping: f64,
}

#[derive(Debug, Args)]
#[command(next_help_heading = "Input")]
pub struct InputArgs {
    /// Files, folders, or - for standard input (the default)
    #[arg(value_name = "INPUT", help_heading = None)]
    pub inputs: Vec<PathBuf>,
    /// The language, as an ISO 639-1 code or an English name [default: detected]
    #[arg(short, long, value_name = "CODE")]
    pub language: Option<Language>,
    /// The inputs' format [default: by extension]
    #[arg(long, value_name = "FORMAT", value_enum, ignore_case = true)]
    pub from: Option<InputFormat>,
    /// The encoding of text that is not UTF-8 and has no byte-order mark
    #[arg(long, value_name = "LABEL")]
    pub encoding: Option<Encoding>,
    /// The JSON Lines field that holds the text
    #[arg(long, value_name = "NAME", default_value = "text", hide_short_help = true)]
    pub text_field: String,
    /// Copy this JSON Lines field to the output; repeatable
    #[arg(long, value_name = "FIELD", hide_short_help = true)]
    pub keep: Vec<String>,
    /// How many threads to use; the output never depends on it [default: all cores]
    #[arg(short, long, value_name = "N", value_parser = values::count)]
    pub jobs: Option<usize>,
}

#[derive(Debug, Args)]
#[command(next_help_heading = "Output")]
pub struct OutputArgs {
    /// Always head a result with its input's name
    #[arg(short = 'H', long, overrides_with = "no_name")]
    pub with_name: bool,
    /// Never head a result with its input's name
    #[arg(long)]
    pub no_name: bool,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, ValueEnum)]
pub enum InputFormat {
    /// Plain text, wrapped or not
    Text,
    /// One unit a line, never split or joined
    Lines,
    /// JSON Lines: one document a record
    Jsonl,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, ValueEnum)]
pub enum OutputFormat {
    /// One sentence a line
    Text,
    /// One object a document, with offsets and scores
    Json,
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
            Self::Jsonl => None,
        }
    }
}

impl SummaryArgs {
    pub fn summarizer(&self) -> summarize::Result<Summarizer> {
        let order = match self.order {
            OrderName::Document => Order::Document,
            OrderName::Rank => Order::Rank,
        };
        Ok(summarizer(&self.length, &self.tuning, &self.input)?.method(self.method).order(order))
    }
}

pub fn summarizer(
    length: &LengthArgs,
    tuning: &TuningArgs,
    input: &InputArgs,
) -> summarize::Result<Summarizer> {
    let &TuningArgs { min_similarity, max_similarity, damping } = tuning;
    let summarizer = Summarizer::new().language(input.language).tuning(Tuning {
        min_similarity,
        max_similarity,
        damping,
    })?;
    let length = (length.ratio.map(Length::Ratio))
        .or(length.sentences.map(Length::Sentences))
        .or(length.words.map(Length::Words))
        .or(length.chars.map(Length::Chars));
    match length {
        Some(length) => summarizer.length(length),
        None => Ok(summarizer),
    }
}
