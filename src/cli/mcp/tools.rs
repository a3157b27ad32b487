//! The five tools. Each fills the same options as the command.

use anyhow::{Context, Result, bail, ensure};
use rmcp::model::{JsonObject, Tool, ToolAnnotations};
use serde::Deserialize;
use serde_json::{Value, json};

use super::library::{Library, Shelf};
use crate::render::listed;
use crate::{Length, Mode, Options, Reading};

/// A tool's name, when to use it, its arguments besides `path` and `tokens`, and its default budget.
struct Definition(
    &'static str,
    &'static str,
    &'static [&'static str],
    usize,
    fn(&Shelf, &Arguments, Options) -> Result<String>,
);

const TOOLS: [Definition; 5] = [
    Definition(
        "summarize",
        "Use this for the gist of a document, a section or a folder: its main points and how the matter ended, in its own sentences.",
        &["section", "pages"],
        500,
        summarize,
    ),
    Definition(
        "ask",
        "Use this first for a specific question about a file or a whole folder. It gives the passages that answer, verbatim. Use the document's own terms, and spell settings and functions exactly. It says so if the text may not answer.",
        &["question"],
        600,
        ask,
    ),
    Definition(
        "outline",
        "Use this to see what there is before you read: a document's headings with their pages and sizes, or a folder's documents with their titles.",
        &[],
        1500,
        outline,
    ),
    Definition(
        "read",
        "Use this to read one document's full text, or to follow a citation: pass a cited heading as `section`, a page as `pages`, and any other place as `start`. If more follows, the reply ends with the `start` that goes on.",
        &["section", "pages", "start"],
        2000,
        read,
    ),
    Definition(
        "find",
        "Use this to check a quotation before you rely on it, or to locate exact words. Only typography and line ends may differ, and `...` skips text within a paragraph. If it stands nowhere, the reply has the nearest sentence.",
        &["quote"],
        600,
        find,
    ),
];

const ARGUMENTS: [(&str, &str, bool); 6] = [
    ("path", "A file or a folder, as citations name it. By default, all that is served.", false),
    (
        "section",
        "Only the section with this heading, such as \"Rent\" or \"Release 1 › Fixes\"",
        false,
    ),
    ("pages", "Only these pages of a PDF, or slides, such as \"3-7,12\"", false),
    (
        "start",
        "Where to start: the number that the last reply gave, or a citation such as \"line 88\"",
        false,
    ),
    ("question", "A question in full", true),
    ("quote", "The exact words", true),
];

#[derive(Default, Deserialize)]
#[serde(default)]
struct Arguments {
    path: String,
    section: Option<String>,
    pages: Option<String>,
    start: Option<String>,
    question: String,
    quote: String,
}

pub fn all() -> Vec<Tool> {
    let describe = |&Definition(name, purpose, names, tokens, _): &Definition| {
        let arguments =
            ARGUMENTS.iter().filter(|(name, ..)| *name == "path" || names.contains(name));
        let mut properties: JsonObject = arguments
            .clone()
            .map(|&(name, meaning, _)| {
                (name.into(), json!({ "type": "string", "description": meaning }))
            })
            .collect();
        let budget = json!({ "type": "integer", "minimum": 1, "default": tokens, "description": "The most tokens of text to give" });
        properties.insert("tokens".into(), budget);
        let required: Vec<&str> =
            arguments.filter(|argument| argument.2).map(|argument| argument.0).collect();
        let schema = [
            ("type", json!("object")),
            ("properties", properties.into()),
            ("required", required.into()),
        ];
        let schema: JsonObject =
            schema.into_iter().map(|(key, value)| (key.into(), value)).collect();
        Tool::new(name, purpose, schema)
            .with_annotations(ToolAnnotations::new().read_only(true).open_world(false))
    };
    TOOLS.iter().map(describe).collect()
}

pub fn call(library: &Library, name: &str, mut given: JsonObject) -> Result<String> {
    let tool = TOOLS.iter().find(|tool| tool.0 == name);
    let &Definition(_, _, names, tokens, run) =
        tool.with_context(|| format!("there is no tool {name:?}"))?;
    given.retain(|_, value| !value.is_null() && value != "");
    // Models give numbers as strings, and the other way round.
    given
        .values_mut()
        .filter(|value| value.is_number())
        .for_each(|value| *value = value.to_string().into());
    let tokens =
        given.remove("tokens").map_or(Some(tokens), |tokens| tokens.as_str()?.parse().ok());
    let tokens = tokens
        .filter(|&tokens| tokens > 0)
        .context("tokens must be a whole number of at least 1")?;
    if let Some(unknown) = given.keys().find(|key| *key != "path" && !names.contains(&key.as_str()))
    {
        bail!(
            "{name} has no argument {unknown:?}; it takes {}",
            [&["path", "tokens"], names].concat().join(", ")
        );
    }
    for (required, ..) in
        ARGUMENTS.iter().filter(|argument| argument.2 && names.contains(&argument.0))
    {
        ensure!(given.contains_key(*required), "{name} needs a {required}");
    }
    let arguments = Arguments::deserialize(Value::Object(given))?;
    let pages = arguments.pages.as_deref().map(str::parse).transpose()?;
    let reading = Reading {
        sections: arguments.section.iter().cloned().collect(),
        pages,
        ..Reading::default()
    };
    let options =
        Options { length: Some(Length::Tokens(tokens)), cite: true, reading, ..Options::default() };
    let shelf = library.open(&arguments.path)?;
    let text = run(&shelf, &arguments, options)?;
    Ok(if shelf.faults.is_empty() {
        text
    } else {
        with_note(text, &format!("Not read: {}", listed(shelf.faults.clone())))
    })
}

