//! Inputs that hold many documents: JSON Lines, JSON, CSV and TSV.

mod cells;
mod chunks;
mod decoding;
mod elements;
mod format;
mod header;
mod lines;
mod record;
mod rows;
mod splitter;

pub use chunks::{Chunk, Chunks};
pub use format::RecordFormat;
pub use record::Record;
