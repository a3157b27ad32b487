//! Raw flags become a [`Request`] here.

use std::time::Duration;

use crate::PartOfSpeech::{Adjective, Adverb, Noun, Verb};
use anyhow::{Result, bail, ensure};

use super::definitions::{
    Cli, Command, EvalArgs, ExcerptArgs, ExtractArgs, InputArgs, LengthArgs, OutputArgs,
    PhraseArgs, SummaryArgs, TuningArgs,
};
use super::generate;
use super::values::{OrderName, PartName};
use crate::cli::request::{
    Action, Excerpt, Inputs, Request, ScoreFormat, Scoring, Task, Trial, Work,
};
use crate::{
    KeyphraseScores, KeywordExtractor, Length, Method, Order, OutputFormat, PartOfSpeech,
    Summarizer, Tuning,
};

/// The fields of results. A kept field of the same name would hide one of them.
const RESULT_FIELDS: [&str; 8] =
    ["language", "method", "sentence_count", "summary", "sentences", "keywords", "line", "error"];

impl Cli {
    pub fn resolve(self) -> Result<Request> {
        if let Some(what) = self.generate {
            return Ok(Request::Print(generate::render(what)?));
        }
        let (work, input) = match self.command {
            None => (Work::Answer(self.summary.task()?), self.summary.input),
            Some(Command::Extract(args)) => (Work::Answer(args.task(Action::Extract)?), args.input),
            Some(Command::Keywords(args)) => {
                let extractor = args.phrases.extractor(&args.common.input)?.count(args.count);
                let task = args.common.task(Action::Keywords(extractor))?;
                (Work::Answer(Task { merges: args.merge, ..task }), args.common.input)
            }
            Some(Command::Eval(args)) if args.reference.is_empty() => {
                (Work::Compare(args.trial()?), args.input)
            }
            Some(Command::Eval(args)) => (Work::Score(args.scoring()?), args.input),
        };
        Ok(Request::Read(input.resolve(), Box::new(work)))
    }
}

impl InputArgs {
    fn resolve(self) -> Inputs {
        Inputs {
            paths: self.inputs,
            globs: self.glob,
            kind: self.from,
            encoding: self.encoding,
            text_field: self.text_field,
            timeout: Duration::from_secs(self.timeout),
            jobs: self.jobs,
        }
    }
}

impl OutputArgs {
    fn task(&self, action: Action, input: &InputArgs, excerpt: &ExcerptArgs) -> Result<Task> {
        let (mut kept_fields, is_extract) = (input.keep.clone(), matches!(action, Action::Extract));
        // There the result's "text" is the input's.
        kept_fields.retain(|name| !(is_extract && name == "text" && input.text_field == "text"));
        let is_taken = |name: &&String| {
            RESULT_FIELDS.contains(&name.as_str())
                || is_extract && ["text", "texts"].contains(&name.as_str())
        };
        if let Some(name) = kept_fields.iter().find(is_taken) {
            bail!(
                "--keep {name}: the output has a field of that name; rename the input's, or match results by \"id\""
            );
        }
        Ok(Task {
            action,
            format: None,
            merges: false,
            excerpt: Excerpt { sections: excerpt.section.clone(), pages: excerpt.pages.clone() },
            cites: false,
            is_default: false,
            query_field: None,
            kept_fields,
            folder: self.output_dir.clone(),
            resumes: self.resume,
            names: (self.with_name || self.no_name).then_some(!self.no_name),
        })
    }
}

impl ExtractArgs {
    fn task(&self, action: Action) -> Result<Task> {
        Ok(Task { format: self.format, ..self.output.task(action, &self.input, &self.excerpt)? })
    }
}

impl SummaryArgs {
    fn task(&self) -> Result<Task> {
        self.check()?;
        let order = match self.order {
            OrderName::Document => Order::Document,
            OrderName::Rank => Order::Rank,
        };
        let summarizer = (self.tuning.summarizer(&self.input)?)
            .order(order)
            .brief(self.brief)
            .outline(self.outline)
            .cite(self.cite)
            .context(self.context.unwrap_or(0))
            .with_asides(self.with_asides);
        let summarizer = self.method.into_iter().fold(summarizer, Summarizer::method);
        let summarizer = self.query.iter().fold(summarizer, Summarizer::query);
        let summarizer =
            self.length.length().into_iter().try_fold(summarizer, Summarizer::length)?;
        let summarizer = self.with_model(summarizer)?;
        let action =
            Action::Summarize { summarizer, query: self.query.clone(), lists_all: self.all };
        Ok(Task {
            format: self.format,
            merges: self.merge,
            cites: self.cite,
            query_field: self.query_field.clone(),
            is_default: !(self.brief || self.outline)
                && self.method.is_none()
                && self.length.length().is_none(),
            ..self.output.task(action, &self.input, &self.excerpt)?
        })
    }

    pub fn has_query(&self) -> bool {
        self.query.is_some() || self.query_field.is_some()
    }

    fn with_model(&self, summarizer: Summarizer) -> Result<Summarizer> {
        match &self.model {
            None => Ok(summarizer),
            #[cfg(feature = "model")]
            Some(model) => {
                let (timeout, jobs) = (Duration::from_secs(self.input.timeout), self.input.jobs);
                Ok(summarizer.model(super::last_model::load(model, timeout, jobs)?))
            }
            #[cfg(not(feature = "model"))]
            Some(_) => bail!("--model: this build lacks the cargo feature \"model\""),
        }
    }

    fn check(&self) -> Result<()> {
        ensure!(
            !(self.outline && self.order == OrderName::Rank),
            "an outline is in the document's order; leave out --outline or --order rank"
        );
        ensure!(
            !(self.cite && self.format == Some(OutputFormat::Dot)),
            "a graph shows no citations; leave out --cite, or use another --format"
        );
        ensure!(
            !(self.outline && self.input.keep.iter().any(|name| name == "outline")),
            "--keep outline: with --outline, the output has a field of that name; rename the input's"
        );
        Ok(())
    }
}

impl EvalArgs {
    fn scoring(&self) -> Result<Scoring> {
        ensure!(
            self.format != ScoreFormat::Html,
            "charts compare methods on a set; with --reference, use text or json"
        );
        ensure!(
            self.input.inputs.len() <= 1,
            "with --reference, name one summary; repeat --reference for each reference"
        );
        let references = self.reference.clone();
        Ok(Scoring { references, language: self.input.language, format: self.format })
    }

    /// Every method gets the same length.
    fn trial(&self) -> Result<Trial> {
        let length = self.length.length().unwrap_or(Length::DEFAULT);
        let base = self.tuning.summarizer(&self.input)?.length(length)?;
        let methods = if self.methods.is_empty() { Method::ALL } else { &self.methods };
        let firsts = methods.iter().enumerate().filter(|(at, own)| !methods[..*at].contains(own));
        Ok(Trial {
            summarizers: firsts.map(|(_, &method)| (method, base.clone().method(method))).collect(),
            extractor: self.phrases.extractor(&self.input)?.count(KeyphraseScores::DEPTH),
            format: self.format,
        })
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
    fn summarizer(&self, input: &InputArgs) -> crate::Result<Summarizer> {
        let &Self { min_similarity, max_similarity, damping } = self;
        Summarizer::new().language(input.language).tuning(Tuning {
            min_similarity,
            max_similarity,
            damping,
        })
    }
}

impl PhraseArgs {
    fn extractor(&self, input: &InputArgs) -> crate::Result<KeywordExtractor> {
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
