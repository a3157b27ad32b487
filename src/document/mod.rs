//! A text and its blocks, as byte ranges, and the builder that assembles one.

mod builder;
pub(crate) mod headings;
mod model;
#[cfg(any(feature = "html", feature = "pdf"))]
pub(crate) mod scripts;

pub use builder::DocumentBuilder;
pub use model::{Anchor, Block, BlockKind, Document};
