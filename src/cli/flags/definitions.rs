//! The command line's one definition.

use std::ffi::OsString;
use std::path::PathBuf;
use std::str::FromStr;

use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};
use clap::{Args, Parser, Subcommand};

use super::generate::Generated;
use crate::cli::input::Glob;
use crate::cli::request::ScoreFormat;
use crate::keywords::{DEFAULT_COUNT, DEFAULT_MAX_WORDS, DEFAULT_WINDOW};
use crate::{
    Encoding, Error, Format, InputKind, Language, Method, Order, OutputFormat, Ratio, RecordFormat,
    Tuning, WordClass,
};

/// How long one download may take, unless set otherwise.
pub const DEFAULT_TIMEOUT_SECONDS: u64 = 30;
/// A day.
const LONGEST_TIMEOUT_SECONDS: u64 = 86_400;

pub const EXAMPLES: &str = include_str!("examples.txt").trim_ascii_end();

/// The names of a table's rows, each with its purpose for the help.
macro_rules! rows {
    ($table:ty) => {
        <$table>::ALL.iter().map(|row| PossibleValue::new(row.name()).help(row.purpose()))
    };
}

/// Takes one of `names`, which the help and the completions list, and parses it.
fn one_of<T>(names: impl Into<PossibleValuesParser>) -> impl TypedValueParser<Value = T>
where
    T: FromStr<Err = Error> + Clone + Send + Sync + 'static,
{
    names.into().try_map(|name| name.parse())
}

fn count(value: &str) -> Result<usize, &'static str> {
    value.parse().ok().filter(|&count| count > 0).ok_or("expected a whole number of at least 1")
}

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
    before_long_help = EXAMPLES,
    after_long_help = "The exit status is 0 on success, 1 if an input failed or a quotation stands nowhere, and 2 for bad usage."
)]
pub struct Cli {
    #[command(subcommand)]
    pub command: Option<Command>,
    /// Print the manual page, a shell's completions, or a skill for agents
    #[arg(long, value_name = "WHAT", value_enum)]
    pub generate: Option<Generated>,
    #[command(flatten)]
    pub summary: SummaryArgs,
}

#[derive(Debug, Subcommand)]
#[command(defer = true)]
pub enum Command {
    /// Print each input's key phrases
    Keywords(KeywordArgs),
    /// Print the text that would be summarized, whole or a page at a time
    Extract(ExtractArgs),
    /// Print each place where a quotation stands
    ///
    /// White space, quotation marks, dashes, ligatures and broken words are folded, and nothing
    /// else. "..." skips text within a paragraph. If it stands nowhere, the status is 1 and
    /// standard error has the nearest sentence.
    Find(FindArgs),
    /// Serve the documents below some folders to an agent, over standard input and output
    Mcp(McpArgs),
    /// Score a summary with ROUGE, or compare methods on a set of records
    ///
    /// With --reference, INPUT is one summary. Without it, INPUT is a set whose records hold a
    /// "text" and its "references" or "keyphrases". Several references are averaged.
    Eval(EvalArgs),
}

#[derive(Debug, Args)]
pub struct SummaryArgs {
    /// A summary to read in half a minute, which says how the matter ended
    #[arg(short, long)]
    pub brief: bool,
    /// Print the passages that answer a question, or put those on a topic first
    #[arg(short, long, value_name = "TEXT")]
    pub query: Option<String>,
    /// Print the headings, each with its best sentences [default length: one a section]
    ///
    /// A length is shared among the sections; a tight one drops the deepest levels first. A text
    /// without headings is divided where its topic changes, and labelled by key phrases.
    #[arg(long)]
    pub outline: bool,
    /// Have your own chat model choose the sentences; implies --brief
    ///
    /// The shell runs COMMAND once a document, with the prompt on its standard input. The model can
    /// only choose: the words, the citations and the length are still checked here.
    #[arg(long, value_name = "COMMAND")]
    pub llm: Option<String>,
    #[command(flatten)]
    pub length: LengthArgs,
    /// End each sentence with its page, time, section or line
    #[arg(long, help_heading = "Output")]
    pub cite: bool,
    /// Add N sentences on each side of each chosen one
    #[arg(
        short = 'C',
        long,
        value_name = "N",
        default_value_t,
        hide_default_value = true,
        help_heading = "Output"
    )]
    pub context: usize,
    /// Take each record's query from this field
    #[arg(long, value_name = "NAME", conflicts_with_all = ["query", "merge"], help_heading = "Ranking")]
    pub query_field: Option<String>,
    /// Rank headers, notices, captions, filler and other asides too
    #[arg(long, help_heading = "Ranking")]
    pub with_asides: bool,
    /// Reorder the best answers with a cross-encoder: a folder, or a name on the Hugging Face hub
    #[arg(long, value_name = "NAME|FOLDER", env = "SUMMARIZE_MODEL", help_heading = "Ranking")]
    pub model: Option<OsString>,
    /// Make one summary of all the inputs together
    #[arg(long, help_heading = "Ranking")]
    pub merge: bool,
    #[command(flatten)]
    pub input: InputArgs,
    #[command(flatten)]
    pub excerpt: ExcerptArgs,
    /// What to print [default: text, or json for records]
    #[arg(short, long, value_parser = one_of::<OutputFormat>(rows!(OutputFormat)), ignore_case = true, help_heading = "Output")]
    pub format: Option<OutputFormat>,
    /// The order of the chosen sentences
    #[arg(long, value_parser = one_of::<Order>(rows!(Order)), default_value_t, help_heading = "Output")]
    pub order: Order,
    /// In JSON, list every sentence, aside and heading, not only the chosen ones
    #[arg(long, help_heading = "Output")]
    pub all: bool,
    #[command(flatten)]
    pub output: OutputArgs,
    /// How sentences are scored [default: SUMMARIZE_METHOD, or improved-pagerank]
    #[arg(short, long, value_name = "NAME", help_heading = "Methods")]
    #[arg(value_parser = one_of::<Method>(rows!(Method)), ignore_case = true)]
    pub method: Option<Method>,
    #[command(flatten)]
    pub tuning: TuningArgs,
}

