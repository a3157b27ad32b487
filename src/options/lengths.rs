//! A length as options spell it: one option for each unit.

use std::str::FromStr;

use serde::de::Error as _;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use crate::select::Length;
use crate::support::error::{Error, Result};

/// The options that give a [`Length`], of which at most one may be set.
#[derive(Debug, Default, Serialize, Deserialize)]
#[expect(missing_docs, reason = "each field is the variant of `Length` with its name")]
pub struct Lengths {
    pub ratio: Option<Ratio>,
    pub sentences: Option<usize>,
    pub words: Option<usize>,
    pub chars: Option<usize>,
    pub tokens: Option<usize>,
}

impl Lengths {
    /// The length that is set, if any.
    ///
    /// # Errors
    /// If several are.
    pub fn only(&self) -> Result<Option<Length>> {
        let all = [
            ("ratio", self.ratio.map(|Ratio(ratio)| Length::Ratio(ratio))),
            ("sentences", self.sentences.map(Length::Sentences)),
            ("words", self.words.map(Length::Words)),
            ("chars", self.chars.map(Length::Chars)),
            ("tokens", self.tokens.map(Length::Tokens)),
        ];
        let mut set = all.into_iter().filter_map(|(name, length)| Some((name, length?)));
        match (set.next(), set.next()) {
            (Some((first, _)), Some((second, _))) => {
                Err(Error::Setting(format!("--{first} cannot be used with --{second}")))
            }
            (only, _) => Ok(only.map(|(_, length)| length)),
        }
    }
}

/// A share of the sentences, written as `0.25` or `25%`.
#[derive(Debug, Clone, Copy, Serialize)]
pub struct Ratio(f64);

impl FromStr for Ratio {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let (number, scale) = text.strip_suffix('%').map_or((text, 1.0), |number| (number, 100.0));
        let number = number.trim().parse::<f64>();
        let fault = |_| Error::Setting("expected a share such as 0.25 or 25%".into());
        Ok(Self(number.map_err(fault)? / scale))
    }
}

impl<'de> Deserialize<'de> for Ratio {
    fn deserialize<D: Deserializer<'de>>(source: D) -> Result<Self, D::Error> {
        match serde_json::Value::deserialize(source)? {
            serde_json::Value::String(text) => text.parse(),
            number => number.to_string().parse(),
        }
        .map_err(D::Error::custom)
    }
}

pub(super) fn serialize<S: Serializer>(length: &Option<Length>, to: S) -> Result<S::Ok, S::Error> {
    let mut lengths = Lengths::default();
    match *length {
        Some(Length::Ratio(ratio)) => lengths.ratio = Some(Ratio(ratio)),
        Some(Length::Sentences(count)) => lengths.sentences = Some(count),
        Some(Length::Words(count)) => lengths.words = Some(count),
        Some(Length::Chars(count)) => lengths.chars = Some(count),
        Some(Length::Tokens(count)) => lengths.tokens = Some(count),
        None => {}
    }
    lengths.serialize(to)
}

pub(super) fn deserialize<'de, D: Deserializer<'de>>(from: D) -> Result<Option<Length>, D::Error> {
    Lengths::deserialize(from)?.only().map_err(D::Error::custom)
}
