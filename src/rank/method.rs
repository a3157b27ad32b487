//! The names of the ranking methods.

use std::fmt;
use std::str::FromStr;

use crate::{Error, Result};

/// A way to score sentences. `docs/algorithm.md` defines each.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Method {
    /// Prunes duplicate and isolated sentences, then applies modified PageRank.
    #[default]
    ImprovedPagerank,
    /// A small fitted model that reads position, structure and repetition.
    Salience,
    /// Modified PageRank without pruning.
    ModifiedPagerank,
    /// Mihalcea and Tarau's TextRank.
    Textrank,
    /// Erkan and Radev's continuous LexRank.
    Lexrank,
    /// The sum of the terms' counts in the whole text.
    Frequency,
    /// The sum of the words' TextRank scores.
    Keyword,
    /// The opening sentences.
    Lead,
}

impl Method {
    /// Every method, the default first.
    pub const ALL: &[Self] = &[
        Self::ImprovedPagerank,
        Self::Salience,
        Self::ModifiedPagerank,
        Self::Textrank,
        Self::Lexrank,
        Self::Frequency,
        Self::Keyword,
        Self::Lead,
    ];

    /// The name on the command line and in JSON.
    pub fn name(self) -> &'static str {
        self.description().0
    }

    /// What the method is good for, in a line.
    pub fn purpose(self) -> &'static str {
        self.description().1
    }

    fn description(self) -> (&'static str, &'static str) {
        match self {
            Self::ImprovedPagerank => {
                ("improved-pagerank", "The central sentences, without repeats or strays")
            }
            Self::Salience => {
                ("salience", "Closest to what people write; best for short summaries")
            }
            Self::ModifiedPagerank => {
                ("modified-pagerank", "The same ranking unpruned, to see what pruning does")
            }
            Self::Textrank => ("textrank", "Long sentences that share many words with the rest"),
            Self::Lexrank => ("lexrank", "The central sentences of each topic, small topics too"),
            Self::Frequency => {
                ("frequency", "Sentences full of common terms; picks its own length")
            }
            Self::Keyword => ("keyword", "Sentences that hold many of the key words"),
            Self::Lead => ("lead", "The opening sentences; hard to beat on news"),
        }
    }
}

impl fmt::Display for Method {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

impl FromStr for Method {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self> {
        let known = Self::ALL.iter().find(|method| method.name().eq_ignore_ascii_case(name));
        known.copied().ok_or_else(|| Error::Setting(format!("unknown method {name:?}")))
    }
}
