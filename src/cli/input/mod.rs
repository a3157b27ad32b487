//! From the arguments to documents: files, folders, URLs and records.

mod address;
#[cfg(feature = "download")]
pub mod fetch;
mod listing;
mod opened;
mod records;
mod source;

pub use listing::list;
pub use records::{Chunk, Chunks, Record};
pub use source::Source;
