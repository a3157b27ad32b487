//! How relevant each sentence is to a topic or a question, and the order that this gives with a
//! method's ranking.

#[cfg(feature = "model")]
pub(crate) mod encoder;

mod answers;
mod cues;
mod features;
mod question;
mod relevance;
mod search;
mod similarity;
mod standing;
mod topic;
#[cfg(any(test, feature = "training"))]
pub mod training;

pub(crate) use relevance::{Match, Relevance};
pub(crate) use standing::Standing;

/// A match in an aside, such as a caption, counts for this much of one in the body.
const ASIDE_WEIGHT: f32 = 0.5;
