//! How relevant each sentence is to a topic or a question, and the order that this gives with a
//! method's ranking.

#[cfg(feature = "model")]
pub(crate) mod encoder;

mod answers;
mod cues;
mod entries;
mod features;
mod llm;
mod question;
mod quotation;
mod relevance;
mod search;
mod similarity;
mod standing;
mod topic;
#[cfg(any(test, feature = "training"))]
pub mod training;

pub use llm::Llm;
pub(crate) use llm::Request;
pub(crate) use quotation::{Hit, find_quotation, nearest_sentence};
pub(crate) use relevance::{Match, Relevance};
pub(crate) use standing::Standing;
