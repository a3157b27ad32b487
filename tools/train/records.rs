//! The records of the training sets.

use std::collections::BTreeMap;
use std::io::Read;

use anyhow::{Context, Result};
use serde::Deserialize;
use summarize::{Document, Format};

/// A shorter sentence is marked only by a mark that ends in it, as any text may hold it.
const SHORTEST_CONTAINED: usize = 12;

#[derive(Deserialize, Default)]
#[serde(default)]
pub struct Record {
    text: Option<String>,
    texts: Vec<String>,
    /// The name of the text's format, if it is not plain.
    format: Option<String>,
    pub references: Vec<String>,
    /// Sentences that a summary must have, may have, and must not have.
    pub key: Vec<String>,
    pub good: Vec<String>,
    pub junk: Vec<String>,
    /// Sentences that say how the matter ended.
    pub outcome: Vec<String>,
    pub traps: Vec<Trap>,
    pub questions: Vec<Question>,
}

/// A claim that misleads unless one of some other sentences or headings comes with it.
#[derive(Deserialize)]
pub struct Trap {
    pub claim: String,
    pub unless: Vec<String>,
}

#[derive(Deserialize)]
pub struct Question {
    pub query: String,
    /// Stretches of the text, any of which answers it.
    pub answers: Vec<String>,
}

/// Reads JSON Lines, which may be packed with gzip.
pub fn read(path: &str) -> Result<Vec<Record>> {
    let read = || -> Result<Vec<Record>> {
        let file = std::io::BufReader::new(std::fs::File::open(path)?);
        let reader: Box<dyn Read> = if path.ends_with(".gz") {
            Box::new(flate2::read::GzDecoder::new(file))
        } else {
            Box::new(file)
        };
        let text = std::io::read_to_string(reader)?;
        Ok(serde_json::Deserializer::from_str(&text).into_iter().collect::<Result<_, _>>()?)
    };
    read().with_context(|| path.to_owned())
}

impl Record {
    pub fn is_marked(&self) -> bool {
        !self.key.is_empty()
    }

    /// Its documents; none if they cannot be read.
    pub fn documents(&self) -> Vec<Document> {
        let format =
            self.format.as_ref().and_then(|name| name.parse().ok()).unwrap_or(Format::Text);
        let read = |text: &String| Document::from_bytes(text.clone().into(), format, None).ok();
        self.text.iter().chain(&self.texts).filter_map(read).collect()
    }
}

/// Marked sentences, which another splitter cut, compared by their letters and digits.
pub struct Marks(Vec<String>);

impl Marks {
    pub fn new(sentences: &[String]) -> Self {
        Self(
            sentences
                .iter()
                .map(|mark| letters_and_digits(mark))
                .filter(|mark| !mark.is_empty())
                .collect(),
        )
    }

    /// Whether `sentence` is part of a marked one, or mostly made of marked ones.
    pub fn cover(&self, sentence: &str) -> bool {
        let letters = letters_and_digits(sentence);
        let holds = |mark: &String| {
            if letters.len() < SHORTEST_CONTAINED {
                mark.ends_with(&letters)
            } else {
                mark.contains(&letters)
            }
        };
        let parts = self
            .0
            .iter()
            .filter(|mark| mark.len() >= SHORTEST_CONTAINED && letters.contains(*mark));
        self.0.iter().any(holds) || 2 * parts.map(String::len).sum::<usize>() > letters.len()
    }
}

pub fn letters_and_digits(text: &str) -> String {
    text.to_lowercase().replace(|c: char| !c.is_alphanumeric(), "")
}

/// The `count` stems that are in the most documents, given each document's stems.
pub fn commonest(documents: impl Iterator<Item = Vec<u32>>, count: usize) -> Vec<u32> {
    let mut counts: BTreeMap<u32, usize> = BTreeMap::new();
    for mut stems in documents {
        stems.sort_unstable();
        stems.dedup();
        stems.into_iter().for_each(|stem| *counts.entry(stem).or_default() += 1);
    }
    let mut stems: Vec<u32> = counts.keys().copied().collect();
    stems.sort_by_key(|stem| std::cmp::Reverse(counts[stem]));
    stems.truncate(count);
    stems
}
