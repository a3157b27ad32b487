//! The values that options take.

use std::ops::RangeInclusive;

use clap::ValueEnum;
use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};

use crate::cli::input::RecordFormat;
use crate::cli::request::{InputKind, ScoreFormat};
use crate::{Format, Method, OutputFormat};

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

pub fn heading(value: &str) -> Result<String, &'static str> {
    (!value.trim().is_empty()).then(|| value.into()).ok_or("expected some words of a heading")
}

pub fn pages(value: &str) -> Result<RangeInclusive<u32>, String> {
    let page = |text: &str| text.trim().parse::<u32>().ok().filter(|&page| page > 0);
    let (first, last) = match value.split_once(['-', '–']) {
        Some((first, "")) => (page(first), Some(u32::MAX)),
        Some((first, last)) => (page(first), page(last)),
        None => (page(value), page(value)),
    };
    match first.zip(last) {
        Some((first, last)) if first <= last => Ok(first..=last),
        Some((first, last)) => Err(format!("a range runs upward; write --pages {last}-{first}")),
        None => Err("expected pages from 1, such as 3-7,12 or 20-".into()),
    }
}

/// Takes the name of one of `choices`, and gives its value.
fn one_of<T: Copy + Send + Sync + 'static>(
    choices: Vec<(PossibleValue, T)>,
) -> impl TypedValueParser<Value = T> {
    PossibleValuesParser::new(choices.iter().map(|(name, _)| name.clone())).try_map(move |given| {
        let chosen = choices.iter().find(|(name, _)| name.matches(&given, true));
        chosen.map(|&(_, value)| value).ok_or("unknown name")
    })
}

fn named(name: &'static str, purpose: &'static str) -> PossibleValue {
    PossibleValue::new(name).help(purpose)
}

pub fn method() -> impl TypedValueParser<Value = Method> {
    let methods =
        Method::ALL.iter().map(|&method| (named(method.name(), method.purpose()), method));
    // An empty variable is how a shell unsets one for a single command.
    one_of(methods.chain([(PossibleValue::new("").hide(true), Method::default())]).collect())
}

pub fn input_kind() -> impl TypedValueParser<Value = InputKind> {
    let document = |&own: &Format| (named(own.name(), own.purpose()), InputKind::Document(own));
    let records =
        RecordFormat::ALL.map(|own| (named(own.name(), own.purpose()), InputKind::Records(own)));
    one_of(Format::ALL.iter().map(document).chain(records).collect())
}

pub fn output_format(
    formats: &[OutputFormat],
) -> impl TypedValueParser<Value = OutputFormat> + use<> {
    // The purposes speak of summaries, which only the command with every format makes.
    let purpose = |own: OutputFormat| (formats == OutputFormat::ALL).then(|| own.purpose());
    one_of(
        formats
            .iter()
            .map(|&own| (PossibleValue::new(own.name()).help(purpose(own)), own))
            .collect(),
    )
}

pub fn score_format() -> impl TypedValueParser<Value = ScoreFormat> {
    let formats =
        [("text", ScoreFormat::Text), ("json", ScoreFormat::Json), ("html", ScoreFormat::Html)];
    one_of(formats.map(|(name, format)| (name.into(), format)).into())
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, ValueEnum)]
pub enum OrderName {
    Document,
    Rank,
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
