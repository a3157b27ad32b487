//! A text and its blocks, as byte ranges, and the builder that assembles one.

mod aside;
mod builder;
mod excerpt;
pub(crate) mod headings;
mod marked;
mod mended;
mod model;
pub(crate) mod scripts;
mod source_lines;
pub(crate) mod table;
mod table_builder;

pub use aside::Aside;
pub use builder::DocumentBuilder;
pub(crate) use marked::Clause;
pub(crate) use mended::MendedText;
pub(crate) use model::DEEPEST_LEVEL;
pub use model::{Anchor, Block, BlockKind, Document};
pub(crate) use source_lines::SourceLines;
