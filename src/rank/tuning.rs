//! The numbers that a user may set.

use serde::{Deserialize, Serialize};

use crate::support::error::{Error, Result};
use crate::support::pagerank::DEFAULT_DAMPING;

/// The steps of PageRank grow without bound as the damping nears 1.
const HIGHEST_DAMPING: f64 = 0.99;

/// The numbers that the methods leave open.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Tuning {
    /// A sentence is isolated if no cosine with another is above this. Default: 0.15.
    pub min_similarity: f64,
    /// A sentence is a duplicate if a cosine with an earlier one reaches this. Default: 0.9.
    pub max_similarity: f64,
    /// PageRank's damping factor. Default: 0.85.
    pub damping: f64,
}

impl Tuning {
    /// The values of the paper.
    pub const DEFAULT: Self =
        Self { min_similarity: 0.15, max_similarity: 0.9, damping: DEFAULT_DAMPING };

    pub(crate) fn checked(self) -> Result<Self> {
        let Self { min_similarity: min, max_similarity: max, damping } = self;
        if !(damping > 0.0 && damping <= HIGHEST_DAMPING) {
            Err(Error::Setting(format!(
                "the damping must be above 0 and at most {HIGHEST_DAMPING}, not {damping}"
            )))
        } else if !(0.0 <= min && min < max && max <= 1.0) {
            Err(Error::Setting(format!(
                "the similarities must have 0 ≤ min < max ≤ 1, not min {min} and max {max}"
            )))
        } else {
            Ok(self)
        }
    }
}

impl Default for Tuning {
    fn default() -> Self {
        Self::DEFAULT
    }
}