fn with_note(text: String, note: &str) -> String {
    format!("{}\n\n({note})", text.trim_end()).trim_start().into()
}

fn summarize(shelf: &Shelf, _: &Arguments, options: Options) -> Result<String> {
    Ok(shelf.analysis.summarize(&Options { mode: Mode::Brief, ..options })?.into())
}

fn ask(shelf: &Shelf, arguments: &Arguments, options: Options) -> Result<String> {
    // With a question mark, even a few words are answered and not only put first.
    let query = Some(format!("{}?", arguments.question.trim_end_matches(['?', ' '])));
    let summary = shelf.analysis.summarize(&Options { query, ..options })?;
    if !summary.is_match_weak() {
        return Ok(summary.into());
    }
    let lacking = summary.lacking_words().join(", ");
    let lacks =
        if lacking.is_empty() { lacking } else { format!(" It lacks these words: {lacking}.") };
    Ok(with_note(
        summary.into(),
        &format!("The text may not answer this.{lacks} Try other words, or `outline`."),
    ))
}

fn outline(shelf: &Shelf, _: &Arguments, options: Options) -> Result<String> {
    if shelf.is_folder {
        let named = shelf
            .analysis
            .documents()
            .iter()
            .filter_map(|document| Some((document.name.as_ref()?, document.title())));
        let lines = named.map(|(name, title)| {
            title.map_or_else(|| format!("{name}\n"), |title| format!("{name}: {title}\n"))
        });
        return Ok(first_that_fit(lines.collect(), &options, "documents"));
    }
    let contents =
        Options { mode: Mode::Outline, length: Some(Length::Sentences(0)), ..Options::default() };
    let sections = shelf.analysis.summarize(&contents)?.outline();
    let lines = |deepest: usize| -> Vec<String> {
        let shown = sections.iter().filter(|section| section.level <= deepest);
        let line = |section: &crate::Section| {
            let place = match section.page {
                Some(page) => format!("p. {page}"),
                None => format!("start {}", section.start),
            };
            format!(
                "{}{} [{place}; {} words]\n",
                "  ".repeat(section.level - 1),
                section.heading,
                section.words
            )
        };
        shown.map(line).collect()
    };
    let deepest = sections.iter().map(|section| section.level).max().unwrap_or(1);
    let fits = |&level: &usize| {
        options
            .length
            .is_some_and(|budget| budget.measure(&lines(level).concat()) <= budget.limit(0))
    };
    let dividing = (1..deepest).find(|&level| lines(level).len() > 1).unwrap_or(deepest);
    let level = (dividing..=deepest).rev().find(fits).unwrap_or(dividing);
    let text = first_that_fit(lines(level), &options, "headings");
    Ok(if level < deepest { with_note(text, "Deeper headings need more tokens.") } else { text })
}

fn read(shelf: &Shelf, arguments: &Arguments, options: Options) -> Result<String> {
    ensure!(!shelf.is_folder, "read takes one file as its path; outline lists those of a folder");
    let page = shelf.analysis.extract(&Options { start: arguments.start.clone(), ..options })?;
    Ok(match page.next {
        Some(next) => with_note(page.text, &format!("More follows: call again with start {next}.")),
        None => page.text,
    })
}

fn find(shelf: &Shelf, arguments: &Arguments, options: Options) -> Result<String> {
    let found = shelf.analysis.find(&arguments.quote, &options)?;
    Ok(match found.matches.is_empty() {
        true => format!("Not found: {}", found.why_not_found()),
        false => first_that_fit(
            found.matches.iter().map(|place| format!("{place}\n")).collect(),
            &options,
            "places",
        ),
    })
}

/// As many `lines` as the budget takes, and a count of the other `things`.
fn first_that_fit(lines: Vec<String>, options: &Options, things: &str) -> String {
    let (budget, mut used) = (options.length.unwrap_or(Length::Tokens(usize::MAX)), 0);
    let fits = |line: &&String| {
        used += budget.measure(line);
        used <= budget.limit(0)
    };
    let shown: Vec<&str> = lines.iter().take_while(fits).map(String::as_str).collect();
    match lines.len() - shown.len() {
        0 => shown.concat(),
        more => with_note(shown.concat(), &format!("{more} more {things} need more tokens.")),
    }
}