#[derive(Debug, Args)]
pub struct KeywordArgs {
    /// How many phrases to list
    #[arg(short = 'n', long, value_name = "N", default_value_t = DEFAULT_COUNT)]
    pub count: usize,
    /// Make one list for all the inputs together
    #[arg(long)]
    pub merge: bool,
    #[command(flatten)]
    pub phrases: PhraseArgs,
    #[command(flatten)]
    pub common: CommonArgs,
}

#[derive(Debug, Args)]
pub struct EvalArgs {
    /// A reference for the summary in INPUT; repeatable
    #[arg(long, value_name = "FILE", conflicts_with_all = ["methods", "LengthArgs"])]
    pub reference: Vec<PathBuf>,
    /// The methods to compare on a set, with commas between [default: all]
    #[arg(short, long, alias = "method", value_name = "NAMES", value_delimiter = ',')]
    #[arg(value_parser = one_of::<Method>(rows!(Method)), ignore_case = true)]
    pub methods: Vec<Method>,
    /// What to print
    #[arg(short, long, value_parser = one_of::<ScoreFormat>(rows!(ScoreFormat)), ignore_case = true, default_value = "text")]
    pub format: ScoreFormat,
    #[command(flatten)]
    pub length: LengthArgs,
    #[command(flatten)]
    pub tuning: TuningArgs,
    #[command(flatten)]
    pub phrases: PhraseArgs,
    #[command(flatten)]
    pub input: InputArgs,
}

#[derive(Debug, Args)]
#[command(next_help_heading = "Key phrases")]
pub struct PhraseArgs {
    /// How many kept words share a window of the word graph
    #[arg(long, value_name = "N", default_value_t = DEFAULT_WINDOW)]
    pub window: usize,
    /// The parts of speech to keep, with commas between (English only)
    #[arg(long, value_name = "LIST", value_delimiter = ',', default_value = "noun,adjective")]
    #[arg(value_parser = one_of::<WordClass>(rows!(WordClass)), ignore_case = true)]
    pub pos: Vec<WordClass>,
    /// The most words in a phrase
    ///
    /// The single words of the original paper are: --window 4 --pos noun,verb --max-words 1
    #[arg(long, value_name = "N", default_value_t = DEFAULT_MAX_WORDS)]
    pub max_words: usize,
}

#[derive(Debug, Args)]
pub struct ExtractArgs {
    /// Start at this byte offset, or at a citation such as "line 88" or "p. 12"
    #[arg(long, value_name = "OFFSET", help_heading = "Pages")]
    pub start: Option<String>,
    /// Whole sentences of at most this many words; standard error gives the next --start
    #[arg(short, long, value_name = "N", help_heading = "Pages")]
    pub words: Option<usize>,
    /// The same in characters
    #[arg(long, value_name = "N", help_heading = "Pages")]
    pub chars: Option<usize>,
    /// The same in tokens of the o200k_base encoding
    #[arg(long, value_name = "N", help_heading = "Pages")]
    pub tokens: Option<usize>,
    /// Mark each new page, slide or time
    #[arg(long, help_heading = "Output")]
    pub cite: bool,
    #[command(flatten)]
    pub common: CommonArgs,
}

#[derive(Debug, Args)]
pub struct FindArgs {
    /// The words to find
    #[arg(allow_hyphen_values = true)]
    pub quote: String,
    #[command(flatten)]
    pub common: CommonArgs,
}

#[derive(Debug, Args)]
pub struct McpArgs {
    /// Nothing outside these is read
    #[arg(value_name = "FOLDER", required = true)]
    pub folders: Vec<PathBuf>,
}

