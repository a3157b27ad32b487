//! The result: a [`Summary`] that borrows its documents, and a [`Report`] that owns all it says.

mod graph;
mod owned;
mod place;
mod provenance;
mod section;
mod sentence;
mod summary;

pub use graph::{Edge, Graph};
pub(crate) use owned::Parts;
pub use owned::Report;
pub(crate) use place::Locator;
pub use provenance::Provenance;
pub(crate) use provenance::json_line;
pub use section::Section;
pub use sentence::Sentence;
pub use summary::Summary;
