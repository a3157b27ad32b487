//! Raw flags become a [`Request`] here.

use std::time::Duration;

use anyhow::{Result, bail, ensure};

use super::definitions::{
    Cli, Command, CommonArgs, EvalArgs, ExcerptArgs, InputArgs, LengthArgs, OutputArgs, PhraseArgs,
    SummaryArgs, TuningArgs,
};
use super::{generate, prefer_method_of_environment};
use crate::cli::llm;
use crate::cli::request::{Action, Inputs, Request, ScoreFormat, Scoring, Task, Trial, Work};
use crate::{
    Decoding, KeyphraseScores, Length, Lengths, Method, Mode, Options, PhraseOptions, Reading,
    Tuning,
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
            Some(Command::Extract(args)) => {
                let (words, chars, tokens) = (args.words, args.chars, args.tokens);
                let length = Lengths { words, chars, tokens, ..Lengths::default() }.only()?;
                let options =
                    Options { length, start: args.start, cite: args.cite, ..Options::default() };
                (Work::Answer(args.common.task(Action::Extract, options)?), args.common.input)
            }
            Some(Command::Keywords(args)) => {
                let options =
                    Options { phrases: args.phrases.options(args.count), ..Options::default() };
                let task = args.common.task(Action::Keywords, options)?;
                (Work::Answer(Task { merges: args.merge, ..task }), args.common.input)
            }
            Some(Command::Find(args)) => {
                let has_text =
                    args.quote.contains(|c: char| !c.is_whitespace() && !".…[]".contains(c));
                ensure!(has_text, "the quotation has no text");
                let task =
                    args.common.task(Action::Find, Options { cite: true, ..Options::default() })?;
                (Work::Answer(Task { quote: args.quote, ..task }), args.common.input)
            }
            Some(Command::Mcp(args)) => return Ok(Request::Serve(args.folders)),
            Some(Command::Eval(args)) if args.reference.is_empty() => {
                (Work::Compare(args.trial()?), args.input)
            }
            Some(Command::Eval(args)) => (Work::Score(args.scoring()?), args.input),
        };
        let inputs = Inputs {
            paths: input.inputs,
            globs: input.glob,
            decoding: Decoding { from: input.from, encoding: input.encoding },
            text_field: input.text_field,
            timeout: Duration::from_secs(input.timeout),
            jobs: input.jobs,
        };
        Ok(Request::Read(inputs, Box::new(work)))
    }
}

impl SummaryArgs {
    fn task(&self) -> Result<Task> {
        let mut options = Options {
            mode: Mode::new(self.brief, self.outline),
            length: self.length.only()?,
            method: self.method,
            tuning: self.tuning.tuning(),
            query: self.query.clone(),
            llm: self.llm.clone().map(llm::of_command),
            order: self.order,
            context: self.context,
            cite: self.cite,
            format: self.format.unwrap_or_default(),
            all: self.all,
            reading: Reading {
                with_asides: self.with_asides,
                ..self.excerpt.reading(&self.input)?
            },
            ..Options::default()
        };
        ensure!(
            self.llm.as_ref().is_none_or(|command| !command.trim().is_empty()),
            "--llm needs a command"
        );
        prefer_method_of_environment(&mut options)?;
        // A model in an alias or the environment must not break the runs that ask no question.
        let has_query = self.query.is_some() || self.query_field.is_some();
        Ok(Task {
            format: self.format,
            model: self.model.clone().filter(|model| has_query && !model.is_empty()),
            llm: self.llm.clone(),
            merges: self.merge,
            query_field: self.query_field.clone(),
            ..self.output.task(Action::Summarize, options, &self.input)?
        })
    }
}

impl CommonArgs {
    fn task(&self, action: Action, options: Options) -> Result<Task> {
        let options = Options { reading: self.excerpt.reading(&self.input)?, ..options };
        Ok(Task { format: self.format, ..self.output.task(action, options, &self.input)? })
    }
}

impl OutputArgs {
    fn task(&self, action: Action, options: Options, input: &InputArgs) -> Result<Task> {
        options.validate()?;
        let (mut kept_fields, is_extract) = (input.keep.clone(), action == Action::Extract);
        // There the result's "text" is the input's.
        kept_fields.retain(|name| !(is_extract && name == "text" && input.text_field == "text"));
        let is_taken = |name: &&String| match name.as_str() {
            "text" | "texts" | "next" => is_extract,
            "matches" | "nearest" => action == Action::Find,
            "outline" => options.mode.is_outline(),
            name => RESULT_FIELDS.contains(&name),
        };
        if let Some(name) = kept_fields.iter().find(is_taken) {
            bail!(
                "--keep {name}: the output has a field of that name; rename the input's, or match results by \"id\""
            );
        }
        Ok(Task {
            action,
            options,
            format: None,
            model: None,
            llm: None,
            quote: String::new(),
            merges: false,
            query_field: None,
            kept_fields,
            folder: self.output_dir.clone(),
            resumes: self.resume,
            names: (self.with_name || self.no_name).then_some(!self.no_name),
        })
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

    fn trial(&self) -> Result<Trial> {
        let options = Options {
            // Every method gets the same length.
            length: self.length.only()?.or(Some(Length::DEFAULT)),
            tuning: self.tuning.tuning(),
            reading: Reading { language: self.input.language, ..Reading::default() },
            phrases: self.phrases.options(KeyphraseScores::DEPTH),
            ..Options::default()
        };
        options.validate()?;
        let named = if self.methods.is_empty() { Method::ALL } else { &self.methods };
        let firsts = named.iter().enumerate().filter(|(at, method)| !named[..*at].contains(method));
        Ok(Trial {
            methods: firsts.map(|(_, &method)| method).collect(),
            options,
            format: self.format,
        })
    }
}

impl ExcerptArgs {
    fn reading(&self, input: &InputArgs) -> crate::Result<Reading> {
        let pages = (!self.pages.is_empty()).then(|| self.pages.join(",").parse()).transpose()?;
        Ok(Reading {
            language: input.language,
            with_asides: false,
            sections: self.section.clone(),
            pages,
        })
    }
}

impl LengthArgs {
    fn only(&self) -> crate::Result<Option<Length>> {
        let &Self { ratio, sentences, words, chars, tokens } = self;
        Lengths { ratio, sentences, words, chars, tokens }.only()
    }
}

impl TuningArgs {
    fn tuning(&self) -> Tuning {
        let &Self { min_similarity, max_similarity, damping } = self;
        Tuning { min_similarity, max_similarity, damping }
    }
}

impl PhraseArgs {
    fn options(&self, count: usize) -> PhraseOptions {
        PhraseOptions {
            count,
            window: self.window,
            pos: self.pos.clone(),
            max_words: self.max_words,
        }
    }
}