#[derive(Debug, Args)]
pub struct CommonArgs {
    #[command(flatten)]
    pub input: InputArgs,
    #[command(flatten)]
    pub excerpt: ExcerptArgs,
    /// What to print [default: text, or json for records]
    #[arg(short, long, ignore_case = true, help_heading = "Output")]
    #[arg(value_parser = one_of::<OutputFormat>(["text", "json"]))]
    pub format: Option<OutputFormat>,
    #[command(flatten)]
    pub output: OutputArgs,
}

#[derive(Debug, Args)]
#[command(next_help_heading = "Length")]
pub struct LengthArgs {
    /// This share of the sentences, as 0.25 or 25% [default: 40%]
    #[arg(short, long, value_name = "R")]
    pub ratio: Option<Ratio>,
    /// This many sentences; 0 gives the headings of an outline alone
    #[arg(short = 'n', long, value_name = "N")]
    pub sentences: Option<usize>,
    /// At most this many words
    ///
    /// A budget takes whole sentences, best first, and passes over those that do not fit. If none
    /// fits, the best one is cut and ends in an ellipsis.
    #[arg(short, long, value_name = "N")]
    pub words: Option<usize>,
    /// At most this many characters, with the line ends
    #[arg(long, value_name = "N")]
    pub chars: Option<usize>,
    /// At most this many tokens of the o200k_base encoding
    #[arg(long, value_name = "N")]
    pub tokens: Option<usize>,
}

#[derive(Debug, Args)]
#[command(next_help_heading = "Methods")]
pub struct TuningArgs {
    /// A sentence with no cosine above this is isolated
    #[arg(long, value_name = "X", default_value_t = Tuning::DEFAULT.min_similarity, hide_short_help = true)]
    pub min_similarity: f64,
    /// A sentence whose cosine with an earlier one reaches this is a duplicate
    #[arg(long, value_name = "X", default_value_t = Tuning::DEFAULT.max_similarity, hide_short_help = true)]
    pub max_similarity: f64,
    /// PageRank's damping factor, above 0 and at most 0.99
    #[arg(long, value_name = "D", default_value_t = Tuning::DEFAULT.damping, hide_short_help = true)]
    pub damping: f64,
}

#[derive(Debug, Args)]
#[command(next_help_heading = "Input")]
pub struct InputArgs {
    /// Files, folders, http(s) URLs, or - for standard input (the default)
    #[arg(value_name = "INPUT", help_heading = None)]
    pub inputs: Vec<PathBuf>,
    /// The language, as an ISO 639-1 code or an English name [default: detected]
    #[arg(short, long, value_name = "CODE")]
    pub language: Option<Language>,
    /// The inputs' format [default: by extension, media type or signature]
    #[arg(long, value_name = "FORMAT", value_parser = one_of::<InputKind>(rows!(Format).chain(rows!(RecordFormat))), ignore_case = true)]
    pub from: Option<InputKind>,
    /// Read only the files of a folder that match, or with ! leave them out; repeatable
    #[arg(short, long, value_name = "PATTERN")]
    pub glob: Vec<Glob>,
    /// The encoding of text that is not UTF-8 and has no byte-order mark
    #[arg(long, value_name = "LABEL")]
    pub encoding: Option<Encoding>,
    /// The column, key or dotted path that holds a record's text
    #[arg(long, value_name = "NAME", default_value = "text", hide_short_help = true)]
    pub text_field: String,
    /// Copy this field of a record to the output; repeatable
    #[arg(long, value_name = "FIELD", hide_short_help = true)]
    pub keep: Vec<String>,
    /// How long one download may take
    #[arg(long, value_name = "SECONDS", default_value_t = DEFAULT_TIMEOUT_SECONDS, hide_short_help = true)]
    #[arg(value_parser = clap::value_parser!(u64).range(1..=LONGEST_TIMEOUT_SECONDS))]
    pub timeout: u64,
    /// How many threads to use; the output never depends on it [default: all cores]
    #[arg(short, long, value_name = "N", value_parser = count)]
    pub jobs: Option<usize>,
}

#[derive(Debug, Args)]
#[command(next_help_heading = "Input")]
pub struct ExcerptArgs {
    /// Read only the sections whose heading holds TEXT or is cited so, with their subsections; repeatable
    #[arg(long, value_name = "TEXT")]
    pub section: Vec<String>,
    /// Read only these pages of a PDF, or slides, such as 3-7,12 or 20-
    #[arg(long, value_name = "LIST")]
    pub pages: Vec<String>,
}

#[derive(Debug, Args)]
#[command(next_help_heading = "Output")]
pub struct OutputArgs {
    /// Write one file for each input below DIR, such as a.pdf.summary.txt
    #[arg(short, long, value_name = "DIR")]
    pub output_dir: Option<PathBuf>,
    /// Skip each input whose output in DIR was made from it, with these options
    #[arg(long, requires = "output_dir")]
    pub resume: bool,
    /// Always head a result with its input's name
    #[arg(short = 'H', long, overrides_with = "no_name")]
    pub with_name: bool,
    /// Never head a result with its input's name
    #[arg(long)]
    pub no_name: bool,
}
