//! From the arguments to documents: files, folders, URLs and records.

mod address;
#[cfg(feature = "download")]
pub mod fetch;
mod glob;
mod listing;
mod opened;
mod reading;
mod records;
mod source;
mod unpack;

pub use glob::Glob;
pub use listing::list;
pub use opened::Opened;
pub use reading::{Remedied, read_document, read_text};
pub use records::{Chunk, Chunks, Record, RecordFormat};
pub use source::Source;
pub use unpack::unpack;
