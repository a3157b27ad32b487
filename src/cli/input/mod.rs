//! From the arguments to documents: files, folders, URLs and records.

mod address;
pub mod digest;
#[cfg(feature = "download")]
pub mod fetch;
mod glob;
mod listing;
mod records;
mod source;

pub use glob::Glob;
pub use listing::Listing;
pub use records::{Chunk, Chunks, Record};
pub use source::Source;
