//! Raw flags become the library's objects here.

use summarize::PartOfSpeech::{Adjective, Adverb, Noun, Verb};
use summarize::{
    KeywordExtractor, Layout, Length, Method, Order, PartOfSpeech, Result, Summarizer, Tuning,
};

use super::values::{OrderName, OutputFormat, PartName};
use super::{Cli, Command, EvalArgs, InputArgs, LengthArgs, PhraseArgs, SummaryArgs, TuningArgs};

impl Cli {
    pub fn input(&self) -> &InputArgs {
        match &self.command {
            None => &self.summary.input,
            Some(Command::Keywords(args)) => &args.common.input,
            Some(Command::Extract(args)) => &args.input,
            Some(Command::Eval(args)) => &args.input,
        }
    }
}

impl SummaryArgs {
    pub fn summarizer(&self) -> Result<Summarizer> {
        let order = match self.order {
            OrderName::Document => Order::Document,
            OrderName::Rank => Order::Rank,
        };
        let layout = if self.format == Some(OutputFormat::Markdown) {
            Layout::Markdown
        } else {
            Layout::Lines
        };
        let summarizer =
            self.tuning.summarizer(&self.input)?.method(self.method).order(order).layout(layout);
        let summarizer = self.query.iter().fold(summarizer, Summarizer::query);
        match self.length.length() {
            Some(length) => summarizer.length(length),
            None => Ok(summarizer),
        }
    }
}

impl EvalArgs {
    /// One for each method, all with the same length.
    pub fn summarizers(&self) -> Result<Vec<(Method, Summarizer)>> {
        let base = self
            .tuning
            .summarizer(&self.input)?
            .length(self.length.length().unwrap_or(Length::DEFAULT))?;
        let methods = if self.methods.is_empty() { Method::ALL } else { &self.methods };
        let firsts = methods
            .iter()
            .enumerate()
            .filter(|(index, method)| !methods[..*index].contains(method));
        Ok(firsts.map(|(_, &method)| (method, base.clone().method(method))).collect())
    }
}

impl LengthArgs {
    fn length(&self) -> Option<Length> {
        (self.ratio.map(Length::Ratio))
            .or(self.sentences.map(Length::Sentences))
            .or(self.words.map(Length::Words))
            .or(self.chars.map(Length::Chars))
            .or(self.tokens.map(Length::Tokens))
    }
}

impl TuningArgs {
    fn summarizer(&self, input: &InputArgs) -> Result<Summarizer> {
        let &Self { min_similarity, max_similarity, damping } = self;
        Summarizer::new().language(input.language).tuning(Tuning {
            min_similarity,
            max_similarity,
            damping,
        })
    }
}

impl PhraseArgs {
    pub fn extractor(&self, input: &InputArgs) -> Result<KeywordExtractor> {
        let parts = |name: &PartName| -> &[PartOfSpeech] {
            match name {
                PartName::Noun => &[Noun],
                PartName::Verb => &[Verb],
                PartName::Adjective => &[Adjective],
                PartName::All => &[Noun, Verb, Adjective, Adverb],
            }
        };
        let parts: Vec<PartOfSpeech> = self.pos.iter().flat_map(parts).copied().collect();
        KeywordExtractor::new()
            .language(input.language)
            .parts_of_speech(&parts)
            .max_words(self.max_words)
            .window(self.window)
    }
}
