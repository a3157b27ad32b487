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
}

impl Method {
    /// Every method, the default first.
    pub const ALL: &[Self] = &[Self::ImprovedPagerank];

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
