//! Inputs that hold many documents: JSON Lines, JSON, CSV and TSV.

mod cells;
mod chunks;
mod elements;
mod header;
mod record;
mod rows;
mod splitter;
mod transcoder;

pub use chunks::{Chunk, Chunks};
pub use record::Record;
