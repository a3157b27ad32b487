//! What the other modules build on. Nothing here knows about summaries.

pub(crate) mod cache;
pub(crate) mod eigen;
pub(crate) mod error;
pub(crate) mod features;
pub(crate) mod folding;
pub(crate) mod id;
pub(crate) mod key;
pub(crate) mod network;
pub(crate) mod numbering;
pub(crate) mod packed_table;
pub(crate) mod pagerank;
pub(crate) mod parallel;
pub(crate) mod roman;
pub(crate) mod rounding;
pub(crate) mod rows;
pub(crate) mod scan;
pub(crate) mod table;
pub(crate) mod tensors;
pub(crate) mod typography;
pub(crate) mod word_map;
